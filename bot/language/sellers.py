"""Where a model is to be bought, as in "on Groq" or "does Bedrock have"."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from bot.language.terms import Host, Terms
from bot.language.vocabulary import any_of, phrases
from bot.leaderboards.snapshot import Snapshot, per_snapshot
from scoring.advice.facts import Seller


class _Spellings(NamedTuple):
    sellers: dict[str, Seller]
    placed: re.Pattern[str]


def seller_spans(snapshot: Snapshot, text: str) -> Iterator[tuple[int, int]]:
    """Where the words around a name make it a host's, though it may be a maker's or a city's."""
    for match in _spellings(snapshot).placed.finditer(text):
        yield match.span("after" if match["after"] else "before")


def take_seller(terms: Terms, *, bare: bool = False) -> Seller | None:
    """With `bare`, the name alone will do."""
    sellers = _spellings(terms.snapshot).sellers
    for term in terms.unused():
        seller = sellers.get(term.text.replace("-", " "))
        if not seller or not isinstance(term.value, str | Host):
            continue
        is_placed = (term.start, term.end) in seller_spans(terms.snapshot, terms.text)
        is_asked_for = bare or (is_placed and not phrases("cues", "status").search(terms.text))
        if is_asked_for and not terms.is_denied(term):
            term.used = True
            return seller
    return None


@per_snapshot
def _spellings(snapshot: Snapshot) -> _Spellings:
    sellers = {
        spelling.casefold().replace("-", " "): Seller(name, frozenset(others))
        for name, others in snapshot.config.catalogue.hosts.items()
        for spelling in (name, *others)
    }
    longest_first = sorted(sellers, key=len, reverse=True)
    names = "|".join("[ -]".join(map(re.escape, one.split())) for one in longest_first) or "(?!)"
    before, after = any_of("sellers", "before"), any_of("sellers", "after")
    placed = rf"(?<!\S)(?:{before} (?P<after>{names})(?![\w/])|(?P<before>{names})(?= {after}\b))"
    return _Spellings(sellers, re.compile(placed))
