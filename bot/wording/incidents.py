"""How an incident is written in replies and alerts."""

from collections.abc import Sequence
from datetime import UTC, datetime

from bot.chat.reply import Span
from bot.wording import figures
from bot.wording.messages import all_of, say, say_count
from scoring.incidents import Incident


def incident_title(incident: Incident, length: int = 80) -> Span:
    """In quotes, since the words are the maker's, and linked to its page."""
    title = incident.title
    return figures.linked(
        f"“{title}”" if len(title) <= length else f"“{title[: length - 1].rstrip()}…”", incident.url
    )


def incident_time(incident: Incident, now: datetime) -> str:
    """Such as "since 14:05 UTC", or "on 7 Oct for 73 min"."""
    again = incident.reopened and not incident.resolved
    started = (incident.reopened[-1] if again else incident.started).astimezone(UTC)
    day = figures.short_day(started.date(), now.date())
    time, today = f"{started:%H:%M} UTC", started.date() == now.date()
    if not incident.resolved:
        moment = time if today else f"{day}, {time}"
        if again:
            return say("open again since {moment}", moment=moment)
        return say("since {moment}", moment=moment)
    if not (length := incident_length(incident)):
        return say("at {time}", time=time) if today else say("on {day}", day=day)
    if today:
        return say("at {time} for {length}", time=time, length=length)
    return say("on {day} for {length}", day=day, length=length)


def incident_length(incident: Incident) -> str:
    """Empty where it is not known."""
    seconds = incident.length.total_seconds() if incident.length else 0
    if (minutes := round(seconds / 60)) < 120:
        return say("{count} min", count=minutes) if minutes > 0 else ""
    if minutes < 48 * 60:
        return say("{count} h", count=round(minutes / 60))
    return say_count("{count} day", "{count} days", round(minutes / 1440))


def in_trouble(makers: Sequence[str]) -> str:
    return say_count(
        "{makers} reports trouble", "{makers} report trouble", len(makers), makers=all_of(makers, 3)
    )
