"""Who is asking, read from Telegram's updates."""

from contextlib import suppress
from dataclasses import replace

from telegram import Bot, CallbackQuery, Chat, ChatMember, Message, MessageEntity, User
from telegram.constants import ChatID
from telegram.error import TelegramError

from bot.chat.origin import Address, Lack, MessageRef, Origin
from bot.chat.platforms import Platform
from bot.errors import UserError
from bot.languages import Language
from bot.wording.messages import say

GROUPS = {Chat.GROUP, Chat.SUPERGROUP}
_STAND_INS = {ChatID.ANONYMOUS_ADMIN, ChatID.FAKE_CHANNEL, ChatID.SERVICE_CHAT}


def person(user: User | None) -> str | None:
    return None if user is None or user.is_bot or user.id in _STAND_INS else str(user.id)


def language_of(user: User | None) -> Language | None:
    return Language.of_locale(user.language_code if user else None)


def is_other_bot(message: Message) -> bool:
    """The stand-in for a channel or an anonymous admin is marked as a bot too."""
    author = _author(message)
    return author is not None and author.is_bot


def message_ref(chat: Chat, message_id: int) -> MessageRef:
    return MessageRef(Platform.TELEGRAM, str(chat.id), str(message_id))


def chat_origin(bot: Bot, chat: Chat, user: User | None, topic: str = "") -> Origin:
    user_id = person(user)
    group = None if chat.type == Chat.PRIVATE else str(chat.id)

    async def is_moderator() -> bool:
        return group is not None and user_id is not None and await _is_admin(bot, chat, user_id)

    async def lacks() -> list[Lack]:
        with suppress(UserError):
            return [] if not group or await _is_admin(bot, chat, str(bot.id)) else [Lack.ADMIN]
        return []

    address = Address(Platform.TELEGRAM, str(chat.id), topic)
    return Origin(
        Platform.TELEGRAM,
        user_id,
        group,
        address,
        is_moderator=is_moderator,
        lacks=lacks,
        language=language_of(user),
    )


async def _is_admin(bot: Bot, chat: Chat, user: str) -> bool:
    with suppress(TelegramError):
        member = await bot.get_chat_member(chat.id, int(user))
        if member.status in {ChatMember.OWNER, ChatMember.ADMINISTRATOR}:
            return True
    # That look-up is only promised to an admin, while any member may list the admins.
    try:
        admins = await bot.get_chat_administrators(chat.id)
    except TelegramError:
        raise UserError(
            say(
                "Telegram would not say who this chat's admins are, so the check failed. Try again."
            )
        ) from None
    return any(str(admin.user.id) == user for admin in admins)


def message_origin(bot: Bot, message: Message) -> Origin:
    origin = chat_origin(bot, message.chat, _author(message), _topic(message))
    # Only a chat's own admins can write as that chat. Anyone can write as another channel.
    if message.sender_chat and message.sender_chat.id == message.chat.id:
        origin = replace(origin, is_moderator=_always)
    quoted = message.reply_to_message
    # In a forum, a message that answers nobody is a reply to the one that opened the topic.
    replied_to = person(_author(quoted)) if quoted and not quoted.forum_topic_created else None
    mentioned = {
        text: user_id
        for entity, text in message.parse_entities([MessageEntity.TEXT_MENTION]).items()
        if (user_id := person(entity.user))
    }
    return replace(origin, replied_to=replied_to, mentioned=mentioned)


def press_origin(bot: Bot, query: CallbackQuery) -> Origin:
    message = query.message
    if message is None:
        inline = MessageRef(Platform.TELEGRAM, "", query.inline_message_id or "")
        return Origin(
            Platform.TELEGRAM,
            person(query.from_user),
            can_attach=False,
            message=inline,
            language=language_of(query.from_user),
        )
    topic = _topic(message) if isinstance(message, Message) else ""
    origin = chat_origin(bot, message.chat, query.from_user, topic)
    # A client can send any data from any message. Only a real key gives a hold on the message.
    if isinstance(message, Message) and message.reply_markup:
        keys = (key for row in message.reply_markup.inline_keyboard for key in row)
        if all(key.callback_data != query.data for key in keys):
            return origin
    return replace(origin, message=message_ref(message.chat, message.message_id))


def _author(message: Message) -> User | None:
    return None if message.sender_chat else message.from_user


def _topic(message: Message) -> str:
    # A chain of replies has a thread id too, but nothing can be sent to it.
    return str(message.message_thread_id) if message.is_topic_message else ""


async def _always() -> bool:
    return True
