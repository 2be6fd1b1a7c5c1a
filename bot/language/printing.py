"""Limits, machines, workloads, periods and schedules as words that read back as the same values."""

import calendar
from datetime import datetime, time, timedelta
from functools import lru_cache

from bot.language.hardware import find_cards
from bot.language.requirements import LICENCE_WORDS
from bot.language.schedules import When
from scoring.advice.facts import Fact
from scoring.advice.filters import Filters
from scoring.advice.machines import Machine, SizeLimit
from scoring.advice.usage import Usage
from scoring.periods import Between, Lately, Period, TimeUnit


def filter_phrases(filters: Filters) -> list[str]:
    said = [
        *(machine_phrases(filters.machine) if filters.machine else ()),
        filters.open_weights and not filters.machine and "open weights",
        filters.closed and "closed weights",
        filters.monthly and f"{_dollars(filters.monthly.usd)} a month",
        _price_phrase(filters),
        _contexts_phrase(filters.min_context, filters.max_context),
        filters.images and "images",
        filters.tools and "tools",
        *(fact.value for fact in Fact if fact in filters.traits),
        licences_phrase(filters.licences),
        filters.min_output and f"{count_text(filters.min_output)} output",
        filters.seller and f"on {filters.seller.name}",
        filters.knows and f"cut-off from {filters.knows}",
        filters.min_speed and "fast",
        {True: "retired", False: "on sale", None: ""}[filters.retired],
        *(lineup.name for lineup in filters.wanted),
        *(f"not {lineup.name}" for lineup in filters.excluded),
    ]
    return [str(phrase) for phrase in said if phrase]


def licences_phrase(licences: frozenset[str]) -> str:
    words = [word for name, word in LICENCE_WORDS.items() if name in licences]
    return f"{' or '.join(words)} licence" if words else ""


def context_phrase(tokens: int) -> str:
    return f"{count_text(tokens)} context"


def _contexts_phrase(least: int | None, most: int | None) -> str:
    if least and most:
        return f"{count_text(least)} to {context_phrase(most)}"
    return f"under {context_phrase(most)}" if most else context_phrase(least) if least else ""


def _price_phrase(filters: Filters) -> str:
    least, most = filters.min_price, filters.max_price
    side = "" if filters.price_side == "both" else f" {filters.price_side}"
    if least and most:
        return f"{_dollars(least)} to {_dollars(most)}{side}"
    if least:
        return f"over {_dollars(least)}{side}"
    if most == 0:
        return "under $0" if filters.machine or filters.monthly else "free"
    return f"under {_dollars(most)}{side}" if most else ""


def _dollars(amount: float) -> str:
    digits = f"{amount:.9f}".rstrip("0").rstrip(".")
    return f"${digits}" + "0" * (len(digits.partition(".")[2]) == 1)


@lru_cache(maxsize=256)
def machine_label(machine: Machine) -> str | None:
    """The memory in a few words: "24 GB", "RTX 4090" or "Mac M4 64 GB"."""
    if machine.memory_gb is None:
        return machine.name or ("no GPU" if machine.kind == "ram" else None)
    amount = f"{machine.memory_gb:g} GB"
    if not machine.name:
        return amount + {"gpu": "", "unified": " unified", "ram": " RAM"}[machine.kind]
    sizes = [one.count * gb for one in find_cards(machine.name.lower()) for gb in one.card.sizes]
    implied = machine.assumed or sizes == [machine.memory_gb]
    return machine.name if implied else f"{machine.name} {amount}"


def machine_phrases(machine: Machine) -> list[str]:
    memory = machine_label(machine)
    if memory and machine.name and machine.kind == "gpu" and memory != machine.name:
        memory += " VRAM"
    phrases = [
        memory,
        machine.ram_gb and f"{machine.ram_gb:g} GB RAM",
        machine.size and _size_phrase(machine.size),
        machine.quantisation and f"down to {machine.quantisation}",
        machine.cache and f"{machine.cache} cache",
    ]
    return [phrase for phrase in phrases if phrase] or ["local"]


