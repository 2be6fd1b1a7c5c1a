"""The limits that a model's own facts set: what it takes, its licence, its longest output."""

from itertools import pairwise

from bot.language.amounts import Amount, Bound, Measure, Role
from bot.language.terms import Phrase, Terms
from scoring.advice.facts import PERMISSIVE, Fact
from scoring.catalogue.licences import APACHE, MIT

LICENCE_WORDS = {APACHE: "Apache", MIT: "MIT", PERMISSIVE: "permissive"}
_TRAITS = (
    *(Fact.STRUCTURED_OUTPUT, Fact.PDFS, Fact.AUDIO, Fact.VIDEO),
    *(Fact.EXPERTS, Fact.DENSE, Fact.COMMERCIAL_USE),
)
_LEAST_OUTPUT, _MOST_OUTPUT = 1000, 10**9


def take_traits(terms: Terms) -> frozenset[Fact]:
    return frozenset(fact for fact in _TRAITS if _take_wanted(terms, fact.name.lower()))


def take_licences(terms: Terms) -> frozenset[str]:
    """Any one of them will do."""
    named = {name for name, word in LICENCE_WORDS.items() if _take_wanted(terms, word.lower())}
    for before, term in pairwise(terms.all if named else ()):
        if before.value == Phrase("limits", "apache") and term.text in {"2", "2.0", "v2"}:
            term.used = True
    if named:
        terms.says("licence", "license", "licenced", "licensed", "licences", "licenses")
    return frozenset(named)


def take_output(terms: Terms) -> int | None:
    def is_output(amount: Amount) -> bool:
        is_tokens = amount.unit in {None, Measure.TOKENS} and amount.bound is not Bound.UNDER
        is_a_size = _LEAST_OUTPUT <= amount.value < _MOST_OUTPUT
        return is_tokens and is_a_size and amount.role is Role.OUTPUT

    # Beside an amount of input, it is what somebody uses.
    if any(term.value.role is Role.INPUT for term in terms.of(Amount)):
        return None
    amount = terms.take(Amount, is_output)
    return round(amount.value) if amount else None


def _take_wanted(terms: Terms, key: str) -> bool:
    """One that is denied is left unused, and so reported, rather than turned into its opposite."""
    said = (term for term in terms.all if term.value == Phrase("limits", key))
    return not any(map(terms.is_denied, said)) and terms.take_phrase("limits", key)
