"""A period that was asked about, against the days for which records are kept."""

from datetime import datetime, timedelta

from bot.errors import UserError
from bot.wording.messages import say
from scoring.periods import Lookback, Period, look_back


def on_record(period: Period, now: datetime, keep_days: int) -> Lookback:
    """It is empty only where the records have been deleted."""
    found = look_back(period, now, timedelta(days=keep_days))
    if found.is_empty and not found.is_cut:
        raise UserError(say("That period has not begun, or it ends before it starts."))
    return found
