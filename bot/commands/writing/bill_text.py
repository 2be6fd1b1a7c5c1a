"""The sentences of /cost."""

from dataclasses import replace

from bot.chat.reply import Block, Bold, Text
from bot.commands.reading.usage import DAYS, Usage
from bot.commands.writing.bills import (
    Bill,
    Entry,
)
from bot.wording import figures


def bill_title(bill: Bill) -> str:
    usage, first = bill.usage, min(bill.entries, key=lambda entry: entry.usd)
    if not first.listed:
        return _unpriced(first, bill) if len(bill.entries) == 1 else "None of these has a price"
    name, amount = first.model.name, _amount(first.usd, bill)
    if usage.budget:
        verb = "lasts" if _has_pace(usage) else "buys"
        return f"{money(usage.budget)} {verb} {amount} with {name}"
    what = ", ".join(replace(usage, period=None).phrases())
    cheapest = [entry for entry in bill.entries if entry.usd == first.usd]
    if len(bill.entries) == 1:
        return f"{name} costs {amount} for {what}"
    if len(cheapest) == len(bill.entries):
        return f"They cost the same: {amount} for {what}"
    return f"{name} is {'joint ' * (len(cheapest) > 1)}cheapest: {amount} for {what}"


def bill_lines(bill: Bill) -> list[Block]:
    lines: list[Block] = []
    entries = sorted(bill.entries, key=lambda entry: entry.usd)
    if len(entries) == 1:
        lines += _one_model(entries[0], bill)
    for entry in entries if len(entries) > 1 else ():
        if not entry.listed:
            lines.append(Text(_unpriced(entry, bill)))
            continue
        where = "" if entry.listed.price.makers_own else f" at {entry.listed.price.provider}"
        parts = [
            _amount(entry.usd, bill, short=True)
            + where
            + " (long prompt)" * entry.listed.long_context
        ]
        if entry.bargain:
            parts.append(
                f"{_amount(entry.bargain.usd, bill, short=True)} at {entry.bargain.price.provider}"
            )
        lines.append(Text(Bold(entry.model.name), *(figures.DOT + part for part in parts)))
    if bill.alternative:
        rival, of = bill.alternative
        like = f" as {of.name}" if len(entries) > 1 else ""
        amount = _amount(rival.usd, bill)
        lines.append(
            Text(f"Cheaper and about as good{like}: ", Bold(rival.model.name), f", {amount}")
        )
    elif entries[0].listed:
        like = " as the best of these" if len(entries) > 1 else ""
        lines.append(Text(f"No cheaper model is known to be as good{like}"))
    return lines


def pricing_assumptions(bill: Bill) -> list[str]:
    quotes = [(entry.model, entry.listed) for entry in bill.entries if entry.listed]
    found = []
    if not bill.workload.prompt and any(quote.price.tiers for _, quote in quotes):
        found.append("no long prompts")
    if bill.usage.cached:
        lacking = [model.name for model, quote in quotes if quote.price.cache_read is None]
        found.append("no charge for cache writes")
        if lacking:
            who = lacking[0] if len(lacking) == 1 else f"{len(lacking)} of them"
            found.append(f"no cache discount for {who}")
    return found


def _one_model(entry: Entry, bill: Bill) -> list[Text]:
    if not entry.listed:
        return [Text("Its weights are open, so you can run it yourself")] * bool(
            entry.model.open_weights
        )
    usage, price = bill.usage, entry.listed.price
    lines = []
    if usage.budget and not _has_pace(usage):
        tokens = bill.workload.input_tokens + bill.workload.output_tokens
        lines.append(f"That is about {_rounded(tokens * bill.times(entry.usd))} tokens")
    elif not usage.budget and usage.period and DAYS[usage.period] < DAYS["month"]:
        lines.append(f"About {money(entry.usd / DAYS[usage.period] * DAYS['month'])} a month")
    whose = "The maker's price" if price.makers_own else f"At {price.provider}, the cheapest host"
    rate = ", the rate for long prompts" * entry.listed.long_context
    lines.append(f"{whose}: {figures.price_pair(price)} per million tokens in/out{rate}")
    if entry.bargain:
        host = entry.bargain.price
        where = f"{host.provider} ({host.number_format})" if host.number_format else host.provider
        flat = entry.listed.long_context and not entry.bargain.long_context
        doubt = " (it lists no rate for long prompts)" * flat
        lines.append(f"Cheapest host: {where}, {_amount(entry.bargain.usd, bill)}{doubt}")
    elif price.makers_own:
        lines.append("No believable host is much cheaper")
    return [Text(line) for line in lines]


def _unpriced(entry: Entry, bill: Bill) -> str:
    model = entry.model
    served = [offer.context or model.context or 0 for offer in model.offers if not offer.set_aside]
    if served and bill.workload.prompt:
        return f"{model.name} takes at most {figures.tokens(max(served))} tokens at once"
    return f"{model.name} has no pay-per-token price" + ": it is retired" * model.retired


def _has_pace(usage: Usage) -> bool:
    return bool(usage.period and replace(usage, budget=None, cached=0).phrases())


def _amount(usd: float, bill: Bill, *, short: bool = False) -> str:
    """What the workload costs or, with a budget, how far that goes."""
    usage = bill.usage
    period = f" {'an' if usage.period == 'hour' else 'a'} {usage.period}" if usage.period else ""
    if not usage.budget:
        return money(usd) + period * (not short)
    times, about = bill.times(usd), "about " * (not short)
    if usage.period and _has_pace(usage):
        days = times * DAYS[usage.period]
        count, unit = (days, "day") if days >= 1 else (days * 24, "hour")
    elif usage.once or usage.messages or not replace(usage, budget=None, cached=0).phrases():
        count, unit = times * (usage.messages or 1), "message"
    else:
        count, unit = times * (bill.workload.input_tokens + bill.workload.output_tokens), "token"
    shown = _rounded(count)
    return f"{about}{shown} {unit}{'s' * (shown != '1')}" + period * (
        not (short or _has_pace(usage))
    )


def _rounded(count: float) -> str:
    for scale, letter in ((1e9, "B"), (1e6, "M")):
        if count >= scale:
            return f"{count / scale:,.1f}".removesuffix(".0") + letter
    return f"{float(f'{count:.3g}'):,.0f}" if count >= 10 else f"{count:.2g}"


def money(usd: float) -> str:
    if usd < 0.0001:
        return "under $0.0001"
    return figures.dollars(round(usd) if usd >= 1000 else usd)
