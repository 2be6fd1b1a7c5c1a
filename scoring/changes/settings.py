"""What counts as a change."""

from pydantic import Field

from scoring.settings import Count, Settings, Weight


class ChangeSettings(Settings):
    listed_ranks: Count
    tracked_ranks: Count
    new_model_days: Count
    least_price_cut: float = Field(gt=0, le=1)
    memory_days: Count
    return_hours: Weight
    vote_lead_hours: Weight
    correction_hours: Weight
    vote_lead_clarity: Weight
