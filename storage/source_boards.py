"""The last good copy of each source's boards, and how each source's latest refresh went."""

import json
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import astuple, dataclass, replace
from datetime import UTC, date, datetime
from itertools import chain
from typing import Any

from storage.database import Database, Transaction

_COLUMNS = (
    "source, board, feed, layout, size, magnitude, figures, digest, as_of, fetched_at, "
    "refusal, refused_size, accepted_size, origin, refused_since"
)
_LONG_AGO = datetime.fromtimestamp(0, UTC)


@dataclass(frozen=True, slots=True)
class StoredBoard:
    source: str
    name: str
    feed: str
    layout: str
    size: int
    magnitude: float
    figures: str
    digest: str
    as_of: date | None
    fetched_at: datetime
    refusal: str | None = None
    refused_size: int | None = None
    accepted_size: int | None = None
    # A digest of what it was read from. Empty: it must be parsed again.
    origin: str = ""
    refused_since: datetime | None = None

    @property
    def damaged(self) -> bool:
        return not self.digest


@dataclass(frozen=True, slots=True)
class Content:
    benchmarks: bytes
    records: bytes


@dataclass(frozen=True, slots=True)
class SourceRun:
    source: str
    attempted_at: datetime
    succeeded_at: datetime | None
    problems: Sequence[str]
    notes: Sequence[str]
    failures: int = 0  # attempts in a row that are worth repeating early


async def boards(database: Database) -> list[StoredBoard]:
    rows = await database.rows(f"SELECT {_COLUMNS} FROM source_boards ORDER BY source, board")
    return [_board(*row) for row in rows]


async def contents(
    database: Database, sources: Collection[str] | None = None
) -> list[tuple[StoredBoard, Content]]:
    # Whatever damage left in a column comes back as bytes, for the digest to judge.
    rows = await database.rows(
        "SELECT coalesce(CAST(benchmarks AS BLOB), x''), coalesce(CAST(records AS BLOB), x''), "
        f"{_COLUMNS} FROM source_boards LEFT JOIN source_contents USING (source, board) "
        "WHERE ?1 = 'null' OR source IN (SELECT value FROM json_each(?1)) ORDER BY source, board",
        (json.dumps(None if sources is None else list(sources)),),
    )
    return [(_board(*row[2:]), Content(*row[:2])) for row in rows]


async def save_all(
    transaction: Transaction, copies: Collection[tuple[StoredBoard, Content | None]]
) -> None:
    """With no content, the stored one stays.

    Two statements in all: each waits for the GIL behind the parsers, with the database locked.
    """
    if described := [_values(board) for board, _ in copies]:
        await transaction.execute(
            f"INSERT INTO source_boards ({_COLUMNS}) VALUES {_places(described)} "
            f"ON CONFLICT DO UPDATE SET ({_COLUMNS}) = "
            f"(excluded.{_COLUMNS.replace(' ', ' excluded.')})",
            list(chain(*described)),
        )
    if filled := [(b.source, b.name, new.benchmarks, new.records) for b, new in copies if new]:
        await transaction.execute(
            f"INSERT OR REPLACE INTO source_contents VALUES {_places(filled)}", list(chain(*filled))
        )


def _values(board: StoredBoard) -> list[object]:
    return [value.isoformat() if isinstance(value, date) else value for value in astuple(board)]


def _places(rows: Sequence[Sequence[object]]) -> str:
    return ", ".join(f"({', '.join('?' * len(row))})" for row in rows)


async def mark_damaged(database: Database, found: Collection[StoredBoard]) -> None:
    async with database.transaction() as transaction:
        await transaction.executemany(
            "UPDATE source_boards SET digest = '', origin = '' "
            "WHERE source = ? AND board = ? AND digest = ?",
            [(board.source, board.name, board.digest) for board in found],
        )


async def refuse(
    transaction: Transaction,
    source: str,
    board: str,
    reason: str,
    size: int | None,
    since: datetime | None,
) -> None:
    await transaction.execute(
        "UPDATE source_boards SET refusal = ?, refused_size = ?, refused_since = ? "
        "WHERE source = ? AND board = ?",
        (reason, size, since and since.isoformat(), source, board),
    )


async def accept_refused(transaction: Transaction, source: str, names: Collection[str]) -> None:
    await transaction.executemany(
        "UPDATE source_boards SET accepted_size = refused_size WHERE source = ? AND board = ?",
        [(source, name) for name in names],
    )


async def remove(transaction: Transaction, source: str, names: Collection[str]) -> None:
    await transaction.executemany(
        "DELETE FROM source_boards WHERE source = ? AND board = ?",
        [(source, name) for name in names],
    )


async def runs(database: Database) -> dict[str, SourceRun]:
    rows = await database.rows(
        "SELECT source, attempted_at, succeeded_at, problems, notes, failures FROM source_runs"
    )
    found = {}
    for source, attempted, succeeded, problems, notes, failures in rows:
        with suppress(ValueError, TypeError):  # a damaged row is replaced by the next attempt's
            found[source] = SourceRun(
                source,
                datetime.fromisoformat(attempted),
                datetime.fromisoformat(succeeded) if succeeded else None,
                json.loads(problems),
                json.loads(notes),
                failures,
            )
    return found


async def save_run(transaction: Transaction, run: SourceRun) -> None:
    """A failed run leaves the time of the last success as it was."""
    await transaction.execute(
        "INSERT INTO source_runs VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (source) DO UPDATE SET "
        "attempted_at = excluded.attempted_at, problems = excluded.problems, "
        "failures = excluded.failures, "
        "notes = excluded.notes, succeeded_at = coalesce(excluded.succeeded_at, succeeded_at)",
        (
            run.source,
            run.attempted_at.isoformat(),
            run.succeeded_at and run.succeeded_at.isoformat(),
            json.dumps(run.problems),
            json.dumps(run.notes),
            run.failures,
        ),
    )


def _board(*row: Any) -> StoredBoard:
    board = StoredBoard(*row)
    try:
        as_of, fetched_at = row[8] and date.fromisoformat(row[8]), datetime.fromisoformat(row[9])
        refused_since = row[14] and datetime.fromisoformat(row[14])
    except (ValueError, TypeError):
        return replace(
            board, digest="", origin="", as_of=None, fetched_at=_LONG_AGO, refused_since=None
        )
    return replace(board, as_of=as_of, fetched_at=fetched_at, refused_since=refused_since)
