"""What each chat's moderators chose."""

from dataclasses import asdict, dataclass, replace

import msgspec

from storage import communities
from storage.communities import NUMBER
from storage.database import Database, Transaction


@dataclass(frozen=True, slots=True)
class ChatSettings:
    board: str | None = None
    method: str | None = None
    channels: tuple[str, ...] = ()  # empty: every channel
    hide_tallies: bool = False
    min_account_days: int = 0
    language: str | None = None


async def load(database: Database, community: str) -> ChatSettings:
    row = await database.row(
        f"SELECT settings FROM chat_settings WHERE community = {NUMBER}", {"community": community}
    )
    return msgspec.json.decode(row[0], type=ChatSettings) if row else ChatSettings()


async def load_all(database: Database) -> dict[str, ChatSettings]:
    (found,) = await database.row(
        """SELECT json_group_object(key, json(settings))
        FROM chat_settings JOIN communities ON number = community"""
    )
    return msgspec.json.decode(found, type=dict[str, ChatSettings])


async def save(transaction: Transaction, community: str, settings: ChatSettings) -> None:
    number = await communities.register(transaction, community)
    await transaction.execute(
        "INSERT OR REPLACE INTO chat_settings VALUES (?, ?)",
        (number, msgspec.json.encode(settings).decode()),
    )


async def carry_over(transaction: Transaction, old_key: str, new_key: str) -> None:
    """Before a chat's move: a setting chosen under its new key must not reset all the others."""
    rows = await transaction.execute_fetchall(
        "SELECT key, settings FROM chat_settings JOIN communities ON number = community "
        "WHERE key IN (?, ?)",
        (old_key, new_key),
    )
    found = {key: msgspec.json.decode(text, type=ChatSettings) for key, text in rows}
    if old_key in found and new_key in found:
        defaults = asdict(ChatSettings())
        late = asdict(found[new_key]).items()
        chosen = {name: value for name, value in late if value != defaults[name]}
        await save(transaction, new_key, replace(found[old_key], **chosen))
