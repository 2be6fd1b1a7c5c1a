"""A chat hears others only through established communities that agree."""

from collections.abc import Iterable
from statistics import median
from typing import NamedTuple

from scoring.perception import Choice, Tally

FEWEST_COMMUNITIES = 3
# A community's past on a model is padded with this many votes at everyone's level.
USUAL_VOTES = 2


class Course(NamedTuple):
    """One community's votes, and their points, before a moment and since."""

    old_votes: float
    old_points: float
    new_votes: float
    new_points: float


class _Lean(NamedTuple):
    size: float  # negative if it goes the other way
    votes: float
    agrees: bool


def agree_on_shift(courses: Iterable[Course], before: float, direction: int, least: float) -> bool:
    """Whether enough moved by `least` points from their own past. `direction` is 1 or -1."""
    leans = []
    for old_votes, old_points, new_votes, new_points in courses:
        if new_votes:
            past = old_votes + USUAL_VOTES
            shift = new_points / new_votes - (old_points + USUAL_VOTES * before) / past
            leans.append(_Lean(shift * direction, new_votes, agrees=shift * direction >= least))
    return _agree(leans)


def agree_on_level(communities: Iterable[Tally], choice: Choice) -> bool:
    """Whether `choice` has a majority in enough of them."""
    shares = ((getattr(each, choice.name.lower()) / each.total, each.total) for each in communities)
    return _agree([_Lean(share - 0.5, votes, agrees=share > 0.5) for share, votes in shares])


def _agree(leans: list[_Lean]) -> bool:
    """Enough must, and the rest must still lean that way without any one."""
    if sum(lean.agrees for lean in leans) < FEWEST_COMMUNITIES:
        return False
    # A crowd in one community has no veto.
    most = median(lean.votes for lean in leans)
    pulls = [lean.size * min(lean.votes, most) for lean in leans]
    return sum(pulls) > max(pulls)
