"""/nerfed"""

import asyncio

from bot.alerts.nerfs import incidents_near
from bot.chat.origin import Origin
from bot.chat.reply import Reply
from bot.declaration import Argument, Command, Kind
from bot.features.nerfs import gathering
from bot.features.nerfs.family_view import family_reply
from bot.features.nerfs.model_view import model_reply
from bot.features.nerfs.movers_view import movers_reply
from bot.queries.votes import NerfedQuery
from bot.services import Services
from bot.status.reports import Report, report_on
from bot.voting.mood import LATELY, Viewer, viewer_of
from scoring.advice.nerfs import family_nerf_answer
from scoring.catalogue.entries import Model
from scoring.families import Family
from storage import recent_votes
from storage.recent_votes import Selection


async def nerfed(services: Services, query: NerfedQuery, origin: Origin) -> Reply:
    viewer, subject = await viewer_of(services, origin), query.subject
    if isinstance(subject, Family):
        return await _family(services, viewer, subject, details=query.details)
    if subject:
        return await _model(services, viewer, subject, details=query.details)
    answer, now = await gathering.movers(services, viewer), services.clock.now()
    incidents = await incidents_near(services, answer.worse, Selection(None, now - LATELY, now))
    return movers_reply(services, answer, incidents, query, origin)


async def _model(services: Services, viewer: Viewer, model: Model, *, details: bool) -> Reply:
    [answer] = await gathering.answers_on(services, viewer, [model])
    results, report = await gathering.retests(services, answer), await _report(services, model)
    return model_reply(services, answer, results, report, NerfedQuery(model, details=details))


async def _family(services: Services, viewer: Viewer, family: Family, *, details: bool) -> Reply:
    snapshot, now = services.snapshot, services.clock.now()
    shown = await gathering.in_use(services, viewer, family)
    if len(shown) == 1:
        return await _model(services, viewer, shown[0], details=details)
    members = [snapshot.catalogue.models[model] for model in family.models]
    lately = Selection([snapshot.numbers.get(model.id, 0) for model in shown], now - LATELY, now)
    each, near, report, people = await asyncio.gather(
        gathering.answers_on(services, viewer, shown),
        incidents_near(services, members, lately),
        _report(services, members[0]),
        recent_votes.last_words(services.database, viewer.hearing.narrowed(lately)),
    )
    answer = family_nerf_answer(family, each, near, services.votes.tally(people))
    results = await asyncio.gather(*(gathering.retests(services, one) for one in answer.members))
    return family_reply(services, answer, results, report, NerfedQuery(family, details=details))


async def _report(services: Services, model: Model) -> Report | None:
    maker, now = model.maker, services.clock.now()
    return await report_on(services.database, services.snapshot, now, maker) if maker else None


COMMANDS = (
    Command(
        NerfedQuery,
        "Do people feel that a model got worse? With no name, the biggest movers",
        nerfed,
        (Argument("model", "A model or a family, or nothing for the biggest movers", Kind.MODEL),),
        examples=("nerfed opus 5", "nerfed claude", "nerfed"),
    ),
)
