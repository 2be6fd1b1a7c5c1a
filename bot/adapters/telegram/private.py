"""Private answers that wait until their reader opens a chat with the bot."""

import asyncio
import secrets
from typing import NamedTuple

from telegram.helpers import create_deep_linked_url

from bot.adapters.recent import Recent
from bot.chat.reply import Reply

PREFIX = "answer-"
KEEP_SECONDS = 600
KEEP_MOST = 500


class _Held(NamedTuple):
    user: str
    reply: Reply


class HeldAnswers:
    """A link names a finished answer, never a command, so a forged link can do nothing."""

    def __init__(self) -> None:
        self._held: Recent[str, _Held] = Recent(KEEP_MOST)

    def link(self, bot_name: str, user: str, reply: Reply) -> str:
        """The /start link that collects this answer."""
        payload = PREFIX + secrets.token_urlsafe(12)
        self._held.put(payload, _Held(user, reply))
        asyncio.get_running_loop().call_later(KEEP_SECONDS, self._held.drop, payload)
        return create_deep_linked_url(bot_name, payload)

    def collect(self, payload: str, user: str | None) -> Reply | None:
        held = self._held.get(payload)
        if held is None or held.user != user:
            return None
        self._held.drop(payload)
        return held.reply
