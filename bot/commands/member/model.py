"""/model"""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from bot.alerts.words import find_model, find_subject, take, take_details
from bot.chat.platforms import Platform
from bot.chat.reply import Block, Button, ButtonRow, Card, Code, Reply, Text
from bot.commands.declaration import Command, Request
from bot.commands.member.price import try_links
from bot.commands.member.vote import MODEL
from bot.commands.reading.board_choice import BOARD, take_choice
from bot.commands.shortlist import plain_shortlist
from bot.commands.writing import fitting
from bot.commands.writing.family_list import family_list
from bot.commands.writing.model_details import full_card, placings_of, results_of, score_sheet
from bot.services import Services
from bot.views import brief, offers
from bot.views.paging import take_page
from bot.views.results import result_data
from bot.views.rows import price_data
from bot.views.vote_card import HIDDEN_TALLY, vote_buttons
from bot.wording import figures
from scoring.catalogue.entries import Model, later_releases
from scoring.families import Family
from scoring.methods.settings import OVERALL
from scoring.perception import Perception, Tally
from scoring.rounding import round_half_up
from scoring.rows import Row, rows_where

STRENGTHS_NAMED = 2


async def show_model(services: Services, request: Request) -> Reply:
    snapshot, origin = services.snapshot, request.origin
    number, text = take_page(request.text)
    details, text = take_details(text)
    wants_scores, text = take(text, {"scores": True}, "option")
    if wants_scores:
        return score_sheet(services, find_model(snapshot, text, "model", "scores"), number)
    choice = take_choice(services, text, snapshot.finder.fits)
    board = choice.board if choice.board in services.config.ranking.task_boards else None
    model = find_subject(snapshot, choice.names, "model", board or "")
    if isinstance(model, Family):
        return family_list(services, model, "model", board or OVERALL)
    every_score = details and origin.platform is Platform.TERMINAL
    return await model_card(
        services,
        model,
        every_score=every_score,
        details=details,
        board=board or OVERALL,
    )


async def model_card(
    services: Services,
    model: Model,
    *,
    every_score: bool = False,
    details: bool = False,
    board: str = OVERALL,
) -> Reply:
    number = services.snapshot.numbers.get(model.id)
    networks = await services.votes.mentions_by_network(number)
    if details or every_score:
        reply = full_card(services, model, networks, every_score=every_score)
        reply = replace(reply, buttons=_full_buttons(services, model))
    else:
        reply = _short_card(services, model, board)
        reply = replace(reply, card=Card(number, detailed=True) if number else None)
    return replace(reply, data=_data(services, model, networks))


def _short_card(services: Services, model: Model, board: str) -> Reply:
    snapshot = services.snapshot
    later = later_releases(model, snapshot.catalogue.models)
    newer = next((one for one in reversed(later) if one.available), later[-1] if later else None)
    standing = _standing(services, model, board)
    body: list[Block] = [
        *_strengths(services, model, board),
        *_price(model),
        Text(figures.DOT.join(_facts(services, model))),
        *([Text("API id: ", Code(model.api_id))] if model.api_id and not model.retired else []),
        _votes(services.votes.of(snapshot.numbers.get(model.id))),
    ]
    results = snapshot.catalogue.by_model.get(model.id, {}).values()
    notes = brief.small_print(
        f"{brief.FEW_TESTS} few tests so far" if standing and standing[1].provisional else "",
        "places count current models" if standing else "",
        brief.data_date(services, (result.row for result in results), [model.price_at()]),
    )
    reference = snapshot.reference(model.id)
    tools = [brief.card_button(snapshot, newer)] if newer else []
    tools += [Button("Nerfed?", f"nerfed {reference}"), Button("Price", f"price {reference}")]
    links = try_links(services, model)[:1]
    # Not in place: a card's message is redrawn as the short card whenever somebody votes.
    tools = [*tools[: 2 - len(links)], Button("Details", f"model {reference} details")]
    return Reply(
        _headline(services, model, board, standing, newer),
        [block for block in body if block != Text("")],
        notes,
        [vote_buttons(services, model, detailed=True), [*tools, *links]],
    )


def _votes(felt: Perception | None) -> Text:
    if felt is None:
        return HIDDEN_TALLY
    return Text(figures.tally(felt.votes) if felt.votes.total else "No votes yet")


