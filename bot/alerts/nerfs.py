"""Which verdicts are announced. A drop that an outage can explain waits until it outlasts that."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime, timedelta

from bot.services import Services
from bot.status.reports import incidents_touching
from bot.voting.verdicts import votes_behind
from scoring.catalogue.entries import Model
from scoring.changes.events import VerdictChange
from scoring.incidents import Incident
from scoring.nerf.assessment import Assessment, Verdict
from scoring.nerf.people import outlasts
from storage import changes, recent_votes, voiding
from storage.recent_votes import Selection, Span

# An incident that was open for longer than this before the complaints began did not start them.
LONGEST_LEAD = timedelta(days=2)


async def record_verdicts(services: Services) -> None:
    """A verdict that lapses is no recovery, so only its start is announced."""
    standing = [
        (model, number, community, finding)
        for number, found in (await services.verdicts.all()).items()
        if (model := services.snapshot.model(number))
        for community, finding in [(None, found), *found.local.items()]
        if finding.moved and not await _is_held(services, model, number, found, community)
    ]
    if not standing:
        return
    now = services.clock.now()
    forgotten = now - timedelta(days=services.config.alerts.memory_days)
    async with services.database.transaction() as transaction:
        for model, number, community, finding in standing:
            nerfed = finding.verdict is Verdict.NERFED
            key = number, community or 0, nerfed
            if await changes.is_fresh_verdict(transaction, key, now, forgotten):
                evidence = finding.shift, finding.recent.total, finding.since
                news = [VerdictChange(model.id, nerfed, *evidence, local=bool(community))]
                await changes.log(transaction, now, news, community)
                await changes.announce(transaction, now, news, community)


async def retract_verdicts(
    services: Services, first_cast: Mapping[int, int], community: int | None
) -> None:
    """After a void in one community or in all. `first_cast` is its earliest vote on each model."""
    # Who voted before the window is no longer known, so older verdicts cannot be judged again.
    start = int(services.ballot_box.window_start.timestamp())
    baseless = [
        verdict
        for verdict in await voiding.verdicts_since(services.database, start)
        if verdict.at >= first_cast.get(verdict.model, verdict.at + 1)
        and (community is None or verdict.community in (None, community))
        and not await _still_holds(services, verdict)
    ]
    if baseless:
        async with services.database.transaction() as transaction:
            await voiding.retract(transaction, baseless)


async def _still_holds(services: Services, told: voiding.Announced) -> bool:
    """By the votes that are left, on its own day or today."""
    verdict = Verdict.NERFED if told.change.nerfed else Verdict.SHARPER
    for moment in (services.clock.now(), datetime.fromtimestamp(told.at, UTC)):
        found = await services.verdicts.as_of(told.model, moment)
        if verdict in (found.verdict, found.local.get(told.community or 0, found).verdict):
            return True
    return False


async def incidents_near(
    services: Services, models: Sequence[Model], votes: Selection
) -> list[Incident]:
    """Those that these votes may be about, newest first."""
    start = votes.start - _grace(services)
    return await incidents_touching(services.database, services.snapshot, models, start, votes.end)


def felt_during(services: Services, incidents: Sequence[Incident], votes: Selection) -> list[Span]:
    """People notice trouble before a status page does, and speak of it afterwards."""
    grace = _grace(services)
    return [
        (incident.started - grace, (incident.resolved or votes.end) + grace)
        for incident in incidents
        if incident.started >= votes.start - LONGEST_LEAD
    ]


def _grace(services: Services) -> timedelta:
    return timedelta(hours=services.config.nerf.outage_grace_hours)


async def _is_held(
    services: Services, model: Model, number: int, found: Assessment, community: int | None
) -> bool:
    finding = found if community is None else found.local[community]
    if finding.verdict is not Verdict.NERFED:
        return False
    votes = votes_behind(number, found, community, services.clock.now())
    spans = felt_during(services, await incidents_near(services, [model], votes), votes)
    if not spans or not await recent_votes.complaints_within(services.database, votes, spans):
        return False
    settings = services.config.nerf
    needed = settings.min_voters if community is None else settings.few_voters
    outside, people = await recent_votes.outside(services.database, votes, spans)
    return not outlasts(finding, outside, people, needed)
