"""How an incident is written in replies and alerts."""

from datetime import UTC, datetime

from bot.chat.reply import Span
from bot.wording import figures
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
    day = figures.day(started.date()).removesuffix(f" {now.year}")
    today = started.date() == now.date()
    if not incident.resolved:
        moment = f"{started:%H:%M} UTC" if today else f"{day}, {started:%H:%M} UTC"
        return f"open again since {moment}" if again else f"since {moment}"
    when = f"at {started:%H:%M} UTC" if today else f"on {day}"
    return f"{when} for {length}" if (length := incident_length(incident)) else when


def incident_length(incident: Incident) -> str:
    """Empty where it is not known."""
    seconds = incident.length.total_seconds() if incident.length else 0
    if (minutes := round(seconds / 60)) < 120:
        return f"{minutes} min" if minutes > 0 else ""
    return f"{round(minutes / 60)} h" if minutes < 48 * 60 else f"{round(minutes / 1440)} days"
