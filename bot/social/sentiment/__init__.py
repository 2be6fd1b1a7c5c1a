"""A writer's stance toward one model."""

from collections.abc import Iterator
from enum import StrEnum

from bot.social.sentiment.clauses import Clause, ClauseMood, read_clauses
from bot.social.sentiment.lexicon import Role, load_lexicon
from bot.social.sentiment.parties import Party
from bot.social.sentiment.stance import ClauseReader, Topic

__all__ = ["Label", "classify"]

MIN_PRAISE = 0.75
# Complaints are more often told as plain events than praise is, so less evidence will do.
MIN_FAULTS = 0.6
# The weaker side of a post must be under this share of the stronger, or the post is mixed.
MIXED = 0.65
# Shares of an opinion's value, by where it stands.
OUTWEIGHED = 0.4
CONTRASTED = 1.25
NEWS_PRAISE = 0.4
NEWS_FAULTS = 0.7
BEFORE_NAMED = 0.8

_PARTY_SHARES = {Party.TARGET: 1.0, Party.KIN: 0.7, Party.RIVAL: 0.0}
# What praise and faults count for. People ask about faults that they have met.
_MOOD_SHARES = {
    ClauseMood.STATEMENT: (1.0, 1.0),
    ClauseMood.LEADING: (0.8, 1.0),
    ClauseMood.QUESTION: (0.1, 0.55),
    ClauseMood.CHOICE: (0.0, 0.2),
    ClauseMood.SARCASM: (-1.0, 0.0),
}


class Label(StrEnum):
    POSITIVE = "positive"
    NEUTRAL = "neutral"
    NEGATIVE = "negative"


def classify(text: str, target: str) -> Label:
    """`target` is a model, family or product, named as the text names it."""
    clauses = read_clauses(text, target, load_lexicon())
    values = _weigh_contrasts(clauses)
    praise = sum(value for value in values if value > 0)
    faults = -sum(value for value in values if value < 0)
    if any(Role.NEWS in term.senses for clause in clauses for term in clause.terms):
        praise, faults = praise * NEWS_PRAISE, faults * NEWS_FAULTS
    is_mixed = min(praise, faults) > MIXED * max(praise, faults)
    if is_mixed or -MIN_FAULTS < praise - faults < MIN_PRAISE:
        return Label.NEUTRAL
    return Label.POSITIVE if praise > faults else Label.NEGATIVE


def _weigh_contrasts(clauses: list[Clause]) -> list[float]:
    """The opinions of the target, with those that a later "but" overrules played down."""
    values: list[float] = []
    start = overruled = 0
    sentence = -1
    for clause, opinions in _opinions(clauses):
        contrasts = Role.CONTRAST in clause.opener
        if clause.sentence != sentence:
            sentence = clause.sentence
            if not contrasts:
                start = overruled = len(values)
        if contrasts:
            overruled = len(values)
        if turn := sum(opinions):
            values[start:overruled] = [
                value * OUTWEIGHED if value * turn < 0 else value
                for value in values[start:overruled]
            ]
            start = overruled
        share = OUTWEIGHED if Role.CONCESSION in clause.opener else CONTRASTED if contrasts else 1
        values += [value * share for value in opinions]
    return values


def _opinions(clauses: list[Clause]) -> Iterator[tuple[Clause, list[float]]]:
    # What a post says before it names a model is likely about the first one that it names.
    first = next((term.party for clause in clauses for term in clause.terms if term.party), None)
    topic: Topic | None = Topic(first or Party.TARGET, -1, BEFORE_NAMED)
    for clause in clauses:
        reader = ClauseReader(clause, topic)
        praise, faults = _MOOD_SHARES[clause.mood]
        yield (
            clause,
            [
                value * _PARTY_SHARES[party] * (praise if value > 0 else faults)
                for party, value in reader.stances()
            ],
        )
        topic = reader.next_topic()
