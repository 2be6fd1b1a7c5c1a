"""/sources"""

import textwrap
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from typing import Any

from bot.alerts.words import nearest, quoted, take_details
from bot.chat.reply import BLANK, Bold, Button, Link, Reply, Text
from bot.commands.declaration import Argument, Command, Request
from bot.commands.member.sources_overview import overview
from bot.errors import UserError
from bot.services import Services
from bot.sources.cells import slug
from bot.sources.integrity import damage_line
from bot.sources.status import SourceStatus, source_statuses, summarise
from bot.views.paging import page_for, take_page
from bot.wording import figures
from bot.wording.held import held_data, until_when

SOURCES_A_PAGE = 7
REMARKS_A_PAGE = 10
REMARKS_IN_SHORT = 3
ERROR_CHARACTERS = 150
CHANGED = Text(
    "Figures were rescaled and matched to models. They stay under their sources' terms, such as ",
    Link("CC BY 4.0", "https://creativecommons.org/licenses/by/4.0/"),
    ".",
)


async def show_sources(services: Services, request: Request) -> Reply:
    in_detail, text = take_details(request.text)
    number, name = take_page(text)
    statuses = await source_statuses(services.database, services.config, services.secrets)
    if name:
        return _one_source(services, request, _find(statuses, name), number, in_detail)
    data = {"sources": [_data(services, status) for status in statuses]}
    if not in_detail and number is None:
        return replace(overview(services, statuses), data=data)
    in_use_first = sorted(statuses, key=lambda status: (not status.enabled, not status.rows))
    page = page_for(request.origin, in_use_first, number, SOURCES_A_PAGE)
    return Reply(
        "Sources",
        [_entry(services, status) for status in page.items],
        notes=[CHANGED, Text("/sources NAME lists what was left out, and why."), *page.notes()],
        buttons=page.buttons("sources"),
        data=data,
    )


def _one_source(
    services: Services, request: Request, status: SourceStatus, number: int | None, in_detail: bool
) -> Reply:
    in_detail |= number is not None
    remarks = [f"⚠ {damage_line(status.damaged)}"] if status.damaged else []
    remarks += [
        f"⏸ Held ({hold.board}): {hold.detail}. {until_when(hold) if in_detail else ''}".strip()
        for hold in status.held
    ]
    remarks += [f"⚠ {problem}" for problem in status.problems] + list(status.notes)
    if status.ever_fetched and not remarks:
        remarks = ["The last refresh left nothing out."]
    entry, data = _entry(services, status, with_error=False), _data(services, status)
    if in_detail:
        page = page_for(request.origin, remarks, number, REMARKS_A_PAGE)
        buttons = page.buttons(f"sources {status.id}")
        lines = [entry, BLANK, *map(Text, page.items)]
        return Reply("Source", lines, page.notes(), buttons, data=data)
    shown = [_shortened(remark) for remark in remarks[:REMARKS_IN_SHORT]]
    if len(remarks) > len(shown):
        shown.append(f"… and {len(remarks) - len(shown)} more")
    details = Button("Details", f"sources {status.id} details", in_place=True)
    return Reply(body=[entry, *map(Text, shown)], buttons=[[details]], data=data)


def _shortened(line: str) -> str:
    return textwrap.shorten(line, ERROR_CHARACTERS, placeholder="…")


def _find(statuses: Sequence[SourceStatus], typed: str) -> SourceStatus:
    def squashed(name: str) -> str:
        return slug(name).replace("_", "")

    by_id = {status.id: status for status in statuses}
    for status in statuses:
        if squashed(typed) in {squashed(status.id), squashed(status.name)}:
            return status
    choices = ", ".join(nearest(typed, by_id) or by_id)
    raise UserError(f"No source is called {quoted(typed)}. Try: {choices}.")


def _entry(services: Services, status: SourceStatus, *, with_error: bool = True) -> Text:
    name = Link(status.name, status.url) if status.url else Bold(status.name)
    facts = [f"Off: {status.why_off}"] if status.why_off else _facts(services, status)
    lines = [figures.DOT.join(facts)]
    if with_error and status.damaged:
        lines.append(f"⚠ {damage_line(status.damaged)}")
    if with_error and status.held:
        lines.append(_shortened(f"⏸ Held: {summarise([hold.detail for hold in status.held])}"))
    if with_error and status.last_error:
        lines.append(_shortened(f"⚠ {status.last_error}"))
    return Text(name, "\n".join([figures.DOT + status.licence, *lines]))


def _facts(services: Services, status: SourceStatus) -> list[str]:
    if not status.rows:
        return ["No data yet"]
    facts = [figures.plural(status.rows, "row")]
    if len(status.board_dates) > 1:
        facts[0] += f" on {len(status.board_dates)} boards"
    if status.as_of:
        days = _age(services, status.as_of)
        age = f"{figures.plural(days, 'day')} old" if days else "today"
        stale = sum(_is_stale(services, day) for day in status.board_dates.values())
        if stale == len(status.board_dates):
            age += ", stale"
        elif stale:
            age += f"; {figures.plural(stale, 'board')} stale"
        facts.append(f"data of {figures.day(status.as_of)} ({age})")
    if status.on_starter:
        facts.append("bundled starter snapshot")
    elif status.fetched_at:
        facts.append(f"fetched {figures.ago(status.fetched_at, services.clock.now())}")
    return facts


def _age(services: Services, day: date) -> int:
    return max(0, (services.clock.now().date() - day).days)


def _is_stale(services: Services, day: date) -> bool:
    return _age(services, day) > services.config.bot.stale_after_days


def _data(services: Services, status: SourceStatus) -> dict[str, Any]:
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
        "age_days": status.as_of and _age(services, status.as_of),
        "stale": status.is_stale(services.clock.now().date(), services.config),
        "boards": dict(status.board_dates),
        "fetched_at": status.fetched_at,
        "last_error": status.last_error,
        "problems": list(status.problems),
        "notes": list(status.notes),
        "held": [held_data(hold) for hold in status.held],
        "damaged": [board.name for board in status.damaged],
    }


COMMANDS = (
    Command(
        "sources",
        "Where the data comes from, and how old it is",
        show_sources,
        (Argument("name", "One source, to see what was left out of it"),),
        examples=("sources", "sources arena"),
    ),
)
