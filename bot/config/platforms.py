"""The config's platforms section."""

from typing import Annotated

from pydantic import Field, StringConstraints

from scoring.settings import Count, Positive, Settings

ApiUrl = Annotated[str, StringConstraints(pattern=r"^https?://\S+$")]
Limit = tuple[Count, Positive]  # writes, seconds
Portion = Annotated[float, Field(gt=0, le=1)]


class CardSettings(Settings):
    discord_chat_seconds: Positive
    telegram_chat_seconds: Positive
    edits_per_second: Positive
    others: int = Field(ge=0)
    others_hours: Positive
    others_seconds: Positive
    others_per_second: Positive
    keep_days: Count
    keep_most: Count

    def chat_seconds(self, platform: str) -> float:
        """A platform without a setting of its own gets the slowest pace."""
        paces = {"discord": self.discord_chat_seconds, "telegram": self.telegram_chat_seconds}
        return paces.get(platform, max(paces.values()))


class BudgetSettings(Settings):
    telegram_chat: Limit
    telegram_group: Limit
    telegram_bot: Limit
    discord_chat: Limit
    discord_bot: Limit
    tap_share: Portion
    alert_share: Portion
    card_share: Portion


class PlatformSettings(Settings):
    discord_api_url: ApiUrl
    telegram_api_url: ApiUrl
    reconnect_seconds: Positive
    reconnect_max_seconds: Positive
    drain_seconds: Positive
    flood_wait_seconds: Positive
    table_width: int = Field(ge=24, le=120)
    cards: CardSettings
    discord_mentions: bool
    budget: BudgetSettings
