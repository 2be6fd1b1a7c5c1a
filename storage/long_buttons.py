"""Button commands too long for a platform's callback data, by digest."""

import asyncio
import json
from collections.abc import Callable, Iterable, Mapping

from storage.database import Database

ALL = "SELECT digest, command FROM long_buttons"
# Emptied and filled anew, since deleting single rows can leave copies in a page's unused part.
EMPTY = "DELETE FROM long_buttons"
REFILL = "INSERT INTO long_buttons VALUES (?, ?)"

Keep = Callable[[str, str], bool]  # by digest and command


async def save(database: Database, commands: Mapping[str, str]) -> None:
    values = (json.dumps(commands),)
    unsaved = (
        "SELECT key, value FROM json_each(?) WHERE key NOT IN (SELECT digest FROM long_buttons)"
    )
    if await database.row(unsaved, values):
        await database.write(f"INSERT INTO long_buttons {unsaved}", values)


async def load(database: Database, digest: str) -> str | None:
    row = await database.row("SELECT command FROM long_buttons WHERE digest = ?", (digest,))
    return str(row[0]) if row else None


async def purge(database: Database, keep: Keep) -> None:
    unwanted = await asyncio.to_thread(_unwanted, await database.rows(ALL), keep)
    if unwanted:
        async with database.transaction() as transaction:
            kept = [
                row for row in await transaction.execute_fetchall(ALL) if row[0] not in unwanted
            ]
            await transaction.execute(EMPTY)
            await transaction.executemany(REFILL, kept)


def _unwanted(rows: Iterable[tuple[str, str]], keep: Keep) -> set[str]:
    return {digest for digest, command in rows if not keep(digest, command)}
