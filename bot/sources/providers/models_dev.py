"""models.dev: every provider's offers, in USD per million tokens."""

import re
from collections.abc import Sequence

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
from bot.sources.credits import CREDITS
from bot.sources.feeds import Feed, file_feed
from bot.sources.payloads import decode_json, decode_rows

SOURCE = "models_dev"
# Listed with text output, although they hold no conversation.
NOT_CHAT = r"(?i)embed|rerank|whisper|\b(?:tts|bge|e5|gte|asr)\b|transcribe|moderation"


class _Provider(msgspec.Struct):
    models: dict[str, msgspec.Raw]
    doc: object = None


class _Threshold(msgspec.Struct):
    type: object = "context"
    size: object = None


class _Rate(msgspec.Struct):
    input: object = None
    output: object = None
    cache_read: object = None
    cache_write: object = None
    tier: _Threshold | None = None


class _Cost(msgspec.Struct):
    input: object
    output: object
    cache_read: object = None
    cache_write: object = None
    reasoning: object = None
    tiers: Sequence[_Rate] | None = None
    # The older form. Where both are given, this one misstates the threshold.
    context_over_200k: _Rate | None = None

    def long_rates(self) -> list[tuple[object, ...]]:
        sized = [(r.tier.size, r) for r in self.tiers or () if r.tier and r.tier.type == "context"]
        if not sized and self.context_over_200k:
            sized = [(200_000, self.context_over_200k)]
        return [(size, r.input, r.output, r.cache_read, r.cache_write) for size, r in sized]


class _Modalities(msgspec.Struct):
    input: Sequence[str] = ("text",)
    output: Sequence[str] = ("text",)


class _Limit(msgspec.Struct):
    context: object = None
    output: object = None


class _Listing(msgspec.Struct):
    id: str
    cost: _Cost | None = None
    modalities: _Modalities | None = None
    limit: _Limit | None = None
    name: object = None
    canonical_model_id: object = None
    release_date: object = None
    last_updated: object = None
    open_weights: object = None
    status: object = None
    type: object = None
    tool_call: object = None
    structured_output: object = None
    description: object = None
    knowledge: object = None


def feeds(config: Config, secrets: Secrets) -> list[Feed]:
    return [file_feed("prices", config.sources.models_dev.url, parse)]


def parse(body: bytes) -> list[SourceBoard]:
    prices = PriceList(SOURCE)
    for key, entry in decode_json(body, dict[str, msgspec.Raw]).items():
        faults: list[str] = []
        for provider in decode_rows([entry], _Provider, faults.append):
            for listing in decode_rows(provider.models.values(), _Listing, faults.append):
                prices.saw_dates([cells.day(listing.last_updated)])
                if listing.cost and _is_chat_model(listing):
                    inputs = listing.modalities.input if listing.modalities else None
                    prices.add(
                        key,
                        listing.id,
                        (listing.cost.input, listing.cost.output, listing.cost.cache_read),
                        url=cells.link(provider.doc) or CREDITS[SOURCE].url,
                        cache_write=listing.cost.cache_write,
                        reasoning=listing.cost.reasoning,
                        label=cells.text(listing.name),
                        canonical=cells.text(listing.canonical_model_id),
                        released=cells.day(listing.release_date),
                        open_weights=cells.flag(listing.open_weights),
                        context=cells.count(listing.limit and listing.limit.context),
                        tiers=prices.tiers(listing.cost.long_rates()),
                        deprecated=listing.status == "deprecated",
                        max_output=cells.count(listing.limit and listing.limit.output),
                        structured_output=cells.flag(listing.structured_output),
                        experts=has_experts(listing.description),
                        tools=cells.flag(listing.tool_call),
                        knowledge=month_or_day(listing.knowledge),
                        hub_id=listing.id if key == "huggingface" else None,
                        **kinds_of_input(inputs, "pdf"),
                    )
        prices.rejected += [f"{cells.quoted(key)}, {fault}" for fault in faults]
    return [prices]


def _is_chat_model(listing: _Listing) -> bool:
    if listing.type not in (None, "chat"):
        return False
    modes = listing.modalities or _Modalities()
    return "text" in modes.input and "text" in modes.output and not re.search(NOT_CHAT, listing.id)
