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

    @property
    def has_amount(self) -> bool:
        """Whether it says how many messages or tokens."""
        counts = self.input_tokens, self.output_tokens, self.tokens, self.messages
        return any(count is not None for count in counts)

    @property
    def pace(self) -> TimeUnit | None:
        """The time in which the amounts are used. With no amounts, the period is the budget's."""
        return self.period if self.has_amount else None

    @property
    def is_by_message(self) -> bool:
        """Rather than a total of tokens."""
        return bool(self.once or self.messages or not self.has_amount)
