"""What people say of a model just now, whether or not that is a change."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from scoring.perception import Choice, Tally

# A model is rated Sharp or Nerfed when this share of people say so.
MOST = 2 / 3


class Activity(NamedTuple):
    model: int
    tally: Tally
    people: int


@dataclass(frozen=True)
class Level:
    """How a model is rated."""

    choice: Choice
    people: Tally  # by their latest vote
    days: int  # in which they voted
    since: date | None = None  # from when Nerfed has been each day's commonest vote
    only_here: bool = False  # the counts beside it also hold other communities' votes


@dataclass(frozen=True)
class Mood:
    recent: Tally  # the votes of the last two days
    people: Tally  # those who cast them, by their latest
    earlier: Tally
    earlier_days: int
    level: Level | None
    reasons: Mapping[str, int]  # people, in the last week


def prevailing(people: Tally, fewest: int) -> Choice | None:
    if people.total < fewest:
        return None
    shares = zip(Choice, people, strict=True)
    return next((choice for choice, count in shares if count >= MOST * people.total), None)