def _standing(services: Services, model: Model, board: str) -> tuple[int, Row] | None:
    """Its place among current models, if it was tested on the task."""
    short = plain_shortlist(services, board)
    rows = rows_where(short.listing.rows, model.id.__eq__)
    return next(((short.place_of(row), row) for row in rows if row.on_task != 0), None)


def _headline(
    services: Services,
    model: Model,
    board: str,
    standing: tuple[int, Row] | None,
    newer: Model | None,
) -> str:
    task = OVERALL if board == OVERALL else f"for {brief.task_name(board)}"
    fates = ["is retired"] * model.retired
    fates += [f"was replaced by {brief.short_name(services.snapshot, newer)}"] if newer else []
    if not standing:
        untested = "has no scores yet" if board == OVERALL else f"is not yet tested {task}"
        return f"{model.name} {brief.listed([untested, *fates])}"
    if fates:
        return f"{model.name} would be #{standing[0]} {task}, but {brief.listed(fates)}"
    return f"{model.name} is #{standing[0]} {task}"


def _strengths(services: Services, model: Model, board: str) -> list[Text]:
    others = (task for task in services.config.ranking.task_boards if task != board)
    places = sorted(
        ((found[0], task) for task in others if (found := _standing(services, model, task))),
        key=lambda pair: pair[0],
    )
    named = [f"{brief.task_name(task)} (#{place})" for place, task in places[:STRENGTHS_NAMED]]
    return [Text(f"Strongest at {brief.listed(named)}")] if named and not model.retired else []


def _price(model: Model) -> list[Text]:
    price = model.price_at()
    if price is None:
        return [] if model.retired else [Text("No price is known")]
    differs = not model.official or offers.conditions(model, price, tiers=False)
    where = f" {offers.where(model, price, tiers=False)}" if differs else ""
    return [
        Text(f"{offers.rates(price)} per million tokens{where}"),
        *offers.tier_lines(price)[-1:],
    ]


def _facts(services: Services, model: Model) -> list[str]:
    size = services.snapshot.sizes.get(model.id)
    facts = [
        model.maker,
        model.released and f"{model.released:%b %Y}",
        {True: "open weights", False: "closed", None: None}[model.open_weights],
        size and fitting.parameters(size),
        model.context and f"{figures.tokens(model.context)} context",
        {True: "images", False: "no images", None: None}[model.images],
        {True: "tools", False: "no tools", None: None}[model.tools],
        model.knowledge and f"knows up to {model.knowledge[:7]}",
    ]
    return [str(fact) for fact in facts if fact]


def _full_buttons(services: Services, model: Model) -> list[ButtonRow]:
    reference = services.snapshot.reference(model.id)
    tools = [Button("Nerfed?", f"nerfed {reference}"), Button("Price", f"price {reference}")]
    if model.id in services.snapshot.catalogue.by_model:
        tools[:0] = [
            Button("Why?", f"why {reference}"),
            Button("All scores", f"model {reference} scores"),
        ]
    return [tools, try_links(services, model)]


def _data(services: Services, model: Model, networks: Mapping[str, Tally]) -> dict[str, Any]:
    snapshot = services.snapshot
    felt = services.votes.of(snapshot.numbers.get(model.id))
    placings, size = placings_of(services, model), snapshot.sizes.get(model.id)
    results = results_of(snapshot.catalogue, model)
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
        "votes": felt and felt.votes._asdict(),
        "mentions": {
            name: dict(zip(labels, tally, strict=True)) for name, tally in networks.items()
        },
        "perception": felt and felt.score and round_half_up(felt.score),
        "price": price_data(model),
        "tiers": {board: row.tier for board, _, row in placings if row.tier},
        "ranks": [
            {
                "board": board,
                "method": method,
                "rank": row.rank,
                "unrounded": row.score,
                "opinion": row.opinion,
            }
            for board, method, row in placings
        ],
        "scores": [result_data(result) for result in results],
    }


COMMANDS = (
    Command(
        "model",
        "How good a model or a family is, what it costs and what it can do",
        show_model,
        (MODEL, BOARD),
        examples=("model opus 5", "model claude", "model kimi k3 coding"),
    ),
)
