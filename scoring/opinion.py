"""How far opinion of a model differs from the usual one, beyond what chance explains.

That is its lean, from -1 to 1. Models are numbers here, and one that does not lean is left out.
"""

from abc import ABC, abstractmethod
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Mapping
from heapq import nlargest
from itertools import accumulate
from math import copysign, hypot, sqrt
from typing import NamedTuple

from scoring.perception import PerceptionSettings, Tally, vote_variance

# In standard errors. Dozens of models are looked at daily, and the best are tenths apart.
CHANCE = 3.0
# The same, for what is left of an opinion without the two communities that hold it most.
AGREEMENT = 1.5
AGREEING_COMMUNITIES = 3
# These two are in points of the vote score. So much beyond chance is a full lean,
FULL_LEAN = 20.0
# and the usual opinion is this uncertain before any model has votes.
USUAL_DOUBT = 7.0

Leans = Mapping[int, float]
NO_LEANS: Leans = {}


class _Usual(NamedTuple):
    score: float
    doubt: float


class _Pool(NamedTuple):
    """The votes of several communities on a model."""

    people: int
    communities: int
    score: float
    doubt: float


class _Opinion(ABC):
    """Works a lean out again only when its votes, or the usual opinion, have changed."""

    def __init__(self, settings: PerceptionSettings) -> None:
        self._settings = settings
        self._weight_by_score: Counter[int] = Counter()
        self._models_counted = 0
        self._changed: set[int] = set()
        self._prior: float | None = None
        self._usual = _Usual(settings.prior_score, USUAL_DOUBT)
        self._leans = NO_LEANS

    @abstractmethod
    def _models(self) -> Iterable[int]: ...

    @abstractmethod
    def _lean(self, model: int) -> float: ...

    @property
    def usual_score(self) -> float:
        return self._usual.score

    def leans(self, prior: float) -> Leans:
        """`prior` is the usual opinion before these votes. The same object while nothing moves."""
        if self._changed or prior != self._prior:
            changed, self._changed, self._prior = self._changed, set(), prior
            if (usual := self._find_usual(prior)) != self._usual:
                self._usual = usual
                changed.update(self._models())
            # Rounded, so that one more vote among thousands reorders no board.
            found = {model: round(self._lean(model), 2) for model in changed}
            if any(lean != self._leans.get(model, 0) for model, lean in found.items()):
                self._leans = {m: lean for m, lean in {**self._leans, **found}.items() if lean}
        return self._leans

    def _count_toward_usual(self, score: float, people: int, step: int) -> None:
        self._weight_by_score[round(score)] += step * min(people, round(self._settings.prior_votes))
        self._models_counted += step

    def _find_usual(self, prior: float) -> _Usual:
        """The median model's, so that turning against one model does not flatter the rest."""
        weighted = sorted([*self._weight_by_score.items(), (prior, self._settings.prior_votes)])
        running = list(accumulate(weight for _, weight in weighted))
        low, _ = weighted[bisect_left(running, running[-1] / 2)]
        high, _ = weighted[bisect_right(running, running[-1] / 2)]
        doubt = USUAL_DOUBT / sqrt(1 + self._models_counted)
        return _Usual(min(max(prior, low), high), round(doubt))

    def _beyond_chance(self, score: float, doubt: float, chance: float = CHANCE) -> float:
        gap = score - self._usual.score
        beyond = abs(gap) - chance * hypot(doubt, self._usual.doubt)
        return copysign(min(1, beyond / FULL_LEAN), gap) if beyond > 0 else 0


class GroupOpinion(_Opinion):
    """Of one community's members, or of those who post on social networks."""

    def __init__(self, settings: PerceptionSettings, least: int, full: int) -> None:
        """Fewer voices than `least` move nothing, and `full` have all their influence."""
        super().__init__(settings)
        self._least, self._full = least, full
        self._tallies: dict[int, Tally] = {}

    @classmethod
    def of_voters(cls, settings: PerceptionSettings) -> "GroupOpinion":
        return cls(settings, settings.min_voters, settings.full_voters)

    def put(self, model: int, tally: Tally) -> None:
        if old := self._tallies.pop(model, None):
            self._count_toward_usual(old.points / old.total, old.total, -1)
        if tally.total >= self._least:
            self._tallies[model] = tally
            self._count_toward_usual(tally.points / tally.total, tally.total, 1)
        self._changed.add(model)

    def _models(self) -> Iterable[int]:
        return self._tallies

    def _lean(self, model: int) -> float:
        if not (tally := self._tallies.get(model)):
            return 0
        doubt = sqrt(vote_variance(tally) / tally.total)
        influence = _phased_in(tally.total, self._least, self._full)
        return influence * self._beyond_chance(tally.points / tally.total, doubt)


