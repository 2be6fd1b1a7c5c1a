"""The command menu, generated from the declarations."""

import logging
from collections.abc import Sequence
from typing import Any

from telegram import Bot, BotCommand, BotCommandScopeAllChatAdministrators
from telegram.error import BadRequest, RetryAfter

from bot.declaration import Access, Command
from bot.languages import Language, speaking, translated
from bot.wording.messages import say

log = logging.getLogger(__name__)


async def publish_menu(bot: Bot, commands: Sequence[Command[Any]]) -> None:
    """Members see what anyone may run. A group's admins see /admin as well."""
    for_anyone = [command for command in commands if command.access is Access.ANYONE]
    try:
        for language in Language:
            code = None if language is Language.ENGLISH else language.value
            with speaking(language):
                await bot.set_my_commands(_menu(for_anyone), language_code=code)
                admins = BotCommandScopeAllChatAdministrators()
                await bot.set_my_commands(_menu(commands), admins, language_code=code)
    except (BadRequest, RetryAfter) as error:
        # A few restarts in a row bring a long flood wait, and commands work without a menu.
        log.warning("Telegram's command menu may be out of date until the next start: %s", error)


def _menu(commands: Sequence[Command[Any]]) -> list[BotCommand]:
    summaries: dict[str, str] = {}
    for command in commands:
        name, _, subcommand = command.name.partition(" ")
        summary = say("Tools for moderators") if subcommand else translated(command.summary)
        summaries.setdefault(name, summary)
    return [BotCommand(name, summary) for name, summary in summaries.items()]
