"""People who follow models. Each is a chat of one, whose watches go to their own address."""

import json
from typing import NamedTuple

from scoring.changes.topics import Topic
from storage import watches
from storage.communities import NUMBER, PERSON
from storage.database import Database, Transaction
from storage.models import WITH_MERGED
from storage.watches import Destination

SUBJECTS = (Topic.NERFS, Topic.OUTAGES, Topic.PRICES)
_PEOPLE = f"SELECT number FROM communities WHERE key LIKE '%{PERSON}%'"


class Follower(NamedTuple):
    voter: int
    person: str  # the platform and their id


def key_of(platform: str, voter: int) -> str:
    return f"{platform}{PERSON}{voter}"


def voter_of(key: str) -> int:
    return int(key.rpartition(PERSON)[2])


async def followed(database: Database, key: str) -> list[int]:
    return list(dict.fromkeys(watch.model for watch in await watches.of_chat(database, key)))


async def followers(database: Database) -> list[Follower]:
    rows = await database.rows(
        f"""SELECT DISTINCT key, channel FROM watches JOIN communities ON number = community
        WHERE number IN ({_PEOPLE})"""
    )
    return [Follower(voter_of(key), f"{key.partition(PERSON)[0]}:{user}") for key, user in rows]


async def add(transaction: Transaction, key: str, address: str, model: int) -> None:
    for subject in SUBJECTS:
        await watches.add(transaction, Destination(key, address, ""), subject, "", model)


async def remove(transaction: Transaction, key: str, model: int | None = None) -> bool:
    """One model, or all. With the last one the address goes."""
    cursor = await transaction.execute(
        f"""DELETE FROM watches WHERE community = {NUMBER}
        AND (:model IS NULL OR model IN {WITH_MERGED})""",
        {"community": key, "model": model},
    )
    await drop_idle(transaction)
    return cursor.rowcount > 0


async def forget(transaction: Transaction, *voters: int) -> None:
    await transaction.execute(
        f"""DELETE FROM watches WHERE community IN ({_PEOPLE}
            AND substr(key, instr(key, '{PERSON}') + {len(PERSON)})
                IN (SELECT value FROM json_each(?)))""",
        (json.dumps(list(map(str, voters))),),
    )
    await drop_idle(transaction)


async def drop(database: Database, key: str) -> None:
    """For someone whom the bot can no longer write to."""
    if await followed(database, key):
        async with database.transaction() as transaction:
            await remove(transaction, key)
        await database.empty_journal()


async def drop_idle(transaction: Transaction) -> None:
    idle = f"{_PEOPLE} AND NOT EXISTS (SELECT 1 FROM watches WHERE community = number)"
    for table in ("audit", "chat_settings"):
        await transaction.execute(f"DELETE FROM {table} WHERE community IN ({idle})")
    await transaction.execute(f"DELETE FROM communities WHERE number IN ({idle})")
