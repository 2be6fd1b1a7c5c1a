"""The outages in a period."""

from collections.abc import Sequence
from dataclasses import replace

from bot.chat.reply import Button, Reply, Text
from bot.features.outages.parts import dated, names_of, report_data
from bot.queries.news import StatusQuery
from bot.services import Services
from bot.status.reports import Report
from bot.status.scope import Scope
from bot.views.paging import page_of
from bot.wording import figures
from bot.wording.messages import line, say, say_count
from bot.wording.periods import period_label
from scoring.periods import Lookback

PAGE_SIZE = 5


def history_reply(
    services: Services,
    query: StatusQuery,
    scopes: Sequence[Scope],
    reports: Sequence[Report],
    lookback: Lookback,
) -> Reply:
    now, days = services.clock.now(), services.config.status.keep_days
    kept = say_count("Incidents are kept for a day", "Incidents are kept for {count} days", days)
    status = Button(say("Status now"), replace(query, period=None).in_short())
    data = {"makers": list(map(report_data, reports))}
    if lookback.is_empty:
        gone = line("None is left from before {day}", day=figures.day(lookback.start))
        return Reply(kept, [gone], buttons=[[status]], data=data)
    outages = [found for report in reports for found in report.outages]
    outages.sort(key=lambda found: found.started, reverse=True)
    page = page_of(outages, query.page, PAGE_SIZE)
    names = [scope.name for scope in scopes] if query.subjects or query.hosts else []
    limits = ", ".join([*names, period_label(lookback.period)])
    title = say("No incident is on record")
    if outages:
        title = say_count(
            "{count} incident is on record", "{count} incidents are on record", len(outages)
        )
    body = [Text(f"{found.maker}: ", *dated(found, now).spans) for found in page.items]
    if unread := [report for report in reports if report.doubt]:
        body.append(line("⚪ Unknown: {makers}", makers=names_of(unread)))
    notes = [Text(kept)] if lookback.is_cut else []
    notes += [line("Makers’ own reports, as far as the bot has read them"), *page.notes()]
    return Reply(f"{title} ({limits})", body, notes, [[*page.turners(query), status]], data=data)
