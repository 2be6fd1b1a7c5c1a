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
from bot.wording.messages import say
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


class ChartCredit(NamedTuple):
    printed: list[str]  # on the picture, which travels without its message
    notes: list[Text]  # in the message, with links


def credit(
    services: Services, rows: Iterable[SourceRow], prices: Iterable[Price | None] = ()
) -> ChartCredit:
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
    if not used:
        printed = say("sharprank, {day}", day=day)
    elif any(item.starter for item in used):
        printed = say("sharprank, starter snapshot of {day}: {sources}", day=day, sources=names)
    else:
        printed = say("sharprank, data to {day}: {sources}", day=day, sources=names)
    return ChartCredit([printed], data_notes(services, results, offers))
