"""When a digest or a check-in goes out, on the chat's own clock."""

from datetime import UTC, datetime, time, timedelta

from bot.language.zones import zone_of
from storage import check_ins, digests
from storage.database import Database
from storage.digests import Schedule

DEFAULT = Schedule(None, 9 * 60, "UTC")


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


def period(schedule: Schedule) -> timedelta:
    return timedelta(days=1 if schedule.weekday is None else 7)
