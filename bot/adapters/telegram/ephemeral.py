"""Messages in a group that one member sees (Bot API 10.4), which the library does not know."""

import hashlib
import secrets
from typing import Any

from telegram import CallbackQuery, Chat

from bot.adapters.recent import Recent
from bot.chat.origin import MessageRef
from bot.chat.outlet import GoneError
from bot.chat.platforms import Platform

KEEP_MOST = 2000
_MARK = "ephemeral-"


def is_ephemeral(message: MessageRef) -> bool:
    return message.message.startswith(_MARK)


def ephemeral_id(query: CallbackQuery) -> int | None:
    """Of the message whose button was pressed."""
    return query.message.api_kwargs.get("ephemeral_message_id") if query.message else None


def names_no_chat(query: CallbackQuery) -> bool:
    """Telegram's protocol may leave the chat out of a tap on an ephemeral message."""
    if query.message is None:
        return not query.inline_message_id
    chat: Chat | None = query.message.chat
    # These messages exist only in groups, whose ids are negative.
    return chat is None or (ephemeral_id(query) is not None and chat.id >= 0)


class Ephemerals:
    """An edit must name the message's reader. References are stored, so they hold only a digest."""

    def __init__(self) -> None:
        self._salt = secrets.token_bytes(16)
        self._targets: Recent[MessageRef, dict[str, int]] = Recent(KEEP_MOST)

    def refer_to(self, chat: int, receiver: int, number: int) -> MessageRef:
        digest = hashlib.blake2b(f"{receiver} {number}".encode(), key=self._salt, digest_size=8)
        message = MessageRef(Platform.TELEGRAM, str(chat), _MARK + digest.hexdigest())
        target = {"chat_id": chat, "receiver_user_id": receiver, "ephemeral_message_id": number}
        self._targets.put(message, target)
        return message

    def target(self, message: MessageRef) -> dict[str, Any]:
        if (target := self._targets.get(message)) is None:
            raise GoneError("the ephemeral message has been forgotten")
        return dict(target)
