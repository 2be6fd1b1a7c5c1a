"""Sending and editing messages, with Telegram's refusals turned into delivery errors."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import timedelta
from typing import Any

from telegram import Bot, InputFile, InputMediaPhoto, LinkPreviewOptions
from telegram.constants import ParseMode
from telegram.error import BadRequest, ChatMigrated, Forbidden, RetryAfter, TelegramError

from bot.adapters.budget import Budget, Priority
from bot.adapters.layout import without_image
from bot.adapters.lifecycle import OUTAGE_RETRY_SECONDS
from bot.adapters.telegram.ephemeral import Ephemerals, is_ephemeral
from bot.adapters.telegram.folding import Menus
from bot.adapters.telegram.rendering import html_of, keyboard_json
from bot.chat.origin import Address, MessageRef
from bot.chat.outlet import (
    BlockedError,
    DeliveryError,
    GoneError,
    MovedError,
    OutageError,
    RemovedError,
    RetryLaterError,
)
from bot.chat.platforms import Platform
from bot.chat.reply import ButtonRow, Reply
from bot.config.platforms import BudgetSettings, PlatformSettings

NO_PREVIEW = LinkPreviewOptions(is_disabled=True)
_NO_PREVIEW = NO_PREVIEW.to_json()
# The Bot API has no error codes for these, only wording.
_REMOVED = ("kicked", "not a member", "chat was deleted", "chat was deactivated")
_GONE = (
    "not found",
    "message_id_invalid",
    "topic_deleted",
    "peer_id_invalid",
    "no text in the message",
    "can't initiate",
    "user is deactivated",
)
_BLOCKED = (
    "can't be edited",
    "topic_closed",
    "rights",
    "chat_write_forbidden",
    "chat_restricted",
    "channel_private",
)


class Sender:
    """Its calls are raw: the library knows no ephemeral messages, and parses all of each answer."""

    def __init__(self, bot: Bot, settings: PlatformSettings, menus: Menus) -> None:
        self._bot = bot
        self._table_width = settings.table_width
        self.budget = _budget(settings.budget)
        self.ephemerals = Ephemerals()
        self.menus = menus

    def html(self, reply: Reply) -> str:
        return html_of(reply, self._table_width)

    def keys(self, reply: Reply) -> Sequence[ButtonRow]:
        return self.menus.folded(reply.buttons)

    async def send(
        self,
        address: Address,
        reply: Reply,
        quoting: int | None = None,
        priority: Priority = Priority.REPLY,
    ) -> MessageRef:
        quote = {"message_id": quoting, "allow_sending_without_reply": True} if quoting else None
        sent = await self.send_raw(address, reply, priority, reply_parameters=quote)
        return MessageRef(Platform.TELEGRAM, address.channel, str(sent["message_id"]))

    async def send_raw(
        self, address: Address, reply: Reply, priority: Priority, **fields: object
    ) -> dict[str, Any]:
        """Charged to `address`, with `fields` laid over the call. Returns Telegram's answer."""
        topic = int(address.topic) if address.topic else None
        call = {"chat_id": int(address.channel), "message_thread_id": topic, **fields}
        try:
            with self.budget.write(address.channel, priority), delivery_errors():
                method = "sendPhoto" if reply.image else "sendMessage"
                sent: dict[str, Any] = await self._bot.do_api_request(
                    method, call | self._content(reply)
                )
        except BlockedError as error:
            # A group can forbid photos and allow text, and only a refusal tells.
            if reply.image and "photos" in str(error):
                return await self.send_raw(address, without_image(reply), priority, **fields)
            raise
        return sent

    async def edit(
        self, message: MessageRef, reply: Reply, priority: Priority = Priority.REPLY
    ) -> None:
        """Text can become a photo, but a photo can never become text."""
        method, call = self._edit_target(message)
        if "message_id" not in call:
            reply = without_image(reply)  # nothing can be uploaded to the other kinds
        with self.budget.write(message.channel or message.message, priority), delivery_errors():
            call |= self._content(reply)
            if image := reply.image:
                del call["photo"]
                method, call["media"] = (
                    "editMessageMedia",
                    InputMediaPhoto(
                        image.png,
                        call.pop("caption"),
                        parse_mode=call.pop("parse_mode"),
                        filename=image.filename,
                    ),
                )
            await self._change(method, call)

    async def edit_keys(self, message: MessageRef, reply: Reply, priority: Priority) -> None:
        method, call = self._edit_target(message)
        call["reply_markup"] = keyboard_json(self.keys(reply))
        with self.budget.write(message.channel or message.message, priority), delivery_errors():
            await self._change(method.replace("Text", "ReplyMarkup"), call)

    async def _change(self, method: str, call: dict[str, Any]) -> None:
        try:
            await self._bot.do_api_request(method, call)
        except BadRequest as error:
            if "not modified" not in error.message:
                raise

    async def delete(self, message: MessageRef) -> None:
        # A message over two days old cannot be deleted, and then simply stays.
        with suppress(TelegramError):
            await self._bot.delete_message(int(message.channel), int(message.message))

    def _content(self, reply: Reply) -> dict[str, Any]:
        common = {"parse_mode": ParseMode.HTML, "reply_markup": keyboard_json(self.keys(reply))}
        if reply.image is None:
            return {**common, "text": self.html(reply), "link_preview_options": _NO_PREVIEW}
        photo = InputFile(reply.image.png, reply.image.filename)
        return {**common, "caption": self.html(reply), "photo": photo}

    def _edit_target(self, message: MessageRef) -> tuple[str, dict[str, Any]]:
        if not message.channel:
            return "editMessageText", {"inline_message_id": message.message}
        if is_ephemeral(message):
            return "editEphemeralMessageText", self.ephemerals.target(message)
        return "editMessageText", {
            "chat_id": int(message.channel),
            "message_id": int(message.message),
        }


def _budget(settings: BudgetSettings) -> Budget:
    alone, shared = [settings.telegram_chat], [settings.telegram_chat, settings.telegram_group]
    # Only a person's chat has a positive id. An inline message may be in a group.
    return Budget(
        [settings.telegram_bot], lambda chat: alone if chat.isdigit() else shared, settings
    )


@contextmanager
def delivery_errors() -> Iterator[None]:
    try:
        yield
    except RetryAfter as error:
        raise RetryLaterError(retry_seconds(error)) from None
    except ChatMigrated as error:
        raise MovedError(str(error.new_chat_id)) from None
    except (Forbidden, BadRequest) as error:
        words = error.message.lower()
        if any(phrase in words for phrase in _REMOVED):
            raise RemovedError(error.message) from None
        if any(phrase in words for phrase in _GONE):
            raise GoneError(error.message) from None
        if isinstance(error, Forbidden) or any(phrase in words for phrase in _BLOCKED):
            raise BlockedError(error.message) from None
        raise DeliveryError(error.message) from None
    except TelegramError:
        raise OutageError(OUTAGE_RETRY_SECONDS) from None


def retry_seconds(error: RetryAfter) -> float:
    wait = error.retry_after  # the library is changing its type
    return wait.total_seconds() if isinstance(wait, timedelta) else wait
