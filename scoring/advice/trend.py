"""How a model has felt and ranked, day by day."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple

from scoring.nerf.assessment import Assessment, Verdict
from scoring.perception import Perception, PerceptionSettings, Tally, perceive

LONGEST, SHORTEST = timedelta(days=90), timedelta(days=7)
SMOOTHING_DAYS = 7


class TurningPoint(NamedTuple):
    since: date
    verdict: Verdict
    only_here: bool


@dataclass(frozen=True)
class Trend:
    first: date
    last: date
    votes: int
    mentions: int
    # For each day, over the days up to it. Empty with neither votes nor mentions.
    felt: Mapping[date, Perception]
    ranks: Sequence[tuple[date, int]]  # each holds until the next
    turn: TurningPoint | None
    places_since: date  # earlier ranks count replaced models too

    @property
    def places(self) -> list[tuple[date, int]]:
        since = min(self.places_since, self.last)
        return [(day, rank) for day, rank in self.ranks if day >= since]

    @property
    def scores(self) -> list[tuple[date, float]]:
        return [(day, felt.score) for day, felt in self.felt.items() if felt.score is not None]


def trend(
    votes: Mapping[date, Tally],
    mentions: Iterable[tuple[date, Tally]],
    ranks: Sequence[tuple[date, int]],
    turn: TurningPoint | None,
    today: date,
    settings: PerceptionSettings,
    places_since: date = date.min,
) -> Trend:
    """`mentions` may hold a day several times."""
    posts: dict[date, Tally] = {}
    for day, tally in mentions:
        if day <= today:
            posts[day] = _total([posts.get(day, Tally()), tally])
    first = min([today - SHORTEST, *votes, *posts, *(day for day, _ in ranks)])
    days = [first + timedelta(offset) for offset in range((today - first).days + 1)]
    counts = _total(votes.values()).total, _total(posts.values()).total
    if not any(counts):
        return Trend(first, today, *counts, {}, ranks, None, places_since)
    felt = {day: perceive(_lately(votes, day), _lately(posts, day), settings) for day in days}
    return Trend(first, today, *counts, felt, ranks, turn, places_since)


def turning_point(found: Assessment, community: int | None) -> TurningPoint | None:
    """Everyone's, or failing that this community's own."""
    if found.moved:
        return TurningPoint(found.since, found.verdict, only_here=False)
    own = found.local.get(community or 0)
    return TurningPoint(own.since, own.verdict, only_here=True) if own else None


def _lately(by_day: Mapping[date, Tally], day: date) -> Tally:
    return _total(by_day.get(day - timedelta(back), Tally()) for back in range(SMOOTHING_DAYS))


def _total(tallies: Iterable[Tally]) -> Tally:
    return Tally(*map(sum, zip(*tallies, strict=True)))
