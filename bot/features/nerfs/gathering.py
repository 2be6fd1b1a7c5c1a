"""Reads what /nerfed answers from, as one chat may see it."""

import asyncio
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date, timedelta
from operator import add
from typing import NamedTuple, TypeVar

from bot.alerts.nerfs import felt_during, incidents_near
from bot.services import Services
from bot.voting.mood import BUSY_PEOPLE, Hearing, Viewer, counted_votes, read_sign
from bot.voting.verdicts import first_moment
from scoring.advice.nerf_movers import (
    MoversAnswer,
    by_votes,
    level_suspects,
    movers_answer,
    sign_suspects,
)
from scoring.advice.nerfs import ChatFindings, HeardSign, NerfAnswer, coincide, members_in_use
from scoring.catalogue.entries import Model
from scoring.families import Family
from scoring.nerf.assessment import Assessment, Verdict
from scoring.nerf.mood import Level, Mood
from scoring.perception import Tally
from storage import history, recent_votes
from storage.history import BenchmarkMove
from storage.recent_votes import Selection

Fact = TypeVar("Fact")

# Leaderboards can notice a change before voters do.
BENCHMARK_LEAD = timedelta(days=7)


class Retests(NamedTuple):
    """How a model's test results changed around the time of its verdict."""

    moves: Sequence[BenchmarkMove]  # oldest first
    since: date
    is_tested: bool
    is_compared: bool  # its results have been read on two days


async def answers_on(
    services: Services, viewer: Viewer, models: Sequence[Model]
) -> list[NerfAnswer]:
    numbers = [services.snapshot.numbers.get(model.id, 0) for model in models]
    found: Mapping[int, Assessment]
    if viewer.waits:
        found = {number: await services.verdicts.of(number) for number in numbers}
    else:
        found = await services.verdicts.latest(numbers)
    return await asyncio.gather(
        *(
            _answer(services, viewer, model, number, found.get(number))
            for model, number in zip(models, numbers, strict=True)
        )
    )


async def in_use(services: Services, viewer: Viewer, family: Family) -> list[Model]:
    snapshot, (heard, _) = services.snapshot, await _live_tallies(services, viewer.hearing)
    voters = {m: heard.get(snapshot.numbers.get(m, 0), Tally()).total for m in family.models}
    return [snapshot.catalogue.models[model] for model in members_in_use(family, voters)]


async def retests(services: Services, answer: NerfAnswer) -> Retests:
    catalogue, number = services.snapshot.catalogue, services.snapshot.numbers.get(answer.model.id)
    since = answer.findings.lead.since - BENCHMARK_LEAD
    moves = await history.benchmark_moves(services.database, number or 0, since)
    known = [move for move in moves if move.benchmark in catalogue.benchmarks]
    results = catalogue.by_model.get(answer.model.id, {}).values()
    first = await history.first_look(services.database, number or 0)
    is_compared = any(first and result.row.fetched_at.date() > first for result in results)
    return Retests(known, since, bool(results), is_compared)


async def movers(services: Services, viewer: Viewer) -> MoversAnswer:
    verdicts, hearing, now = services.verdicts, viewer.hearing, services.clock.now()
    found, pending = (await verdicts.all(), 0) if viewer.waits else await verdicts.latest_of_all()
    heard, own = await _live_tallies(services, hearing)
    fewest = services.config.nerf.few_voters

    async def sign_on(number: int) -> tuple[int, HeardSign | None]:
        lately = counted_votes(number, found.get(number), hearing, now)
        return number, (await _sign(services, viewer, lately))[0]

    async def level_on(number: int) -> tuple[int, Level | None]:
        lately = counted_votes(number, found.get(number), hearing, now)
        mood = services.votes.mood(await services.moods.of(lately, hearing))
        return number, mood.level if mood else None

    findings = ((number, _findings(services, hearing, each)) for number, each in found.items())
    signs = await asyncio.gather(*map(sign_on, sign_suspects(heard, own, fewest)))
    levels = [await level_on(number) for number in level_suspects(heard, own, fewest)]
    tallies = ((number, services.votes.tally(heard[number])) for number in by_votes(heard))
    return movers_answer(
        list(_by_model(services, findings)),
        _by_model(services, signs),
        _by_model(services, levels),
        list(_by_model(services, tallies)),
        pending,
    )


