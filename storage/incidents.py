"""Makers' incidents, and how the last reading of each status feed went."""

import json
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from enum import IntEnum
from typing import NamedTuple

import msgspec

from scoring.incidents import Incident
from storage.database import Database, Transaction

_DECODER = msgspec.json.Decoder(Incident)


class Announced(IntEnum):
    NOTHING = 0
    START = 1
    END = 2


class IncidentRecord(NamedTuple):
    incident: Incident
    told: Announced


class FeedRead(NamedTuple):
    read_at: datetime | None  # the last time that the feed was read whole
    problem: str  # empty if the last try succeeded


async def between(database: Database, maker: str, start: datetime, end: datetime) -> list[Incident]:
    """Those open at some time in the span, newest first."""
    rows = await database.rows(
        """SELECT content FROM incidents
        WHERE maker = ? AND started <= ? AND (resolved IS NULL OR resolved >= ?)
        ORDER BY started DESC, id""",
        (maker, _seconds(end), _seconds(start)),
    )
    return [_DECODER.decode(text) for (text,) in rows]


async def latest(database: Database, makers: Sequence[str], limit: int) -> list[Incident]:
    """Up to `limit` of each maker's: the open ones, then the newest."""
    # As one value, since each row costs the reading thread a wait for the GIL.
    (packed,) = await database.row(
        """SELECT group_concat(content, char(10)) FROM json_each(?) AS wanted JOIN incidents
        ON maker = wanted.value AND incidents.id IN (
            SELECT id FROM incidents WHERE maker = wanted.value
            ORDER BY resolved IS NOT NULL, started DESC, id LIMIT ?)""",
        (json.dumps(list(dict.fromkeys(makers))), limit),
    )
    found = _DECODER.decode_lines(packed or "")
    return sorted(found, key=lambda one: (bool(one.resolved), -_seconds(one.started), one.id))


async def records(transaction: Transaction, maker: str) -> dict[str, IncidentRecord]:
    rows = await transaction.execute_fetchall(
        "SELECT id, content, told FROM incidents WHERE maker = ?", (maker,)
    )
    return {key: IncidentRecord(_DECODER.decode(text), Announced(told)) for key, text, told in rows}


async def save(transaction: Transaction, changed: Iterable[IncidentRecord]) -> None:
    rows = []
    for found, told in changed:
        times = _seconds(found.started), found.resolved and _seconds(found.resolved)
        rows.append((found.maker, found.id, *times, told, msgspec.json.encode(found).decode()))
    await transaction.executemany(
        "INSERT OR REPLACE INTO incidents VALUES (?, ?, ?, ?, ?, ?)", rows
    )


async def remove(transaction: Transaction, maker: str, ids: Iterable[str]) -> None:
    await transaction.executemany(
        "DELETE FROM incidents WHERE maker = ? AND id = ?", [(maker, key) for key in ids]
    )


async def readings(database: Database) -> dict[str, FeedRead]:
    rows = await database.rows("SELECT maker, read_at, problem FROM status_reads")
    return {
        maker: FeedRead(datetime.fromtimestamp(seconds, UTC) if seconds else None, problem)
        for maker, seconds, problem in rows
    }


async def last_read(transaction: Transaction, maker: str) -> datetime | None:
    rows = await transaction.execute_fetchall(
        "SELECT read_at FROM status_reads WHERE maker = ? AND read_at IS NOT NULL", (maker,)
    )
    return next((datetime.fromtimestamp(seconds, UTC) for (seconds,) in rows), None)


async def note_reading(transaction: Transaction, maker: str, now: datetime, problem: str) -> None:
    await transaction.execute(
        """INSERT INTO status_reads VALUES (:maker, :read_at, :problem) ON CONFLICT (maker)
        DO UPDATE SET read_at = coalesce(:read_at, read_at), problem = :problem""",
        {"maker": maker, "read_at": None if problem else _seconds(now), "problem": problem},
    )


def _seconds(moment: datetime) -> int:
    return int(moment.timestamp())
