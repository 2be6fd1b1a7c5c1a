"""Which messages are meant for this bot. As a group's admin it receives all of them."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from telegram import Bot, Chat, Message

from bot.adapters.manners import is_remark
from bot.adapters.telegram.origins import is_other_bot
from bot.declaration import Command

_COMMAND = re.compile(r"/(?P<name>\w+)(?:@(?P<bot>\w+))?(?P<words>.*)", re.DOTALL)


class TypedCommand(NamedTuple):
    line: str
    # A bare command in a group, which another bot may share.
    maybe_ours: bool = False


class TypedQuestion(NamedTuple):
    text: str
    earlier: Sequence[str] = ()  # the button tokens of the answer that it replies to
    maybe_ours: bool = False


def addressed(
    bot: Bot, commands: Sequence[Command[Any]], message: Message
) -> TypedCommand | TypedQuestion | None:
    if is_other_bot(message):
        return None
    text = (message.text or "").strip()
    if command := _COMMAND.fullmatch(text):
        return _typed(bot, commands, message, command)
    if message.chat.type == Chat.CHANNEL:
        return None  # A post that names the bot is talking to the channel's readers.
    name = rf"(?<![\w/@])@{re.escape(bot.username)}\b[,:]?"
    words, mentions = re.subn(name, " ", text, flags=re.IGNORECASE)
    quoted = _quoted(message)
    ours = quoted if quoted and _is_ours(bot, quoted) else None
    if not (mentions or ours or message.chat.type == Chat.PRIVATE):
        return None
    if command := _COMMAND.fullmatch(words.strip()):
        return TypedCommand(command["name"].lower() + command["words"])
    remark = is_remark(words, named=bool(mentions) or message.chat.type == Chat.PRIVATE)
    return TypedQuestion(words.strip(), _tokens(ours) if ours else (), remark)


def _typed(
    bot: Bot, commands: Sequence[Command[Any]], message: Message, command: re.Match[str]
) -> TypedCommand | None:
    name = command["name"].lower()
    line = name + command["words"]
    if command["bot"]:
        return TypedCommand(line) if command["bot"].lower() == bot.username.lower() else None
    quoted = _quoted(message)
    if message.chat.type == Chat.PRIVATE or (quoted and _is_ours(bot, quoted)):
        return TypedCommand(line)
    if quoted and is_other_bot(quoted):
        return None
    known = name == "start" or any(each.name.partition(" ")[0] == name for each in commands)
    return TypedCommand(line, maybe_ours=True) if known else None


def _quoted(message: Message) -> Message | None:
    quoted = message.reply_to_message
    return None if quoted is None or quoted.forum_topic_created else quoted


def _is_ours(bot: Bot, message: Message) -> bool:
    return message.from_user is not None and message.from_user.id == bot.id


def _tokens(message: Message) -> list[str]:
    rows = message.reply_markup.inline_keyboard if message.reply_markup else ()
    return [key.callback_data for row in rows for key in row if isinstance(key.callback_data, str)]
