"""Each chat's settings, read from the database once."""

from dataclasses import replace

from bot.chat.origin import Origin
from bot.languages import Language
from storage import chat_settings
from storage.chat_settings import ChatSettings
from storage.database import Database

_DEFAULTS = ChatSettings()


class Chats:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._settings: dict[str, ChatSettings] | None = None
        self._changes = 0

    async def settings(self, community: str) -> ChatSettings:
        # All at once, so that a quiet chat's first command does not queue for the database.
        known, changes = self._settings, self._changes
        if known is None:
            known = await chat_settings.load_all(self._database)
            # A read that a change overtook is not kept.
            if changes == self._changes:
                self._settings = known
        return known.get(community, _DEFAULTS)

    async def language(self, community: str) -> Language:
        return Language.of_locale((await self.settings(community)).language) or Language.ENGLISH

    async def language_for(self, origin: Origin) -> Language:
        """A group's own, or in private the person's."""
        if origin.group:
            return await self.language(origin.community)
        return origin.language or Language.ENGLISH

    async def adopt(self, community: str, language: Language | None) -> None:
        """For a chat that has not chosen one."""
        if language in {None, Language.ENGLISH}:
            return
        async with self._database.transaction() as transaction:
            before = await chat_settings.load(self._database, community)
            after = replace(before, language=before.language or language)
            await chat_settings.save(transaction, community, after)
        self.changed()

    def changed(self) -> None:
        self._settings = None
        self._changes += 1
