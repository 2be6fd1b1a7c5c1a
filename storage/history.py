"""How each model's ranks and results moved, a day at a time."""

import json
from collections.abc import Iterable
from datetime import date, datetime
from typing import NamedTuple

from storage.database import Database, Transaction
from storage.models import WITH_MERGED


class RankPoint(NamedTuple):
    day: date
    rank: int
    score: float


class BenchmarkMove(NamedTuple):
    benchmark: str
    old: float
    new: float
    day: date


async def ranks(database: Database, model: int, board: str, since: date) -> list[RankPoint]:
    """Oldest first. A point holds until the next; one already in force is dated `since`.

    Before the model's own history begins, that of the models merged into it stands in.
    """
    points: list[RankPoint] = []
    until = date.max
    for number, first in await database.rows(
        f"""SELECT model, min(day) FROM rank_history WHERE model IN {WITH_MERGED} AND board = :board
        GROUP BY model ORDER BY model != :model, max(day) DESC""",
        {"model": model, "board": board},
    ):
        if until > since:
            own = await _own_ranks(database, number, board, since)
            points[:0] = (point for point in own if point.day < until)
            until = min(until, date.fromordinal(first))
    return points


async def _own_ranks(database: Database, model: int, board: str, since: date) -> list[RankPoint]:
    rows = await database.rows(
        """SELECT max(day, :since), rank, score FROM rank_history
        WHERE model = :model AND board = :board AND day >= (
            SELECT coalesce(max(day), 0) FROM rank_history
            WHERE model = :model AND board = :board AND day <= :since)
        ORDER BY day""",
        {"model": model, "board": board, "since": since.toordinal()},
    )
    return [RankPoint(date.fromordinal(day), rank, score) for day, rank, score in rows]


async def places_since(database: Database) -> date:
    """Ranks from before this day count replaced models too."""
    row = await database.row("SELECT day FROM places_since")
    return date.fromordinal(row[0]) if row else date.min


async def first_look(database: Database, model: int) -> date | None:
    """When the model's results were first there to be compared."""
    row = await database.row("SELECT min(day) FROM rank_history WHERE model = ?", (model,))
    return date.fromordinal(row[0]) if row and row[0] else None


async def benchmark_moves(database: Database, model: int, since: date) -> list[BenchmarkMove]:
    """Oldest first. A new edition or a rescaled board is no move."""
    rows = await database.rows(
        f"""SELECT benchmark, old, new, day, max(model = :model) FROM benchmark_moves
        WHERE model IN {WITH_MERGED} AND day >= :since AND old != new GROUP BY day, benchmark""",
        {"model": model, "since": since.toordinal()},
    )
    return [BenchmarkMove(name, old, new, date.fromordinal(day)) for name, old, new, day, _ in rows]


async def record_ranks(
    transaction: Transaction,
    day: date,
    board: str,
    places: Iterable[tuple[int, int, float]],
    daily_to: int,
) -> None:
    """`places` are model, rank and score. Below rank `daily_to`, one point a week is kept."""
    await transaction.execute(
        """INSERT OR REPLACE INTO rank_history
        SELECT new.model, :board, :day, new.rank, new.score FROM (
            SELECT json_extract(value, '$[0]') AS model, json_extract(value, '$[1]') AS rank,
                json_extract(value, '$[2]') AS score FROM json_each(:places)) new
        LEFT JOIN rank_history last ON (last.model, last.board) = (new.model, :board)
            AND last.day = (
                SELECT max(day) FROM rank_history WHERE model = new.model AND board = :board)
        WHERE last.day IS NULL OR (last.rank, last.score) != (new.rank, new.score) AND (
            min(last.rank, new.rank) <= :daily_to OR :day - last.day NOT BETWEEN 1 AND 6)""",
        {
            "board": board,
            "day": day.toordinal(),
            "places": json.dumps(list(places)),
            "daily_to": daily_to,
        },
    )


async def record_benchmark_moves(
    transaction: Transaction, day: date, moves: Iterable[tuple[int, str, float, float]]
) -> None:
    """`moves` are model, benchmark, old value and new value."""
    await transaction.executemany(
        """INSERT INTO benchmark_moves (day, model, benchmark, old, new) VALUES (?, ?, ?, ?, ?)
        ON CONFLICT (model, benchmark, day) DO UPDATE SET new = excluded.new""",
        [(day.toordinal(), *move) for move in moves],
    )


async def purge(database: Database, before: datetime) -> None:
    """The rank that was in force at `before` stays, as the start of what follows."""
    cutoff = {"day": before.date().toordinal()}
    async with database.transaction() as transaction:
        await transaction.execute(
            """DELETE FROM rank_history AS old WHERE day < :day AND EXISTS (
                SELECT 1 FROM rank_history WHERE model = old.model AND board = old.board
                AND day > old.day AND day <= :day)""",
            cutoff,
        )
        await transaction.execute("DELETE FROM benchmark_moves WHERE day < :day", cutoff)