def _by_model(
    services: Services, by_number: Iterable[tuple[int, Fact | None]]
) -> Iterator[tuple[Model, Fact]]:
    for number, fact in by_number:
        if fact and (model := services.snapshot.model(number)):
            yield model, fact


async def _live_tallies(
    services: Services, hearing: Hearing
) -> tuple[dict[int, Tally], dict[int, Tally]]:
    """By model, the live votes that a chat hears, and those that are its own."""
    database = services.database
    own = await recent_votes.live_in(database, hearing.community) if hearing.community else {}
    if hearing.established is None:
        return {n: felt.votes for n, felt in services.ballot_box.totals.perceptions.items()}, own
    heard = await recent_votes.live_in_established(database) if hearing.established else {}
    if hearing.community not in hearing.established:
        for model, tally in own.items():
            heard[model] = Tally(*map(add, tally, heard.get(model, Tally())))
    return heard, own


def _findings(services: Services, hearing: Hearing, found: Assessment) -> ChatFindings:
    whole, shown = ChatFindings.of(found, hearing.community), services.votes.finding
    return ChatFindings(shown(whole.everyone), whole.own and shown(whole.own))


async def _sign(
    services: Services, viewer: Viewer, lately: Selection
) -> tuple[HeardSign | None, Selection]:
    """Also the votes that show it, or with no sign, `lately`."""
    found = await read_sign(services, lately, viewer.hearing)
    if found is None:
        return None, lately
    sign, votes = found
    people = services.votes.tally(await recent_votes.last_words(services.database, votes))
    only_here = votes.community != lately.community
    return HeardSign(services.votes.sign(sign), people, only_here, viewer.in_private), votes


async def _answer(
    services: Services, viewer: Viewer, model: Model, number: int, found: Assessment | None
) -> NerfAnswer:
    database, hearing, now = services.database, viewer.hearing, services.clock.now()
    assessment = found or Assessment(verdict=Verdict.UNKNOWN, since=now.date() - BENCHMARK_LEAD)
    whole = ChatFindings.of(assessment, hearing.community)
    lately = counted_votes(number, found, hearing, now)
    mood = await services.moods.of(lately, hearing)
    sign, votes = (None, lately) if whole.lead.moved else await _sign(services, viewer, lately)

    complaints = mood.recent.nerfed
    if whole.lead.verdict is Verdict.NERFED:
        own = hearing.community if whole.only_here else None
        votes = replace(lately, start=first_moment(whole.lead), community=own)
        complaints = whole.lead.recent.nerfed
    elif sign:
        complaints = (await recent_votes.tally(database, votes)).nerfed
    longest = replace(votes, start=min(votes.start, lately.start))
    incidents = await incidents_near(services, [model], longest)
    during = 0
    if complaints > 1 and incidents:
        spans = felt_during(services, incidents, votes)
        during = await recent_votes.complaints_within(database, votes, spans)

    return NerfAnswer(
        model,
        _findings(services, hearing, assessment),
        services.votes.mood(mood),
        sign,
        pending=found is None and services.verdicts.can_have_one(number),
        incidents=incidents,
        coincides=coincide(complaints, during),
        left_out=len(lately.without),
        unheard=await _has_unheard(services, lately, mood),
        mentions=services.ballot_box.totals.of(number).mentions.total,
    )


async def _has_unheard(services: Services, lately: Selection, mood: Mood) -> bool:
    if mood.people.total >= BUSY_PEOPLE:
        return False
    everywhere = replace(lately, community=None, heard_in=None)
    return await recent_votes.exceed(services.database, everywhere, mood.recent.total)
