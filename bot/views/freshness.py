"""The small print that credits a reply's sources and says how old their data is."""

from collections.abc import Iterable

from bot.chat.reply import Span, Text
from bot.services import Services
from bot.sources.credits import CREDITS
from bot.wording import figures
from bot.wording.messages import line, say, say_count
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
    notes = [line("Data age: {ages}", ages=Text(*figures.joined(parts)))]
    if starter:
        notes.append(line("This rests on the bundled starter snapshot until a refresh succeeds."))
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
    day = figures.short_day(min(scored + priced).date(), services.clock.now().date())
    if scored and priced:
        return say("⏸ Some scores and prices are old, from {day}", day=day)
    if scored:
        return say("⏸ Some scores are old, from {day}", day=day)
    if len(priced) == 1:
        return say("⏸ A price is old, from {day}", day=day)
    return say("⏸ Some prices are old, from {day}", day=day)


def _aged(source: str, days: set[int], stale_after: int) -> list[Span]:
    name = figures.linked(
        figures.source_name(source), CREDITS[source].url if source in CREDITS else ""
    )
    if not days:
        return list(line("{source} undated", source=name).spans)
    newest, oldest = min(days), max(days)
    if newest != oldest:
        age = say("{newest}–{oldest} days", newest=newest, oldest=oldest)
    else:
        age = say_count("{count} day", "{count} days", newest) if newest else say("today")
    return [name, " ", say("{date} (stale)", date=age) if newest > stale_after else age]
