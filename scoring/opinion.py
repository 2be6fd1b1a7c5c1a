"""How far opinion of a model differs from the usual one, beyond what chance explains.

That is its lean, from -1 to 1. Models are numbers here, and one that does not lean is left out.
"""

from abc import ABC, abstractmethod
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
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
_MOST_TALLIES = 5_000

Leans = Mapping[int, float]
NO_LEANS: Leans = {}


class _Usual(NamedTuple):
    score: float
    doubt: float


class _Pool(NamedTuple):
    """Running sums of several communities' votes on a model, each vote with its weight."""

    votes: Tally = Tally()
    communities: int = 0
    weight: float = 0.0
    points: float = 0.0
    squared_weight: float = 0.0

    def plus(self, tally: Tally, communities: int, vote_weight: float) -> "_Pool":
        had, total = self.votes, tally.total
        return _Pool(
            Tally(
                had.sharp + communities * tally.sharp,
                had.normal + communities * tally.normal,
                had.nerfed + communities * tally.nerfed,
            ),
            self.communities + communities,
            self.weight + communities * vote_weight * total,
            self.points + communities * vote_weight * tally.points,
            self.squared_weight + communities * vote_weight**2 * total,
        )

    @property
    def score(self) -> float:
        return self.points / self.weight

    @property
    def doubt(self) -> float:
        return sqrt(vote_variance(self.votes) * self.squared_weight) / self.weight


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

    def has_enough_on(self, model: int) -> bool:
        return model in self._tallies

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
        # A popular model has hundreds of tallies, and each vote on it looks through them all.
        self._weighted = lru_cache(_MOST_TALLIES)(self._weighted_sums)

    def put(self, model: int, communities: Mapping[Tally, int]) -> None:
        """The counts of other tallies on this model stay as they are."""
        crowds, pool = self._crowds.setdefault(model, {}), self._pools.get(model, _Pool())
        if self._counts(pool):
            self._count_toward_usual(pool.score, pool.votes.total, -1)
        for tally, count in communities.items():
            pool = pool.plus(tally, count - crowds.pop(tally, 0), self._vote_weight(tally))
            if count:
                crowds[tally] = count
        if self._counts(pool):
            self._count_toward_usual(pool.score, pool.votes.total, 1)
        self._pools[model] = pool
        self._changed.add(model)

    def _counts(self, pool: _Pool, communities: int = AGREEING_COMMUNITIES) -> bool:
        return pool.communities >= communities and pool.votes.total >= self._settings.min_voters

    def _models(self) -> Iterable[int]:
        return self._pools

    def _lean(self, model: int) -> float:
        pool, settings = self._pools[model], self._settings
        if not self._counts(pool) or not (lean := self._beyond_chance(pool.score, pool.doubt)):
            return 0
        # If the rest lean this way without the two keenest, then three do, and would without any
        # one. Counting heads instead would let two crowds borrow one stray vote as their third.
        rest = self._without_keenest(model, lean)
        if not self._counts(rest, communities=1):
            return 0
        if lean * self._beyond_chance(rest.score, rest.doubt, AGREEMENT) <= 0:
            return 0
        return lean * _phased_in(pool.votes.total, settings.min_voters, settings.full_voters)

    def _without_keenest(self, model: int, lean: float) -> _Pool:
        def pull(tally: Tally) -> tuple[float, Tally]:
            points, votes = self._weighted(tally)
            return lean * (points - votes * usual), tally

        usual = self._usual.score
        crowds, rest, left_out = self._crowds[model], self._pools[model], AGREEING_COMMUNITIES - 1
        for tally in nlargest(left_out, crowds, key=pull):
            taken = min(left_out, crowds[tally])
            rest = rest.plus(tally, -taken, self._vote_weight(tally))
            left_out -= taken
        return rest

    def _weighted_sums(self, tally: Tally) -> tuple[float, float]:
        weight = self._vote_weight(tally)
        return weight * tally.points, weight * tally.total

    def _vote_weight(self, tally: Tally) -> float:
        """A large community's weight grows more slowly than its votes."""
        size = tally.total / self._settings.full_weight_votes
        return 1 if size <= 1 else float(size ** (self._settings.crowd_exponent - 1))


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
