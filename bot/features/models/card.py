"""A model's short card, and its JSON."""

from collections.abc import Mapping
from typing import Any

from bot.chat.reply import Button, Card, Code, Reply, Text
from bot.features.models.card_headline import card_headline
from bot.languages import date_text
from bot.queries.models import ModelQuery
from bot.queries.prices import PriceQuery
from bot.queries.votes import NerfedQuery
from bot.services import Services
from bot.views import brief, offers
from bot.views.endings import ending_line
from bot.views.results import result_data
from bot.views.rows import price_data
from bot.views.try_links import try_links
from bot.views.vote_card import hidden_tally, vote_buttons
from bot.wording import figures, sizes
from bot.wording.boards import task_name
from bot.wording.messages import all_of, line, say
from scoring.advice.offers import is_set_apart
from scoring.advice.profile import Profile
from scoring.catalogue.entries import Model
from scoring.methods.settings import OVERALL
from scoring.perception import Perception, Tally
from scoring.rounding import round_half_up


def short_card(services: Services, found: Profile, felt: Perception | None) -> Reply:
    snapshot, model, standing = services.snapshot, found.model, found.standing
    body = [*_strengths(found), *_price(model), *_facts(services, model)]
    today = services.clock.now().date()
    if ending := model.retirement(today):
        body.insert(0, ending_line(snapshot, model, ending, today))
    if model.api_id and not model.retired:
        body.append(line("API id: {id}", id=Code(model.api_id)))
    notes = brief.small_print(
        say("few tests so far") if standing and standing.row.provisional else "",
        say("places count current models") if standing and standing.place else "",
        say("from Arena's blind votes") if model.medium else "",
        brief.data_date(services, (result.row for result in found.results), [model.price_at()]),
    )
    tools = [brief.card_button(snapshot, found.newer)] if found.newer else []
    tools += related_buttons(model)
    links = try_links(services, model)[:1]
    # Not in place: a card's message is redrawn as the short card whenever somebody votes.
    details = Button(say("Details"), ModelQuery(model, details=True))
    number = snapshot.numbers.get(model.id)
    return Reply(
        card_headline(snapshot, found),
        [*body, _votes(felt)],
        notes,
        [vote_buttons(model, detailed_card=True), [*tools[: 2 - len(links)], details, *links]],
        card=Card(number, detailed=True) if number else None,
    )


def related_buttons(model: Model) -> list[Button]:
    nerfed = Button(say("Nerfed?"), NerfedQuery(model))
    return [nerfed] if model.medium else [nerfed, Button(say("Price"), PriceQuery(model))]


def _strengths(found: Profile) -> list[Text]:
    named = [f"{task_name(task.board)} (#{task.place})" for task in found.strengths]
    return [line("Strongest at {tasks}", tasks=all_of(named))] if named else []


def _price(model: Model) -> list[Text]:
    price = model.price_at()
    if price is None:
        return [] if model.retired else [line("No price is known")]
    rates, host = offers.rates(price), offers.host(model, price, tiers=False)
    if is_set_apart(model, price):
        said = line("{rates} per million tokens at {host}", rates=rates, host=host)
    else:
        said = line("{rates} per million tokens", rates=rates)
    return [said, *offers.tier_lines(price)[-1:]]


def _facts(services: Services, model: Model) -> list[Text]:
    size = services.snapshot.sizes.get(model.id)
    facts = [
        model.maker,
        model.released and date_text(model.released, "yMMM"),
        yes_or_no(model.open_weights, say("open weights"), say("closed")),
        model.licence if model.medium and model.open_weights else None,
        size and sizes.parameters(size),
        model.context and say("{size} context", size=figures.tokens(model.context)),
        yes_or_no(model.images, say("images"), say("no images")),
        yes_or_no(model.tools, say("tools"), say("no tools")),
        model.knowledge and say("knows up to {month}", month=figures.month(model.knowledge)),
    ]
    known = [str(fact) for fact in facts if fact]
    return [Text(figures.DOT.join(known))] if known else []


def yes_or_no(fact: bool | None, yes: str, no: str) -> str | None:
    return {True: yes, False: no, None: None}[fact]


def _votes(felt: Perception | None) -> Text:
    if felt is None:
        return hidden_tally()
    return Text(figures.tally(felt.votes)) if felt.votes.total else line("No votes yet")


def card_data(
    services: Services, found: Profile, felt: Perception | None, networks: Mapping[str, Tally]
) -> dict[str, Any]:
    model, size = found.model, services.snapshot.sizes.get(found.model.id)
    overall = (placing for placing in found.placings if placing.board == OVERALL)
    ending = model.retirement(services.clock.now().date())
    labels = ("positive", "neutral", "negative")
    return {
        "model": model.id,
        "name": model.name,
        "maker": model.maker,
        "released": model.released,
        "legacy": model.legacy,
        "open_weights": model.open_weights,
        "context": model.context,
        "parameters_b": size and size.total_b,
        "active_parameters_b": size and size.active_b,
        "parameters_source": size and size.source,
        "successor": model.successor,
        "retired": model.retired,
        "images": model.images,
        "tools": model.tools,
        "knowledge": model.knowledge,
        "api_id": model.api_id,
        "place": next((one.place for one in overall if one.method == "ability"), None),
        "max_output": model.max_output,
        "structured_output": model.structured_output,
        "licence": model.licence,
        "retires": ending and ending.day,
        "votes": felt and felt.votes._asdict(),
        "mentions": {
            name: dict(zip(labels, tally, strict=True)) for name, tally in networks.items()
        },
        "perception": felt and felt.score and round_half_up(felt.score),
        "price": price_data(model),
        "tiers": {board: row.tier for board, _, row, _ in found.placings if row.tier},
        "ranks": [
            {
                "board": board,
                "method": method,
                "rank": row.rank,
                "place": place,
                "unrounded": row.score,
                "opinion": row.opinion,
            }
            for board, method, row, place in found.placings
        ],
        "scores": [result_data(result) for result in found.results],
    }
