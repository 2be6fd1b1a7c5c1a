"""Money as a limit: by the token or by the month, and never one for the other."""

from itertools import pairwise
from typing import NamedTuple

from bot.errors import UserError
from bot.language.amounts import Amount, Bound, Measure, Role
from bot.language.ranges import take_range
from bot.language.terms import Term, Terms
from bot.language.times import Every
from bot.language.usage import checked_budget
from bot.language.vocabulary import is_in, phrases
from bot.wording.messages import say
from scoring.advice.filters import Allowance, PriceSide
from scoring.advice.settings import UsageSettings
from scoring.advice.workload import everyday_message
from scoring.periods import TimeUnit

_SIDES: dict[Role | None, PriceSide] = {
    Role.INPUT: "input",
    Role.OUTPUT: "output",
    Role.BLENDED: "blended",
}
_DOLLARS = {Measure.DOLLARS, Measure.CENTS}
_BEYOND_ANY_PRICE = 10**9
# "My budget is $2" is a price, but hardly anyone who has $20 means it for a million tokens.
_LEAST_SUM = 5
_LOOK_BACK = 30  # characters


class PriceRange(NamedTuple):
    """For a million tokens."""

    least: float | None = None
    most: float | None = None
    side: PriceSide = "both"


def take_prices(terms: Terms) -> PriceRange:
    sums = [term.value for term in terms.of(Amount) if is_a_sum(terms, term)]
    ends = take_range(terms, _is_price) if not sums else None
    least, most = ends or (
        terms.take(Amount, lambda one: _is_price(one) and one.bound is Bound.OVER),
        terms.take(
            Amount, lambda one: _is_price(one) and one.bound is not Bound.OVER and one not in sums
        ),
    )
    low, high = (_dollars(end) if end else None for end in (least, most))
    if low and high is not None and low > high:
        raise UserError(say("No price is over ${low:g} and under ${high:g}.", low=low, high=high))
    sides = (_SIDES[end.role] for end in (most, least) if end and end.role in _SIDES)
    return PriceRange(low or None, high, next(sides, "both") if low or high else "both")


def is_a_sum(terms: Terms, term: Term[Amount]) -> bool:
    """Money to spend, with no word of how long it has to last."""
    amount, before = term.value, terms.text[max(0, term.start - _LOOK_BACK) : term.start]
    is_owned = amount.role is Role.BUDGET or phrases("money", "before_a_sum").search(before)
    is_by_token = amount.per_million or amount.role in _SIDES or "token" in terms.text
    is_large = amount.unit in _DOLLARS and amount.in_units >= _LEAST_SUM
    return bool(is_large and is_owned and not is_by_token)


def _is_price(amount: Amount) -> bool:
    is_capped = amount.bound in {Bound.UNDER, Bound.UP_TO} or amount.per_million
    is_bare = is_capped and not amount.unit and amount.scale == 1 and amount.role in {None, *_SIDES}
    return 0 <= amount.value < _BEYOND_ANY_PRICE and (amount.unit in _DOLLARS or is_bare)


def _dollars(price: Amount) -> float:
    if price.grouped:
        raise UserError(
            say("Write the price {price:,.0f} with a point, or with no comma.", price=price.number)
        )
    return round(price.in_units, 9)


def take_allowance(terms: Terms) -> Allowance | None:
    """ "$20 a month", "a monthly budget of $20", or so much for another stretch of time."""
    found = [term for term in terms.unused() if isinstance(term.value, Amount | Every)]
    for first, second in pairwise(found):
        money, pace = (first, second) if isinstance(first.value, Amount) else (second, first)
        if not (isinstance(money.value, Amount) and isinstance(pace.value, Every)):
            continue
        amount, between = money.value, terms.text[first.end : second.start].strip(" :,")
        is_bare = not amount.unit and amount.scale == 1 and pace.value.unit is TimeUnit.MONTH
        is_money = (amount.unit in _DOLLARS or is_bare) and not amount.per_million
        # In "500 messages a day, under $2" the pace is not the money's.
        leads = money is first or pace is found[0]
        joint = "before_a_pace" if money is first else "after_a_pace"
        if is_money and leads and (not between or is_in("money", joint, between)):
            for term in terms.all:
                term.used |= first.start <= term.start <= second.start
            usd = by_the_month(checked_budget(amount), pace.value.unit)
            return allowance_of(usd, terms.snapshot.config.usage)
    return None


def by_the_month(usd: float, unit: TimeUnit) -> float:
    times = 1 / 12 if unit is TimeUnit.YEAR else TimeUnit.MONTH.length / unit.length
    return max(round(usd * times, 2), 0.01)


def allowance_of(usd: float, settings: UsageSettings) -> Allowance:
    return Allowance(usd, everyday_message(settings), settings.messages_a_day)
