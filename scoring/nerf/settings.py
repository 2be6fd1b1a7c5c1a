"""The config's nerf section."""

from typing import Annotated

from pydantic import Field

from scoring.settings import Count, Positive, Settings, Weight

Days = Annotated[int, Field(gt=0, le=180)]


class NerfSettings(Settings):
    recent_days: Days
    baseline_days: Days
    min_baseline_days: Days
    min_votes: Count
    min_shift: Weight
    threshold: Positive
    support_threshold: Positive
    sharper_margin: Weight
    doubt_votes: Weight
    regular_votes: Count
    regular_days: Days
    surge: float = Field(ge=1)
    mentions_per_day: Weight
    min_voters: Count
    few_voters: Count
    early_drop: Positive
    early_days: Days
    early_threshold: Positive
    outage_grace_hours: Weight

    @property
    def days(self) -> int:
        """How much history the test reads, today included."""
        return self.baseline_days + self.recent_days
