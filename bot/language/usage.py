"""A workload or a budget, such as "10m in 2m out", "500 messages a day" or "$5"."""

import re
from collections.abc import Callable
from itertools import pairwise

from bot.errors import UserError
from bot.language.amounts import Amount, Measure, Role
from bot.language.terms import Terms
from bot.language.times import Every
from bot.language.vocabulary import phrases
from bot.languages import later, translated
from bot.wording.messages import say
from scoring.advice.usage import Usage
from scoring.periods import Lately, TimeUnit

MOST_TOKENS, MOST_MESSAGES, MOST_DOLLARS = 10**15, 10**11, 10**10
# Beside a number of messages, more tokens than this are their sum.
_MOST_IN_A_MESSAGE = 10**6
_LEAST_BARE_TOKENS = 10_000
_EXTRAS = {
    "cache_reads": Role.CACHED,
    "cache_writes": Role.CACHE_WRITES,
    "reasoning": Role.REASONING,
}
_HOURS = re.compile(r"(?:for )?[\d.,]+ ?(?:h|min)\w*")
_ONE_PROMPT = re.compile(r"\ban? [\d.,]+ ?[km]?(?:[ -]tokens?)? prompt\b")
_TEXT = {None, Measure.TOKENS, Measure.WORDS}
_ABOVE_ZERO = later("The number of tokens must be above zero, such as 10m in 2m out.")


def take_usage(terms: Terms, *, expected: bool = False) -> Usage | None:
    """A bare "$5" or "10m" counts only if a usage is `expected`. Else it may be a limit."""
    before = terms.unused()
    usage = _take_usage(terms, expected=expected)
    if usage is None:
        for term in before:
            term.used = False
    return usage


def _take_usage(terms: Terms, *, expected: bool) -> Usage | None:
    cached, budget = _take_cached(terms), _take_budget(terms, expected=expected)
    every, once = _take_pace(terms), terms.take_phrase("usage", "once")
    sent, received = _take_sides(terms)
    once |= bool(sent and not every and _ONE_PROMPT.search(terms.text))
    batch = terms.take_phrase("usage", "batch")
    extras = {name: _take_text(terms, role, _is_large) for name, role in _EXTRAS.items()}
    counted = {name: _tokens(amount) for name, amount in extras.items() if amount}
    if not (sent or received or counted) and (hours := _take_agent_hours(terms, every)):
        is_the_unit = every and every.unit is TimeUnit.HOUR
        pace = every.unit if every and not is_the_unit else None
        return Usage(period=pace, budget=budget, batch=batch, agent_hours=hours)
    # "500 a day" can only be messages. Versions are smaller numbers, and tokens larger ones.
    messages = _take_messages(terms, bare=bool(expected and every and not (sent or budget)))
    if expected and not sent and (sent := _take_text(terms, Role.CONTEXT)):
        once = True
    total = None
    if not (sent or received):
        total = _take_text(terms, None, lambda amount: amount.unit)
        if not total and (once or every or expected) and not (messages or budget):
            total = _take_text(terms, None, _is_large)
    said = [amount for amount in (sent, received, total) if amount]
    if not (said or counted or messages or budget or cached is not None or (batch and expected)):
        return None
    tokens = [_tokens(amount) for amount in said]
    if tokens and not any(tokens) and not counted:
        raise UserError(translated(_ABOVE_ZERO))
    each = terms.take_phrase("usage", "each")
    if not each and sum(tokens) > _MOST_IN_A_MESSAGE:
        messages = None
    return Usage(
        input_tokens=_tokens(sent) if sent else None,
        output_tokens=_tokens(received) if received else None,
        tokens=_tokens(total) if total else None,
        messages=messages,
        period=every.unit if every else None,
        once=(once or each) and bool(said) and not messages,
        cached=cached or 0,
        budget=budget,
        in_words=any(amount.unit is Measure.WORDS for amount in said),
        batch=batch,
        cache_reads=counted.get("cache_reads"),
        cache_writes=counted.get("cache_writes"),
        reasoning=counted.get("reasoning"),
    )


