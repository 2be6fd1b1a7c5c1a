"""/status"""

import asyncio

from bot.chat.origin import Origin
from bot.chat.reply import Reply
from bot.declaration import Argument, Command, Kind
from bot.features.outages.history import history_reply
from bot.features.outages.overview import overview_reply
from bot.features.outages.status import MOST_DETAILED, status_reply
from bot.queries.news import StatusQuery
from bot.services import Services
from bot.status.reports import report_on, reports_during, reports_on
from bot.status.scope import Scope, by_maker, scopes_of
from bot.views.lookback import on_record
from scoring.advice.troubles import troubles


async def show_status(services: Services, query: StatusQuery, origin: Origin) -> Reply:
    database, snapshot, now = services.database, services.snapshot, services.clock.now()
    scopes = by_maker(scopes_of(snapshot, query.subjects, query.hosts))
    if query.period and query.looks_back:
        lookback = on_record(query.period, now, services.config.status.keep_days)
        scopes = scopes or [Scope(maker, maker) for maker in _with_pages(services)]
        reports = await reports_during(database, snapshot, now, scopes, lookback.span)
        return history_reply(services, query, scopes, reports, lookback)
    if len(scopes) != 1:
        makers = [scope.maker for scope in scopes] or _with_pages(services)
        return overview_reply(services, query, await reports_on(database, snapshot, now, makers))
    [scope] = scopes
    report, everyone = await asyncio.gather(
        report_on(database, snapshot, now, scope.maker, scope.models),
        reports_on(database, snapshot, now, _with_pages(services), most=MOST_DETAILED),
    )
    others = (other for other in everyone if other.maker != scope.maker and not other.doubt)
    on_other_pages = [found for other in others for found in other.incidents]
    around = troubles(report.outages, report.incidents, on_other_pages, scope.models, now)
    return status_reply(services, query, scope, report, around)


def _with_pages(services: Services) -> list[str]:
    return [page.maker for page in services.config.status.pages.values()]


COMMANDS = (
    Command(
        StatusQuery,
        "Is it down? What the makers' status pages report",
        show_status,
        (Argument("name", "A maker, a family or a model; leave out for all", Kind.MODEL),),
        examples=("status", "status claude", "status opus 5.5"),
    ),
)
