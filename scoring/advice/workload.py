"""From a usage as it was said to a number of tokens, and what they cost at a model's offers."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from math import sqrt

from scoring.advice.settings import UsageSettings
from scoring.advice.usage import Usage
from scoring.catalogue.entries import Model, Price


@dataclass(frozen=True, slots=True)
class Workload:
    input_tokens: int
    output_tokens: int
    prompt: int = 0  # the size of one request's input, where it is known
    cached: float = 0  # the share of the input
    # These are tokens beside the input and the output.
    cache_reads: int = 0
    cache_writes: int = 0
    reasoning: int = 0
    reply: int = 0  # the size of one request's output, where it is known

    @property
    def tokens(self) -> int:
        beside = self.cache_reads + self.cache_writes + self.reasoning
        return self.input_tokens + self.output_tokens + beside

    def usd(self, price: Price) -> float:
        """An offer with no cache prices charges those tokens as input."""
        read = price.input if price.cache_read is None else price.cache_read
        # Some feeds give only the surcharge for a write, or the price of an hour's storage.
        written = max(price.cache_write or 0, price.input)
        charges = (
            self.input_tokens * ((1 - self.cached) * price.input + self.cached * read),
            self.output_tokens * price.output,
            self.cache_reads * read,
            self.cache_writes * written,
            self.reasoning * (price.reasoning or price.output),
        )
        return sum(charges) / 1e6


class BatchRate(Enum):
    LISTED = auto()
    PUBLISHED = auto()  # the maker's discount, from the config


@dataclass(frozen=True, slots=True)
class Quote:
    price: Price  # with the rates that the prompt pays
    usd: float
    long_context: bool  # those rates are a higher tier's
    batch: BatchRate | None = None  # None: the usual price


@dataclass(frozen=True, slots=True)
class Guesses:
    """What was not said, and what stands in for it. None where nothing had to."""

    messages_a_day: int | None = None
    tokens_per_word: float | None = None
    input_share: float | None = None
    # Those of one message; or 0, where only the other side of a total was given.
    input_tokens: int | None = None
    output_tokens: int | None = None


def everyday_message(settings: UsageSettings) -> Workload:
    """What prices are compared on, where no use was named."""
    return Workload(settings.message_input_tokens, settings.message_output_tokens)


def agent_work(tokens: float, settings: UsageSettings) -> Workload:
    """So many tokens in all, as a coding agent uses them."""
    reads, output = (
        round(tokens * settings.agent_cache_reads),
        round(tokens * settings.agent_output),
    )
    return Workload(0, output, cache_reads=reads, cache_writes=round(tokens) - reads - output)


def agent_spread(settings: UsageSettings) -> float:
    """How many times a heavy hour exceeds a middling one, and that a light one."""
    light, heavy = sorted(settings.agent_hour_tokens)
    return sqrt(heavy / light)


def workload_of(usage: Usage, settings: UsageSettings) -> tuple[Workload, Guesses]:
    """A budget alone is measured in single messages."""
    if usage.agent_hours:
        middling = min(settings.agent_hour_tokens) * agent_spread(settings)
        return agent_work(usage.agent_hours * middling, settings), Guesses()
    guesses = Guesses(tokens_per_word=settings.tokens_per_word if usage.in_words else None)
    sent, received, total = (
        None if count is None else round(count * (guesses.tokens_per_word or 1))
        for count in (usage.input_tokens, usage.output_tokens, usage.tokens)
    )
    knows_prompt = usage.once or (usage.messages and (sent or total))
    if total is not None and usage.once:
        sent = total
    elif total is not None:
        sent = round(total * settings.input_share)
        received = total - sent
        guesses = replace(guesses, input_share=settings.input_share)
    if sent is None:
        sent = settings.message_input_tokens if usage.is_by_message else 0
        guesses = replace(guesses, input_tokens=sent)
    if received is None:
        received = settings.message_output_tokens if usage.is_by_message else 0
        guesses = replace(guesses, output_tokens=received)
    times = usage.messages or 1
    reads, writes, thought = (
        n or 0 for n in (usage.cache_reads, usage.cache_writes, usage.reasoning)
    )
    is_one_request = usage.once or usage.messages
    workload = Workload(
        sent * times,
        received * times,
        sent + reads + writes if knows_prompt else 0,
        usage.cached,
        reads * times,
        writes * times,
        thought * times,
        received + thought if is_one_request and usage.output_tokens else 0,
    )
    return workload, guesses


def batch_quote(model: Model, workload: Workload, settings: UsageSettings) -> Quote | None:
    """A source's rate, unless the maker's own discount is deeper. None if neither is known."""
    quotes = []
    if model.batch and _serves(model, model.batch, workload):
        quotes.append(replace(_quote(model.batch, workload), batch=BatchRate.LISTED))
    share = settings.batch_shares.get(model.maker or "")
    if share and model.official and _serves(model, model.official, workload):
        usual = _quote(model.official, workload)
        price = usual.price.times(share)
        quotes.append(Quote(price, workload.usd(price), usual.long_context, BatchRate.PUBLISHED))
    return min(quotes, key=lambda quote: round(quote.usd, 9), default=None)


def listed_quote(model: Model, workload: Workload) -> Quote | None:
    """At the maker if it serves the prompt, else at the cheapest host that does."""
    if model.official and _serves(model, model.official, workload):
        return _quote(model.official, workload)
    return cheapest_quote(model, workload)


def cheapest_quote(model: Model, workload: Workload) -> Quote | None:
    """For this mix of input, output and cache, which may not be the host with the lowest input."""
    own = model.official
    # The maker's other listings are other products, as for `Model.cheapest`.
    offers = (one for one in model.offers if not own or one == own or one.provider != own.provider)
    quotes = (
        _quote(offer, workload)
        for offer in offers
        if not offer.set_aside and _serves(model, offer, workload)
    )
    return min(quotes, key=lambda quote: (quote.usd, not quote.price.makers_own), default=None)


def longest_prompt(model: Model) -> int | None:
    """None if nobody sells the model by the token."""
    quoted = (offer for offer in model.offers if not offer.set_aside)
    return max((offer.context or model.context or 0 for offer in quoted), default=None)


def _serves(model: Model, offer: Price, workload: Workload) -> bool:
    can_read = workload.prompt <= (offer.context or model.context or workload.prompt)
    return can_read and workload.reply <= (model.max_output or workload.reply)


def _quote(offer: Price, workload: Workload) -> Quote:
    price = offer.for_prompt(workload.prompt)
    return Quote(price, workload.usd(price), price is not offer)
