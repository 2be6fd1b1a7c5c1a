"""Which offers are prices, and which of them are a model's official and cheapest."""

import re
from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase

from scoring.catalogue.belief import ended
from scoring.catalogue.entries import Price
from scoring.catalogue.settings import PriceSettings
from scoring.identity.makers import Maker
from scoring.identity.name_uses import NameUse
from scoring.records import Offer

Listing = tuple[Offer, NameUse]

# Free routes, slower tiers, and OpenRouter's moving aliases.
_NOT_STANDARD = re.compile(r"^~|(?<![a-z])(?:free|batch|flex)(?![a-z])", re.IGNORECASE)
_BATCH = re.compile(r"(?<![a-z])batch(?![a-z])", re.IGNORECASE)
_FREE = re.compile(r"(?<![a-z])free(?![a-z])", re.IGNORECASE)
_NUMBER_FORMAT = re.compile(
    r"(?<![a-z0-9])((?:nv|mx)?fp[468]|int[48]|w[48]a(?:4|8|16)|awq|gptq|q[2-8]_k(?:_[sml])?"
    r"|[48][- ]?bit)(?![a-z0-9])",
    re.IGNORECASE,
)


def real_prices(listings: Iterable[Listing], settings: PriceSettings) -> list[Listing]:
    listings = list(listings)
    plans = _plans(listings, settings)
    return [
        (offer, mention)
        for offer, mention in listings
        if 0 < offer.input <= settings.highest
        and 0 < offer.output <= settings.highest
        and offer.provider not in plans
        and not _NOT_STANDARD.search(offer.source_name)
    ]


def batch_price(listings: Sequence[Listing], maker: Maker | None) -> Price | None:
    offers = (offer for offer, _ in listings if _BATCH.search(offer.source_name))
    live = (o for o in offers if min(o.input, o.output) > 0 and not (ended(o) or o.vanished))
    lowest = min(live, key=lambda offer: (offer.input, offer.output), default=None)
    return as_price(lowest, maker) if lowest else None


def free_routes(
    listings: Sequence[Listing], maker: Maker | None, settings: PriceSettings
) -> list[Listing]:
    """Most prices of zero stand for a subscription. These say "free", or are the maker's own."""
    own = maker.providers if maker else ()
    unpaid = [
        (offer, mention)
        for offer, mention in listings
        if offer.input == offer.output == 0 and not (ended(offer) or offer.vanished)
        if offer.provider in own or _FREE.search(offer.source_name)
    ]
    plans = _plans(unpaid, settings)
    return [listing for listing in unpaid if listing[0].provider not in plans]


def _plans(listings: Iterable[Listing], settings: PriceSettings) -> set[str]:
    return {
        provider
        for provider in {offer.provider for offer, _ in listings}
        if any(fnmatchcase(provider, pattern) for pattern in settings.plan_providers)
    }


def official_listing(
    listings: Sequence[Listing], maker: Maker | None, *, undated_first: bool = False
) -> Listing | None:
    """The maker's own offer. It is one that has ended only if all of the maker's have."""
    providers = maker.providers if maker else ()

    def preference(listing: Listing) -> tuple[object, ...]:
        offer, mention = listing
        return (
            bool(ended(offer)),
            offer.vanished,
            providers.index(offer.provider),
            mention.redirected,
            # An id with a build is surely this release; a plain one may have moved on.
            bool(mention.name.build) is undated_first,
            bool(number_format(offer)),
            *_by_price(listing),
        )

    own = (listing for listing in listings if listing[0].provider in providers)
    return min(own, key=preference, default=None)


def priced(
    listings: Sequence[Listing],
    official: Listing | None,
    maker: Maker | None,
    doubts: Sequence[str | None],
) -> tuple[Price | None, Price | None, tuple[Price, ...]]:
    """The official price, the cheapest and all. Of equal offers, the plainest comes first."""
    own = as_price(official[0], maker, ended(official[0])) if official else None
    offers = [
        own if own and listing is official else as_price(listing[0], maker, doubt)
        for listing, doubt in zip(listings, doubts, strict=True)
    ]
    offers.sort(
        key=lambda p: (
            *(p.input, p.output, p is not own, bool(p.number_format), -(p.context or 0)),
            *(p.provider, p.source, p.api_id),
        )
    )
    own = own if own and not own.set_aside else None
    quoted = (
        p for p in offers if p is own or not (p.set_aside or (own and p.provider == own.provider))
    )
    return own, next(quoted, None), tuple(offers)


def number_format(offer: Offer) -> str | None:
    found = _NUMBER_FORMAT.search(f"{offer.source_name} {offer.label or ''}")
    return found[1].upper().replace("BIT", "bit") if found else None


def as_price(offer: Offer, maker: Maker | None = None, set_aside: str | None = None) -> Price:
    cached = offer.cache_read if offer.cache_read is not None and offer.cache_read >= 0 else None
    return Price(
        offer.input,
        offer.output,
        cached,
        offer.provider,
        offer.source,
        offer.url,
        offer.observed_at,
        offer.starter,
        offer.tiers,
        offer.context,
        number_format(offer),
        offer.source_name,
        makers_own=bool(maker and offer.provider in maker.providers),
        last_known=offer.vanished,
        set_aside=set_aside,
        outdated=offer.outdated,
        cache_write=offer.cache_write if (offer.cache_write or 0) > 0 else None,
        reasoning=offer.reasoning if (offer.reasoning or 0) > 0 else None,
    )


def _by_price(listing: Listing) -> tuple[object, ...]:
    offer = listing[0]
    age = -offer.observed_at.timestamp()
    return (offer.input, offer.output, offer.provider, age, offer.source, offer.source_name)
