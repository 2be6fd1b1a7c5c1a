"""An open incident, a nerf verdict or an early sign, shown where a model is offered."""

from collections.abc import Callable, Coroutine, Hashable, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby
from typing import Any, TypeVar

from bot.chat.origin import Origin
from bot.chat.reply import Reply, Text
from bot.services import Services
from bot.status.reports import reports_on
from bot.views.brief import short_name
from bot.voting.mood import SIGN_VOTES, Viewer, counted_votes, read_sign, viewer_of
from bot.wording import figures
from bot.wording.incidents import incident_time, incident_title
from bot.wording.messages import all_of, line, say
from bot.wording.room import ANSWER
from scoring.advice.cautions import Caution, CautionKind, of_incidents, of_verdict
from scoring.advice.nerfs import ChatFindings
from scoring.catalogue.entries import Model
from scoring.incidents import Incident

TROUBLE, WORSE = "⚠️", "📉"
_MOST_OPEN = 5  # for each maker
_FEWEST_LINES = 3

Value = TypeVar("Value")


async def ongoing_incidents(services: Services) -> list[Incident]:
    """On the pages that were read lately. Any other may have ended long ago."""
    makers = [page.maker for page in services.config.status.pages.values()]
    now = services.clock.now()
    reports = await reports_on(services.database, services.snapshot, now, makers, most=_MOST_OPEN)
    return [incident for report in reports if not report.doubt for incident in report.ongoing]


async def cautions_on(services: Services, origin: Origin, models: Sequence[Model]) -> list[Caution]:
    """At most one for each model."""
    ongoing = await _recently(services, "incidents", partial(ongoing_incidents, services))
    place = origin.community, bool(origin.address)
    viewer = await _recently(services, place, partial(viewer_of, services, origin))
    found = [
        of_incidents(model, ongoing) or await _of_votes(services, origin, viewer, model)
        for model in models
    ]
    return list(filter(None, found))


async def _of_votes(
    services: Services, origin: Origin, viewer: Viewer, model: Model
) -> Caution | None:
    number, verdicts = services.snapshot.numbers.get(model.id, 0), services.verdicts
    totals, hearing = services.ballot_box.totals, viewer.hearing
    if not verdicts.can_have_one(number):
        return None
    found = await verdicts.of(number) if viewer.waits else await verdicts.last(number)
    findings = found and ChatFindings.of(found, hearing.community)
    if findings and findings.lead.moved:
        return of_verdict(model, findings)
    if totals.of(number).votes.total > SIGN_VOTES:
        return None
    if verdicts.is_busy and not totals.is_rated_in(origin.community, number):
        # Too few vote here for a sign of their own, so all such chats can share one test.
        hearing = hearing._replace(community=None)
    lately = counted_votes(number, found, hearing, services.clock.now())
    test = partial(read_sign, services, lately, hearing)
    has_sign = await _recently(services, (number, hearing), test)
    return Caution(model, CautionKind.EARLY_SIGN) if has_sign else None


async def _recently(
    services: Services, key: Hashable, work: Callable[[], Coroutine[Any, Any, Value]]
) -> Value:
    """A busy bot does each piece of work once a minute."""
    return await (services.recent_cautions.get(key, work) if services.verdicts.is_busy else work())


def with_cautions(
    services: Services, reply: Reply, cautions: Sequence[Caution], *more: Text, in_full: bool
) -> Reply:
    """A line for each kind, at the top. A short reply gives up its last lines for them."""
    ordered = sorted(cautions, key=lambda caution: list(CautionKind).index(caution.kind))
    lines = [_line(services, list(same)) for _, same in groupby(ordered, lambda one: one.kind)]
    reply = _with_data(replace(reply, body=[*lines, *more, *reply.body]), cautions)
    least = len(lines) + len(more) + _FEWEST_LINES
    while lines and not in_full and len(reply.body) > least and not ANSWER.holds(reply):
        reply = replace(reply, body=reply.body[:-1])
    return reply


def with_marks(reply: Reply, cautions: Sequence[Caution]) -> Reply:
    """For a list, whose first lines are those of `reply.listed`."""
    marks = {c.model.id: TROUBLE if c.kind is CautionKind.INCIDENT else WORSE for c in cautions}
    if not marks:
        return _with_data(reply, cautions)
    body = list(reply.body)
    for at, (model, row) in enumerate(zip(reply.listed, reply.body, strict=False)):
        if model.id in marks and isinstance(row, Text):
            body[at] = Text(*row.spans, f" {marks[model.id]}")
    meanings = {TROUBLE: say("incident now"), WORSE: say("voters say it got worse")}
    keys = [f"{mark} {meaning}" for mark, meaning in meanings.items() if mark in marks.values()]
    first, *others = reply.notes
    notes = [Text(*figures.joined([*keys, list(first.spans)])), *others]
    return _with_data(replace(reply, body=body, notes=notes), cautions)


def _with_data(reply: Reply, cautions: Sequence[Caution]) -> Reply:
    listed = [{"model": caution.model.id, "kind": caution.kind} for caution in cautions]
    return replace(reply, data={**(reply.data or {}), "cautions": listed})


def _line(services: Services, cautions: Sequence[Caution]) -> Text:
    first, now = cautions[0], services.clock.now()
    models = all_of([short_name(services.snapshot, caution.model) for caution in cautions])
    if len(cautions) > 1 and first.incident:
        return line("⚠️ Incidents are open for {models}", models=models)
    if first.incident:
        return line(
            "⚠️ {maker} reports trouble with {models} {when}: {title}",
            maker=first.incident.maker,
            models=models,
            when=incident_time(first.incident, now),
            title=incident_title(first.incident, 45),
        )
    if not first.since:
        return line("📉 An early sign in the votes: {models} may have got worse", models=models)
    day = figures.short_day(max(one.since or first.since for one in cautions), now.date())
    if all(caution.only_here for caution in cautions):
        return line("📉 Nerfed since {day}, say voters here: {models}", day=day, models=models)
    return line("📉 Nerfed since {day}, say voters: {models}", day=day, models=models)
