"""The limits on a list of models, from the terms that set them."""

from dataclasses import replace

from bot.errors import UserError
from bot.language.amounts import Amount, Bound, Measure, Role
from bot.language.lineups import take_lineups
from bot.language.machines import take_machine
from bot.language.terms import Terms
from bot.language.times import CutOff
from bot.wording.messages import say
from scoring.advice.filters import Filters, PriceSide

_BEYOND_ANY_CONTEXT = 10**15
_SIDES: dict[Role | None, PriceSide] = {
    Role.INPUT: "input",
    Role.OUTPUT: "output",
    Role.BLENDED: "blended",
}
_SAID = ("on_sale", "retired", "open", "closed", "free", "cheap", "fast", "images", "tools")


def take_filters(terms: Terms) -> Filters:
    filters = take_limits(terms)
    wanted, excluded = take_lineups(terms)
    return replace(filters, wanted=wanted, excluded=excluded)


def take_limits(terms: Terms) -> Filters:
    """Every limit that names no maker."""
    advice, models = terms.snapshot.config.advice, terms.snapshot.catalogue.models
    machine, cut_off, price = take_machine(terms), terms.take(CutOff), _take_price(terms)
    said = {key for key in _SAID if terms.take_phrase("limits", key)}
    max_price = round(price.in_units, 9) if price else None
    # Whatever runs at home is free.
    if not price and not machine and said & {"free", "cheap"}:
        max_price = advice.cheap_price if "cheap" in said else 0
    has_speeds = "fast" in said and any(model.speed for model in models.values())
    return Filters(
        max_price,
        _SIDES.get(price.role, "both") if price and max_price else "both",
        open_weights="open" in said or machine is not None,
        min_context=take_context(terms),
        closed="closed" in said,
        images="images" in said,
        tools="tools" in said,
        retired=True if "retired" in said else False if "on_sale" in said else None,
        knows=cut_off.since if cut_off else None,
        min_speed=advice.fast_tokens_per_second if has_speeds else None,
        machine=machine,
        said_cheap="cheap" in said and not price,
        foreign_currency=bool(price and price.unit is Measure.FOREIGN),
        speeds_unknown="fast" in said and not has_speeds,
    )


def take_context(terms: Terms) -> int | None:
    def is_context(amount: Amount) -> bool:
        is_bare = amount.role is None and amount.scale in {1e3, 1e6}
        is_tokens = amount.unit in {None, Measure.TOKENS} and amount.value < _BEYOND_ANY_CONTEXT
        return is_tokens and (is_bare or amount.role is Role.CONTEXT)

    if not (amount := terms.take(Amount, is_context)):
        return None
    if round(amount.value) < 1:
        raise UserError(say("A context must be at least one token."))
    return round(amount.value)


def _take_price(terms: Terms) -> Amount | None:
    def is_price(amount: Amount) -> bool:
        is_capped = amount.bound in {Bound.UNDER, Bound.UP_TO}
        is_bare = is_capped and not amount.unit and amount.scale == 1
        is_a_limit = amount.bound is not Bound.OVER and 0 <= amount.value < 10**9
        return is_a_limit and (amount.is_money or (is_bare and amount.role in {None, *_SIDES}))

    price = terms.take(Amount, is_price)
    if price and price.grouped:
        raise UserError(
            say("Write the price {price:,.0f} with a point, or with no comma.", price=price.number)
        )
    return price
