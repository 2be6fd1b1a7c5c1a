"""Who may not vote: in one chat, by its moderators, or anywhere, by the owners."""

from storage import communities
from storage.communities import NUMBER
from storage.database import Database, Transaction


async def ban_voter(transaction: Transaction, voter: int, community: str | None) -> bool:
    """With no community, everywhere. Like the others here, False if nothing changed."""
    if community is None:
        return await _changes(transaction, "INSERT OR IGNORE INTO banned_voters VALUES (?)", voter)
    number = await communities.register(transaction, community)
    return await _changes(transaction, "INSERT OR IGNORE INTO bans VALUES (?, ?)", number, voter)


async def unban_voter(transaction: Transaction, voter: int, community: str | None) -> bool:
    if community is None:
        return await _changes(transaction, "DELETE FROM banned_voters WHERE voter = ?", voter)
    cursor = await transaction.execute(
        f"DELETE FROM bans WHERE community = {NUMBER} AND voter = :voter",
        {"community": community, "voter": voter},
    )
    return cursor.rowcount > 0


async def ban_community(transaction: Transaction, number: int, key: str) -> bool:
    sql = "INSERT OR IGNORE INTO banned_communities VALUES (?, ?)"
    return await _changes(transaction, sql, key, number)


async def unban_community(transaction: Transaction, key: str) -> bool:
    return await _changes(transaction, "DELETE FROM banned_communities WHERE key = ?", key)


async def banned_voters(database: Database) -> list[int]:
    return [voter for (voter,) in await database.rows("SELECT voter FROM banned_voters")]


async def banned_communities(database: Database) -> dict[int, str]:
    """Keys by number."""
    return dict(await database.rows("SELECT community, key FROM banned_communities"))


async def _changes(transaction: Transaction, sql: str, *values: object) -> bool:
    return (await transaction.execute(sql, values)).rowcount > 0
