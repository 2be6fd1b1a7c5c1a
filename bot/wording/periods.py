"""A stretch of past time, as a label."""

from datetime import timedelta

from bot.languages import date_text
from bot.wording import figures
from bot.wording.messages import say, say_count
from scoring.periods import LONG_AGO, Lately, Period, TimeUnit


def period_label(period: Period) -> str:
    """Such as "last 7 days" or "March 2026"."""
    if isinstance(period, Lately):
        return _lately_label(period.length)
    if period.end is None:
        return say("since {day}", day=figures.day(period.start))
    first, last = period.start.date(), period.end.date()
    if first.day == (last + timedelta(days=1)).day == 1 and first.year == last.year:
        if first.month == last.month:
            return date_text(first, "yMMMM")
        if (first.month, last.month) == (1, 12):
            return str(first.year)
    if first == LONG_AGO.date():
        return say("before {day}", day=figures.day(last + timedelta(days=1)))
    if first == last:
        return figures.day(first)
    return say("{first} to {last}", first=figures.day(first), last=figures.day(last))


def period_heading(period: Period) -> str:
    label = period_label(period)
    return label[0].upper() + label[1:]


def _lately_label(length: timedelta) -> str:
    day, hour = TimeUnit.DAY.length, TimeUnit.HOUR.length
    if length > day and not length % day:
        return say_count("last {count} day", "last {count} days", length.days)
    if not length % hour:
        return say_count("last hour", "last {count} hours", length // hour)
    return say_count("last minute", "last {count} minutes", length // TimeUnit.MINUTE.length)
