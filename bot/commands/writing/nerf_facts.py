"""Everything that /nerfed knows of one model, as one chat may see it."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from operator import add
from typing import Any, NamedTuple

from bot.alerts.nerfs import felt_during, incidents_near
from bot.chat.origin import DIRECT, Origin
from bot.chat.platforms import Platform
from bot.commands.writing.verdict_text import NerfView, Reach, finding_data, reading
from bot.services import Services
from bot.status.reports import incident_data
from bot.voting.mood import BUSY_PEOPLE, Hearing, Mood, counted_votes, read_sign
from bot.voting.verdicts import first_moment
from scoring.catalogue.entries import Model
from scoring.incidents import Incident
from scoring.nerf.assessment import Assessment, Verdict
from scoring.nerf.early_sign import EarlySign
from scoring.perception import Tally
from storage import communities, history, recent_votes
from storage.history import BenchmarkMove
from storage.recent_votes import Selection

# Leaderboards can notice a change before voters do.
BENCHMARK_LEAD = timedelta(days=7)


class Viewer(NamedTuple):
    hearing: Hearing
    # What to call the viewer's community.
    here: str
    # A terminal command has no earlier result to answer from.
    waits: bool = False


class Sign(NamedTuple):
    found: EarlySign
    people: Tally | None  # since it began, by their latest vote
    votes: Selection
    only_here: bool  # other communities are heard, and do not show it


@dataclass(frozen=True)
class NerfFacts:
    model: Model
    view: NerfView
    pending: bool  # the first verdict is still being worked out
    mood: Mood
    left_out: int  # other communities, whose votes are not in the counts
    # Whether other recent votes are not in the counts, since the chat does not hear them.
    unheard: bool
    sign: Sign | None
    mentions: int  # in the whole window
    incidents: Sequence[Incident]
    # Whether at least half of the complaints came during those.
    coincides: bool
    moves: Sequence[BenchmarkMove]
    moves_since: date


async def viewer_of(services: Services, origin: Origin) -> Viewer:
    in_terminal, established = origin.platform is Platform.TERMINAL, services.ballot_box.established
    community = await communities.number_of(services.database, origin.community)
    if origin.group:
        hearing = Hearing.in_group(community, established)
    elif origin.address or in_terminal:
        hearing = Hearing(community, None)
    else:  # An inline answer can be posted in any group.
        hearing = Hearing.in_group(None, established)
    return Viewer(
        hearing,
        "in direct votes" if origin.community == DIRECT else "here",
        in_terminal,
    )


async def heard_tallies(services: Services, hearing: Hearing) -> dict[int, Tally]:
    """By model, the live votes that a chat hears."""
    if hearing.established is None:
        return {n: felt.votes for n, felt in services.ballot_box.totals.perceptions.items()}
    heard = await recent_votes.live_in_established(services.database) if hearing.established else {}
    if hearing.community not in hearing.established:
        for model, own in (await own_tallies(services, hearing)).items():
            heard[model] = Tally(*map(add, own, heard.get(model, Tally())))
    return heard


async def own_tallies(services: Services, hearing: Hearing) -> dict[int, Tally]:
    if hearing.community is None:
        return {}
    return await recent_votes.live_in(services.database, hearing.community)


async def facts_on(services: Services, viewer: Viewer, models: Sequence[Model]) -> list[NerfFacts]:
    numbers = [services.snapshot.numbers.get(model.id, 0) for model in models]
    found: Mapping[int, Assessment]
    if viewer.waits:
        found = {number: await services.verdicts.of(number) for number in numbers}
    else:
        found = await services.verdicts.latest(numbers)
    return await asyncio.gather(
        *(
            _facts(services, viewer, model, number, found.get(number))
            for model, number in zip(models, numbers, strict=True)
        )
    )


async def sign_of(services: Services, viewer: Viewer, lately: Selection) -> Sign | None:
    found = await read_sign(services, lately, viewer.hearing)
    if found is None:
        return None
    sign, votes = found
    people = await recent_votes.last_words(services.database, votes)
    visible, only_here = services.votes, votes.community != lately.community
    return Sign(visible.sign(sign), visible.tally(people), votes, only_here)


def visible_view(services: Services, view: NerfView) -> NerfView:
    shown = services.votes.finding
    return replace(view, everyone=shown(view.everyone), own=view.own and shown(view.own))


async def _facts(
    services: Services, viewer: Viewer, model: Model, number: int, found: Assessment | None
) -> NerfFacts:
    database, now = services.database, services.clock.now()
    unknown = Assessment(verdict=Verdict.UNKNOWN, since=now.date() - BENCHMARK_LEAD)
    view = reading(found or unknown, viewer.hearing.community, viewer.here)
    lately = counted_votes(number, found, viewer.hearing, now)
    mood = await services.moods.of(lately, viewer.hearing)
    sign = None if view.lead.moved else await sign_of(services, viewer, lately)

    votes, complaints = lately, mood.recent.nerfed
    if view.lead.verdict is Verdict.NERFED:
        own = viewer.hearing.community if view.reach is Reach.OWN else None
        votes = replace(lately, start=first_moment(view.lead), community=own)
        complaints = view.lead.recent.nerfed
    elif sign:
        votes, complaints = sign.votes, (await recent_votes.tally(database, sign.votes)).nerfed
    longest = replace(votes, start=min(votes.start, lately.start))
    incidents = await incidents_near(services, [model], longest)
    during = 0
    if complaints > 1 and incidents:
        spans = felt_during(services, incidents, votes)
        during = await recent_votes.complaints_within(database, votes, spans)

    since, known = view.lead.since - BENCHMARK_LEAD, services.snapshot.catalogue.benchmarks
    moves = await history.benchmark_moves(database, number, since)
    return NerfFacts(
        model,
        visible_view(services, view),
        found is None and services.verdicts.can_have_one(number),
        services.votes.mood(mood),
        len(lately.without),
        await _has_unheard(services, lately, mood),
        sign,
        services.ballot_box.totals.of(number).mentions.total,
        incidents,
        during > 1 and 2 * during >= complaints,
        [move for move in moves if move.benchmark in known],
        since,
    )


async def _has_unheard(services: Services, lately: Selection, mood: Mood) -> bool:
    if mood.people.total >= BUSY_PEOPLE:
        return False
    everywhere = replace(lately, community=None, heard_in=None)
    return await recent_votes.exceed(services.database, everywhere, mood.recent.total)


def verdict_data(model: Model, found: NerfView, *, hidden: bool) -> dict[str, Any]:
    everyone = found.everyone
    return {
        "model": model.id,
        "name": model.name,
        **finding_data(everyone, hidden=hidden),
        "communities": None if hidden else everyone.communities,
        "here": found.own and finding_data(found.own, hidden=hidden),
        "mentions": everyone.social and finding_data(everyone.social, hidden=hidden),
    }


def facts_data(facts: NerfFacts, *, hidden: bool) -> dict[str, Any]:
    mood, level = facts.mood, facts.mood.level
    counts = {
        "voters": mood.people.total,
        "last_two_days": mood.recent._asdict(),
        "earlier": {**mood.earlier._asdict(), "days": mood.earlier_days},
        "level": level
        and {
            "rated": level.choice.name.lower(),
            "people": level.people._asdict(),
            "days": level.days,
            "since": level.since,
            "only_here": level.only_here,
        },
        "reasons": dict(mood.reasons),
    }
    return {
        **verdict_data(facts.model, facts.view, hidden=hidden),
        "benchmark_moves": [move._asdict() for move in facts.moves],
        "early_sign": facts.sign is not None,
        "incidents": [incident_data(incident) for incident in facts.incidents],
        "coincides_with_outage": facts.coincides,
        "pending": facts.pending,
        **(dict.fromkeys(counts) if hidden else counts),
    }
