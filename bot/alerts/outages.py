"""The post that says an incident began or ended."""

from collections.abc import Iterable, Sequence
from datetime import datetime

from bot.alerts.wording import listing
from bot.chat.reply import Button, Reply, Text
from bot.wording.incidents import incident_length, incident_time, incident_title
from scoring.incidents import Incident

MOST_LINES = 4


def untold(outages: Iterable[Incident]) -> list[Incident]:
    """Of a run of starts and ends, those worth a post: not one that is over before it is told."""
    runs: dict[tuple[str, str], list[Incident]] = {}
    for outage in outages:
        runs.setdefault((outage.maker, outage.id), []).append(outage)
    # A run that opens with an end follows a start that was posted.
    worth = [run[-1] for run in runs.values() if run[0].resolved or not run[-1].resolved]
    return sorted(worth, key=lambda outage: outage.resolved is not None)


def outage_reply(outages: Sequence[Incident], now: datetime) -> Reply:
    makers = list(dict.fromkeys(outage.maker for outage in outages))
    down = list(dict.fromkeys(outage.maker for outage in outages if not outage.resolved))
    named = down or makers
    subject = f"{listing(named, 3)} {'reports' if len(named) == 1 else 'report'}"
    ended = "an incident is" if len(outages) == 1 else f"{len(outages)} incidents are"
    lines = [_line(outage, now, several=len(makers) > 1) for outage in outages[:MOST_LINES]]
    if len(outages) > MOST_LINES:
        lines.append(Text(f"… and {len(outages) - MOST_LINES} more"))
    return Reply(
        f"🔴 {subject} trouble" if down else f"🟢 {subject} that {ended} over",
        lines,
        buttons=[[Button("Status now", f"status {makers[0]}" if len(makers) == 1 else "status")]],
    )


def _line(outage: Incident, now: datetime, *, several: bool) -> Text:
    length = incident_length(outage)
    ending = f"ended after {length}" if length else "ended"
    return Text(
        f"{outage.maker}: " if several else "",
        incident_title(outage),
        f" {ending if outage.resolved else incident_time(outage, now)}",
    )
