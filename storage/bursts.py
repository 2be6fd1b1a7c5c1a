"""Bursts of newcomers in a chat, and the notices of them that are still to be posted."""

import json
from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import NamedTuple

from scoring.bursts import Burst
from storage.communities import NUMBER
from storage.database import Database, Transaction
from storage.votes import SECONDS_PER_DAY
from storage.watches import Destination

# The button works for as long as the votes last. This is only how long a notice may wait.
KEPT = timedelta(days=7)


class Arrival(NamedTuple):
    at: int
    voter: int


class StoredBurst(NamedTuple):
    id: int
    burst: Burst


async def arrivals(database: Database, community: str, since: int = 0) -> list[Arrival]:
    """People's first votes there, oldest first. Those who came with a burst are left out."""
    (packed,) = await database.row(
        f"""SELECT json_group_array(json_array(first_at, voter)) FROM (
            SELECT voter, min(cast_at) AS first_at
            FROM vote_days AS seen INDEXED BY vote_days_by_community
            WHERE community = {NUMBER} AND day >= :day GROUP BY voter
            HAVING max(burst) IS NULL AND first_at >= :since AND NOT EXISTS (
                SELECT 1 FROM vote_days
                WHERE voter = seen.voter AND +community = seen.community AND +day < :day))""",
        {"community": community, "since": since, "day": since // SECONDS_PER_DAY},
    )
    return sorted(map(Arrival._make, json.loads(packed)))


async def latest(database: Database, community: str) -> StoredBurst | None:
    row = await database.row(
        f"""SELECT id, first_at, last_at, pause FROM bursts WHERE community = {NUMBER}
        ORDER BY id DESC LIMIT 1""",
        {"community": community},
    )
    return StoredBurst(row[0], Burst(*row[1:])) if row else None


async def add(transaction: Transaction, burst: Burst, notice_to: Destination) -> int:
    [(number,)] = await transaction.execute_fetchall(
        f"""INSERT INTO bursts (community, first_at, last_at, pause, channel, topic)
        VALUES ({NUMBER}, :first_at, :last_at, :pause, :channel, :topic) RETURNING id""",
        burst._asdict() | notice_to._asdict(),
    )
    return int(number)


async def take_in(transaction: Transaction, stored: StoredBurst, voters: Iterable[int]) -> None:
    values = {"id": stored.id, "last_at": stored.burst.last_at, "voters": json.dumps([*voters])}
    await transaction.execute("UPDATE bursts SET last_at = :last_at WHERE id = :id", values)
    await transaction.execute(
        """UPDATE vote_days SET burst = :id WHERE voter IN (SELECT value FROM json_each(:voters))
            AND +community = (SELECT community FROM bursts WHERE id = :id)""",
        values,
    )


async def newcomers(database: Database, burst: int) -> int:
    (count,) = await database.row(
        "SELECT count(DISTINCT voter) FROM vote_days WHERE burst = ?", (burst,)
    )
    return int(count)


async def remove(transaction: Transaction, burst: int, community: int | None) -> None:
    await transaction.execute(
        "DELETE FROM bursts WHERE id = ? AND community = ?", (burst, community)
    )


async def untold(database: Database, platform: str) -> dict[Destination, int]:
    """Each place that is owed a notice, with its oldest such burst."""
    rows = await database.rows(
        """SELECT key, channel, topic, min(id) FROM bursts CROSS JOIN communities
        ON number = community WHERE channel IS NOT NULL AND key LIKE ? GROUP BY 1, 2, 3""",
        (f"{platform}:%",),
    )
    return {Destination(key, channel, topic): burst for key, channel, topic, burst in rows}


async def mark_told(database: Database, burst: int) -> None:
    await database.write("UPDATE bursts SET channel = NULL, topic = NULL WHERE id = ?", (burst,))


async def purge(database: Database, now: datetime) -> None:
    await database.write("DELETE FROM bursts WHERE last_at < ?", (int((now - KEPT).timestamp()),))
