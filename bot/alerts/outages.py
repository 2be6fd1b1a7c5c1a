"""The post that says an incident began or ended."""

from collections.abc import Sequence
from datetime import datetime

from bot.chat.reply import Button, Reply, Text
from bot.leaderboards.snapshot import Snapshot
from bot.queries.news import StatusQuery
from bot.wording.incidents import in_trouble, incident_length, incident_time, incident_title
from bot.wording.messages import all_of, line, say, say_count
from scoring.incidents import Incident

MOST_LINES = 4


def outage_reply(snapshot: Snapshot, outages: Sequence[Incident], now: datetime) -> Reply:
    makers = list(dict.fromkeys(outage.maker for outage in outages))
    down = list(dict.fromkeys(outage.maker for outage in outages if not outage.resolved))
    lines = [_line(outage, now) for outage in outages[:MOST_LINES]]
    if len(makers) > 1:
        lines = [Text(f"{o.maker}: ", *one.spans) for o, one in zip(outages, lines, strict=False)]
    if len(outages) > MOST_LINES:
        lines.append(line("… and {count} more", count=len(outages) - MOST_LINES))
    status = StatusQuery.of_maker(snapshot, makers[0]) if len(makers) == 1 else StatusQuery()
    return Reply(
        f"🔴 {in_trouble(down)}" if down else f"🟢 {_over(makers, len(outages))}",
        lines,
        buttons=[[Button(say("Status now"), status)]],
    )


def _over(makers: Sequence[str], count: int) -> str:
    if len(makers) > 1:
        names = all_of(makers, 3)
        return say("{makers} report that {count} incidents are over", makers=names, count=count)
    return say_count(
        "{maker} reports that an incident is over",
        "{maker} reports that {count} incidents are over",
        count,
        maker=makers[0],
    )


def _line(outage: Incident, now: datetime) -> Text:
    title = incident_title(outage)
    if not outage.resolved:
        return line("{title} {when}", title=title, when=incident_time(outage, now))
    if length := incident_length(outage):
        return line("{title} ended after {length}", title=title, length=length)
    return line("{title} ended", title=title)
