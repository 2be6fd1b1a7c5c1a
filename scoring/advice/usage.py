"""How much someone uses a model, or wants to spend on it."""

from dataclasses import dataclass

from scoring.periods import TimeUnit


@dataclass(frozen=True, slots=True)
class Usage:
    """As it was said. With `messages`, the amounts are those of one message."""

    input_tokens: int | None = None
    output_tokens: int | None = None
    tokens: int | None = None  # in and out together
    messages: int | None = None
    period: TimeUnit | None = None
    once: bool = False  # a single request, so long-context rates apply
    cached: float = 0  # the share of the input
    budget: float | None = None  # USD
    in_words: bool = False  # the amounts count words, not tokens
