"""Which messages are vote cards, and for which model."""

from typing import NamedTuple

import msgspec

from scoring.advice.week import CheckInRound
from storage.database import Database

MessageKey = tuple[str, str, str]  # platform, channel, message
# How the `channel` of a private or inline card begins. Such a row cannot lead to its message.
PRIVATE = "private:"
_IS_MESSAGE = "platform = ? AND channel = ? AND message = ?"


class CardRecord(NamedTuple):
    model: int
    detailed: bool
    community: str
    used_at: int
    language: str | None = None
    check_in: CheckInRound | None = None


async def put(database: Database, message: MessageKey, link: CardRecord) -> None:
    check_in = link.check_in and msgspec.json.encode(link.check_in).decode()
    await database.write(
        "INSERT OR REPLACE INTO cards VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (*message, *link[:-2], check_in, link.language),
    )


async def get(database: Database, message: MessageKey) -> CardRecord | None:
    row = await database.row(
        "SELECT model, detailed, community, used_at, check_in, language FROM cards "
        f"WHERE {_IS_MESSAGE}",
        message,
    )
    if not row:
        return None
    check_in = row[4] and msgspec.json.decode(row[4], type=CheckInRound)
    return CardRecord(row[0], bool(row[1]), row[2], row[3], row[5], check_in)


async def mark_used(database: Database, message: MessageKey, at: int) -> None:
    await database.write(f"UPDATE cards SET used_at = ? WHERE {_IS_MESSAGE}", (at, *message))


async def recent(database: Database, model: int, since: int, limit: int) -> list[MessageKey]:
    """A model's latest cards, with those of the models that were merged into it."""
    return await database.rows(
        f"""
        SELECT platform, channel, message FROM cards
        WHERE model IN (SELECT :model UNION SELECT number FROM models WHERE merged_into = :model)
            AND used_at >= :since AND channel NOT LIKE '{PRIVATE}%' AND check_in IS NULL
        ORDER BY used_at DESC LIMIT :limit
        """,
        {"model": model, "since": since, "limit": limit},
    )


async def of_community(database: Database, community: str, limit: int) -> list[MessageKey]:
    """The latest first."""
    return await database.rows(
        """SELECT platform, channel, message FROM cards WHERE community = ?
        ORDER BY used_at DESC LIMIT ?""",
        (community, limit),
    )


async def delete(database: Database, message: MessageKey) -> None:
    await database.write(f"DELETE FROM cards WHERE {_IS_MESSAGE}", message)


async def delete_community(database: Database, community: str) -> None:
    await database.write("DELETE FROM cards WHERE community = ?", (community,))


async def prune(database: Database, before: int, keep_most: int) -> None:
    first_extra = await database.row(
        "SELECT used_at FROM cards ORDER BY used_at DESC LIMIT 1 OFFSET ?", (keep_most,)
    )
    cutoff = max(before, first_extra[0] + 1) if first_extra else before
    await database.write("DELETE FROM cards WHERE used_at < ?", (cutoff,))
