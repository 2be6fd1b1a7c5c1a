"""One row of a ranking, for people and for scripts."""

from typing import Any

from bot.chat.reply import Bold, Text
from bot.commands.reading.rank_query import Listing, RankQuery
from bot.views.rows import headline, opinion_points, price_data
from bot.wording import figures
from scoring.catalogue.entries import Model
from scoring.methods.settings import RankingSettings
from scoring.rounding import round_half_up
from scoring.rows import Row


def row_text(
    place: int,
    row: Row,
    listing: Listing,
    query: RankQuery,
    settings: RankingSettings,
    extra: str = "",
) -> Text:
    """Two lines, since a table with all of this would not fit a phone."""
    model = listing.catalogue.models[row.model]
    margin = f" ±{figures.score((row.interval[1] - row.interval[0]) / 2)}" if row.interval else ""
    facts = [
        figures.tier(row.tier) if row.tier else "",
        extra or _coverage(row),
        f"votes {opinion_points(row.opinion)}" if row.opinion else "",
        _price(model, query, settings),
        # Rank ranges count the whole board, so they would mislead on a filtered one.
        "" if query.filters else _rank_range(row),
        "provisional" if row.provisional else "",
        "legacy" if model.legacy else "",
        "retired" if model.retired else "",
    ]
    return Text(
        Bold(f"{place}. {model.name}"),
        figures.DOT,
        Bold(headline(query.board, row)),
        f"{margin}{figures.INDENT}{figures.DOT.join(filter(None, facts))}",
    )


def _rank_range(row: Row) -> str:
    if not row.rank_range:
        return ""
    best, worst = row.rank_range
    return "" if best == worst else f"rank {best}–{worst}"


def _coverage(row: Row) -> str:
    if row.coverage is not None:
        return f"{round_half_up(row.coverage * 100, 0):.0f}% coverage"
    if not row.independent:
        return ""
    return figures.plural(row.independent, "test") + (", none on task" if row.on_task == 0 else "")


def _price(model: Model, query: RankQuery, settings: RankingSettings) -> str:
    filters = query.filters
    price = filters.price_for(model)
    if price is None:
        return "no price"
    if filters.max_price is not None and filters.price_side == "blended":
        blended = figures.dollars(filters.price_of(model, settings) or 0)
        return f"{figures.price_pair(price)} (blended {blended})"
    return figures.price_pair(price)


def row_data(place: int, row: Row, listing: Listing) -> dict[str, Any]:
    model = listing.catalogue.models[row.model]
    is_cost = listing.ranking.board == "cost"
    return {
        "rank": place,
        "model": model.id,
        "name": model.name,
        "score": row.score if is_cost else round_half_up(row.score),
        "unrounded": row.score,
        "opinion": row.opinion and round_half_up(row.opinion, 2),
        "maker": model.maker,
        "released": model.released,
        "legacy": model.legacy,
        "retired": model.retired,
        "open_weights": model.open_weights,
        "tier": row.tier,
        "coverage": row.coverage,
        "benchmarks": row.inputs,
        "independent": row.independent,
        "on_task": row.on_task,
        "interval": row.interval and [round_half_up(end) for end in row.interval],
        "rank_range": row.rank_range,
        "provisional": row.provisional,
        "price": price_data(model),
    }
