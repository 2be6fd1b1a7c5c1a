"""How figures, dates and provenance are written in every reply."""

from collections.abc import Iterable
from datetime import date, datetime
from functools import lru_cache

from bot.chat.reply import Link, Span
from bot.languages import date_text, numeral
from bot.sources.credits import CREDITS
from bot.wording.messages import say, say_count
from scoring.catalogue.entries import Model, Price, Result
from scoring.perception import Choice, Tally
from scoring.records import Trust, Unit
from scoring.rounding import round_half_up
from scoring.rows import Tier

DOT = " · "
# Starts an entry's second line. An em space, since chats strip ordinary ones.
INDENT = "\n\u2003"


def choice_label(choice: Choice) -> str:
    return {
        Choice.SHARP: say("🔥 Sharp"),
        Choice.NORMAL: say("😐 Normal"),
        Choice.NERFED: say("👎 Nerfed"),
    }[choice]


def trust_label(trust: Trust) -> str:
    return {
        Trust.INDEPENDENT: say("independent"),
        Trust.COPY: say("copied board"),
        Trust.OPERATOR: say("operator's own"),
        Trust.CLAIM: say("maker's claim"),
    }[trust]


def confirm_prices() -> str:
    return say("Prices: USD per million tokens in/out. Confirm them with the provider.")


def score(value: float) -> str:
    return numeral(f"{round_half_up(value):.1f}")


def dollars(amount: float) -> str:
    return numeral(_dollars(amount))


@lru_cache(maxsize=1024)
def _dollars(amount: float) -> str:
    """$5, $2.50, $0.075: cents where there are any, and more where cents would say too little."""
    if amount < 0.1:
        return f"${round_half_up(amount, 4):g}" if amount >= 0.0001 else f"${amount:.1g}"
    return f"${round_half_up(amount, 2):,.2f}".removesuffix(".00")


def price_pair(price: Price) -> str:
    return f"{dollars(price.input)}/{dollars(price.output)}"


def listed_price(model: Model) -> Price | None:
    """The price shown beside a model: the maker's own, or failing that the cheapest."""
    return model.official or model.cheapest


def measured(value: float, unit: Unit, like: float | None = None) -> str:
    """A benchmark result in its own unit; with `like`, to as many places as that figure."""
    match unit:
        case Unit.PERCENT:
            return f"{score(value)}%"
        case Unit.OUT_OF_TEN:
            return numeral(f"{round_half_up(value, 2):.2f}/10")
        case Unit.RATING:
            return f"{round_half_up(value, 0):.0f}"
        case Unit.DOLLARS:
            return numeral(f"{'-' if value < 0 else ''}${round_half_up(abs(value), 0):,.0f}")
        case Unit.MINUTES:
            return say("{count} min", count=score(value))
        case Unit.NUMBER:
            is_large = abs(like or value) >= 10
            return score(value) if is_large else numeral(f"{round_half_up(value, 3):g}")


def tokens(count: int) -> str:
    """65,536 is sold as 64K, and 1,048,576 as 1M."""
    kilo = 1024 if count % 1024 == 0 and count % 1000 else 1000
    return numeral(f"{count / kilo**2:.3g}M") if count >= 1e6 else f"{count / kilo:.0f}K"


def tier(value: Tier) -> str:
    return {
        Tier.TOP: say("top"),
        Tier.VERY_HIGH: say("very high"),
        Tier.HIGH: say("high"),
        Tier.MID: say("mid"),
        Tier.LOW: say("low"),
        Tier.VERY_LOW: say("very low"),
    }[value]


def day(value: date | None) -> str:
    return date_text(value, "yMMMd") if value else "–"


def month(written: str) -> str:
    """Of YYYY-MM, with or without a day."""
    return date_text(date.fromisoformat(f"{written[:7]}-01"), "yMMM")


def short_day(value: date, today: date) -> str:
    """Without the year, if it is this one."""
    return date_text(value, "MMMd" if value.year == today.year else "yMMMd")


def ago(then: datetime, now: datetime) -> str:
    minutes = max(0, int((now - then).total_seconds()) // 60)
    if minutes < 60:
        return say("{count} min ago", count=minutes) if minutes else say("just now")
    if minutes < 48 * 60:
        return say("{count} h ago", count=minutes // 60)
    return say_count("{count} day ago", "{count} days ago", minutes // 1440)


def tally(votes: Tally) -> str:
    return DOT.join(
        f"{choice_label(choice)} {numeral(f'{count:,}')}"
        for choice, count in zip(Choice, votes, strict=True)
    )


def source_name(source: str) -> str:
    return CREDITS[source].name if source in CREDITS else source


def linked(text: str, url: str) -> Span:
    return Link(text, url) if url else text


def provenance(result: Result) -> list[Span]:
    """Where a result came from, how far it is trusted, and at what effort."""
    row = result.row
    parts = [linked(source_name(row.source), row.url), trust_label(row.trust)]
    return joined([*parts, say("effort {effort}", effort=result.effort) if result.effort else ""])


def joined(parts: Iterable[Span | list[Span]], separator: str = DOT) -> list[Span]:
    spans: list[Span] = []
    for part in parts:
        if part:
            spans += [separator] if spans else []
            spans += part if isinstance(part, list) else [part]
    return spans
