"""When a digest goes out, on the chat's own clock."""

import re
from datetime import UTC, datetime, time, timedelta

from bot.alerts.words import plain, quoted
from bot.alerts.zones import read_zone, zone_of
from bot.errors import UserError
from storage import check_ins, digests
from storage.database import Database
from storage.digests import Schedule

DEFAULT = Schedule(None, 9 * 60, "UTC")

_DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_DAY_WORDS = {
    f"{day.lower()}s"[:length]: number
    for number, day in enumerate(_DAYS)
    for length in range(3, len(day) + 2)
} | {"weds": 2}
_DAILY, _WEEKLY = {"daily", "day", "everyday"}, {"weekly", "week"}
_FILLER = {
    "",
    "a",
    "at",
    "each",
    "every",
    "in",
    "o'clock",
    "on",
    "once",
    "time",
    "timezone",
    "zone",
}
_NAMED_TIMES = {"noon": "12:00", "midday": "12:00", "midnight": "0:00"}
_SPACED_SIGN = re.compile(r"\b(utc|gmt) ?([-+−–]) ?")
_TIME = re.compile(
    r"(?<!\S)(?P<hour>[0-9]{1,2})(?:[:.h]?(?P<minute>[0-9]{2})(?::00)?|h)?"
    r"(?: ?(?P<half>[ap])\.?m\b\.?)?(?=[\s,.]|$)"
)


def read_schedule(text: str, present: Schedule) -> Schedule:
    """Such as "weekly friday 6pm new york". What is left out stays as at `present`."""
    text = _SPACED_SIGN.sub(r"\1\2", text.casefold())
    text = " ".join(_NAMED_TIMES.get(plain(word), word) for word in text.split())
    minute, text = _take_time(text)
    words = [plain(word).strip("()") for word in text.split()]
    days = {_DAY_WORDS[word] for word in words if word in _DAY_WORDS}
    daily, weekly = bool(_DAILY & {*words}), bool(_WEEKLY & {*words})
    if len(days) > 1 or (daily and (days or weekly)):
        raise UserError("Choose either daily, or weekly on one day.")
    weekday = None if daily else next(iter(days), present.weekday)
    if weekly and weekday is None:
        weekday = 0
    known = {*_DAY_WORDS, *_DAILY, *_WEEKLY, *_FILLER}
    place = " ".join(word for word in words if word not in known)
    return Schedule(
        weekday,
        present.minute if minute is None else minute,
        read_zone(place) if place else present.zone,
    )


def _take_time(text: str) -> tuple[int | None, str]:
    matches = list(_TIME.finditer(text))
    if not matches:
        return None, text
    if len(matches) > 1:
        raise UserError("Give one time of day, such as 9:00 or 6pm.")
    [match] = matches
    hour, minute, half = int(match["hour"]), int(match["minute"] or 0), match["half"]
    if minute > 59 or not (1 <= hour <= 12 if half else hour * 60 + minute <= 24 * 60):
        raise UserError(f"{quoted(match[0])} is not a time of day. Write it like 9:00 or 6pm.")
    hour = hour % 12 + 12 * (half == "p") if half else hour % 24
    return hour * 60 + minute, _TIME.sub("", text)


def next_due(schedule: Schedule, after: datetime) -> datetime:
    """A time that the clocks skip comes an hour late, and one that they repeat comes once."""
    zone = zone_of(schedule.zone)
    today = after.astimezone(zone).date()
    days = (today + timedelta(days=ahead) for ahead in range(-1, 9))
    moments = (
        datetime.combine(day, time(*divmod(schedule.minute, 60)), zone).astimezone(UTC)
        for day in days
        if schedule.weekday in {None, day.weekday()}
    )
    return next(moment for moment in moments if moment > after)


async def plan_anew(database: Database, now: datetime) -> None:
    """Give back the turns that a clock which was ahead has passed over."""
    for digest in await digests.overshot(database, now):
        due_at = next_due(digest.schedule, now)
        covered_to = min(digest.covered_to, due_at - period(digest.schedule))
        await digests.mark_sent(database, digest, covered_to, due_at)
    for check_in in await check_ins.overshot(database, now):
        await check_ins.mark_sent(database, check_in, next_due(check_in.schedule, now))


def describe(schedule: Schedule) -> str:
    when = "daily" if schedule.weekday is None else f"every {_DAYS[schedule.weekday]}"
    hour, minute = divmod(schedule.minute, 60)
    return f"{when} at {hour:02}:{minute:02} ({schedule.zone})"


def as_typed(schedule: Schedule) -> str:
    """What `read_schedule` reads back, whatever the present schedule is."""
    return describe(schedule).replace("(", "").replace(")", "")


def period(schedule: Schedule) -> timedelta:
    return timedelta(days=1 if schedule.weekday is None else 7)
