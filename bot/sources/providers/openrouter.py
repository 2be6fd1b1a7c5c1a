"""OpenRouter's prices, in USD per token. The benchmark figures beside them are not its own."""

import asyncio
from collections.abc import Sequence
from urllib.parse import quote, urljoin, urlsplit

import msgspec

from bot.config.model import Config
from bot.config.secrets import Secrets
from bot.sources import cells
from bot.sources.boards import (
    PriceList,
    SourceBoard,
    has_experts,
    kinds_of_input,
    month_or_day,
)
from bot.sources.errors import SourceError
from bot.sources.feeds import Feed
from bot.sources.fetcher import Fetcher
from bot.sources.payloads import decode_json, decode_rows

SOURCE = "openrouter"
MAX_PAGES = 50


class _Links(msgspec.Struct):
    next: str | None = None


class _Page(msgspec.Struct):
    data: list[msgspec.Raw]
    links: _Links | None = None


class _Override(msgspec.Struct):
    """Those with no size are prices by the hour of day, of which the listed one is the highest."""

    min_prompt_tokens: object = None
    prompt: object = None
    completion: object = None
    input_cache_read: object = None
    input_cache_write: object = None


class _Pricing(msgspec.Struct):
    prompt: object
    completion: object
    input_cache_read: object = None
    input_cache_write: object = None
    internal_reasoning: object = None
    overrides: Sequence[_Override] | None = None


class _Host(msgspec.Struct):
    max_completion_tokens: object = None
    context_length: object = None


class _Architecture(msgspec.Struct):
    input_modalities: Sequence[str] | None = None
    output_modalities: Sequence[str] = ("text",)


class _Listing(msgspec.Struct):
    id: str
    pricing: _Pricing
    architecture: _Architecture | None = None
    name: object = None
    description: object = None
    created: object = None
    context_length: object = None
    hugging_face_id: object = None
    top_provider: _Host | None = None
    supported_parameters: Sequence[str] | None = None
    knowledge_cutoff: object = None
    expiration_date: object = None


def feeds(config: Config, secrets: Secrets) -> list[Feed]:
    first = config.sources.openrouter.url

    async def read(fetcher: Fetcher) -> list[SourceBoard]:
        prices = PriceList(SOURCE, factor=1_000_000)
        url = first
        for _ in range(MAX_PAGES):
            following = await asyncio.to_thread(parse_page, prices, await fetcher.get(url))
            if not following:
                return [prices]
            url = urljoin(url, following)
            if urlsplit(url)[:2] != urlsplit(first)[:2]:
                raise SourceError("the next page is on another host")
        raise SourceError(f"the list runs to over {MAX_PAGES} pages")

    return [Feed("prices", read)]


def parse_page(prices: PriceList, body: bytes) -> str | None:
    """Add the page's offers, and give the address of the next page."""
    page = decode_json(body, _Page)
    for listing in decode_rows(page.data, _Listing, prices.reject):
        architecture = listing.architecture or _Architecture()
        writes_text = "text" in architecture.output_modalities
        # An id with a tilde is a moving alias of another listing.
        if writes_text and not listing.id.startswith("~"):
            pricing, parameters = listing.pricing, listing.supported_parameters
            host = listing.top_provider or _Host()
            # The price is the top provider's, which may serve less than the longest context.
            served = cells.count(host.context_length)
            prices.add(
                SOURCE,
                listing.id,
                (pricing.prompt, pricing.completion, pricing.input_cache_read),
                url=f"https://openrouter.ai/{quote(listing.id, safe='/:')}",
                cache_write=pricing.input_cache_write,
                reasoning=pricing.internal_reasoning,
                label=cells.text(listing.name),
                released=cells.epoch_day(listing.created),
                open_weights=True if cells.text(listing.hugging_face_id) else None,
                context=served or cells.count(listing.context_length),
                tiers=prices.tiers(map(msgspec.structs.astuple, pricing.overrides or ())),
                expires=cells.day(listing.expiration_date),
                max_output=cells.count(host.max_completion_tokens),
                experts=has_experts(listing.description),
                structured_output=_supports(parameters, "structured_outputs"),
                tools=_supports(parameters, "tools"),
                knowledge=month_or_day(listing.knowledge_cutoff),
                hub_id=cells.text(listing.hugging_face_id),
                **kinds_of_input(architecture.input_modalities, "file"),
            )
    return page.links.next if page.links else None


def _supports(parameters: Sequence[str] | None, parameter: str) -> bool | None:
    return None if parameters is None else parameter in parameters
