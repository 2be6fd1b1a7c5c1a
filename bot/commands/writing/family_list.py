"""A family's current models, for /model and /price."""

from typing import Any

from bot.chat.reply import Bold, Button, Reply, Text
from bot.commands.reading.model_names import members_on
from bot.commands.shortlist import plain_shortlist
from bot.services import Services
from bot.views import brief
from bot.views.rows import evidence_of, points, price_data
from bot.wording import figures
from scoring.families import Family
from scoring.methods.settings import OVERALL
from scoring.rows import rows_where

MOST_LISTED = 7
CARD_BUTTONS = 5


def family_list(services: Services, family: Family, command: str, board: str = OVERALL) -> Reply:
    """`command` is "model" or "price"."""
    snapshot = services.snapshot
    short = plain_shortlist(services, board)
    ranking = short.listing.ranking
    members = members_on(snapshot, family, ranking.rows)
    rows = {row.model: row for row in rows_where(ranking.rows, set(members).__contains__)}
    models = [snapshot.catalogue.models[m] for m in dict.fromkeys((*rows, *family.current))]
    shown = models[:MOST_LISTED]
    prices = {model.id: price for model in shown if (price := model.price_at())}
    body = []
    for model in shown:
        row, price = rows.get(model.id), prices.get(model.id)
        facts = [figures.price_pair(price) if price else "retired" if model.retired else "no price"]
        if row and command == "model":
            facts.insert(0, f"#{short.place_of(row)}{figures.DOT}{points(ranking, row)}")
        body.append(Text(Bold(model.name), figures.DOT, figures.DOT.join(facts)))
    task = OVERALL if board == OVERALL else f"for {brief.task_name(board)}"
    title = (
        f"The best {family.name} model {task} is {shown[0].name}"
        if rows
        else f"{family.name} models"
    )
    if command == "price" and not prices:
        title = f"No price is known for {family.name}"
    elif command == "price":
        inputs = sorted(price.input for price in prices.values())
        spread = " to ".join(dict.fromkeys(map(figures.dollars, (inputs[0], inputs[-1]))))
        title = f"{family.name} models cost {spread} per million input tokens"
    evidence = evidence_of(snapshot.catalogue, rows.values()) if command == "model" else []
    others = len(family.models) - len(shown)
    return Reply(
        title,
        body,
        brief.small_print(
            f"{others} more not shown" * (others > 0),
            brief.PER_MILLION,
            brief.data_date(services, evidence, prices.values()),
        ),
        [
            [brief.card_button(snapshot, model, command) for model in shown[:CARD_BUTTONS]],
            [Button("All of them", f"rank {board} {family.name} legacy")],
        ],
        data=_data(services, family),
    )


def _data(services: Services, family: Family) -> dict[str, Any]:
    models = (services.snapshot.catalogue.models[model] for model in family.current)
    return {
        "family": family.name,
        "maker": family.maker,
        "models": [
            {"model": model.id, "name": model.name, "price": price_data(model)} for model in models
        ],
    }
