"""The makers, families and models that a question wants, or wants left out."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from bot.language.lineups import in_order, lineup_of
from bot.language.terms import MakerGroup, Term, Terms
from bot.language.vocabulary import is_in, phrases
from bot.questions.intents import phrase_after
from bot.questions.sentence import MARK, Sentence
from scoring.advice.filters import Filters, Lineup
from scoring.families import Family
from scoring.names.scanner import Name, Subject

_CUES = ("superlative", "which")


class _Mention(NamedTuple):
    term: Term[Any]
    is_denied: bool
    narrows: bool


def with_lineups(sentence: Sentence, *, any_name: bool, denied: bool = False) -> Filters:
    """The limits, with the names that narrow the list. Those count as used.

    With `denied`, the text goes on with a list of unwanted names.
    """
    wanted: list[Lineup] = []
    excluded: list[Lineup] = []
    for term, is_denied, narrows in _mentions(sentence.terms):
        negated = denied or is_denied
        lineup = lineup_of(sentence.terms.snapshot, term.value, negated=negated)
        is_a_language = sentence.task == f"in-{term.text}" and not negated
        if lineup and not (term.used or is_a_language) and (negated or narrows or any_name):
            (excluded if negated else wanted).append(lineup)
            term.used = True
    filters = sentence.filters
    if excluded:
        sentence.take_cue("denial_words")
        filters = replace(filters, excluded=in_order((*filters.excluded, *excluded)))
    return replace(filters, wanted=in_order(wanted)) if wanted else filters


def unwanted_names(sentence: Sentence) -> set[Subject | None]:
    denied = (one.term.value for one in _mentions(sentence.terms) if one.is_denied)
    return {name.subject for name in denied if isinstance(name, Name)}


def _mentions(terms: Terms) -> Iterator[_Mention]:
    """What is said of a name holds for the rest of its list, and a last "excluded" for all."""
    named: list[Term[Any]] = [term for term in terms.all if _may_be_a_lineup(terms, term)]
    edges = [0, *(edge for term in named for edge in (term.start, term.end)), len(terms.text)]
    between = [terms.text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]
    lists: list[list[tuple[Term[Any], str, str]]] = []
    for term, before, after in zip(named, between, between[1:], strict=False):
        if not lists or not is_in("words", "within_a_list", before.strip() or ","):
            lists.append([])
        lists[-1].append((term, before, after))
    for members in lists:
        is_denied, narrows = bool(phrases("cues", "denial_after").match(members[-1][2])), False
        for term, before, after in members:
            is_denied |= bool(phrases("cues", "denial").search(before))
            narrows |= _narrows(term, before, after)
            yield _Mention(term, is_denied, narrows)


def _may_be_a_lineup(terms: Terms, term: Term[Any]) -> bool:
    """ "Meta" is a maker only where the words around it say so."""
    is_a_maker = isinstance(term.value, str) and term.text in terms.snapshot.finder.families.makers
    is_a_maker = is_a_maker and not terms.text.endswith("the ", 0, term.start)
    return is_a_maker or isinstance(term.value, Name | MakerGroup)


def _narrows(term: Term[Any], before: str, after: str) -> bool:
    if isinstance(term.value, MakerGroup):
        return bool(phrases("cues", "after_a_group").match(after.lstrip()))
    if isinstance(term.value, Name) and not isinstance(term.value.subject, Family):
        return False
    cues = (match for cue in _CUES for match in phrases("cues", cue).finditer(before))
    is_asked_for = any(MARK in phrase_after(before + MARK, cue.end()) for cue in cues)
    is_marked = phrases("cues", "only_before").search(before) or phrases(
        "cues", "only_after"
    ).match(after.lstrip())
    return is_asked_for or bool(is_marked)
