"""A post as clauses of known phrases and names."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto

from bot.social.sentiment.lexicon import ANY_NAME, Lexicon, Role, Senses
from bot.social.sentiment.parties import Namer, Party
from bot.social.sentiment.words import PAUSES, PostSentence, sentences

# A longer run of words is cut up, which keeps the work linear in the length of the post.
MAX_CLAUSE_TERMS = 40

_BREAKS = frozenset({Role.CONTRAST, Role.CONCESSION, Role.BOUNDARY})
_SUBJECTS = frozenset({"i", "it", "we", "they", "you", "he", ANY_NAME})


class ClauseMood(Enum):
    STATEMENT = auto()
    QUESTION = auto()
    CHOICE = auto()  # a question that offers alternatives
    LEADING = auto()  # a question that takes its answer for granted
    SARCASM = auto()


@dataclass(frozen=True, slots=True)
class ClauseTerm:
    text: str
    senses: Senses
    party: Party | None = None


@dataclass
class Clause:
    sentence: int
    mood: ClauseMood
    opener: Senses
    terms: list[ClauseTerm] = field(default_factory=list)


def read_clauses(text: str, target: str, lexicon: Lexicon) -> list[Clause]:
    namer = Namer(target, lexicon)
    clauses: list[Clause] = []
    for number, sentence in enumerate(sentences(text)):
        terms = list(_terms(*namer.mark(sentence.words), lexicon))
        mood = _mood(sentence, terms, lexicon)
        clause = Clause(number, mood, {})
        for at, term in enumerate(terms):
            if _is_break(terms, at) or len(clause.terms) >= MAX_CLAUSE_TERMS:
                if clause.terms:
                    clauses.append(clause)
                    clause = Clause(number, mood, {})
                clause.opener = clause.opener | term.senses
                if not term.party:
                    continue
            clause.terms.append(term)
        if clause.terms:
            clauses.append(clause)
    return clauses


def _terms(words: list[str], parties: dict[int, Party], lexicon: Lexicon) -> Iterator[ClauseTerm]:
    start = 0
    while start < len(words):
        length, senses = lexicon.longest(words, start)
        end = start + length
        # A name inside a phrase is also a term of its own.
        if start in parties:
            yield ClauseTerm(ANY_NAME, {}, parties[start])
        if words[start] == "it":
            senses = {Role.PRONOUN: 0, **senses}
        if senses or start not in parties:
            yield ClauseTerm(" ".join(words[start:end]), senses)
        yield from (
            ClauseTerm(ANY_NAME, {}, parties[at]) for at in range(start + 1, end) if at in parties
        )
        start = end


def _is_break(terms: list[ClauseTerm], at: int) -> bool:
    term = terms[at]
    if at == 2 and Role.FOIL in terms[0].senses and terms[1].party:
        return False
    if term.text in PAUSES or not _BREAKS.isdisjoint(term.senses):
        return True
    following = terms[at + 1].text.partition(" ")[0] if at + 1 < len(terms) else ""
    return term.text in {"and", "so"} and following in _SUBJECTS


def _mood(sentence: PostSentence, terms: list[ClauseTerm], lexicon: Lexicon) -> ClauseMood:
    words = sentence.words
    if words[-1] == "/s":
        return ClauseMood.SARCASM
    # Posts often drop the subject ("Has been great"), so these alone make no question.
    unmarked = not sentence.ending.strip() and words[0] in lexicon.questions
    exclaims = words[1:2] in (["a"], ["an"], ["been"], ["not"], ["to"])
    if "?" not in sentence.ending and (exclaims or not unmarked):
        return ClauseMood.STATEMENT
    if words[1:2] == ["not"] or any(Role.LEADING in term.senses for term in terms):
        return ClauseMood.LEADING
    return ClauseMood.CHOICE if {"or", "than"}.intersection(words) else ClauseMood.QUESTION
