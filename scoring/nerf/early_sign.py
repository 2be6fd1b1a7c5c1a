"""A large drop, seen in too few votes for a verdict.

With few votes it matters who cast them, so each person is partly set against their own habit
(generalised least squares with a random effect per person).
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence, Set
from itertools import count
from typing import NamedTuple

from scoring.nerf.agreement import FEWEST_COMMUNITIES, Course, agree_on_shift
from scoring.nerf.people import Turnout
from scoring.nerf.settings import NerfSettings
from scoring.perception import Choice, Tally, vote_variance

STEP_HOURS = 12
# Added to the threshold for a second test of the same votes, which is a second chance of a fluke.
SECOND_LOOK = 1.5
# Taken off the threshold where communities must also agree, which few flukes survive.
AGREEMENT = 0.4
# A drop's start is uncertain, so they may agree on one up to a day earlier.
EARLIER_HOURS = (0, 12, 24)
# The better a model is rated, the more its votes are skewed towards chance falls. This much
# evidence is taken off for each point that the earlier level is above the usual one.
SKEW, USUAL_LEVEL = 0.03, 66
# The variance of people's habits, as a share of that of one person's votes: what is assumed, and
# how many repeat votes it takes to weigh as much as the assumption.
USUAL_HABIT = 0.2
REPEATS = 20

Person = tuple[int, int]  # voter and community


class AgedVote(NamedTuple):
    hours: float  # ago
    voter: int
    community: int
    choice: int


class EarlySign(NamedTuple):
    hours: float  # since its first vote
    recent: Tally
    baseline: Tally
    people: int
    evidence: float  # a log-likelihood ratio


def sign_for(
    community: int | None,
    votes: Sequence[AgedVote],
    established: Set[int] | None,
    settings: NerfSettings,
) -> tuple[EarlySign, bool] | None:
    """Among all these votes, or else in the reader's community. Also whether it is only there.

    In a group, `established` are the communities that must agree. In private it is None.
    """
    voting = {vote.community for vote in votes}
    if voting == {community} or (established is None and len(voting) == 1):
        sign = early_sign(votes, settings)
        return sign and (sign, False)
    threshold = settings.early_threshold
    if established is None or len(voting & established) >= FEWEST_COMMUNITIES:
        if sign := _shared_sign(votes, established, settings):
            return sign, False
        threshold += SECOND_LOOK
    sign = early_sign([vote for vote in votes if vote.community == community], settings)
    return (sign, True) if sign and sign.evidence >= threshold else None


def _shared_sign(
    votes: Sequence[AgedVote], established: Set[int] | None, settings: NerfSettings
) -> EarlySign | None:
    if established is None:
        return early_sign(votes, settings, own=False)
    sign = early_sign(votes, settings, own=False, head_start=AGREEMENT)
    if sign is None:
        return None
    heard = [vote for vote in votes if vote.community in established]
    before, least = sign.baseline.score or 0, settings.min_shift / 2
    splits = (_courses(heard, sign.hours + earlier) for earlier in EARLIER_HOURS)
    return sign if any(agree_on_shift(split, before, -1, least) for split in splits) else None


def _courses(votes: Iterable[AgedVote], hours: float) -> list[Course]:
    sides: defaultdict[int, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
    for vote in votes:
        old, new = sides[vote.community]
        (new if vote.hours <= hours else old).append(vote.choice)
    return [Course(len(old), sum(old), len(new), sum(new)) for old, new in sides.values()]


def early_sign(
    votes: Iterable[AgedVote], settings: NerfSettings, *, own: bool = True, head_start: float = 0
) -> EarlySign | None:
    """Unless the votes are the reader's `own` community's, none counts for more than its past."""
    newest_first = sorted(votes)
    if len(newest_first) < 2 * settings.few_voters:
        return None
    split, longest = _Split(newest_first), 24 * settings.early_days
    best, evidence, taken = None, settings.early_threshold - head_start, 0
    for hours in count(STEP_HOURS, STEP_HOURS):
        start = taken
        while taken < len(newest_first) and newest_first[taken].hours < hours:
            split.make_recent(newest_first[taken])
            taken += 1
        if len(newest_first) - taken < settings.few_voters or (hours > longest and not best):
            break
        if taken > start and (found := split.evidence(settings.early_drop, own=own)) >= evidence:
            if hours > longest:
                return None  # It began too long ago to be early.
            best, evidence = split.tallies(), found
    if best is None:
        return None
    recent, baseline = best
    turnout = _turnout(newest_first[: recent.total], baseline.score or 0)
    sign = EarlySign(
        newest_first[recent.total - 1].hours, recent, baseline, turnout.people, evidence
    )
    return sign if turnout.reaches(settings.few_voters) else None


def _turnout(recent: Sequence[AgedVote], before: float) -> Turnout:
    lower = {vote.voter for vote in recent if vote.choice < before}
    return Turnout(len({vote.voter for vote in recent}), len(lower))


class _Split:
    """The votes on both sides of a moment that moves back in time."""

    def __init__(self, votes: Sequence[AgedVote]) -> None:
        # By person: votes and points.
        self._old: defaultdict[Person, list[int]] = defaultdict(lambda: [0, 0])
        self._new: defaultdict[Person, list[int]] = defaultdict(lambda: [0, 0])
        for _, voter, community, choice in votes:
            sums = self._old[voter, community]
            sums[0] += 1
            sums[1] += choice
        self._choices, self._new_choices = Counter(v.choice for v in votes), Counter[int]()
        self._sizes, self._new_sizes = Counter(v.community for v in votes), Counter[int]()
        # The squares that people's own means explain, on each side, and how many means those are.
        self._explained = sum(y * y / n for n, y in self._old.values())
        self._means = len(self._old)
        self._habit = max(USUAL_HABIT / 2, self._overall_variance() / self._variance() - 1)
        # What the people with no recent vote add to the estimate of the earlier level.
        self._silent_weight = sum(n * self._kept(n) for n, _ in self._old.values())
        self._silent_points = sum(y * self._kept(n) for n, y in self._old.values())

    def make_recent(self, vote: AgedVote) -> None:
        person = vote.voter, vote.community
        old = self._old[person]
        if person not in self._new:
            self._silent_weight -= old[0] * self._kept(old[0])
            self._silent_points -= old[1] * self._kept(old[0])
        for sums, step in ((old, -1), (self._new[person], 1)):
            self._count_mean(*sums, sign=-1)
            sums[0] += step
            sums[1] += step * vote.choice
            self._count_mean(*sums, sign=1)
        self._new_choices[vote.choice] += 1
        self._new_sizes[vote.community] += 1

    def _count_mean(self, votes: int, points: int, *, sign: int) -> None:
        if votes:
            self._explained += sign * points**2 / votes
            self._means += sign

    def _kept(self, votes: float) -> float:
        """What each of one person's votes says of the level, since they share a habit."""
        return 1 / (1 + self._habit * votes)

    def _overall_variance(self) -> float:
        sides = self.tallies()
        return sum(side.total * vote_variance(side) for side in sides) / self._choices.total()

    def _variance(self) -> float:
        """Of one person's votes."""
        squares = sum(choice**2 * votes for choice, votes in self._choices.items())
        expected = REPEATS * self._overall_variance() / (1 + USUAL_HABIT)
        repeats = self._choices.total() - self._means
        return (squares - self._explained + expected) / (repeats + REPEATS)

    def tallies(self) -> tuple[Tally, Tally]:
        new, every = self._new_choices, self._choices
        return Tally(*(new[c] for c in Choice)), Tally(*(every[c] - new[c] for c in Choice))

    def evidence(self, drop: float, *, own: bool) -> float:
        """For a fall of `drop` points at the split, against none."""
        worth = {
            community: 1 if own else min(1, max(1, self._sizes[community] - size) / size)
            for community, size in self._new_sizes.items()
        }
        # The normal equations of level and shift.
        level, both, shift = self._silent_weight, 0.0, 0.0
        level_points, shift_points = self._silent_points, 0.0
        for person, (votes, points) in self._new.items():
            new, new_points = worth[person[1]] * votes, worth[person[1]] * points
            old, old_points = self._old[person]
            kept = self._kept(old + new)
            level += kept * (old + new)
            level_points += kept * (old_points + new_points)
            both += kept * new
            shift += new - self._habit * kept * new**2
            shift_points += new_points - self._habit * kept * new * (old_points + new_points)
        weight = shift - both**2 / level
        fall = both / level * level_points - shift_points  # in points, times the weight
        skew = SKEW * (max(self.tallies()[1].score or 0, Choice.NORMAL) - USUAL_LEVEL)
        return drop * (fall - weight * drop / 2) / self._variance() - skew
