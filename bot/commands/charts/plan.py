"""A chart ready to draw, the same facts in words, and the credit that both carry."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.charts.specs import Chart
from bot.chat.reply import Text
from bot.services import Services
from bot.sources.credits import CREDITS
from bot.views.freshness import data_notes
from bot.wording import figures
from scoring.catalogue.entries import Price
from scoring.records import SourceRow


@dataclass(frozen=True)
class Plan:
    chart: Chart
    # These two make the alt text, and the answer where no picture may be sent.
    summary: str
    facts: Sequence[str]
    notes: Sequence[Text]
    # Printed on the picture, so only an answer without one needs them.
    caveats: Sequence[str] = ()


class Credit(NamedTuple):
    printed: list[str]  # on the picture, which travels without its message
    notes: list[Text]  # in the message, with links


def credit(
    services: Services, rows: Iterable[SourceRow], prices: Iterable[Price | None] = ()
) -> Credit:
    results, offers = list(rows), [price for price in prices if price]
    used: list[SourceRow | Price] = [*results, *offers]
    by_licence: dict[str, list[str]] = {}
    for source in dict.fromkeys(item.source for item in used):
        licence = CREDITS[source].licence if source in CREDITS else ""
        shown = f" ({licence.removesuffix(' (site)')})" if licence.startswith("CC") else ""
        by_licence.setdefault(shown, []).append(figures.source_name(source))
    names = "; ".join(", ".join(sources) + licence for licence, sources in by_licence.items())
    dates = [row.as_of for row in results if row.as_of] or [p.observed_at.date() for p in offers]
    day = figures.day(max(dates, default=services.clock.now().date()))
    what = "starter snapshot of" if any(item.starter for item in used) else "data to"
    printed = f"sharprank, {what} {day}: {names}" if names else f"sharprank, {day}"
    return Credit([printed], data_notes(services, results, offers))
