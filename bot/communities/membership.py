"""A chat removed the bot, or changed its id."""

from contextlib import AbstractAsyncContextManager
from typing import Protocol

from bot.chat.origin import community_key
from bot.chat.platforms import Platform
from bot.communities.chats import Chats
from storage import chat_settings, communities, watches
from storage.database import Database, Transaction


class _Votes(Protocol):
    def change(self) -> AbstractAsyncContextManager[Transaction]: ...


class _Cards(Protocol):
    async def forget(self, community: str) -> None: ...


class ChatRecords(Protocol):
    """Everywhere that something of a chat is kept."""

    database: Database
    chats: Chats

    @property
    def ballot_box(self) -> _Votes: ...

    @property
    def cards(self) -> _Cards: ...


async def drop(services: ChatRecords, community: str) -> None:
    async with services.database.transaction() as transaction:
        await watches.erase(transaction, community)
        await communities.erase(transaction, community)
    services.chats.changed()
    await services.cards.forget(community)


async def move(services: ChatRecords, platform: Platform, old_group: str, new_group: str) -> None:
    """Safe to repeat: Telegram announces a move twice, and reports it again on a failed post."""
    old, new = community_key(platform, old_group), community_key(platform, new_group)
    async with services.ballot_box.change() as transaction:
        await watches.move(transaction, old, new, new_group)
        await chat_settings.carry_over(transaction, old, new)
        await communities.move(transaction, old, new)
    services.chats.changed()
    # Message ids do not carry over.
    await services.cards.forget(old)
