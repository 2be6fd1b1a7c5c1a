"""The plans that a text names, such as "claude max 5x", whether or not there is data on them."""

import re
from functools import cache

from bot.language.amounts import Amount, Measure
from bot.language.money import take_allowance
from bot.language.terms import Terms
from bot.language.usage import checked_budget
from bot.language.vocabulary import any_of, is_in, phrases, sections
from scoring.catalogue.entries import Model
from scoring.names.scanner import Name

# Whose plan a tier is, where no seller is named.
_USUAL_SELLERS = {"plus": "chatgpt", "max": "claude"}


@cache
def _pattern() -> re.Pattern[str]:
    seller, tier = any_of("plan_sellers"), any_of("plan_tiers")
    fee, times = r"(?: \$\d+| \d+\$)?", r"(?: ?(?:(?P<times>\d{1,2})x|x(?P<late>\d{1,2})))?"
    return re.compile(
        rf"(?<![\w.-])(?=\w)(?P<seller>{seller})?(?:(?(seller){fee} (?:coding )?(?:token plan )?)"
        rf"(?P<tier>{tier}))?{times}(?![\w+-]|\.\w)"
    )


def take_plan_names(terms: Terms) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Those that are asked about, and those that are not wanted."""
    names: list[str] = []
    unwanted: list[str] = []
    seller, tier, last_end, is_denied = "", "", 0, False
    for match in _pattern().finditer(terms.text):
        times = match["times"] or match["late"]
        is_a_size = times and tier and not (match["seller"] or match["tier"])  # "max 5x or 20x"
        if not (match["seller"] or match["tier"] or is_a_size):
            continue
        if _is_in_a_models_name(terms, *match.span()):
            continue
        tier = tier if is_a_size else _key("plan_tiers", match["tier"])
        seller = _key("plan_sellers", match["seller"]) or seller or _USUAL_SELLERS.get(tier, "")
        if not match["seller"] and tier in {"go", "business", "team", "heavy", "enterprise"}:
            continue
        before, last_end = terms.text[last_end : match.start()], match.end()
        denial = phrases("cues", "denial").search(before)
        is_denied = bool(denial) or (is_denied and is_in("words", "within_a_list", before.strip()))
        name = " ".join(filter(None, (seller, tier, times and f"{times}x")))
        (unwanted if is_denied else names).append(name)
        start = match.start() - (len(denial[0]) if denial else 0)
        for term in terms.all:
            is_a_fee = isinstance(term.value, Amount) and (
                term.value.unit is Measure.DOLLARS or term.end > match.end()
            )
            term.used |= term.start < match.end() and start < term.end and not is_a_fee
    names += _named_by_the_source(terms)
    # "Claude: Pro or Max" names two plans, and not all of Claude's.
    named = (name for name in names if not any(other.startswith(f"{name} ") for other in names))
    return tuple(dict.fromkeys(named)), tuple(dict.fromkeys(unwanted))


def names_a_tier(terms: Terms) -> bool:
    found = (match for match in _pattern().finditer(terms.text) if match["seller"])
    return any(
        (match["tier"] or match["seller"].startswith("super"))
        and not _is_in_a_models_name(terms, *match.span(), or_its_family=True)
        for match in found
    )


def take_budget(terms: Terms) -> float | None:
    """Plans are paid by the month, so a bare sum is a month's."""
    if allowance := take_allowance(terms):
        return allowance.usd
    sums = [term for term in terms.of(Amount) if term.value.unit is Measure.DOLLARS]
    capped = [term for term in terms.of(Amount) if term.value.bound and not term.value.unit]
    for term in sums or capped:
        term.used = True
    return max((checked_budget(term.value) for term in sums or capped), default=None)


def _key(section: str, words: str | None) -> str:
    keys = (key for key in sections()[section] if words and is_in(section, key, words))
    # A list that looks ahead does not match its words alone.
    ahead = (key for key in sections()[section] if phrases(section, key).match(f"{words} pro"))
    return (next(keys, "") or next(ahead, "")).replace("_", " ") if words else ""


def _is_in_a_models_name(
    terms: Terms, start: int, end: int, *, or_its_family: bool = False
) -> bool:
    """As "claude" is in "claude opus", and "pro" in "gemini 3 pro"."""
    for term in terms.all:
        if not isinstance(term.value, Name) or term.end <= start or term.start >= end:
            continue
        is_same = (term.start, term.end) == (start, end) and " " in term.text
        is_an_app = "chat" in term.text or terms.snapshot.names.is_product(term.value)
        is_a_line = is_same and or_its_family and term.value.subject and not is_an_app
        is_a_version = isinstance(term.value.subject, Model) and re.search(r"\d(?!\d?x)", term.text)
        if term.start < start or term.end > end or is_a_line or is_a_version:
            return True
    return False


def _named_by_the_source(terms: Terms) -> list[str]:
    """Sellers that the vocabulary lacks."""
    sellers = {offer.row.name.split()[0].casefold() for offer in terms.snapshot.catalogue.plans}
    found = [term for term in terms.of(str) if term.text in sellers and len(term.text) > 2]
    for term in found:
        term.used = True
    return [term.text for term in found]
