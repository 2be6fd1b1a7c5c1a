"""/fits"""

from bot.chat.origin import Origin
from bot.chat.reply import Reply
from bot.declaration import Argument, Command, Kind
from bot.features.local.fits_view import fits_reply
from bot.queries.local import FitsQuery
from bot.services import Services
from bot.views.media import without_figures
from scoring.advice.fit_report import fit_report


async def fits(services: Services, query: FitsQuery, origin: Origin) -> Reply:
    if unknown := without_figures(services, [query.subject]):
        return unknown
    report = fit_report(services.survey, query.subject, query.machine, query.context)
    return fits_reply(services, report, query)


COMMANDS = (
    Command(
        FitsQuery,
        "Whether an open model runs on your machine, and how fast",
        fits,
        (
            Argument("model", "An open model, such as gemma 4 31b", Kind.MODEL, required=True),
            Argument(
                "hardware",
                "Such as 24gb, rtx 4090, m4 mac 64gb or 16gb ram; also 32k context",
            ),
        ),
        examples=("fits gemma 4 31b rtx 4090", "fits qwen m4 mac 64gb 32k context"),
    ),
)
