"""Each chat's digest: where it goes, and when."""

from datetime import UTC, datetime
from typing import Any, NamedTuple

from storage import communities
from storage.communities import NUMBER
from storage.database import Database, Transaction
from storage.watches import Destination

_SELECT = """SELECT key, channel, topic, weekday, minute, zone, covered_to, due_at
    FROM digests JOIN communities ON number = community"""
# Planned past its next turn, as only a clock that was ahead plans. A day can have 25 hours.
OVERSHOT = "due_at > ? + iif(weekday IS NULL, 1, 7) * 86400 + 3600"


class Schedule(NamedTuple):
    weekday: int | None  # 0 is Monday; None: daily
    minute: int  # of the local day
    zone: str  # an IANA name, or an offset such as UTC+05:30


class Digest(NamedTuple):
    destination: Destination
    schedule: Schedule
    covered_to: datetime
    due_at: datetime


async def of_chat(database: Database, community: str) -> Digest | None:
    row = await database.row(f"{_SELECT} WHERE key = ?", (community,))
    return _digest(row) if row else None


async def due(database: Database, platform: str, now: datetime) -> list[Destination]:
    rows = await database.rows(
        f"{_SELECT} WHERE due_at <= ? AND key LIKE ? ORDER BY due_at",
        (int(now.timestamp()), f"{platform}:%"),
    )
    return [Destination(*row[:3]) for row in rows]


async def overshot(database: Database, now: datetime) -> list[Digest]:
    rows = await database.rows(f"{_SELECT} WHERE {OVERSHOT}", (int(now.timestamp()),))
    return [_digest(row) for row in rows]


async def save(transaction: Transaction, digest: Digest) -> None:
    community, *address = digest.destination
    number = await communities.register(transaction, community)
    times = int(digest.covered_to.timestamp()), int(digest.due_at.timestamp())
    await transaction.execute(
        "INSERT OR REPLACE INTO digests VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        (number, *address, *digest.schedule, *times),
    )


async def remove(transaction: Transaction, community: str) -> bool:
    cursor = await transaction.execute(
        f"DELETE FROM digests WHERE community = {NUMBER}", {"community": community}
    )
    return cursor.rowcount > 0


async def mark_sent(
    database: Database, sent: Digest, covered_to: datetime, due_at: datetime
) -> None:
    """A schedule that a moderator set meanwhile keeps its own time."""
    await database.write(
        f"""UPDATE digests SET covered_to = :covered_to,
            due_at = iif(due_at = :was_due, :due_at, due_at) WHERE community = {NUMBER}""",
        {
            "community": sent.destination.community,
            "covered_to": int(covered_to.timestamp()),
            "was_due": int(sent.due_at.timestamp()),
            "due_at": int(due_at.timestamp()),
        },
    )


def _digest(row: Any) -> Digest:
    times = (datetime.fromtimestamp(seconds, UTC) for seconds in row[6:])
    return Digest(Destination(*row[:3]), Schedule(*row[3:6]), *times)
