"""Which update goes where, and the updates that are neither commands nor presses."""

import asyncio
import logging
from collections import deque
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from telegram import (
    Bot,
    ChatMember,
    ChatMemberRestricted,
    ChatMemberUpdated,
    InlineQuery,
    InlineQueryResultArticle,
    InputTextMessageContent,
    Message,
    MessageReactionUpdated,
    ReactionType,
    ReactionTypeEmoji,
    Update,
    ext,
)
from telegram.constants import InlineQueryLimit, ParseMode
from telegram.error import TelegramError

from bot.adapters.layout import one_line, span_text, without_image
from bot.adapters.reactions import choice_of
from bot.adapters.telegram.conversation import Conversation
from bot.adapters.telegram.delivery import Delivery
from bot.adapters.telegram.origins import GROUPS, chat_origin, language_of, message_ref, person
from bot.adapters.telegram.rendering import keyboard_of
from bot.adapters.telegram.sender import NO_PREVIEW, Sender
from bot.chat.origin import Origin
from bot.chat.outlet import DeliveryError
from bot.chat.platforms import Platform
from bot.chat.reply import Reply, Text, notice
from bot.commands.gateway import Gateway
from bot.languages import Language, later, speaking, translated
from scoring.perception import Choice

log = logging.getLogger(__name__)

# Edited messages are left out, so that editing a command never runs it again.
UPDATES = (
    Update.MESSAGE,
    Update.CHANNEL_POST,
    Update.CALLBACK_QUERY,
    Update.INLINE_QUERY,
    Update.MESSAGE_REACTION,
    Update.MY_CHAT_MEMBER,
)
INLINE_CACHE_SECONDS = 10
# A group that becomes a supergroup seems to add the bot anew, a moment before the move is told.
WELCOME_AFTER_SECONDS = 1.0
CHANNEL_ADVICE = later(
    "To get news in your channel, post /admin watch or /admin digest daily 9:00 there. "
    "You can delete that post and my answer afterwards."
)


class Events:
    def __init__(self, gateway: Gateway, bot: Bot, sender: Sender, flood_wait: float) -> None:
        self._gateway = gateway
        self._bot = bot
        self._sender = sender
        self._delivery = Delivery(gateway, sender, flood_wait)
        self._conversation = Conversation(gateway, bot, sender, self._delivery)
        self._upgraded: deque[int] = deque(maxlen=100)

    def handlers(self) -> list[ext.BaseHandler[Update, Any, None]]:
        new = ext.filters.UpdateType.MESSAGE
        # A forwarded or shared command is someone else's words.
        words = ext.filters.TEXT & ~ext.filters.FORWARDED & ~ext.filters.VIA_BOT
        typed, posted = new & words, ext.filters.UpdateType.CHANNEL_POST & words
        moved = new & ext.filters.StatusUpdate.MIGRATE
        return [
            ext.MessageHandler(typed, _given(Update.MESSAGE, self._conversation.typed)),
            ext.CallbackQueryHandler(_given(Update.CALLBACK_QUERY, self._conversation.pressed)),
            ext.MessageReactionHandler(_given(Update.MESSAGE_REACTION, self._reacted)),
            ext.InlineQueryHandler(_given(Update.INLINE_QUERY, self._inline)),
            ext.MessageHandler(posted, _given(Update.CHANNEL_POST, self._conversation.typed)),
            ext.MessageHandler(moved, _given(Update.MESSAGE, self._migrated)),
            ext.ChatMemberHandler(_given(Update.MY_CHAT_MEMBER, self._membership)),
        ]

    async def _reacted(self, reaction: MessageReactionUpdated) -> None:
        """Of several reactions held at once, the latest is the vote."""
        origin = replace(
            chat_origin(self._bot, reaction.chat, reaction.user),
            message=message_ref(reaction.chat, reaction.message_id),
        )
        old, new = _choices(reaction.old_reaction), _choices(reaction.new_reaction)
        if origin.user is None or set(old) == set(new):
            return
        if new:
            latest = [choice for choice in new if choice not in old] or new
            if outcome := await self._gateway.react(latest[-1], origin, added=True):
                await self._conversation.confirm(origin, outcome)
            return
        for choice in old:
            await self._gateway.react(choice, origin, added=False)

    async def _inline(self, query: InlineQuery) -> None:
        origin = Origin(
            Platform.TELEGRAM,
            person(query.from_user),
            can_attach=False,
            language=language_of(query.from_user),
        )
        replies = (await self._gateway.share(query.query, origin))[: InlineQueryLimit.RESULTS]
        results = [self._article(str(place), reply) for place, reply in enumerate(replies)]
        # Each keystroke is a query, and one that was overtaken can no longer be answered.
        with suppress(TelegramError):
            await query.answer(results, cache_time=INLINE_CACHE_SECONDS, is_personal=True)

    def _article(self, result_id: str, reply: Reply) -> InlineQueryResultArticle:
        content = InputTextMessageContent(
            self._sender.html(without_image(reply)), ParseMode.HTML, link_preview_options=NO_PREVIEW
        )
        spans = next((block.spans for block in reply.body if isinstance(block, Text)), ())
        summary = one_line(reply.toast or "".join(map(span_text, spans)), 100)
        return InlineQueryResultArticle(
            result_id,
            one_line(reply.title, 100) or summary,
            content,
            reply_markup=keyboard_of(self._sender.keys(reply)),
            description=summary or None,
        )

    async def _migrated(self, message: Message) -> None:
        old = message.migrate_from_chat_id or message.chat_id
        new = message.migrate_to_chat_id or message.chat_id
        self._upgraded.append(new)
        await self._gateway.moved(Platform.TELEGRAM, str(old), str(new))

    async def _membership(self, change: ChatMemberUpdated) -> None:
        was_in, is_in = _is_in(change.old_chat_member), _is_in(change.new_chat_member)
        if change.chat.type == change.chat.PRIVATE:
            if not is_in:
                await self._gateway.blocked(Platform.TELEGRAM, str(change.chat.id))
            return
        if was_in == is_in:
            return
        if not is_in:
            await self._gateway.left(Platform.TELEGRAM, str(change.chat.id))
            return
        if change.chat.type not in GROUPS:
            # A channel's readers did not ask for a greeting.
            with speaking(language_of(change.from_user) or Language.ENGLISH):
                advice = notice(translated(CHANNEL_ADVICE))
            with suppress(DeliveryError):
                await self._delivery.send_privately(str(change.from_user.id), advice)
            return
        await asyncio.sleep(WELCOME_AFTER_SECONDS)
        if change.chat.id not in self._upgraded:
            origin = chat_origin(self._bot, change.chat, None)
            await self._delivery.send(origin, await self._gateway.welcome(origin))


def _given(part: str, handle: Callable[[Any], Awaitable[None]]) -> Callable[[Update, object], Any]:
    """A callback that hands one part of the update to `handle`."""

    async def callback(update: Update, _: object) -> None:
        try:
            await handle(getattr(update, part))
        except DeliveryError as error:
            log.warning("Could not answer on Telegram, and gave up: %s", error)

    return callback


def _choices(reactions: Sequence[ReactionType]) -> list[Choice]:
    found = (choice_of(each.emoji) for each in reactions if isinstance(each, ReactionTypeEmoji))
    return [choice for choice in found if choice is not None]


def _is_in(member: ChatMember) -> bool:
    if isinstance(member, ChatMemberRestricted):
        return member.is_member
    return member.status not in {ChatMember.LEFT, ChatMember.BANNED}
