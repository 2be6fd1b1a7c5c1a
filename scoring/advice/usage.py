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
    # These are tokens beside the input and the output.
    cache_reads: int | None = None
    cache_writes: int | None = None
    reasoning: int | None = None
    batch: bool = False
    agent_hours: float | None = None  # of a coding agent's work, in place of any amount

    @property
    def has_amount(self) -> bool:
        """Whether it says how many messages or tokens."""
        counts = self.input_tokens, self.output_tokens, self.tokens, self.messages
        others = self.cache_reads, self.cache_writes, self.reasoning, self.agent_hours
        return any(count is not None for count in (*counts, *others))

    @property
    def pace(self) -> TimeUnit | None:
        """The time in which the amounts are used. With no amounts, the period is the budget's."""
        return self.period if self.has_amount else None

    @property
    def is_by_message(self) -> bool:
        """Rather than a total of tokens."""
        return bool(self.once or self.messages or not self.has_amount)
