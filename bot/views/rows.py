"""One row of a ranking, for people and for scripts."""

from collections.abc import Iterable
from math import ceil, floor

from bot.views.brief import ESTIMATE
from bot.wording import figures
from scoring.advice.shortlist import Shortlist
from scoring.catalogue.entries import Catalogue, Model, Price
from scoring.records import SourceRow
from scoring.rounding import round_half_up
from scoring.rows import Ranking, Row
from scoring.speed import Speed


def headline(board: str, row: Row) -> str:
    """A row's score as it is shown."""
    return figures.dollars(row.score) if board == "cost" else figures.score(row.score)


def points(ranking: Ranking, row: Row) -> str:
    """As `headline`, but an estimate that is good to a few points gets no decimal."""
    if ranking.method != "ability":
        return headline(ranking.board, row)
    return f"{ESTIMATE * (row.on_task == 0)}{round_half_up(row.score, 0):.0f}"


def opinion_points(shift: float) -> str:
    """Two decimals where one would show nothing."""
    return f"{shift:+.{1 if abs(shift) >= 0.1 else 2}f}"


def place_label(short: Shortlist, row: Row) -> str:
    """In a list with limits, "#14" does not pass for the row's number."""
    place = short.place_of(row)
    return "–" if not place else f"#{place}" if short.filters else f"{place}."


def evidence_of(catalogue: Catalogue, rows: Iterable[Row]) -> list[SourceRow]:
    return [
        result.row
        for row in rows
        for benchmark in row.inputs
        if (result := catalogue.by_model.get(row.model, {}).get(benchmark))
    ]


def price_data(model: Model) -> dict[str, Price | None]:
    return {"official": model.official, "cheapest": model.cheapest}


def speed_data(speed: Speed | None) -> dict[str, float] | None:
    if speed is None:
        return None
    # Rounded inward, so that the range is never wider than it was.
    return {"low": ceil(speed.low * 100) / 100, "high": floor(speed.high * 100) / 100}
