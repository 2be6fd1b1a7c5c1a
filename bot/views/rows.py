"""One row of a ranking, for people and for scripts."""

from collections.abc import Iterable, Sequence

from bot.views.paging import Page
from bot.wording import figures
from scoring.advice.places import places_among
from scoring.catalogue.entries import Catalogue, Model, Price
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


def with_places(page: Page[Row], rows: Sequence[Row], board: str) -> list[tuple[int, Row]]:
    """`page` is of `rows`."""
    places = places_among(rows, board, page.start, len(page.items))
    return list(zip(places, page.items, strict=True))


def evidence_of(catalogue: Catalogue, rows: Iterable[Row]) -> list[SourceRow]:
    return [
        result.row
        for row in rows
        for benchmark in row.inputs
        if (result := catalogue.by_model.get(row.model, {}).get(benchmark))
    ]


def price_data(model: Model) -> dict[str, Price | None]:
    return {"official": model.official, "cheapest": model.cheapest}
