"""The short reply of /sources."""

import textwrap
from collections.abc import Iterator, Sequence
from datetime import date

from bot.chat.reply import Reply, Text
from bot.config.sources import SourceKind
from bot.queries.about import SourcesQuery
from bot.services import Services
from bot.sources.status import SourceStatus, summarise
from bot.views.brief import details_button
from bot.wording import figures
from bot.wording.held import what_is_held
from bot.wording.messages import line, say, say_count

HELD_CHARACTERS = 100
MOST_NAMED = 2


def overview(services: Services, statuses: Sequence[SourceStatus]) -> Reply:
    today = services.clock.now().date()
    in_use = [status for status in statuses if status.rows]
    headings = {SourceKind.SCORES: say("Scores"), SourceKind.PRICES: say("Prices")}
    lines, dates = [], []
    for kind, heading in headings.items():
        if own := [status for status in in_use if status.kind is kind]:
            names = (figures.linked(_short_name(status), status.url) for status in own)
            lines.append(Text(f"{heading}: ", *figures.joined(names, ", ")))
        if newest := max(filter(None, (status.as_of for status in own)), default=None):
            dates.append(_up_to(kind, newest, today))
    if others := [status for status in in_use if status.kind not in headings]:
        links = (figures.linked(_short_name(status), status.url) for status in others)
        lines.append(line("Also: {sources}", sources=Text(*figures.joined(links, ", "))))
    notes = [line("Figures are rescaled. Licences are in Details.")]
    if any(status.on_starter for status in statuses):
        notes.insert(0, line("Uses the bundled starter snapshot until a refresh."))
    title = say_count("Data from {count} source", "Data from {count} sources", len(in_use))
    title += f": {', '.join(dates)}" if dates else ""
    return Reply(
        title if in_use else say("No source has any data yet"),
        [*lines, *_troubles(services, statuses)],
        notes,
        [[details_button(SourcesQuery())]],
    )


def _troubles(services: Services, statuses: Sequence[SourceStatus]) -> Iterator[Text]:
    today = services.clock.now().date()
    holds = [
        textwrap.shorten(what_is_held(hold), HELD_CHARACTERS, placeholder="…")
        for status in statuses
        for hold in status.held
    ]
    if holds:
        held = summarise(holds, shown=1)
        yield line("⏸ Held until confirmed, so the old figures stay. {held}", held=held)
    if damaged := [status for status in statuses if status.damaged]:
        yield line("⚠ Damaged, and being fetched again: {sources}", sources=_named(damaged))
    if behind := [status for status in statuses if status.refused or status.failures]:
        yield line("⚠ Not updated by the last fetch: {sources}", sources=_named(behind))
    if stale := [one for one in statuses if one.rows and one.is_stale(today, services.config)]:
        yield line("Stale: {sources}", sources=_named(stale))


def _up_to(kind: SourceKind, newest: date, today: date) -> str:
    day = figures.day(newest)
    if kind is SourceKind.SCORES:
        return say("scores from today") if newest >= today else say("scores to {day}", day=day)
    return say("prices from today") if newest >= today else say("prices to {day}", day=day)


def _short_name(status: SourceStatus) -> str:
    return status.name.partition(" (")[0]


def _named(statuses: Sequence[SourceStatus]) -> str:
    names, others = ", ".join(map(_short_name, statuses[:MOST_NAMED])), len(statuses[MOST_NAMED:])
    return say("{names} and {count} more", names=names, count=others) if others else names
