"""One row of a ranking, for people and for scripts."""

from collections.abc import Iterable, Sequence
from typing import Any

from bot.chat.reply import Bold, Text
from bot.commands.reading.rank_query import Listing, RankQuery
from bot.commands.writing.paging import Page
from bot.text import figures
from scoring.catalogue.entries import Catalogue, Model, Price
from scoring.methods.settings import RankingSettings
from scoring.records import SourceRow
from scoring.rounding import round_half_up
from scoring.rows import Ranking, Row


def headline(board: str, row: Row) -> str:
    """A row's score as it is shown."""
    return figures.dollars(row.score) if board == "cost" else figures.score(row.score)


def points(ranking: Ranking, row: Row) -> str:
    """As `headline`, but an estimate that is good to a few points gets no decimal."""
    is_estimate = ranking.method == "ability"
    return f"{round_half_up(row.score, 0):.0f}" if is_estimate else headline(ranking.board, row)


def opinion_points(shift: float) -> str:
    """Two decimals where one would show nothing."""
    return f"{shift:+.{1 if abs(shift) >= 0.1 else 2}f}"


def places(shown: Sequence[object], start: int = 0) -> list[int]:
    """From `start` on. Equal figures share a place: 1, 1, 3."""
    found: list[int] = []
    for position, figure in enumerate(shown):
        found.append(found[-1] if position and figure == shown[position - 1] else position + 1)
    return found[start:]


def places_on(page: Page[Row], rows: Sequence[Row], board: str) -> list[int]:
    start = page.start
    while 0 < start < len(rows) and headline(board, rows[start - 1]) == headline(
        board, rows[start]
    ):
        start -= 1
    shown = [headline(board, row) for row in rows[start : page.start + len(page.items)]]
    return [start + place for place in places(shown, page.start - start)]


def evidence_of(catalogue: Catalogue, rows: Iterable[Row]) -> list[SourceRow]:
    return [
        result.row
        for row in rows
        for benchmark in row.inputs
        if (result := catalogue.by_model.get(row.model, {}).get(benchmark))
    ]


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


def price_data(model: Model) -> dict[str, Price | None]:
    return {"official": model.official, "cheapest": model.cheapest}
