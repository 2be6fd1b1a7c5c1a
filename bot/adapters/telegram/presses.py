"""Answering taps. In a group, only the asker's own tap changes or adds a public message."""

import asyncio
from contextlib import suppress
from dataclasses import replace

from telegram import Bot, CallbackQuery, Message
from telegram.constants import CallbackQueryLimit

from bot.adapters.budget import Priority
from bot.adapters.layout import one_line
from bot.adapters.patience import persist
from bot.adapters.telegram.asides import Asides
from bot.adapters.telegram.delivery import Delivery
from bot.adapters.telegram.ephemeral import ephemeral_id, is_ephemeral, names_no_chat
from bot.adapters.telegram.folding import is_menu_key
from bot.adapters.telegram.origins import press_origin
from bot.adapters.telegram.private import HeldAnswers
from bot.adapters.telegram.sender import Sender, delivery_errors
from bot.chat.origin import Origin
from bot.chat.outlet import DeliveryError, GoneError
from bot.chat.reply import Audience, Reply
from bot.commands.gateway import Gateway
from bot.languages import later, translated
from bot.wording.messages import say

# A toast fades after a moment, so a longer one is shown as a box to dismiss.
GLANCE_CHARACTERS = 100
# A tap's spinner turns until it is answered.
ACKNOWLEDGE_SECONDS = 5.0
UNKNOWN_CHAT = later(
    "Telegram did not say which chat that tap came from, so nothing was done. "
    "Tap a button on the group's own message, or send the command again."
)


class Presses:
    def __init__(
        self, gateway: Gateway, bot: Bot, sender: Sender, delivery: Delivery, held: HeldAnswers
    ) -> None:
        self._gateway = gateway
        self._bot = bot
        self._sender = sender
        self._delivery = delivery
        self._held = held
        self.asides = Asides(sender)

    async def pressed(self, query: CallbackQuery) -> None:
        if (origin := self._press_origin(query)) is None:
            # Taken for a private tap, it would escape its group's bans and settings.
            await _acknowledge(query, translated(UNKNOWN_CHAT), alert=True)
            return
        if is_menu_key(query.data or ""):
            await self._unfold(query, origin)
            return
        reply = await self._gateway.press(query.data or "", origin)
        shared = origin.group is not None or origin.address is None
        aside = ephemeral_id(query) is not None
        secret = shared and reply.audience is Audience.PRIVATE
        question, crowded = _own_question(query), self._is_crowded(origin)
        # An ephemeral message can neither gain nor lose a photo, and its edit must name its chat.
        fixed = names_no_chat(query) or (aside and (reply.image is not None or _is_photo(query)))
        if reply.replaces and not (secret or fixed or crowded):
            await _acknowledge(query)
            await self._replace(query, origin, reply)
        elif _is_toast(reply):
            await _acknowledge(query, reply.toast, alert=reply.failed)
        elif secret and reply.toast:
            await self._confirm(query, origin, reply)
        elif not shared:
            await _acknowledge(query, reply.toast and reply.title)
            await self._delivery.send(origin, reply)
        elif question and not (secret or crowded):
            await _acknowledge(query)
            await self._delivery.send(origin, reply, question, Priority.TAP)
        else:
            await self._press_privately(query, origin, reply)

    async def _unfold(self, query: CallbackQuery, origin: Origin) -> None:
        menu = await self._sender.menus.pressed(query.data or "")
        own_aside = ephemeral_id(query) is not None and not names_no_chat(query)
        bystander = origin.group and not _own_question(query) and not own_aside
        if menu is None:
            await _acknowledge(query, say("That menu no longer works. Run the command again."))
        elif menu.back and (bystander or self._is_crowded(origin)):
            await self._press_privately(query, origin, Reply(menu.prompt, buttons=menu.options))
        elif bystander:
            await _acknowledge(query, say("Only the person who asked can close this menu."))
        else:
            await _acknowledge(query)
            if origin.message:
                keys = Reply(buttons=[*menu.options, *menu.back])
                await self._delivery.edit_keys(origin, origin.message, keys)

    def _is_crowded(self, origin: Origin) -> bool:
        """Whether the asker is better served in private than left waiting for the group's turn."""
        wait = self._sender.budget.wait(origin.group, Priority.TAP) if origin.group else 0
        return wait > ACKNOWLEDGE_SECONDS

    def _press_origin(self, query: CallbackQuery) -> Origin | None:
        if names_no_chat(query):
            return self.asides.origin_of(query)
        origin, number = press_origin(self._bot, query), ephemeral_id(query)
        if number is None or origin.message is None:
            return origin
        chat, reader = int(origin.message.channel), query.from_user.id
        return replace(origin, message=self._sender.ephemerals.refer_to(chat, reader, number))

    async def _confirm(self, query: CallbackQuery, origin: Origin, reply: Reply) -> None:
        """The toast says it all, so the message and its buttons go only if there is room."""
        if origin.address:
            with suppress(DeliveryError):
                await self.asides.answer_tap(query, origin, reply, Priority.EXTRA)
        await _acknowledge(query, reply.toast, alert=reply.failed)

    async def _press_privately(self, query: CallbackQuery, origin: Origin, reply: Reply) -> None:
        """In the group for the tapper alone, or else in their own chat, or else behind a link."""
        user, sent = str(query.from_user.id), say("Sent to you in a private message.")
        if origin.address:
            with suppress(DeliveryError):
                in_place = await self.asides.answer_tap(query, origin, reply, Priority.ASIDE)
                await _acknowledge(query, None if in_place else sent)
                return
        try:
            await self._delivery.send_privately(user, reply)
        except DeliveryError:
            await _acknowledge(query, url=self._held.link(self._bot.username, user, reply))
        else:
            await _acknowledge(query, sent)

    async def _replace(self, query: CallbackQuery, origin: Origin, reply: Reply) -> None:
        pressed = origin.message
        if pressed is None:
            return  # the key has gone, as after a double tap
        if reply.image or not _is_photo(query):
            try:
                await self._delivery.edit(origin, pressed, reply)
            except GoneError:
                if origin.address is None or is_ephemeral(pressed):
                    raise
            else:
                return
        await self._delivery.send(origin, reply, _own_question(query), Priority.TAP)
        await self._sender.delete(pressed)


def _own_question(query: CallbackQuery) -> int | None:
    """The message that the pressed one answers, if the tapper wrote it. Others are bystanders."""
    asked = query.message.reply_to_message if isinstance(query.message, Message) else None
    if asked is None or asked.forum_topic_created or asked.from_user != query.from_user:
        return None
    return asked.id


def _is_photo(query: CallbackQuery) -> bool:
    return isinstance(query.message, Message) and bool(query.message.photo)


def _is_toast(reply: Reply) -> bool:
    return reply.toast is not None and not reply.buttons and reply.image is None


async def _acknowledge(
    query: CallbackQuery, toast: str | None = None, *, alert: bool = False, url: str | None = None
) -> None:
    text = one_line(toast, CallbackQueryLimit.ANSWER_CALLBACK_QUERY_TEXT_LENGTH) if toast else None

    async def answer() -> None:
        with delivery_errors():
            await query.answer(text, alert or len(text or "") > GLANCE_CHARACTERS, url)

    # A press that waited in the queue is too old to answer, but it has been counted.
    with suppress(DeliveryError):
        await persist(answer, asyncio.get_running_loop().time() + ACKNOWLEDGE_SECONDS)
