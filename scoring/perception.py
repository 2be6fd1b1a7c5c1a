"""How a model feels to the people who use it: votes and social mentions as one figure."""

from dataclasses import dataclass
from enum import IntEnum
from math import hypot, sqrt
from typing import NamedTuple

from pydantic import Field

from scoring.settings import Count, Positive, Settings, Share


class Choice(IntEnum):
    """A vote, valued at its score."""

    SHARP = 100
    NORMAL = 50
    NERFED = 0


class Tally(NamedTuple):
    """Votes by choice. Mentions use the same three: positive, neutral, negative."""

    sharp: int = 0
    normal: int = 0
    nerfed: int = 0

    @property
    def total(self) -> int:
        return self.sharp + self.normal + self.nerfed

    @property
    def points(self) -> int:
        return self.sharp * Choice.SHARP + self.normal * Choice.NORMAL

    @property
    def score(self) -> float | None:
        return self.points / self.total if self.total else None


def vote_variance(tally: Tally) -> float:
    """Of one vote. One of each choice is added, so that unanimity is not certainty."""
    sharp, normal, total = tally.sharp + 1, tally.normal + 1, tally.total + len(Choice)
    mean = (sharp * Choice.SHARP + normal * Choice.NORMAL) / total
    return (sharp * Choice.SHARP**2 + normal * Choice.NORMAL**2) / total - mean**2


class PerceptionSettings(Settings):
    vote_weight: Positive
    social_weight: Positive
    window_days: Count
    history_days: Count
    prior_score: float = Field(ge=0, le=100)
    prior_votes: Positive
    full_weight_votes: Count
    crowd_exponent: Share
    min_voters: Count
    full_voters: Count
    min_mentions: Count
    full_mentions: Count


@dataclass(frozen=True, slots=True)
class Perception:
    votes: Tally
    mentions: Tally
    # The published formula, for `weighted`. None with neither votes nor mentions.
    score: float | None
    # How far chance alone moves it, as a standard deviation.
    score_doubt: float = 0.0


UNFELT = Perception(Tally(), Tally(), None)


def perceive(votes: Tally, mentions: Tally, settings: PerceptionSettings) -> Perception:
    signals = [
        (weight, tally.score, sqrt(vote_variance(tally) / tally.total))
        for tally, weight in ((votes, settings.vote_weight), (mentions, settings.social_weight))
        if tally.score is not None
    ]
    if not signals:
        return UNFELT
    if len(signals) == 1:
        [(_, score, doubt)] = signals
        return Perception(votes, mentions, score, doubt)
    total = sum(weight for weight, _, _ in signals)
    return Perception(
        votes,
        mentions,
        sum(weight * score for weight, score, _ in signals) / total,
        hypot(*(weight * doubt for weight, _, doubt in signals)) / total,
    )
