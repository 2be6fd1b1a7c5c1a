"""Answers for one member of a group, which never show in the group."""

from contextlib import suppress
from dataclasses import replace

from telegram import CallbackQuery

from bot.adapters.budget import Priority
from bot.adapters.recent import Recent
from bot.adapters.telegram.ephemeral import KEEP_MOST
from bot.adapters.telegram.sender import Sender
from bot.chat.origin import Address, Origin
from bot.chat.outlet import DeliveryError
from bot.chat.platforms import Platform
from bot.chat.reply import Reply

_NO_INSTANCE = {"", "0"}


class Asides:
    """Telegram does not say whether these count as a group's messages, so they are charged."""

    def __init__(self, sender: Sender) -> None:
        self._sender = sender
        # An older Bot API server ignores the parameter, and would post to the whole group.
        self._server_knows = False
        self._places: Recent[tuple[int, str], Origin] = Recent(KEEP_MOST)

    def origin_of(self, query: CallbackQuery) -> Origin | None:
        """For a tap that names no chat: the group in which its tapper was last answered."""
        return self._places.get((query.from_user.id, query.chat_instance))

    async def answer_tap(
        self, query: CallbackQuery, origin: Origin, reply: Reply, priority: Priority
    ) -> bool:
        """True if it shows in the group, and False if it went to the tapper's own chat."""
        assert origin.address is not None
        if query.chat_instance not in _NO_INSTANCE:
            tap = (query.from_user.id, query.chat_instance)
            self._places.put(tap, replace(origin, message=None))
        sent = await self._sender.send_raw(
            origin.address,
            reply,
            priority,
            ephemeral_message_parameters={"callback_query_id": query.id},
            # Ignored beside the above. On an older server it makes this a private message.
            chat_id=query.from_user.id,
            message_thread_id=None,
        )
        in_place = "ephemeral_message_id" in sent
        self._server_knows |= in_place
        return in_place

    async def answer_message(self, origin: Origin, number: int, reply: Reply) -> bool:
        """For a reply to one of these, which the group cannot see either. False if it failed."""
        assert origin.address is not None
        with suppress(DeliveryError):
            await self._sender.send_raw(
                origin.address,
                reply,
                Priority.REPLY,
                ephemeral_message_parameters={"receiver_user_id": int(origin.user or 0)},
                reply_parameters={"ephemeral_message_id": number},
            )
            return True
        return False

    async def confirm(self, origin: Origin, reply: Reply) -> None:
        """For a reaction, which only an admin bot hears of. Dropped if there is no quiet way."""
        if origin.user is None or origin.address is None:
            return
        if origin.group and self._server_knows:
            with suppress(DeliveryError):
                await self._sender.send_raw(
                    origin.address,
                    reply,
                    Priority.EXTRA,
                    ephemeral_message_parameters={"receiver_user_id": int(origin.user)},
                )
                return
        with suppress(DeliveryError):
            own = Address(Platform.TELEGRAM, origin.user)
            await self._sender.send_raw(own, reply, Priority.EXTRA, disable_notification=True)
