"""/cost"""

from dataclasses import replace

from bot.alerts.words import find_subject, plain, take_details
from bot.chat.reply import Button, Reply, Text
from bot.commands.declaration import Argument, Command, Kind, Request
from bot.commands.reading.model_names import MOST_MODELS, current_members, split_names
from bot.commands.reading.usage import Usage, take_usage
from bot.commands.writing.bill_text import bill_lines, bill_title, money, pricing_assumptions
from bot.commands.writing.bills import (
    Bill,
    bill_data,
    cheaper_alternative,
    is_current,
    priced_entry,
)
from bot.commands.writing.workloads import workload_of
from bot.errors import UserError
from bot.services import Services
from bot.views import brief
from bot.views.freshness import data_notes
from bot.wording import figures
from scoring.catalogue.entries import Model
from scoring.methods.settings import OVERALL
from scoring.workload import Workload, listed_quote

_FILLER = {"how", "much", "many", "is", "would", "will", "does", "do", "it", "cost", "costs"}
_FILLER |= {"for", "on", "of", "at", "using", "use", "i", "if", "about", "per", "tokens", "the"}
_FILLER |= {"messages", "what", "can", "get", "buy", "to", "send", "long", "last", "go", "me"}


async def cost(services: Services, request: Request) -> Reply:
    details, text = take_details(request.text)
    usage, names = take_usage(text.casefold(), expected=True)
    settings, usage = services.config.usage, usage or Usage()
    said = " ".join(usage.phrases())
    unsaid = []
    if not replace(usage, cached=0).phrases():
        usage = replace(usage, messages=settings.messages_a_day, period="day")
        unsaid = [f"{settings.messages_a_day:,} messages a day"]
    workload, assumed = workload_of(usage, settings)
    models, chosen = _read_models(services, names, said, workload)
    entries = [priced_entry(model, workload) for model in models]
    bill = Bill(usage, workload, entries, cheaper_alternative(services, entries, workload))
    assumed = [*unsaid, *assumed, *pricing_assumptions(bill)]
    references = " vs ".join(services.snapshot.reference(model.id) for model in models)
    command = f"cost {references} {' '.join(usage.phrases())}"
    prices = [entry.listed.price for entry in entries if entry.listed]
    notes = [Text(f"Assumes {', '.join(assumed)}")] if assumed and prices else []
    if prices:
        date = brief.data_date(services, (), prices)
        notes += brief.small_print("reasoning adds output tokens, often many", date)
    body = [Text(f"({chosen})")] if chosen else []
    reply = Reply(
        bill_title(bill),
        [*body, *bill_lines(bill)],
        notes=notes,
        buttons=[[*_buttons(services, bill), brief.details_button(command)]],
        data=bill_data(bill, assumed),
    )
    return _with_details(services, reply, bill, command) if details else reply


def _read_models(
    services: Services, text: str, usage: str, workload: Workload
) -> tuple[list[Model], str]:
    """The models, and how they were chosen where they were not named."""
    snapshot = services.snapshot
    names = split_names(snapshot, " ".join(w for w in text.split() if plain(w) not in _FILLER))
    if not names:
        return _leaders(services, workload), "the best model of each leading maker"
    models, families = {}, []
    for place, name in enumerate(names):
        before = " ".join(["cost", *(f"{other} vs" for other in names[:place])])
        after = " ".join([*(f"vs {other}" for other in names[place + 1 :]), usage])
        found = find_subject(snapshot, name, before, after)
        if not isinstance(found, Model):
            families.append(found.name)
            ranked = services.rankings.get(OVERALL, "ability").rows
            current = current_members(snapshot, found, ranked)
            found = next((model for model in current if model.price_at()), current[0])
        models[found.id] = found
    if len(names) > MOST_MODELS:
        raise UserError(f"At most {MOST_MODELS} models can be priced at once.")
    each = " of each" if len(families) > 1 else ""
    chosen = f"{brief.listed(families)}: the best current model{each}" if families else ""
    return list(models.values()), chosen


def _leaders(services: Services, workload: Workload) -> list[Model]:
    leaders: dict[str | None, Model] = {}
    for row in services.rankings.get(OVERALL, "ability").rows:
        model = services.snapshot.catalogue.models[row.model]
        if model.maker not in leaders and is_current(model) and listed_quote(model, workload):
            leaders[model.maker] = model
        if len(leaders) == MOST_MODELS:
            break
    if not leaders:
        raise UserError("No ranked model has a price for that. See /sources.")
    return list(leaders.values())


def _buttons(services: Services, bill: Bill) -> list[Button]:
    snapshot, usage = services.snapshot, " ".join(bill.usage.phrases())
    first = bill.entries[0].model
    if bill.alternative:
        rival, of = bill.alternative[0].model, bill.alternative[1]
        both = f"{snapshot.reference(of.id)} vs {snapshot.reference(rival.id)}"
        name = brief.short_name(snapshot, rival)
        return [
            Button(name, f"cost {snapshot.reference(rival.id)} {usage}"),
            Button("Compare", f"compare {both}"),
        ]
    if not any(entry.listed for entry in bill.entries):
        hardware = [Button("Hardware needed", f"fits {snapshot.reference(first.id)}")]
        return [*hardware * bool(first.open_weights), Button("Best for the money", "rank value")]
    return [Button("Best for the money", "rank value")]


def _with_details(services: Services, reply: Reply, bill: Bill, command: str) -> Reply:
    workload, body = bill.workload, list(reply.body)
    body.append(
        Text(f"Priced: {workload.input_tokens:,} tokens in, {workload.output_tokens:,} out")
    )
    prices = []
    for entry in bill.entries:
        for quote in dict.fromkeys(filter(None, (entry.listed, entry.cheapest))):
            price = quote.price
            cached = f", {figures.dollars(price.cache_read)} cached" if price.cache_read else ""
            source = figures.linked(figures.source_name(price.source), price.url)
            parts = [money(quote.usd), figures.price_pair(price) + cached, source]
            body.append(Text(f"{entry.model.name} at {price.provider}: ", *figures.joined(parts)))
            prices.append(price)
    notes = [*reply.notes, Text(figures.CONFIRM_PRICES), *data_notes(services, (), prices)]
    buttons = [[*_buttons(services, bill), brief.shorter_button(command)]]
    return replace(reply, body=body, notes=notes, buttons=buttons)


COMMANDS = (
    Command(
        "cost",
        "What a workload costs on up to four models, or how far a budget goes",
        cost,
        (
            Argument("models", "Up to four, such as opus vs gemini", Kind.MODEL),
            Argument("usage", "Such as 10m in 2m out, 500 messages a day, 300k once or $5"),
        ),
        examples=("cost opus 5 10m in 2m out", "cost claude vs gemini 500 messages a day"),
    ),
)
