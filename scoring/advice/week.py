"""What may be told of one chat's votes in a week."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from scoring.nerf.mood import Activity
from scoring.perception import Tally

# With fewer, a tally would tell how one person voted, if only to the other.
FEWEST_PEOPLE = 3
# A week differs from the one before by this many points out of 100, or not at all.
NOTABLE = 20


class ModelWeek(NamedTuple):
    model: int
    people: int
    tally: Tally | None
    trend: Literal["up", "down"] | None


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
) -> WeekAnswer:
    """`visible` gives None for a tally that the chat may not see."""
    before, models = {each.model: each for each in last_week}, []
    for each in this_week:
        tally = visible(each.tally) if each.people >= FEWEST_PEOPLE else None
        trend = _trend(each, before.get(each.model), few_voters) if tally else None
        models.append(ModelWeek(each.model, each.people, tally, trend))
    return WeekAnswer(voters, sum(each.tally.total for each in this_week), models)


def _trend(this: Activity, last: Activity | None, few_voters: int) -> Literal["up", "down"] | None:
    if last is None or min(this.people, last.people) < few_voters:
        return None
    change = (this.tally.score or 0) - (last.tally.score or 0)
    if abs(change) < NOTABLE:
        return None
    return "down" if change < 0 else "up"