class SharedOpinion(_Opinion):
    """Of the established communities, where they agree."""

    def __init__(self, settings: PerceptionSettings) -> None:
        super().__init__(settings)
        # By model: how many communities have each tally.
        self._crowds: dict[int, dict[Tally, int]] = {}
        self._pools: dict[int, _Pool] = {}

    def put(self, model: int, communities: Mapping[Tally, int]) -> None:
        """The counts of other tallies on this model stay as they are."""
        crowds = self._crowds.setdefault(model, {})
        for tally, count in communities.items():
            if count:
                crowds[tally] = count
            else:
                crowds.pop(tally, None)
        if old := self._pools.pop(model, None):
            self._count_toward_usual(old.score, old.people, -1)
        if (pool := self._pool(crowds)) and pool.communities >= AGREEING_COMMUNITIES:
            self._pools[model] = pool
            self._count_toward_usual(pool.score, pool.people, 1)
        self._changed.add(model)

    def _models(self) -> Iterable[int]:
        return self._pools

    def _lean(self, model: int) -> float:
        pool = self._pools.get(model)
        if not pool or not (lean := self._beyond_chance(pool.score, pool.doubt)):
            return 0
        # If the rest lean this way without the two keenest, then three do, and would without any
        # one. Counting heads instead would let two crowds borrow one stray vote as their third.
        rest = self._pool(self._without_keenest(self._crowds[model], lean))
        if not rest or lean * self._beyond_chance(rest.score, rest.doubt, AGREEMENT) <= 0:
            return 0
        settings = self._settings
        return lean * _phased_in(pool.people, settings.min_voters, settings.full_voters)

    def _without_keenest(self, crowds: Mapping[Tally, int], lean: float) -> dict[Tally, int]:
        def pull(tally: Tally) -> tuple[float, Tally]:
            ahead = tally.points - tally.total * self._usual.score
            return lean * ahead * self._vote_weight(tally.total), tally

        rest, left_out = dict(crowds), AGREEING_COMMUNITIES - 1
        for tally in nlargest(left_out, crowds, key=pull):
            taken = min(left_out, crowds[tally])
            rest[tally] -= taken
            left_out -= taken
        return rest

    def _vote_weight(self, people: int) -> float:
        """A large community's weight grows more slowly than its votes."""
        size = people / self._settings.full_weight_votes
        return 1 if size <= 1 else float(size ** (self._settings.crowd_exponent - 1))

    def _pool(self, crowds: Mapping[Tally, int]) -> _Pool | None:
        """None with too few people."""
        sharp = normal = nerfed = 0
        weight = points = squares = 0.0
        for tally, count in crowds.items():
            people = tally.total
            each = self._vote_weight(people)
            sharp += count * tally.sharp
            normal += count * tally.normal
            nerfed += count * tally.nerfed
            weight += count * each * people
            points += count * each * tally.points
            squares += count * each**2 * people
        votes = Tally(sharp, normal, nerfed)
        if votes.total < self._settings.min_voters:
            return None
        doubt = sqrt(vote_variance(votes) * squares) / weight
        return _Pool(votes.total, sum(crowds.values()), points / weight, doubt)


def strengthened(votes: Leans, mentions: Leans, settings: PerceptionSettings) -> Leans:
    """Mentions add to a lean that they share. They start none, and weaken none."""
    part = settings.social_weight / settings.vote_weight
    return {
        model: copysign(min(1, abs(lean) + part * max(0, lean * mentions.get(model, 0))), lean)
        for model, lean in votes.items()
    }


def heard_in_group(own: float, shared: float) -> float:
    """The group's votes may be part of the shared lean, so the two do not add up."""
    if own * shared > 0:
        return max(own, shared, key=abs)
    return own + (1 - abs(own)) * shared


def _phased_in(count: int, least: int, full: int) -> float:
    """0 below `least`, then in equal steps to 1 at `full`."""
    return min(1, max(0, count - least + 1) / max(1, full - least + 1))
