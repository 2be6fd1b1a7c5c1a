"""Communities' numbers and keys."""

from storage.database import Database, Transaction

# A subquery for the number of the community whose key is the parameter `community`.
NUMBER = "(SELECT number FROM communities WHERE key = :community)"
# In the key of a person who follows models, between the platform and their hash.
PERSON = ":person:"
# In place of the platform, in the key of a chat that removed the bot.
LEFT = "left"


async def register(transaction: Transaction, key: str) -> int:
    await transaction.execute("INSERT OR IGNORE INTO communities (key) VALUES (?)", (key,))
    [(number,)] = await transaction.execute_fetchall(f"SELECT {NUMBER}", {"community": key})
    return int(number)


async def number_of(database: Database, key: str) -> int | None:
    (number,) = await database.row(f"SELECT {NUMBER}", {"community": key})
    return None if number is None else int(number)


async def key_of(database: Database, number: int) -> str | None:
    """None for a follower too, who is no community."""
    row = await database.row("SELECT key FROM communities WHERE number = ?", (number,))
    return str(row[0]) if row and PERSON not in row[0] else None


async def count(database: Database) -> int:
    (total,) = await database.row(
        "SELECT count(*) FROM communities WHERE key NOT LIKE ? AND key NOT LIKE ?",
        (f"{LEFT}:%", f"%{PERSON}%"),
    )
    return int(total)


async def erase(transaction: Transaction, key: str) -> None:
    """Delete what a chat configured, and its id. Members' votes run out in their own time."""
    for table in ("bans", "bursts", "chat_settings", "audit"):
        await transaction.execute(
            f"DELETE FROM {table} WHERE community = {NUMBER}", {"community": key}
        )
    await transaction.execute(
        "UPDATE communities SET key = ? || ':' || number WHERE key = ?", (LEFT, key)
    )


async def move(transaction: Transaction, old_key: str, new_key: str) -> None:
    """Give a community a new key, taking in whatever was stored under that key meanwhile."""
    await transaction.execute(
        "UPDATE OR REPLACE banned_communities SET key = ? WHERE key = ?", (new_key, old_key)
    )
    found = await transaction.execute_fetchall(
        "SELECT key, number FROM communities WHERE key IN (?, ?)", (old_key, new_key)
    )
    numbers = {row[0]: row[1] for row in found}
    if old_key not in numbers or old_key == new_key:
        return
    await transaction.execute(
        "UPDATE bursts SET channel = ? WHERE community = ? AND channel IS NOT NULL",
        (new_key.partition(":")[2], numbers[old_key]),
    )
    if new_key in numbers:
        pair = {"kept": numbers[old_key], "late": numbers[new_key]}
        for table in ("votes", "vote_days", "audit"):
            await transaction.execute(
                f"UPDATE {table} SET community = :kept WHERE community = :late", pair
            )
        for table in ("bans", "chat_settings"):
            await transaction.execute(
                f"UPDATE OR REPLACE {table} SET community = :kept WHERE community = :late", pair
            )
        await transaction.execute("DELETE FROM communities WHERE key = ?", (new_key,))
    await transaction.execute("UPDATE communities SET key = ? WHERE key = ?", (new_key, old_key))
