"""Stretches of past time."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from enum import StrEnum

# Before any model came out.
LONG_AGO = datetime(2015, 1, 1, tzinfo=UTC)


class TimeUnit(StrEnum):
    MINUTE = "minute"
    HOUR = "hour"
    DAY = "day"
    WEEK = "week"
    MONTH = "month"
    YEAR = "year"

    @property
    def length(self) -> timedelta:
        days = {"minute": 1 / 1440, "hour": 1 / 24, "day": 1, "week": 7, "month": 30, "year": 365}
        return timedelta(days=days[self])


@dataclass(frozen=True, slots=True)
class Lately:
    """Up to now, whenever that is."""

    length: timedelta

    def bounds(self, now: datetime) -> tuple[datetime, datetime]:
        return now - self.length, now


@dataclass(frozen=True, slots=True)
class Between:
    """In UTC, with both ends included."""

    start: datetime
    end: datetime | None = None  # None: up to now

    def bounds(self, now: datetime) -> tuple[datetime, datetime]:
        return self.start, self.end or now


Period = Lately | Between


def days_of(period: Period, today: date) -> tuple[date, date]:
    """Its first and its last."""
    start, end = period.bounds(datetime.combine(today, time(), UTC))
    return start.date(), end.date()


@dataclass(frozen=True, slots=True)
class Lookback:
    """How much of a period the records still cover."""

    period: Period  # all that was asked for, if none of it is covered
    start: datetime
    end: datetime
    is_cut: bool  # it began before the records do
    is_past: bool  # it does not reach the present

    @property
    def is_empty(self) -> bool:
        return self.start > self.end

    @property
    def span(self) -> tuple[datetime, datetime]:
        """For records that are kept to the second, and looked up without the span's start."""
        is_inclusive = isinstance(self.period, Between) and not self.is_empty
        return self.start - timedelta(seconds=is_inclusive), self.end


def look_back(period: Period, now: datetime, kept: timedelta) -> Lookback:
    (start, end), earliest = period.bounds(now), now - kept
    if start < earliest <= end:
        period = Lately(kept) if isinstance(period, Lately) else Between(earliest, period.end)
    return Lookback(period, max(start, earliest), min(end, now), start < earliest, end < now)
