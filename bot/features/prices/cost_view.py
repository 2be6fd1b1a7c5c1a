"""/cost: a bill, its working, and its JSON."""

from dataclasses import asdict
from typing import Any

from bot.chat.reply import Button, Reply, Text
from bot.features.prices.amounts import money
from bot.features.prices.bill_text import assumptions, bill_lines, bill_title
from bot.queries.local import FitsQuery
from bot.queries.models import CompareQuery
from bot.queries.prices import CostQuery
from bot.queries.rankings import RankQuery
from bot.services import Services
from bot.views import brief
from bot.views.freshness import data_notes
from bot.wording import figures
from bot.wording.messages import line, say
from scoring.advice.bills import Bill, Charge
from scoring.advice.workload import Quote
from scoring.catalogue.entries import Model


def cost_reply(services: Services, bill: Bill, query: CostQuery) -> Reply:
    body, notes, assumed = bill_lines(bill), [], list(assumptions(bill, services.config.usage))
    if bill.quotes:
        if assumed:
            notes.append(line("Assumes {assumptions}", assumptions=", ".join(assumed)))
        date = brief.data_date(services, (), (quote.price for quote in bill.quotes))
        is_counted = bill.usage.reasoning or bill.usage.agent_hours
        thinking = "" if is_counted else say("reasoning adds output tokens, often many")
        notes += brief.small_print(thinking, date)
    if query.details:
        quoted = [
            (charge.model, quote)
            for charge in bill.charges
            for quote in dict.fromkeys(filter(None, (charge.listed, charge.cheapest)))
        ]
        sent, received = bill.workload.input_tokens, bill.workload.output_tokens
        body.append(
            line("Priced: {input:,} tokens in, {output:,} out", input=sent, output=received)
        )
        if bill.workload.tokens > sent + received:
            body.append(
                line(
                    "And {cache_reads:,} cache reads, {cache_writes:,} cache writes and "
                    "{reasoning:,} of reasoning",
                    **asdict(bill.workload),
                )
            )
        body += [_working(model, quote) for model, quote in quoted]
        notes.append(Text(figures.confirm_prices()))
        notes += data_notes(services, (), (quote.price for _, quote in quoted))
    buttons = [*_next_steps(services, bill, query), brief.depth_button(query)]
    listed = [charge.model for charge in bill.cheapest_first]
    return Reply(bill_title(bill), body, notes, [buttons], listed=listed, data=_data(bill, assumed))


def _working(model: Model, quote: Quote) -> Text:
    price = quote.price
    rates = figures.price_pair(price)
    if price.cache_read:
        cached = figures.dollars(price.cache_read)
        rates = say("{rates}, {price} cached", rates=rates, price=cached)
    return line(
        "{model} at {host}: {amount} · {rates} · {source}",
        model=model.name,
        host=price.provider,
        amount=money(quote.usd),
        rates=rates,
        source=figures.linked(figures.source_name(price.source), price.url),
    )


def _next_steps(services: Services, bill: Bill, query: CostQuery) -> list[Button]:
    if bill.substitute:
        rival, best = bill.substitute.charge.model, bill.substitute.as_good_as
        return [
            Button(brief.short_name(services.snapshot, rival), CostQuery((rival,), query.usage)),
            Button(say("Compare"), CompareQuery((best, rival))),
        ]
    first, value = bill.charges[0].model, Button(say("Best for the money"), RankQuery("value"))
    if first.open_weights and not bill.quotes:
        return [Button(say("Hardware needed"), FitsQuery(first)), value]
    return [value]


def _data(bill: Bill, assumed: list[str]) -> dict[str, Any]:
    def quoted(quote: Quote) -> dict[str, Any]:
        price = quote.price
        return {
            "usd": round(quote.usd, 8),
            "provider": price.provider,
            "official": price.makers_own,
            "input": price.input,
            "output": price.output,
            "cache_read": price.cache_read,
            "cache_write": price.cache_write,
            "batch": bool(quote.batch),
            "usd_range": [round(quote.usd * n, 8) for n in (1 / bill.spread, bill.spread)],
            "long_context": quote.long_context,
            "times_in_budget": bill.times(quote.usd) if bill.usage.budget else None,
        }

    def row(charge: Charge) -> dict[str, Any]:
        return {
            "model": charge.model.id,
            "name": charge.model.name,
            **(quoted(charge.listed) if charge.listed else {"usd": None, "provider": None}),
            "cheapest": charge.cheapest and quoted(charge.cheapest),
        }

    return {
        "input_tokens": bill.workload.input_tokens,
        "output_tokens": bill.workload.output_tokens,
        "cache_read_tokens": bill.workload.cache_reads,
        "cache_write_tokens": bill.workload.cache_writes,
        "reasoning_tokens": bill.workload.reasoning,
        "rows": [row(charge) for charge in bill.charges],
        "period": bill.usage.period,
        "cached": bill.usage.cached,
        "budget_usd": bill.usage.budget,
        "assumptions": assumed,
        "alternative": bill.substitute and row(bill.substitute.charge),
    }
