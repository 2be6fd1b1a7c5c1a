"""/status"""

import asyncio
import re
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any

from bot.alerts.interests import makers_and_families
from bot.alerts.wording import listing
from bot.alerts.words import find_subject, plain, take_details
from bot.chat.reply import Bold, Button, ButtonRow, LinkButton, Menu, Reply, Span, Text
from bot.commands.declaration import Argument, Command, Kind, Request
from bot.services import Services
from bot.status.reports import Report, State, incident_data, report_on, reports_on
from bot.status.scope import group_named, page_named, scope_of
from bot.views.brief import details_button, shorter_button
from bot.wording import figures
from bot.wording.incidents import incident_time, incident_title
from scoring.catalogue.entries import Model
from scoring.incidents import Incident, Reach

MOST_OPEN = 3
MOST_DETAILED = 10
RECENT = timedelta(days=7)
_FILLER = {"", "all", "api", "are", "down", "everyone", "for", "is", "now", "of", "outage"}
_FILLER |= {"outages", "right", "the", "today", "up", "working"}
# As in claude.ai, but not Z.ai.
_DOMAIN = re.compile(r"(?<=\w\w)\.(?:ai|com)\b", re.IGNORECASE)
_JOINTS = {"and", "or", "&", "+"}
_MARKS = {State.UP: "🟢", State.INCIDENT: "🔴", State.UNKNOWN: "⚪"}


async def show_status(services: Services, request: Request) -> Reply:
    details, text = take_details(request.text)
    typed = " ".join(word for word in text.split() if plain(word) not in _FILLER)
    typed = _DOMAIN.sub("", typed)
    snapshot, now = services.snapshot, services.clock.now()
    with_pages = [page.maker for page in services.config.status.pages.values()]
    if not typed:
        everyone = await reports_on(services.database, snapshot, now, with_pages)
        return _overview(everyone, now, "status", details=details)
    names = makers_and_families(
        snapshot, " ".join(w for w in map(plain, typed.split()) if w not in _JOINTS)
    )
    groups = filter(None, (group_named(snapshot, name) for name in names))
    if len(makers := dict.fromkeys(scope_of(snapshot, group).maker for group in groups)) > 1:
        chosen = await reports_on(services.database, snapshot, now, list(makers))
        return _overview(chosen, now, f"status {' '.join(names)}", details=details)
    subject = page_named(snapshot, typed) or find_subject(snapshot, typed, "status")
    name, maker, models = scope_of(snapshot, subject)
    reference = snapshot.reference(subject.id) if isinstance(subject, Model) else name
    report, everyone = await asyncio.gather(
        report_on(services.database, snapshot, now, maker, models),
        reports_on(services.database, snapshot, now, with_pages, most=MOST_DETAILED),
    )
    elsewhere = [
        found
        for other in everyone
        if other.maker != maker and not other.doubt
        for found in other.incidents
        if not found.resolved and any(map(found.names, models))
    ]
    body = _history(report, now) if details else _brief(report, elsewhere, now)
    page = report.page
    buttons: list[Button | LinkButton] = [LinkButton("Status page", page.page)] if page else []
    if models or snapshot.finder.family(name):
        buttons.append(Button("Is it nerfed?", f"nerfed {reference}"))
    buttons.append(Button("All makers", "status", in_place=True))
    if report.incidents:
        buttons.append(_depth(f"status {reference}", details=details))
    return Reply(
        _answer(name, report),
        body,
        _small_print(report, now),
        [buttons],
        data={"makers": [_data(report)], "elsewhere": list(map(incident_data, elsewhere))},
    )


def _answer(name: str, report: Report) -> str:
    about = "" if name == report.maker else f" with {name}"
    return (
        f"{_MARKS[report.state]} "
        + {
            State.UP: f"{name} is up, by {'its' if not about else f'{report.maker}’s'} own report",
            State.INCIDENT: f"{report.maker} reports trouble{about}",
            State.UNKNOWN: f"It is not known whether {name} is up",
        }[report.state]
    )