def _take_pace(terms: Terms) -> Every | None:
    """In "the monthly bill for 2m tokens a day", it is the one after the amount."""
    start = next((term.start for term in terms.of(Amount)), 0)
    later_one = next((term for term in terms.of(Every) if term.start > start), None)
    return terms.take(Every, later_one.value.__eq__ if later_one else None)


def _take_agent_hours(terms: Terms, every: Every | None) -> float | None:
    """ "8 hours a day" is taken for a coding agent's, the one use that goes by the hour."""
    work = list(phrases("cues", "agent_work").finditer(terms.text))
    counted = (term for term in terms.of(Lately) if _HOURS.fullmatch(term.text))
    term = next(counted, None) if work or every else None
    hours = term and term.value.length / TimeUnit.HOUR.length
    is_hourly = (every and every.unit is TimeUnit.HOUR) or (work and terms.says("hours"))
    if not term and work and is_hourly:
        hours = 1
    if hours and every and hours > every.unit.length / TimeUnit.HOUR.length:
        raise UserError(say("That is more hours than there are in that time."))
    for one in terms.all if hours else ():
        one.used |= (
            one is term
            or one.text == "of"
            or any(one.start == w.start() and isinstance(one.value, str) for w in work)
        )
    return hours or None


def _take_text(
    terms: Terms, role: Role | None, fits: Callable[[Amount], object] = bool
) -> Amount | None:
    return terms.take(Amount, lambda one: one.unit in _TEXT and one.role is role and fits(one))


def _is_large(amount: Amount) -> bool:
    return amount.scale in {1e3, 1e6} or (amount.scale == 1 and amount.number >= _LEAST_BARE_TOKENS)


def _take_sides(terms: Terms) -> tuple[Amount | None, Amount | None]:
    """The input and the output, each with its word, or as in "10m/2m"."""
    for first, second in pairwise(terms.of(Amount)):
        is_pair = terms.text[first.end : second.start].strip() == "/"
        if is_pair and all(_is_large(one.value) and not one.value.role for one in (first, second)):
            first.used = second.used = True
            return first.value, second.value
    return _take_text(terms, Role.INPUT), _take_text(terms, Role.OUTPUT)


def _tokens(amount: Amount) -> int:
    if amount.value < 0:
        raise UserError(translated(_ABOVE_ZERO))
    if amount.value > MOST_TOKENS:
        raise UserError(say("That is more tokens than can be priced: the most is 1,000 trillion."))
    return round(amount.value)


def _take_messages(terms: Terms, *, bare: bool) -> int | None:
    amount = terms.take(Amount, lambda one: one.unit is Measure.MESSAGES)
    if bare and not amount:
        amount = terms.take(Amount, lambda one: one == Amount(one.number) and not _is_large(one))
    if amount and not 1 <= amount.value <= MOST_MESSAGES:
        raise UserError(say("The number of messages must be between 1 and 100 billion."))
    return round(amount.value) if amount else None


def _take_cached(terms: Terms) -> float | None:
    share = terms.take(Amount, lambda one: one.unit is Measure.PERCENT and one.role is Role.CACHED)
    if share and not 0 <= share.value <= 100:
        raise UserError(say("The cached share must be between 0% and 100%."))
    return round(share.value / 100, 4) if share else None


def _take_budget(terms: Terms, *, expected: bool) -> float | None:
    def is_budget(amount: Amount) -> bool:
        is_dollars = amount.unit in {Measure.DOLLARS, Measure.CENTS} and not amount.per_million
        return is_dollars and (expected or amount.role is Role.BUDGET)

    amount = terms.take(Amount, is_budget)
    return checked_budget(amount) if amount else None


def checked_budget(amount: Amount) -> float:
    if not 0.01 <= amount.in_units <= MOST_DOLLARS:
        raise UserError(say("A budget must be between $0.01 and $10 billion, such as $5."))
    return round(amount.in_units, 6)
