"""Each chat's scheduled check-in card: where it goes, when, and on which models."""

import json
from datetime import UTC, datetime
from typing import Any, NamedTuple

from storage import communities
from storage.communities import NUMBER
from storage.database import Database, Transaction
from storage.digests import OVERSHOT, Schedule
from storage.watches import Destination

_SELECT = """SELECT key, channel, topic, weekday, minute, zone, models, due_at
    FROM check_ins JOIN communities ON number = community"""


class CheckIn(NamedTuple):
    destination: Destination
    schedule: Schedule
    models: tuple[int, ...]  # empty: the chat's usual ones
    due_at: datetime


async def of_chat(database: Database, community: str) -> CheckIn | None:
    row = await database.row(f"{_SELECT} WHERE key = ?", (community,))
    return _check_in(row) if row else None


async def due(database: Database, platform: str, now: datetime) -> list[Destination]:
    rows = await database.rows(
        f"{_SELECT} WHERE due_at <= ? AND key LIKE ? ORDER BY due_at",
        (int(now.timestamp()), f"{platform}:%"),
    )
    return [Destination(*row[:3]) for row in rows]


async def overshot(database: Database, now: datetime) -> list[CheckIn]:
    rows = await database.rows(f"{_SELECT} WHERE {OVERSHOT}", (int(now.timestamp()),))
    return [_check_in(row) for row in rows]


async def save(transaction: Transaction, check_in: CheckIn) -> None:
    community, *address = check_in.destination
    number = await communities.register(transaction, community)
    models, due_at = json.dumps(check_in.models), int(check_in.due_at.timestamp())
    await transaction.execute(
        "INSERT OR REPLACE INTO check_ins VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        (number, *address, *check_in.schedule, models, due_at),
    )


async def remove(transaction: Transaction, community: str) -> bool:
    cursor = await transaction.execute(
        f"DELETE FROM check_ins WHERE community = {NUMBER}", {"community": community}
    )
    return cursor.rowcount > 0


async def mark_sent(database: Database, sent: CheckIn, due_at: datetime) -> None:
    """A schedule that a moderator set meanwhile keeps its own time."""
    await database.write(
        f"UPDATE check_ins SET due_at = :due_at WHERE community = {NUMBER} AND due_at = :was_due",
        {
            "community": sent.destination.community,
            "was_due": int(sent.due_at.timestamp()),
            "due_at": int(due_at.timestamp()),
        },
    )


def _check_in(row: Any) -> CheckIn:
    models, due_at = tuple(json.loads(row[6])), datetime.fromtimestamp(row[7], UTC)
    return CheckIn(Destination(*row[:3]), Schedule(*row[3:6]), models, due_at)
