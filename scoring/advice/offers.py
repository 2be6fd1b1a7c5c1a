"""Where a model is sold, which offer undercuts its maker's, and what sets an offer apart."""

from dataclasses import dataclass

from scoring.catalogue.entries import Catalogue, Model, Price, later_releases

# Feeds round one size differently, such as 1,000,000 and 1,048,576.
_SAME_CONTEXT = 0.9


@dataclass(frozen=True, slots=True)
class Undercut:
    """An offer with a lower input price than the maker's."""

    price: Price
    throughout: bool  # its output and its cached input are no dearer either


@dataclass(frozen=True, slots=True)
class PriceSheet:
    model: Model
    listed: Price | None  # the maker's, or failing that the one with the lowest input price
    undercut: Undercut | None
    replacement: tuple[Model, Price] | None  # the newest priced release of its line
    offers: tuple[Price, ...]  # each once: the free ones first, and those set aside last


def price_sheet(catalogue: Catalogue, model: Model) -> PriceSheet:
    later = reversed(later_releases(model, catalogue.models))
    priced = ((release, price) for release in later if (price := release.price_at()))
    return PriceSheet(
        model, model.price_at(), undercut(model), next(priced, None), _distinct_offers(model)
    )


def undercut(model: Model) -> Undercut | None:
    official, cheapest = model.official, model.cheapest
    if not official or not cheapest:
        return None
    if (cheapest.input, cheapest.output) == (official.input, official.output):
        return None
    own_cached = official.input if official.cache_read is None else official.cache_read
    # A host's cache price of nothing is not believed.
    cached = cheapest.cache_read or cheapest.input
    return Undercut(cheapest, cheapest.output <= official.output and cached <= own_cached)


def seller(model: Model, price: Price) -> str:
    return (model.maker if price.makers_own else None) or price.provider


def shorter_context(model: Model, price: Price) -> int | None:
    """The longest prompt that an offer takes, if the model can take more."""
    is_shorter = price.context and model.context and price.context < _SAME_CONTEXT * model.context
    return price.context if is_shorter else None


def is_set_apart(model: Model, price: Price) -> bool:
    """Whether an offer is not simply the model from its maker, today."""
    differs = price.number_format or shorter_context(model, price) or price.last_known
    return bool(differs or not price.makers_own)


def _distinct_offers(model: Model) -> tuple[Price, ...]:
    """A host may list one offer under several ids, and both price sources may list it."""

    def terms(offer: Price) -> tuple[object, ...]:
        return (
            (offer.input, offer.output, seller(model, offer), offer.set_aside),
            (offer.number_format, shorter_context(model, offer)),
            offer.tiers[0].above if offer.tiers else None,
            offer.observed_at.date() if offer.last_known else None,
        )

    distinct = {terms(offer): offer for offer in (*model.free_routes, *model.offers)}
    return tuple(sorted(distinct.values(), key=lambda offer: bool(offer.set_aside)))
