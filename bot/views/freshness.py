"""The small print that credits a reply's sources and says how old their data is."""

from collections.abc import Iterable

from bot.chat.reply import Span, Text
from bot.services import Services
from bot.sources.credits import CREDITS
from bot.wording import figures
from scoring.catalogue.entries import Price
from scoring.records import SourceRow


def data_notes(
    services: Services, rows: Iterable[SourceRow], prices: Iterable[Price | None] = ()
) -> list[Text]:
    today = services.clock.now().date()
    rows, prices = list(rows), list(prices)
    ages: dict[str, set[int]] = {}
    starter = False
    for row in rows:
        starter |= row.starter
        known = ages.setdefault(row.source, set())
        if row.as_of:
            known.add(max(0, (today - row.as_of).days))
    for price in filter(None, prices):
        starter |= price.starter
        ages.setdefault(price.source, set()).add(max(0, (today - price.observed_at.date()).days))
    if not ages:
        return []
    stale_after = services.config.bot.stale_after_days
    parts = [_aged(source, days, stale_after) for source, days in ages.items()]
    notes = [Text("Data age: ", *figures.joined(parts))]
    if starter:
        notes.append(Text("This rests on the bundled starter snapshot until a refresh succeeds."))
    if old := old_figures(services, rows, prices):
        notes.append(Text(old))
    return notes


def old_figures(
    services: Services, rows: Iterable[SourceRow], prices: Iterable[Price | None]
) -> str:
    """Empty unless a source has since served something that is not in use."""
    scored = [row.fetched_at for row in rows if row.outdated]
    priced = [price.observed_at for price in set(prices) if price and price.outdated]
    if not (scored or priced):
        return ""
    day = figures.day(min(scored + priced).date()).removesuffix(f" {services.clock.now().year}")
    if scored and priced:
        return f"⏸ Some scores and prices are old, from {day}"
    if scored:
        return f"⏸ Some scores are old, from {day}"
    if len(priced) == 1:
        return f"⏸ A price is old, from {day}"
    return f"⏸ Some prices are old, from {day}"


def _aged(source: str, days: set[int], stale_after: int) -> list[Span]:
    name = figures.linked(
        figures.source_name(source), CREDITS[source].url if source in CREDITS else ""
    )
    if not days:
        return [name, " undated"]
    newest, oldest = min(days), max(days)
    if newest == oldest:
        age = figures.plural(newest, "day") if newest else "today"
    else:
        age = f"{newest}–{oldest} days"
    return [name, f" {age}" + (" (stale)" if newest > stale_after else "")]
