"""What may be told of one chat's votes in a week."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from scoring.nerf.mood import Activity
from scoring.perception import Tally

Trend = Literal["up", "down", "level"]

# With fewer, a tally would tell how one person voted, if only to the other.
FEWEST_PEOPLE = 3
# A week differs from the one before by this many points out of 100, or not at all.
NOTABLE = 20


# A check-in's tallies are live, so with few voters each could be told from the last change.
FEWEST_CHECKED_IN = 5


class CheckInRound(NamedTuple):
    """What one posted check-in counts. It is stored as a JSON list."""

    models: tuple[int, ...]
    start: int  # Unix seconds
    days: int


class ModelWeek(NamedTuple):
    model: int
    people: int
    tally: Tally | None
    trend: Trend | None


@dataclass(frozen=True)
class WeekAnswer:
    voters: int
    votes: int
    models: Sequence[ModelWeek]


def week_answer(
    this_week: Sequence[Activity],
    last_week: Iterable[Activity],
    voters: int,
    few_voters: int,
    visible: Callable[[Tally], Tally | None],
    fewest: int = FEWEST_PEOPLE,
) -> WeekAnswer:
    """`visible` gives None for a tally that the chat may not see."""
    before, models = {each.model: each for each in last_week}, []
    for each in this_week:
        tally = visible(each.tally) if each.people >= fewest else None
        trend = _trend(each, before.get(each.model), few_voters) if tally else None
        models.append(ModelWeek(each.model, each.people, tally, trend))
    return WeekAnswer(voters, sum(each.tally.total for each in this_week), models)


def _trend(this: Activity, last: Activity | None, few_voters: int) -> Trend | None:
    if last is None or min(this.people, last.people) < few_voters:
        return None
    change = (this.tally.score or 0) - (last.tally.score or 0)
    if abs(change) < NOTABLE:
        return "level"
    return "down" if change < 0 else "up"
