"""What each chat asked to be told, where, and how far it has been told."""

from collections.abc import Iterable
from typing import NamedTuple

from scoring.changes.topics import Topic
from storage import communities
from storage.communities import NUMBER
from storage.database import Database, Transaction
from storage.models import survivor

_NEWEST_ALERT = "(SELECT coalesce(max(id), 0) FROM alerts)"
_IN_CHANNEL = f"community = {NUMBER} AND channel = :channel AND topic = :topic"
# A watch stays with the model that it was set on. Those that a merge makes equal act as one.
_WHAT = f"community, channel, topic, subject, board, family, {survivor('model')}"
_EQUAL_TO_WATCH = f"""community = (SELECT community FROM watches WHERE id = :watch)
    AND ({_WHAT}) = (SELECT {_WHAT} FROM watches WHERE id = :watch)"""


class Destination(NamedTuple):
    community: str
    channel: str
    topic: str

    @property
    def to_person(self) -> bool:
        """Whether `channel` is the id of someone who follows models."""
        return communities.PERSON in self.community


class Watch(NamedTuple):
    id: int
    destination: Destination
    subject: Topic
    board: str  # empty: any
    model: int  # 0: any
    told: int  # the last alert dealt with
    family: str = ""  # a maker's or a family's name; empty: any

    @property
    def is_whole(self) -> bool:
        """Whether it takes everything on its subject."""
        return not (self.board or self.model or self.family)


async def of_chat(database: Database, community: str) -> list[Watch]:
    rows = await database.rows(
        f"""SELECT min(id), channel, topic, subject, board, {survivor("model")}, min(told), family
        FROM watches WHERE community = {NUMBER} GROUP BY {_WHAT} ORDER BY 1""",
        {"community": community},
    )
    return [
        Watch(number, Destination(community, channel, topic), Topic(subject), *rest)
        for number, channel, topic, subject, *rest in rows
    ]


async def behind(database: Database, platform: str) -> list[Destination]:
    """Where some watch has not been through every alert. The longest wait comes first."""
    rows = await database.rows(
        f"""SELECT key, channel, topic FROM watches INDEXED BY watches_by_progress
        JOIN communities ON number = community WHERE told < {_NEWEST_ALERT} AND key LIKE ?
        GROUP BY community, channel, topic ORDER BY min(told), community""",
        (f"{platform}:%",),
    )
    return [Destination(*row) for row in rows]


async def add(
    transaction: Transaction,
    destination: Destination,
    subject: Topic,
    board: str,
    model: int,
    family: str = "",
) -> bool:
    """False if it exists. It starts after the newest alert, so old news is not sent."""
    number = await communities.register(transaction, destination.community)
    cursor = await transaction.execute(
        f"""INSERT OR IGNORE INTO watches
            (community, channel, topic, subject, board, model, family, told)
        VALUES (?, ?, ?, ?, ?, ?, ?, {_NEWEST_ALERT})""",
        (number, destination.channel, destination.topic, subject, board, model, family),
    )
    if not cursor.rowcount:
        return False
    [(equal,)] = await transaction.execute_fetchall(
        f"SELECT count(*) FROM watches WHERE {_EQUAL_TO_WATCH}", {"watch": cursor.lastrowid}
    )
    return bool(equal == 1)


async def remove(transaction: Transaction, watch: int) -> None:
    await transaction.execute(f"DELETE FROM watches WHERE {_EQUAL_TO_WATCH}", {"watch": watch})


async def mark_told(database: Database, progress: Iterable[tuple[int, int]]) -> None:
    """`progress` pairs a watch with the last alert dealt with."""
    async with database.transaction() as transaction:
        await transaction.executemany(
            f"UPDATE watches SET told = max(told, :alert) WHERE {_EQUAL_TO_WATCH}",
            [{"watch": watch, "alert": alert} for watch, alert in progress],
        )


async def abandon(transaction: Transaction, destination: Destination) -> int:
    """Stop all posts to one channel, and count the watches and schedules that this ends."""
    ended = 0
    for table in ("watches", "digests", "check_ins"):
        sql = f"DELETE FROM {table} WHERE {_IN_CHANNEL}"
        ended += (await transaction.execute(sql, destination._asdict())).rowcount
    return ended


async def erase(transaction: Transaction, community: str) -> None:
    for table in ("watches", "digests", "check_ins", "alerts", "changes", "announced_verdicts"):
        await transaction.execute(
            f"DELETE FROM {table} WHERE community = {NUMBER}", {"community": community}
        )


async def move(transaction: Transaction, old_key: str, new_key: str, new_channel: str) -> None:
    """Before `communities.move`, which keeps the old key's number and deletes the new key's."""
    found = await transaction.execute_fetchall(
        "SELECT key, number FROM communities WHERE key IN (?, ?)", (old_key, new_key)
    )
    numbers = {row[0]: row[1] for row in found}
    if old_key not in numbers or old_key == new_key:
        return
    values = {"kept": numbers[old_key], "late": numbers.get(new_key), "channel": new_channel}
    for table in ("watches", "digests", "check_ins"):
        await transaction.execute(
            f"UPDATE OR REPLACE {table} SET channel = :channel WHERE community = :kept", values
        )
    # Of two equal watches the older stays, with its pending alerts; of two digests, the newer.
    for table, conflict in (
        ("watches", "IGNORE"),
        ("digests", "REPLACE"),
        ("check_ins", "REPLACE"),
        ("alerts", "IGNORE"),
        ("changes", "IGNORE"),
        ("announced_verdicts", "IGNORE"),
    ):
        await transaction.execute(
            f"UPDATE OR {conflict} {table} SET community = :kept WHERE community = :late", values
        )
        await transaction.execute(f"DELETE FROM {table} WHERE community = :late", values)
