"""Intelligence against price: the models for which nothing cheaper is smarter."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf
from typing import NamedTuple

from scoring.advice.shortlist import Shortlist
from scoring.catalogue.entries import Model
from scoring.rows import Row


class PricedRow(NamedTuple):
    model: Model
    row: Row
    price: float
    efficient: bool


@dataclass(frozen=True)
class Frontier:
    points: Sequence[PricedRow]  # the cheapest first
    best_value: Model


def frontier(short: Shortlist, most: int | None = None) -> Frontier | None:
    """`short` is of the intelligence board. None if none of its models has a price."""
    boards = short.survey.boards
    prices = {row.model: row.score for row in boards.get("cost", "cost").rows}
    # A legacy model can still be bought, so the frontier would be untrue without it.
    rows = sorted((*short.listed, *short.collapsed), key=lambda row: row.rank)[:most]
    priced = [(price, row) for row in rows if (price := prices.get(row.model.partition("@")[0]))]
    points, best = [], -inf
    for price, row in sorted(priced, key=lambda pair: (pair[0], -pair[1].score)):
        model, efficient = short.model(row), row.score > best
        best = max(best, row.score)
        if efficient or not model.legacy or short.with_replaced:
            points.append(PricedRow(model, row, price, efficient))
    if not points:
        return None
    worth = {row.model: row.score for row in boards.get("value", "value").rows}
    models = [point.model for point in points]
    current = [model for model in models if not model.legacy] or models
    return Frontier(points, max(current, key=lambda model: worth.get(model.id, 0)))
