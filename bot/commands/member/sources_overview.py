"""The short reply of /sources."""

import textwrap
from collections.abc import Sequence
from datetime import date

from bot.chat.reply import Button, Reply, Text
from bot.config.sources import SourceKind
from bot.services import Services
from bot.sources.status import SourceStatus
from bot.wording import figures
from bot.wording.held import what_is_held

HELD_CHARACTERS = 100
MOST_NAMED = 2


def overview(services: Services, statuses: Sequence[SourceStatus]) -> Reply:
    today = services.clock.now().date()
    in_use = [status for status in statuses if status.rows]
    lines, dates = [], []
    for kind in SourceKind:
        if own := [status for status in in_use if status.kind is kind]:
            names = (figures.linked(_short_name(status), status.url) for status in own)
            lines.append(Text(f"{kind.capitalize()}: ", *figures.joined(names, ", ")))
        if newest := max(filter(None, (status.as_of for status in own)), default=None):
            dates.append(f"{kind} {_up_to(newest, today)}")
    if holds := [hold for status in statuses for hold in status.held]:
        first = textwrap.shorten(what_is_held(holds[0]), HELD_CHARACTERS, placeholder="…")
        more = f" (and {len(holds) - 1} more)" if len(holds) > 1 else ""
        lines.append(Text(f"⏸ Held until confirmed, so the old figures stay. {first}{more}"))
    groups = {
        "⚠ Damaged, and being fetched again": [s for s in statuses if s.damaged],
        "⚠ Not updated by the last fetch": [s for s in statuses if s.refused or s.failures],
        "Stale": [s for s in in_use if s.is_stale(today, services.config)],
    }
    lines += [Text(f"{label}: {_named(group)}") for label, group in groups.items() if group]
    notes = [Text("Figures are rescaled. Licences are in Details.")]
    if any(status.on_starter for status in statuses):
        notes.insert(0, Text("Uses the bundled starter snapshot until a refresh."))
    title = f"Data from {figures.plural(len(in_use), 'source')}: {', '.join(dates)}"
    return Reply(
        title.removesuffix(": ") if in_use else "No source has any data yet",
        lines,
        notes,
        buttons=[[Button("Details", "sources details", in_place=True)]],
    )


def _up_to(day: date, today: date) -> str:
    return "from today" if day >= today else f"to {figures.day(day)}"


def _short_name(status: SourceStatus) -> str:
    return status.name.partition(" (")[0]


def _named(statuses: Sequence[SourceStatus]) -> str:
    names = ", ".join(map(_short_name, statuses[:MOST_NAMED]))
    return f"{names} and {len(statuses) - MOST_NAMED} more" if statuses[MOST_NAMED:] else names
