"""The replies of /sources."""

import textwrap
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from bot.chat.origin import Origin
from bot.chat.reply import BLANK, Bold, Link, Reply, Text
from bot.features.about.sources_overview import overview
from bot.queries.about import SourcesQuery
from bot.services import Services
from bot.sources.integrity import damage_line
from bot.sources.status import SourceStatus, summarise
from bot.views.brief import details_button
from bot.views.paging import page_for
from bot.wording import figures
from bot.wording.held import held_data, until_when
from bot.wording.messages import line, say, say_count

SOURCES_A_PAGE = 7
REMARKS_A_PAGE = 10
REMARKS_IN_SHORT = 3
ERROR_CHARACTERS = 150


def all_sources(
    services: Services, query: SourcesQuery, origin: Origin, statuses: Sequence[SourceStatus]
) -> Reply:
    data = {"sources": [_data(services, status) for status in statuses]}
    if query == query.in_short():
        return replace(overview(services, statuses), data=data)
    in_use_first = sorted(statuses, key=lambda status: (not status.enabled, not status.rows))
    page = page_for(origin, in_use_first, query.page, SOURCES_A_PAGE)
    changed = line(
        "Figures were rescaled and matched to models. "
        "They stay under their sources' terms, such as {licence}.",
        licence=Link("CC BY 4.0", "https://creativecommons.org/licenses/by/4.0/"),
    )
    return Reply(
        say("Sources"),
        [_entry(services, status, _troubles(status)) for status in page.items],
        [changed, line("/sources NAME lists what was left out, and why."), *page.notes()],
        page.buttons(query),
        data=data,
    )


def one_source(
    services: Services, query: SourcesQuery, origin: Origin, status: SourceStatus
) -> Reply:
    in_full = query != query.in_short()
    remarks = _remarks(status, in_full=in_full)
    entry, data = _entry(services, status), _data(services, status)
    if in_full:
        page = page_for(origin, remarks, query.page, REMARKS_A_PAGE)
        lines = [entry, BLANK, *map(Text, page.items)]
        return Reply(say("Source"), lines, page.notes(), page.buttons(query), data=data)
    shown = [_shortened(remark) for remark in remarks[:REMARKS_IN_SHORT]]
    if len(remarks) > len(shown):
        shown.append(say("… and {count} more", count=len(remarks) - len(shown)))
    return Reply(body=[entry, *map(Text, shown)], buttons=[[details_button(query)]], data=data)


def _remarks(status: SourceStatus, *, in_full: bool) -> list[str]:
    remarks = [f"⚠ {damage_line(status.damaged)}"] if status.damaged else []
    for hold in status.held:
        held = say("⏸ Held ({board}): {detail}.", board=hold.board, detail=hold.detail)
        remarks.append(f"{held} {until_when(hold)}" if in_full else held)
    remarks += [*(f"⚠ {problem}" for problem in status.problems), *status.notes]
    if status.ever_fetched and not remarks:
        return [say("The last refresh left nothing out.")]
    return remarks


def _troubles(status: SourceStatus) -> list[str]:
    lines = [f"⚠ {damage_line(status.damaged)}"] if status.damaged else []
    if status.held:
        details = summarise([hold.detail for hold in status.held])
        lines.append(_shortened(say("⏸ Held: {details}", details=details)))
    if status.last_error:
        lines.append(_shortened(f"⚠ {status.last_error}"))
    return lines


def _shortened(text: str) -> str:
    return textwrap.shorten(text, ERROR_CHARACTERS, placeholder="…")


def _entry(services: Services, status: SourceStatus, troubles: Sequence[str] = ()) -> Text:
    name = Link(status.name, status.url) if status.url else Bold(status.name)
    facts = figures.DOT.join(_facts(services, status))
    return Text(name, "\n".join([figures.DOT + status.licence, facts, *troubles]))


def _facts(services: Services, status: SourceStatus) -> list[str]:
    if status.why_off:
        return [say("Off: {reason}", reason=status.why_off)]
    if not status.rows:
        return [say("No data yet")]
    facts = [_size(status)]
    if status.as_of:
        day, age = figures.day(status.as_of), _age(services, status)
        facts.append(say("data of {day} ({age})", day=day, age=age))
    if status.on_starter:
        facts.append(say("bundled starter snapshot"))
    elif status.fetched_at:
        facts.append(say("fetched {ago}", ago=figures.ago(status.fetched_at, services.clock.now())))
    return facts


def _size(status: SourceStatus) -> str:
    if (boards := len(status.board_dates)) > 1:
        return say("{rows:,} rows on {boards} boards", rows=status.rows, boards=boards)
    return say_count("{count} row", "{count} rows", status.rows)


def _age(services: Services, status: SourceStatus) -> str:
    today = services.clock.now().date()
    days = status.age_days(today)
    age = say_count("{count} day old", "{count} days old", days) if days else say("today")
    if status.is_stale(today, services.config):
        return f"{age}, {say('stale')}"
    if stale := status.stale_boards(today, services.config):
        return f"{age}; {say_count('{count} board stale', '{count} boards stale', stale)}"
    return age


def _data(services: Services, status: SourceStatus) -> dict[str, Any]:
    today = services.clock.now().date()
    return {
        "source": status.id,
        "name": status.name,
        "url": status.url,
        "licence": status.licence,
        "enabled": status.enabled,
        "why_off": status.why_off,
        "rows": status.rows,
        "starter": status.on_starter,
        "as_of": status.as_of,
        "age_days": status.age_days(today),
        "stale": status.is_stale(today, services.config),
        "boards": dict(status.board_dates),
        "fetched_at": status.fetched_at,
        "last_error": status.last_error,
        "problems": list(status.problems),
        "notes": list(status.notes),
        "held": [held_data(hold) for hold in status.held],
        "damaged": [board.name for board in status.damaged],
    }
