"""The status of several makers."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from bot.chat.reply import Bold, Button, ButtonRow, Menu, Reply, Text
from bot.features.outages.parts import MARKS, MOST_OPEN, dated, names_of, report_data
from bot.queries.news import StatusQuery
from bot.services import Services
from bot.status.reports import Report, State
from bot.views.brief import depth_button
from bot.wording import figures
from bot.wording.incidents import in_trouble
from bot.wording.messages import line, say, say_count

MOST_OPTIONS = 15


def overview_reply(services: Services, query: StatusQuery, reports: Sequence[Report]) -> Reply:
    now = services.clock.now()
    down, up, unknown = (
        [report for report in reports if report.state is state]
        for state in (State.INCIDENT, State.UP, State.UNKNOWN)
    )
    if query.details:
        body = [_in_full(report, now) for report in (*down, *unknown, *up)]
    else:
        body = _brief(down, up, unknown, now)
    note = line("No feed was read lately")
    if read := [report.read_at for report in (*down, *up) if report.read_at]:
        note = line("Makers’ own reports, read {ago}", ago=figures.ago(min(read), now))
    options = [
        Button(report.maker, StatusQuery.of_maker(services.snapshot, report.maker), in_place=True)
        for report in reports[:MOST_OPTIONS]
    ]
    rows: list[ButtonRow] = [
        [depth_button(replace(query, period=None))],
        Menu(say("One maker"), options),
    ]
    data = {"makers": list(map(report_data, reports))}
    return Reply(_title(down, up), body, [note], rows if options else [], data=data)


def _title(down: Sequence[Report], up: Sequence[Report]) -> str:
    if down:
        return in_trouble([report.maker for report in down])
    if not up:
        return say("No maker’s status is known right now")
    return say_count(
        "No outage is reported on the {count} status page read",
        "No outage is reported on the {count} status pages read",
        len(up),
    )


def _brief(
    down: Sequence[Report], up: Sequence[Report], unknown: Sequence[Report], now: datetime
) -> list[Text]:
    lines = [
        Text(f"🔴 {report.maker}: ", *dated(report.ongoing[0], now).spans)
        for report in down[:MOST_OPEN]
    ]
    if others := down[MOST_OPEN:]:
        lines.append(line("🔴 Also: {makers}", makers=names_of(others)))
    if up:
        lines.append(line("🟢 Up: {makers}", makers=names_of(up)))
    if unknown:
        lines.append(line("⚪ Unknown: {makers}", makers=names_of(unknown)))
    return lines


def _in_full(report: Report, now: datetime) -> Text:
    name = figures.linked(report.maker, report.page.page) if report.page else Bold(report.maker)
    state = report.doubt or (say("incident") if report.ongoing else say("up"))
    spans = [f"{MARKS[report.state]} ", name, f": {state}"]
    for found in [] if report.doubt else report.ongoing[:MOST_OPEN]:
        spans += [figures.INDENT, *dated(found, now).spans]
    return Text(*spans)
