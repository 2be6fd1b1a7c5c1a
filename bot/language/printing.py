"""Limits, machines, workloads, periods and schedules as words that read back as the same values.

A query prints its line in English. Elsewhere, limits and workloads are in the reader's language.
"""

import calendar
from datetime import date, datetime, time, timedelta
from functools import lru_cache

from bot.language.hardware import find_cards
from bot.language.requirements import LICENCE_WORDS
from bot.language.schedules import When
from bot.languages import later, numeral
from bot.wording.messages import say, say_count
from scoring.advice.facts import Fact
from scoring.advice.filters import Filters
from scoring.advice.machines import Machine, SizeLimit
from scoring.advice.usage import Usage
from scoring.periods import Between, Lately, Period, TimeUnit


def filter_phrases(filters: Filters) -> list[str]:
    said = [
        *(machine_phrases(filters.machine) if filters.machine else ()),
        filters.open_weights and not filters.machine and say("open weights"),
        filters.closed and say("closed weights"),
        filters.monthly and paced_phrase(_dollars(filters.monthly.usd), TimeUnit.MONTH),
        _price_phrase(filters),
        _contexts_phrase(filters.min_context, filters.max_context),
        filters.images and say("images"),
        filters.tools and say("tools"),
        *(fact.value for fact in Fact if fact in filters.traits),
        licences_phrase(filters.licences),
        filters.min_output and say("{size} output", size=count_text(filters.min_output)),
        filters.seller and say("on {seller}", seller=filters.seller.name),
        filters.knows and say("cut-off from {month}", month=filters.knows),
        filters.released and _released_phrase(*filters.released),
        filters.min_speed and say("fast"),
        {True: say("retired"), False: say("on sale"), None: ""}[filters.retired],
        *(lineup.name for lineup in filters.wanted),
        *(say("not {name}", name=lineup.name) for lineup in filters.excluded),
    ]
    return [str(phrase) for phrase in said if phrase]


def _released_phrase(first: date, last: date) -> str:
    return say("released {first} to {last}", first=first.isoformat(), last=last.isoformat())


def licences_phrase(licences: frozenset[str]) -> str:
    words = [word for name, word in LICENCE_WORDS.items() if name in licences]
    return say("{names} licence", names=" or ".join(words)) if words else ""


def context_phrase(tokens: int) -> str:
    return say("{size} context", size=count_text(tokens))


def _contexts_phrase(least: int | None, most: int | None) -> str:
    if least and most:
        return say("{least} to {most}", least=count_text(least), most=context_phrase(most))
    return _under(context_phrase(most)) if most else context_phrase(least) if least else ""


def _price_phrase(filters: Filters) -> str:
    least, most = filters.min_price, filters.max_price
    sides = {"input": say("input"), "output": say("output"), "blended": say("blended")}
    side = f" {sides[filters.price_side]}" if filters.price_side in sides else ""
    if least and most:
        return say("{least} to {most}", least=_dollars(least), most=_dollars(most)) + side
    if least:
        return say("over {amount}", amount=_dollars(least)) + side
    if most == 0:
        return _under("$0") if filters.machine or filters.monthly else say("free")
    return _under(_dollars(most)) + side if most else ""


def _under(amount: str) -> str:
    return say("under {amount}", amount=amount)


def _dollars(amount: float) -> str:
    digits = f"{amount:.9f}".rstrip("0").rstrip(".")
    return numeral(f"${digits}") + "0" * (len(digits.partition(".")[2]) == 1)


def machine_label(machine: Machine) -> str | None:
    """The memory in a few words: "24 GB", "RTX 4090" or "Mac M4 64 GB"."""
    if machine.memory_gb is None:
        return machine.name or (say("no GPU") if machine.kind == "ram" else None)
    amount = say("{size} GB", size=numeral(f"{machine.memory_gb:g}"))
    if not machine.name:
        return {
            "gpu": amount,
            "unified": say("{memory} unified", memory=amount),
            "ram": say("{memory} RAM", memory=amount),
        }[machine.kind]
    implied = machine.assumed or _sizes_of(machine.name) == [machine.memory_gb]
    return machine.name if implied else f"{machine.name} {amount}"


