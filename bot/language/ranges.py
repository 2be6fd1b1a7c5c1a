"""Both ends of a range, as in "$1-3" and "between 200k and 1m"."""

from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise

from bot.language.amounts import Amount
from bot.language.terms import Terms


def take_range(terms: Terms, fits: Callable[[Amount], bool]) -> tuple[Amount, Amount] | None:
    """The lower end first."""
    if not (ends := _take_one_term(terms, fits) or _take_two_terms(terms, fits)):
        return None
    terms.says("between", "to", "range")
    low, high = sorted(ends, key=lambda end: end.in_units)
    return low, high


def _take_one_term(terms: Terms, fits: Callable[[Amount], bool]) -> list[Amount]:
    whole = terms.take(Amount, lambda one: one.low is not None and fits(one))
    return [replace(whole, number=whole.low or 0), whole] if whole else []


def _take_two_terms(terms: Terms, fits: Callable[[Amount], bool]) -> list[Amount]:
    """Each end has a scale or a unit of its own."""
    for first, second in pairwise(terms.of(Amount)):
        joint = terms.text[first.end : second.start].strip()
        is_between = joint == "and" and terms.text.endswith("between ", 0, first.start)
        if (is_between or joint in {"-", "to"}) and fits(first.value) and fits(second.value):
            first.used = second.used = True
            return [first.value, second.value]
    return []
