"""Stretches of past time."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum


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