@lru_cache(maxsize=256)
def _sizes_of(name: str) -> list[float]:
    return [one.count * gb for one in find_cards(name.lower()) for gb in one.card.sizes]


def machine_phrases(machine: Machine) -> list[str]:
    memory = machine_label(machine)
    if memory and machine.name and machine.kind == "gpu" and memory != machine.name:
        memory += " VRAM"
    phrases = [
        memory,
        machine.ram_gb and say("{size:g} GB RAM", size=machine.ram_gb),
        machine.size and _size_phrase(machine.size),
        machine.quantisation and say("down to {quantisation}", quantisation=machine.quantisation),
        machine.cache and f"{machine.cache} cache",
    ]
    return [phrase for phrase in phrases if phrase] or [say("local")]


def _size_phrase(size: SizeLimit) -> str:
    if size.most is None:
        return say("at least {size:g}B", size=size.least)
    if size.least:
        return f"{size.least:g}B-{size.most:g}B"
    return {
        "under": say("under {size:g}B", size=size.most),
        "up to": say("up to {size:g}B", size=size.most),
        "about": say("about {size:g}B", size=size.most),
    }[size.rule]


def usage_phrases(usage: Usage) -> list[str]:
    phrases = []
    if usage.budget is not None:
        money = numeral(f"${usage.budget:,.6f}".rstrip("0").rstrip("."))
        phrases.append(say("{money} budget", money=money))
    if usage.messages:
        phrases.append(say_count("{count} message", "{count} messages", usage.messages))
    if hours := usage.agent_hours:
        plural = 1 if hours == 1 else max(2, round(hours))
        phrases.append(
            say_count("{hours:g} hour of coding", "{hours:g} hours of coding", plural, hours=hours)
        )
    if amounts := " ".join(_amounts(usage)):
        once = say("{tokens} once", tokens=amounts) if usage.once else amounts
        phrases.append(say("{tokens} each", tokens=amounts) if usage.messages else once)
    if phrases and usage.period:
        paced = -1 if usage.agent_hours else 0
        phrases[paced] = paced_phrase(phrases[paced], usage.period)
    phrases += [say("{share:g}% cached", share=usage.cached * 100)] if usage.cached else []
    return [*phrases, say("batch")] if usage.batch else phrases


def _amounts(usage: Usage) -> list[str]:
    # Alone, "10M in a day" would be a total.
    sent = later("{size} in") if usage.output_tokens is not None else later("{size} input")
    sides = ((usage.input_tokens, sent), (usage.output_tokens, later("{size} out")))
    extras = (
        (usage.cache_reads, later("{size} cache reads")),
        (usage.cache_writes, later("{size} cache writes")),
        (usage.reasoning, later("{size} reasoning")),
    )

    def counted(count: int) -> str:
        return say("{size} words", size=count_text(count)) if usage.in_words else count_text(count)

    amounts = [say(side, size=counted(count)) for count, side in sides if count is not None]
    if usage.tokens is not None:
        total = counted(usage.tokens)
        amounts.append(total if usage.in_words else say("{size} tokens", size=total))
    return amounts + [say(kind, size=count_text(n)) for n, kind in extras if n is not None]


def paced_phrase(amount: str, unit: TimeUnit) -> str:
    return {
        TimeUnit.MINUTE: say("{amount} a minute", amount=amount),
        TimeUnit.HOUR: say("{amount} an hour", amount=amount),
        TimeUnit.DAY: say("{amount} a day", amount=amount),
        TimeUnit.WEEK: say("{amount} a week", amount=amount),
        TimeUnit.MONTH: say("{amount} a month", amount=amount),
        TimeUnit.YEAR: say("{amount} a year", amount=amount),
    }[unit]


def count_text(count: int) -> str:
    """Exact, and as short as that allows: 10M, 1.5K, 1,234."""
    for scale, letter in ((10**6, "M"), (10**3, "K")):
        if count >= scale and count % (scale // 10) == 0:
            return numeral(f"{count / scale:,f}".rstrip("0").rstrip(".")) + letter
    return numeral(f"{count:,}")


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
