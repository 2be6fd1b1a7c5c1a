"""The limits on a list of models, from the terms that set them."""

from dataclasses import replace

from bot.errors import UserError
from bot.language.amounts import Amount, Bound, Measure, Role
from bot.language.lineups import take_lineups
from bot.language.machines import take_machine
from bot.language.money import PriceRange, take_allowance, take_prices
from bot.language.ranges import take_range
from bot.language.requirements import take_licences, take_output, take_traits
from bot.language.sellers import take_seller
from bot.language.terms import Phrase, Terms
from bot.language.times import CutOff, take_period
from bot.leaderboards.snapshot import Snapshot, per_snapshot
from bot.wording.messages import say
from scoring.advice.facts import Fact
from scoring.advice.filters import Filters
from scoring.periods import days_of

_BEYOND_ANY_CONTEXT = 10**15
_SAID = ("on_sale", "retired", "open", "closed", "free", "cheap", "images", "tools")
_OPPOSITES = {"open": "closed", "closed": "open", "retired": "on_sale", "on_sale": "retired"}


def take_filters(terms: Terms) -> Filters:
    filters = take_limits(terms)
    wanted, excluded = take_lineups(terms)
    seller = filters.seller or take_seller(terms, bare=True)
    period = take_period(terms) if terms.says("released") else None
    released = days_of(period, terms.today) if period else None
    return replace(filters, wanted=wanted, excluded=excluded, seller=seller, released=released)


def take_limits(terms: Terms) -> Filters:
    """Every limit that names no maker."""
    advice = terms.snapshot.config.advice
    machine, cut_off = take_machine(terms), terms.take(CutOff)
    monthly, prices = take_allowance(terms), take_prices(terms)
    min_context, max_context = _take_contexts(terms, at_home=machine is not None)
    said = _take_said(terms)
    max_price, has_figure = prices.most, bool(monthly) or prices != PriceRange()
    # Whatever runs at home is free.
    if not has_figure and not machine and said & {"free", "cheap"}:
        max_price = advice.cheap_price if "cheap" in said else 0
    fast = advice.fast_tokens_per_second if knows_speeds(terms.snapshot) else None
    if machine:
        is_timed = machine.memory_gb and (machine.bandwidth or machine.kind == "ram")
        fast = terms.snapshot.config.local.memory.fast if is_timed else None
    traits = take_traits(terms)
    return Filters(
        max_price,
        prices.side,
        open_weights="open" in said or machine is not None or Fact.COMMERCIAL_USE in traits,
        min_context=min_context,
        closed="closed" in said,
        images="images" in said,
        tools="tools" in said,
        retired=True if "retired" in said else False if "on_sale" in said else None,
        knows=cut_off.since if cut_off else None,
        min_speed=fast if fast and terms.take_phrase("limits", "fast") else None,
        machine=machine,
        min_price=prices.least,
        max_context=max_context,
        monthly=monthly,
        traits=traits,
        licences=take_licences(terms),
        min_output=take_output(terms),
        seller=take_seller(terms),
        said_cheap="cheap" in said and not has_figure,
    )


def _take_said(terms: Terms) -> set[str]:
    """One that is denied means its opposite. If it has none, it is left unused, and so reported."""
    said = set()
    for term in terms.of(Phrase):
        section, key = term.value
        denial = terms.denial_of(term)
        if section == "limits" and key in _SAID and (not denial or key in _OPPOSITES):
            said.add(_OPPOSITES[key] if denial else key)
            term.used = (denial or term).used = True
    return said


@per_snapshot
def knows_speeds(snapshot: Snapshot) -> bool:
    return any(model.speed for model in snapshot.catalogue.models.values())


def take_context(terms: Terms) -> int | None:
    amount = terms.take(Amount, _is_context)
    return _tokens(amount.value) if amount else None


def _take_contexts(terms: Terms, *, at_home: bool) -> tuple[int | None, int | None]:
    """The least and the most. At home, any context that is named is the one to be used."""
    if ends := take_range(terms, _is_context):
        return _tokens(ends[0].value), _tokens(ends[1].value)
    most = None
    if not at_home:
        most = terms.take(Amount, lambda one: _is_context(one) and one.bound is Bound.UNDER)
    return take_context(terms), _tokens(most.value) if most else None


def _is_context(amount: Amount) -> bool:
    is_bare = amount.role is None and amount.scale in {1e3, 1e6}
    is_tokens = amount.unit in {None, Measure.TOKENS} and amount.value < _BEYOND_ANY_CONTEXT
    return is_tokens and (is_bare or amount.role is Role.CONTEXT)


def _tokens(context: float) -> int:
    if round(context) < 1:
        raise UserError(say("A context must be at least one token."))
    return round(context)
