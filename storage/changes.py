"""The log of changes, the outbox of alerts, and what the next comparison starts from."""

import asyncio
from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

import msgspec

from scoring.changes.events import Cause, Change, Move, Outage
from scoring.incidents import Incident
from storage.communities import NUMBER
from storage.database import Database, Transaction
from storage.models import WITH_MERGED

_DECODER: msgspec.json.Decoder[Change] = msgspec.json.Decoder(Change)
_ALERT_DECODER: msgspec.json.Decoder[Change | Outage] = msgspec.json.Decoder(Change | Outage)
_DAY = 86_400
# The newest move of one model on one board, if votes caused it today.
_TODAYS_VOTE_MOVE = f"""id = (SELECT max(id) FROM changes WHERE model = :model AND board = :board)
    AND at / {_DAY} = :at / {_DAY} AND json_extract(content, '$.why.cause') = '{Cause.VOTES}'"""


class Alert(NamedTuple):
    id: int
    community: int | None
    change: Change | Outage


async def load_memory(database: Database) -> tuple[int, bytes | None]:
    """Its version and content."""
    row = await database.row("SELECT version, content FROM change_memory")
    return (row[0], row[1]) if row else (0, None)


async def replace_memory(transaction: Transaction, version: int, content: bytes) -> bool:
    """False, with nothing written, if someone else has replaced that version."""
    cursor = await transaction.execute(
        """INSERT INTO change_memory VALUES (1, :version + 1, :content) ON CONFLICT (id)
        DO UPDATE SET version = :version + 1, content = :content WHERE version = :version""",
        {"version": version, "content": content},
    )
    return cursor.rowcount > 0


async def log(
    transaction: Transaction, at: datetime, changes: Iterable[Change], community: int | None = None
) -> None:
    """Votes shuffle ranks all day, so a day's run of such moves is kept as one."""
    rows = [
        _row(change) | {"at": int(at.timestamp()), "community": community} for change in changes
    ]
    await transaction.executemany(
        f"""UPDATE changes SET at = :at, best = min(best, :best),
            content = json_set(:content, '$.old', json_extract(content, '$.old'))
        WHERE {_TODAYS_VOTE_MOVE}""",
        [row for row in rows if row["by_votes"]],
    )
    await transaction.executemany(
        f"""INSERT INTO changes (at, community, model, board, best, content)
        SELECT :at, :community, :model, :board, :best, :content
        WHERE NOT (:by_votes AND EXISTS (SELECT 1 FROM changes WHERE {_TODAYS_VOTE_MOVE}))""",
        rows,
    )


def _row(change: Change) -> dict[str, object]:
    move = change if isinstance(change, Move) else None
    return {
        "content": msgspec.json.encode(change).decode(),
        "model": move and move.model,
        "board": move and move.board,
        "best": move and min(filter(None, (move.old, move.new))),
        "by_votes": bool(move and move.why.cause is Cause.VOTES),
    }


async def logged(
    database: Database,
    community: str,
    span: tuple[datetime, datetime],
    top: int,
    model: int | None = None,
) -> list[Change]:
    """Oldest first. Moves are those of `model`, or else of models that touched the `top` ranks.

    The span leaves out its start and includes its end.
    """
    moves = (
        "model IN (SELECT id FROM models WHERE :model IN (number, merged_into))"
        if model
        else """(model, board) IN (
            SELECT model, board FROM changes WHERE at > :start AND at <= :end AND best <= :top)"""
    )
    start, end = (int(moment.timestamp()) for moment in span)
    rows = await database.rows(
        f"""SELECT content FROM changes WHERE at > :start AND at <= :end
        AND (model IS NULL AND (community IS NULL OR community = {NUMBER}) OR {moves})
        ORDER BY id""",
        {"start": start, "end": end, "community": community, "top": top, "model": model},
    )
    return await asyncio.to_thread(lambda: [_DECODER.decode(text) for (text,) in rows])


async def announce(
    transaction: Transaction,
    at: datetime,
    changes: Iterable[Change | Outage],
    community: int | None = None,
) -> None:
    await transaction.executemany(
        "INSERT INTO alerts (at, community, content) VALUES (?, ?, ?)",
        [(int(at.timestamp()), community, msgspec.json.encode(c).decode()) for c in changes],
    )


async def alerts_after(database: Database, told: int) -> list[Alert]:
    rows = await database.rows(
        "SELECT id, community, content FROM alerts WHERE id > ? ORDER BY id", (told,)
    )
    return [
        Alert(number, community, _ALERT_DECODER.decode(text)) for number, community, text in rows
    ]


async def announced_as(transaction: Transaction, incident: Incident) -> tuple[Incident, ...]:
    """Each form in which an incident has been announced."""
    rows = await transaction.execute_fetchall(
        """SELECT json_extract(content, '$.incident') FROM alerts
        WHERE json_extract(content, '$.incident.id') = ?
            AND json_extract(content, '$.incident.maker') = ? ORDER BY id""",
        (incident.id, incident.maker),
    )
    return tuple(msgspec.json.decode(text, type=Incident) for (text,) in rows)


async def is_fresh_verdict(
    transaction: Transaction, key: tuple[int, int, bool], now: datetime, forgotten: datetime
) -> bool:
    """Note that a verdict stands. `key` is the model, the community or 0, and whether nerfed.

    It is fresh unless it has stood since `forgotten`, in that community or for everyone, or came
    with a merge or a parting.
    """
    model, community, nerfed = key
    known = await transaction.execute_fetchall(
        f"""SELECT 1 FROM announced_verdicts WHERE model IN {WITH_MERGED}
            AND community IN (:community, 0) AND nerfed = :nerfed AND seen_at > :forgotten
        UNION ALL SELECT 1 FROM models WHERE number = :model AND regrouped""",
        {
            "model": model,
            "community": community,
            "nerfed": nerfed,
            "forgotten": int(forgotten.timestamp()),
        },
    )
    await transaction.execute(
        "INSERT OR REPLACE INTO announced_verdicts VALUES (?, ?, ?, ?)",
        (*key, int(now.timestamp())),
    )
    return not known


async def purge(database: Database, before: datetime) -> None:
    async with database.transaction() as transaction:
        for rows in ("changes WHERE at", "alerts WHERE at", "announced_verdicts WHERE seen_at"):
            await transaction.execute(f"DELETE FROM {rows} < ?", (int(before.timestamp()),))
