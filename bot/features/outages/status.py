"""The status of one maker, family or model."""

from dataclasses import replace
from datetime import datetime

from bot.chat.reply import Button, LinkButton, Reply, Text
from bot.features.outages.parts import MARKS, MOST_OPEN, dated, report_data
from bot.queries.news import StatusQuery
from bot.queries.votes import NerfedQuery
from bot.services import Services
from bot.status.reports import Report, State, incident_data
from bot.status.scope import Scope
from bot.views.brief import depth_button
from bot.wording import figures
from bot.wording.incidents import in_trouble, incident_time, incident_title
from bot.wording.messages import line, say, say_count
from scoring.advice.troubles import Troubles
from scoring.incidents import Incident, Reach

MOST_DETAILED = 10


def status_reply(
    services: Services, query: StatusQuery, scope: Scope, report: Report, around: Troubles
) -> Reply:
    now, page = services.clock.now(), report.page
    body = [Text(f"{report.maker}: {report.doubt}")] if report.doubt else []
    if query.details:
        body += [_in_full(found, report, now) for found in report.incidents[:MOST_DETAILED]]
    else:
        body += _brief(report, around, now)
    buttons: list[Button | LinkButton] = [LinkButton(say("Status page"), page.page)] if page else []
    subject = query.subjects[0] if len(query.subjects) == 1 else None
    if subject := subject or services.snapshot.finder.family(scope.name):
        buttons.append(Button(say("Is it nerfed?"), NerfedQuery(subject)))
    buttons.append(Button(say("All makers"), StatusQuery(), in_place=True))
    if report.incidents:
        buttons.append(depth_button(replace(query, period=None)))
    return Reply(
        f"{MARKS[report.state]} {_title(scope.name, report)}",
        body,
        _small_print(report, now),
        [buttons],
        data={
            "makers": [report_data(report)],
            "elsewhere": list(map(incident_data, around.elsewhere)),
        },
    )


def _title(name: str, report: Report) -> str:
    match report.state, name == report.maker:
        case State.UP, True:
            return say("{name} is up, by its own report", name=name)
        case State.UP, False:
            return say("{name} is up, by {maker}’s own report", name=name, maker=report.maker)
        case State.INCIDENT, True:
            return in_trouble([name])
        case State.INCIDENT, False:
            return say("{maker} reports trouble with {name}", name=name, maker=report.maker)
    return say("It is not known whether {name} is up", name=name)


def _brief(report: Report, around: Troubles, now: datetime) -> list[Text]:
    if report.doubt:
        lines = [
            line("Open when last read: {incident}", incident=dated(found, now))
            for found in report.ongoing[:1]
        ]
    else:
        lines = [dated(found, now) for found in report.ongoing[:MOST_OPEN]]
        if (more := len(report.ongoing) - MOST_OPEN) > 0:
            lines.append(line("… and {count} more", count=more))
        lines += [
            line("Open, but about something else: {incident}", incident=dated(found, now))
            for found in around.unrelated[:1]
        ]
    lines += [
        line("At {maker}: {incident}", maker=found.maker, incident=dated(found, now))
        for found in around.elsewhere[:1]
    ]
    if around.recent:
        count = say_count(
            "{count} incident in the last week.",
            "{count} incidents in the last week.",
            len(around.recent),
        )
        latest = dated(around.recent[0], now)
        lines.append(line("{count} Latest: {incident}", count=count, incident=latest))
    return lines


def _in_full(found: Incident, report: Report, now: datetime) -> Text:
    about = {Reach.SIDE: say("not about the models"), Reach.OTHERS: say("another lab’s models")}
    facts = [
        say("ended") if found.resolved else say("open"),
        incident_time(found, now),
        say("impact: {impact}", impact=found.impact) if found.impact else "",
        "" if found in report.outages else about.get(found.reach, say("other models")),
    ]
    return Text(incident_title(found, 200), figures.INDENT, *figures.joined(facts))


def _small_print(report: Report, now: datetime) -> list[Text]:
    notes = [Text(report.page.note)] if report.page and report.page.note else []
    if not report.read_at:
        return notes
    ago = figures.ago(report.read_at, now)
    if report.state is State.UP:
        return [*notes, line("Read {ago}. A page can lag behind an outage", ago=ago)]
    return [*notes, line("Read {ago}", ago=ago)]
