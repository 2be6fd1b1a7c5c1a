"""/nerfed"""

from bot.alerts.words import find_subject, take_details
from bot.chat.reply import Reply
from bot.commands.declaration import Argument, Command, Kind, Request
from bot.commands.writing.nerf_answer import family_answer, model_answer
from bot.commands.writing.nerf_facts import viewer_of
from bot.commands.writing.nerf_movers import movers_answer
from bot.services import Services
from bot.views.paging import take_page
from scoring.families import Family


async def show_nerfed(services: Services, request: Request) -> Reply:
    page, name = take_page(request.text)
    full, name = take_details(name)
    viewer = await viewer_of(services, request.origin)
    if not name:
        return await movers_answer(services, viewer, request.origin, page, full=full)
    subject = find_subject(services.snapshot, name, "nerfed", "details" * full)
    if isinstance(subject, Family):
        return await family_answer(services, viewer, subject, full=full)
    return await model_answer(services, viewer, subject, full=full)


COMMANDS = (
    Command(
        "nerfed",
        "Do people feel that a model got worse? With no name, the biggest movers",
        show_nerfed,
        (Argument("model", "A model or a family, or nothing for the biggest movers", Kind.MODEL),),
        examples=("nerfed opus 5", "nerfed claude", "nerfed"),
    ),
)
