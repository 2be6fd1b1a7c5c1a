"""What the replies to /status share."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any

from bot.chat.reply import Text
from bot.status.reports import Report, State, incident_data
from bot.wording import figures
from bot.wording.incidents import incident_time, incident_title
from scoring.incidents import Incident

MOST_OPEN = 3
MARKS = {State.UP: "🟢", State.INCIDENT: "🔴", State.UNKNOWN: "⚪"}


def dated(found: Incident, now: datetime) -> Text:
    return Text(incident_title(found, 70), f" {incident_time(found, now)}")


def names_of(reports: Iterable[Report]) -> Text:
    """Linked only where the reader has to look for themselves."""
    names = (figures.linked(r.maker, r.page.page if r.page and r.doubt else "") for r in reports)
    return Text(*figures.joined(names, ", "))


def report_data(report: Report) -> dict[str, Any]:
    return {
        "maker": report.maker,
        "state": report.state,
        "url": report.page and report.page.page,
        "read_at": report.read_at,
        "problem": report.doubt or None,
        "incidents": [
            incident_data(found) | {"counts": found in report.outages} for found in report.incidents
        ],
    }