def _brief(report: Report, elsewhere: Sequence[Incident], now: datetime) -> list[Text]:
    if report.doubt:
        lines = [Text(f"{report.maker}: {report.doubt}")]
        lines += [_line(found, now, "Open when last read: ") for found in report.ongoing[:1]]
    else:
        lines = [_line(found, now) for found in report.ongoing[:MOST_OPEN]]
        if (more := len(report.ongoing) - MOST_OPEN) > 0:
            lines.append(Text(f"… and {more} more"))
        apart = [i for i in report.incidents if not i.resolved and i not in report.outages]
        lines += [_line(found, now, "Open, but about something else: ") for found in apart[:1]]
    lines += [_line(found, now, f"At {found.maker}: ") for found in elsewhere[:1]]
    ended = [found for found in report.outages if found.resolved and now - found.resolved < RECENT]
    if ended and not report.ongoing:
        count = figures.plural(len(ended), "incident")
        lines.append(_line(ended[0], now, f"{count} in the last week. Latest: "))
    return lines


def _history(report: Report, now: datetime) -> list[Text]:
    lines = [Text(f"{report.maker}: {report.doubt}")] if report.doubt else []
    for found in report.incidents[:MOST_DETAILED]:
        about = {Reach.SIDE: "not about the models", Reach.OTHERS: "another lab’s models"}
        facts = [
            "ended" if found.resolved else "open",
            incident_time(found, now),
            f"impact: {found.impact}" if found.impact else "",
            "" if found in report.outages else about.get(found.reach, "other models"),
        ]
        lines.append(Text(incident_title(found, 200), figures.INDENT, *figures.joined(facts)))
    return lines


def _line(found: Incident, now: datetime, lead: Span = "") -> Text:
    return Text(lead, incident_title(found, 70), f" {incident_time(found, now)}")


def _small_print(report: Report, now: datetime) -> list[Text]:
    notes = [report.page.note] if report.page else []
    if report.read_at:
        caveat = ". A page can lag behind an outage" if report.state is State.UP else ""
        notes.append(f"Read {figures.ago(report.read_at, now)}{caveat}")
    return [Text(note) for note in notes if note]


def _overview(reports: Sequence[Report], now: datetime, command: str, *, details: bool) -> Reply:
    down, up, unknown = (
        [report for report in reports if report.state is state]
        for state in (State.INCIDENT, State.UP, State.UNKNOWN)
    )
    if down:
        verb = "reports" if len(down) == 1 else "report"
        title = f"{listing([report.maker for report in down], 3)} {verb} trouble"
    elif up:
        title = f"No outage is reported on the {figures.plural(len(up), 'status page')} read"
    else:
        title = "No maker’s status is known right now"
    if details:
        body = [_in_full(report, now) for report in (*down, *unknown, *up)]
    else:
        body = [_line(r.ongoing[0], now, f"🔴 {r.maker}: ") for r in down[:MOST_OPEN]]
        groups = (("🔴 Also: ", down[MOST_OPEN:]), ("🟢 Up: ", up), ("⚪ Unknown: ", unknown))
        body += [Text(lead, *figures.joined(map(_name, rs), ", ")) for lead, rs in groups if rs]
    read = [report.read_at for report in (*down, *up) if report.read_at]
    note = f"Makers’ own reports, read {figures.ago(min(read), now)}" if read else ""
    options = [Button(report.maker, f"status {report.maker}", in_place=True) for report in reports]
    rows: list[ButtonRow] = [[_depth(command, details=details)]]
    return Reply(
        title,
        body,
        [Text(note or "No feed was read lately")],
        [*rows, Menu("One maker", options[:15])] if options else [],
        data={"makers": [_data(report) for report in reports]},
    )


def _name(report: Report) -> Span:
    """Linked only where the reader has to look for themselves."""
    return figures.linked(report.maker, report.page.page if report.page and report.doubt else "")


def _in_full(report: Report, now: datetime) -> Text:
    name = figures.linked(report.maker, report.page.page) if report.page else Bold(report.maker)
    spans = [f"{_MARKS[report.state]} ", name, f": {report.doubt or report.state}"]
    for found in [] if report.doubt else report.ongoing[:MOST_OPEN]:
        spans += _line(found, now, figures.INDENT).spans
    return Text(*spans)


def _depth(command: str, *, details: bool) -> Button:
    return shorter_button(command) if details else details_button(command)


def _data(report: Report) -> dict[str, Any]:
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


COMMANDS = (
    Command(
        "status",
        "Is it down? What the makers' status pages report",
        show_status,
        (Argument("name", "A maker, a family or a model; leave out for all", Kind.MODEL),),
        examples=("status", "status claude", "status opus 5.5"),
    ),
)
