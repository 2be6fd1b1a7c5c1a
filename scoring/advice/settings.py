"""What everyday words mean, what counts as a budget choice, and what a bill assumes."""

from datetime import date

from pydantic import Field

from scoring.settings import Count, Positive, Settings, Share


class AdviceSettings(Settings):
    cheap_price: Positive
    budget_share: Share
    fast_tokens_per_second: Positive
    long_context: Count


class UsageSettings(Settings):
    message_input_tokens: Count
    message_output_tokens: Count
    input_share: float = Field(gt=0, lt=1)
    tokens_per_word: Positive
    messages_a_day: Count
    agent_hour_tokens: tuple[Count, Count]
    agent_cache_reads: Share
    agent_output: Share
    batch_shares: dict[str, Share]
    batch_shares_date: date