def _size_phrase(size: SizeLimit) -> str:
    if size.most is None:
        return f"at least {size.least:g}B"
    return f"{size.least:g}B-{size.most:g}B" if size.least else f"{size.rule} {size.most:g}B"


def usage_phrases(usage: Usage) -> list[str]:
    unit = " words" if usage.in_words else ""
    # Alone, "10M in a day" would be a total.
    sent = "in" if usage.output_tokens is not None else "input"
    sides = ((usage.input_tokens, f"{unit} {sent}"), (usage.output_tokens, f"{unit} out"))
    extras = (
        (usage.cache_reads, " cache reads"),
        (usage.cache_writes, " cache writes"),
        (usage.reasoning, " reasoning"),
    )
    amounts = " ".join(
        f"{count_text(count)}{label}"
        for count, label in (*sides, (usage.tokens, unit or " tokens"), *extras)
        if count is not None
    )
    phrases = []
    if usage.budget is not None:
        phrases.append(f"${usage.budget:,.6f}".rstrip("0").rstrip(".") + " budget")
    if usage.messages:
        phrases.append(f"{usage.messages:,} message{'s' * (usage.messages != 1)}")
    if hours := usage.agent_hours:
        phrases.append(f"{hours:g} hour{'s' * (hours != 1)} of coding")
    if amounts:
        phrases.append(amounts + (" each" if usage.messages else " once" * usage.once))
    if phrases and usage.period:
        phrases[-1 if usage.agent_hours else 0] += (
            f" {'an' if usage.period is TimeUnit.HOUR else 'a'} {usage.period}"
        )
    phrases += [f"{usage.cached * 100:g}% cached"] if usage.cached else []
    return [*phrases, "batch"] if usage.batch else phrases


def count_text(count: int) -> str:
    """Exact, and as short as that allows: 10M, 1.5K, 1,234."""
    for scale, letter in ((10**6, "M"), (10**3, "K")):
        if count >= scale and count % (scale // 10) == 0:
            return f"{count / scale:,f}".rstrip("0").rstrip(".") + letter
    return f"{count:,}"


def when_phrase(when: When) -> str:
    pace = {TimeUnit.DAY: "daily", TimeUnit.WEEK: "weekly"}[when.every] if when.every else ""
    said = (
        pace if when.weekday is None else f"every {calendar.day_name[when.weekday]}",
        "" if when.minute is None else "at {:02}:{:02}".format(*divmod(when.minute, 60)),
        f"({when.zone})" if when.zone else "",
    )
    return " ".join(filter(None, said)) or "on"


def period_phrase(period: Period) -> str:
    return _lately_phrase(period) if isinstance(period, Lately) else _between_phrase(period)


def _lately_phrase(period: Lately) -> str:
    if period.length == TimeUnit.DAY.length:
        return "in the last 24 hours"
    units = (TimeUnit.DAY, TimeUnit.HOUR, TimeUnit.MINUTE)
    unit = next(unit for unit in units if not period.length % unit.length)
    count = period.length // unit.length
    return f"in the last {unit}" if count == 1 else f"in the last {count} {unit}s"


def _between_phrase(period: Between) -> str:
    start, end = period.start, period.end
    if start.day == 1 and start.time() == time() and start.year // 100 == 20:
        after = end and end + timedelta(seconds=1)
        if after is None:
            return f"since {start:%B %Y}"
        if after == start + timedelta(days=calendar.monthrange(start.year, start.month)[1]):
            return f"in {start:%B %Y}"
        if start.month == 1 and after == start.replace(year=start.year + 1):
            return f"in {start.year}"
    if end is None:
        return f"since {_moment(start, time())}"
    return f"from {_moment(start, time())} to {_moment(end, time(23, 59, 59))}"


def _moment(moment: datetime, implied: time) -> str:
    day = moment.date().isoformat()
    return day if moment.time() == implied else f"{day} {moment:%H:%M:%S}".removesuffix(":00")
