"""Who each opinion in a clause is about, and how strongly it is meant."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.social.sentiment.clauses import Clause, ClauseTerm
from bot.social.sentiment.lexicon import Role
from bot.social.sentiment.parties import Party

# How many terms a word reaches over.
NEGATOR_REACH = 4
OBJECT_REACH = 3
HEDGE_REACH = 8
NEAR = 7

# Shares of an opinion's value, by how surely it is about a model.
DISTANT = 0.7
OBLIQUE = 0.55
PRONOUN = 0.85
SAME_SENTENCE = 0.65
IMPLIED = 0.45
BYSTANDER = 0.15
UNNAMED_LOSER = 0.55
# Loose praise is more often mere politeness than a loose complaint is.
COURTESY = 0.75
# For each sentence that a model goes unnamed, after the first two.
FADING = 0.8

BOOSTED = 1.3
SOFTENED = 0.7
HEDGED = 0.18
DENIED_FAULT = 0.6
DENIED_PRAISE = -1.8
INABILITY = -1.3

_FAILING = frozenset({"can", "does", "did", "will", "could"})
_THINKING = frozenset({"think", "find", "feel", "believe", "say", "call", "seem"})
_VERDICTS = frozenset({Role.OPINION, Role.TOWARD, Role.VERSUS})


class Stance(NamedTuple):
    party: Party
    value: float


@dataclass
class Topic:
    """The model last spoken of, which a clause without a name may still be about."""

    party: Party
    sentence: int
    certainty: float


class ClauseReader:
    def __init__(self, clause: Clause, topic: Topic | None):
        self._clause = clause
        self._terms = clause.terms
        self._topic = topic
        self._names = {at: term.party for at, term in enumerate(clause.terms) if term.party}
        self._compared = {at for at in self._names if self._is_compared(at)}
        self._subjects = [at for at in self._names if at not in self._compared]

    def next_topic(self) -> Topic | None:
        """The clause's subject, or else the model that it names last."""
        if not self._subjects:
            return self._topic
        direct = [at for at in self._subjects if not self._is_oblique(at)]
        at = direct[0] if direct else self._subjects[-1]
        return Topic(self._names[at], self._clause.sentence, 1 if direct else DISTANT)

    def stances(self) -> Iterator[Stance]:
        for at, term in enumerate(self._terms):
            stances = list(self._stances_of(at))
            yield from stances
            if Role.COMPARATIVE in term.senses and len(stances) == 1:
                [(party, value)] = stances
                if party is Party.RIVAL and value > 0:
                    yield Stance(Party.TARGET, -value * UNNAMED_LOSER)

    def _stances_of(self, at: int) -> Iterator[Stance]:
        term = self._terms[at]
        named = self._object(at)
        if named is not None and Role.VERSUS in term.senses:
            yield from self._versus(at, named)
        elif named is not None and Role.TOWARD in term.senses:
            yield from self._toward(at, named)
        elif Role.OPINION in term.senses:
            yield from self._opinion(at, self._framed(at, term.senses[Role.OPINION]))
        elif Role.TOWARD in term.senses and self._has(Role.PRONOUN, at + 1, at + 2):
            yield from self._carried(self._framed(at, term.senses[Role.TOWARD]), PRONOUN)
        elif self._is_inability(at):
            yield from self._opinion(at, INABILITY * self._certainty(at - 1))

    def _opinion(self, at: int, value: float) -> Iterator[Stance]:
        compared = min((name for name in self._compared if name > at or name == 1), default=None)
        if compared is None:
            yield from self._held(at, value)
        elif self._terms[compared - 1].text == "as" and not self._is_negated(at):
            yield from self._held(at, value)
            yield Stance(self._names[compared], value * IMPLIED)
        else:
            yield from self._contest(at, compared, value)

    def _versus(self, at: int, named: int) -> Iterator[Stance]:
        value = self._terms[at].senses[Role.VERSUS]
        if self._is_passive(at):
            value = -value
        if abs(value) <= 1 and not self._is_negated(at):
            yield from self._held(at, self._framed(at, value))
        else:
            yield from self._contest(at, named, self._framed(at, value))

    def _contest(self, at: int, other: int, value: float) -> Iterator[Stance]:
        """One side gains what the other loses. Whatever is set against the target is not it."""
        party = self._names[other]
        held = [stance for stance in self._held(at, value) if party is not Party.TARGET]
        yield from held
        if party is not Party.KIN or all(stance.party is Party.RIVAL for stance in held):
            yield Stance(party, -value)

    def _toward(self, at: int, named: int) -> Iterator[Stance]:
        value = self._framed(at, self._terms[at].senses[Role.TOWARD])
        yield Stance(self._names[named], value)
        # "From A to B", "A over B", "dropped A for B": the second gets the opposite.
        for other in self._names:
            joint = self._terms[other - 1].text
            if named < other <= named + NEAR and (
                other in self._compared
                or joint in ({"from"} if value > 0 else {"to", "for", "with"})
            ):
                yield Stance(self._names[other], -value)

    def _held(self, at: int, value: float) -> Iterator[Stance]:
        """Give an opinion to the model that it is most likely about."""
        before = [name for name in self._subjects if name < at]
        after = next((name for name in self._subjects if name > at), None)
        direct = [name for name in before if not self._is_oblique(name)]
        if after is not None and not direct and self._is_linked(at, after):
            yield Stance(self._names[after], value)
        elif before:
            name = (direct or before)[-1]
            oblique = BYSTANDER if self._has(Role.ARTIFACT, name + 1, name + 2) else OBLIQUE
            share = (1 if direct else oblique) * (1 if at - name <= NEAR else DISTANT)
            yield Stance(self._names[name], value * share)
        elif self._has(Role.PRONOUN, 0, at + 1) and self._topic:
            yield from self._carried(value, PRONOUN)
        elif self._has(Role.BYSTANDER, at - NEGATOR_REACH, at):
            yield from self._carried(value, BYSTANDER)
        elif after is not None:
            yield Stance(self._names[after], value * (IMPLIED if value > 0 else DISTANT))
        elif self._has(Role.PRONOUN, at, at + OBJECT_REACH) or self._is_elliptical(at):
            yield from self._carried(value, PRONOUN)
        else:
            same = self._topic and self._topic.sentence == self._clause.sentence
            share = SAME_SENTENCE if same else IMPLIED
            yield from self._carried(value, share * (COURTESY if value > 0 else 1))

    def _carried(self, value: float, share: float) -> Iterator[Stance]:
        if self._topic:
            share *= FADING ** max(0, self._clause.sentence - self._topic.sentence - 2)
            yield Stance(self._topic.party, value * share * self._topic.certainty)

    def _framed(self, at: int, value: float) -> float:
        """The value after the words that lead up to it."""
        if self._has(Role.BYSTANDER, at - 1, at) and value < 0:
            return value * BYSTANDER
        if value < 0 and self._has(Role.REMEDY, at - NEGATOR_REACH, at):
            return 0
        if self._is_negated(at):
            value = DENIED_PRAISE if value > 0 else -value * DENIED_FAULT
        elif self._has(Role.SOFTENER, at - 2, at):
            value *= SOFTENED
        elif self._has(Role.BOOSTER, at - 2, at):
            value *= BOOSTED
        return value * self._certainty(at)

    def _certainty(self, at: int) -> float:
        hedges = [
            before
            for before in range(max(0, at - HEDGE_REACH), at)
            # "Will not" and "could not" report a failure.
            if Role.HEDGE in self._terms[before].senses and self._terms[before + 1].text != "not"
        ]
        return HEDGED if hedges else 1

    def _is_negated(self, at: int) -> bool:
        terms = self._terms
        if any(term.text == "less" for term in terms[at + 1 : at + 2]):
            return True
        for before in range(at - 1, -1, -1):
            term, following = terms[before], terms[before + 1].text
            if Role.NEGATOR in term.senses:
                near = at - before <= NEGATOR_REACH and following != "than"
                return near or following in _THINKING
            if term.text == "and":
                break
            # A negator is used up by one opinion, except in "not fast or cheap".
            if Role.OPINION in term.senses and following not in {"or", "nor"}:
                break
        return False

    def _is_inability(self, at: int) -> bool:
        """As in "A can't read PDFs": a model that does not do something, with no other verdict."""
        terms = self._terms
        if terms[at].text not in {"not", "never", "no longer"} or at == 0:
            return False
        if terms[at].text == "not" and terms[at - 1].text not in _FAILING:
            return False
        subject = any(
            term.party or Role.PRONOUN in term.senses for term in _span(terms, at - 3, at)
        )
        speaker = any(term.text in {"i", "we", "you"} for term in _span(terms, at - 2, at))
        judged = any(
            _VERDICTS & term.senses.keys() for term in terms[at + 1 : at + 1 + NEGATOR_REACH]
        )
        return subject and not speaker and not judged

    def _object(self, at: int) -> int | None:
        """The name that the term at `at` acts on."""
        for after in range(at + 1, min(at + 1 + OBJECT_REACH, len(self._terms))):
            term = self._terms[after]
            if term.party:
                return after
            if term.text != "by" and term.senses.keys() & {
                Role.PRONOUN,
                Role.PREPOSITION,
                Role.THAN,
            }:
                break
        return None

    def _is_compared(self, name: int) -> bool:
        if name == 1 and self._has(Role.FOIL, 0, 1):
            return True
        if self._has(Role.THAN, name - OBJECT_REACH, name):
            return any(_VERDICTS & term.senses.keys() for term in self._terms[:name])
        return (
            name > 1
            and self._terms[name - 1].text == "as"
            and any(Role.OPINION in term.senses for term in _span(self._terms, name - NEAR, name))
        )

    def _is_elliptical(self, at: int) -> bool:
        """A verdict with its subject left out, as in "A is cheap but unreliable"."""
        if self._topic is None or self._topic.sentence < 0:
            return False
        return len(self._terms) <= 2 or (at <= 2 and Role.CONTRAST in self._clause.opener)

    def _is_passive(self, at: int) -> bool:
        return self._terms[at + 1].text == "by"

    def _is_oblique(self, name: int) -> bool:
        is_modifier = self._has(Role.ARTIFACT, name + 1, name + 2)
        return is_modifier or self._has(Role.PREPOSITION, name - 1, name)

    def _is_linked(self, at: int, name: int) -> bool:
        return name == at + 1 or (name - at <= NEAR and self._has(Role.LINK, name - 1, name))

    def _has(self, role: Role, start: int, end: int) -> bool:
        return any(role in term.senses for term in _span(self._terms, start, end))


def _span(terms: Sequence[ClauseTerm], start: int, end: int) -> Sequence[ClauseTerm]:
    return terms[max(0, start) : max(0, end)]
