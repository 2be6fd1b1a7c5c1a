"""Who may run what, and where. Checked at every command and every button."""

import math
from typing import Any

from bot.chat.origin import Origin
from bot.chat.platforms import Platform
from bot.declaration import Access, Command
from bot.errors import UserError
from bot.services import Services
from bot.wording.messages import say


class UnwelcomeError(UserError):
    """Too often, or in the wrong channel."""


def is_owner(services: Services, origin: Origin) -> bool:
    # Whoever is at the terminal holds the files anyway.
    return origin.platform is Platform.TERMINAL or origin.person in services.config.bot.owners


def check_pace(services: Services, origin: Origin) -> None:
    if origin.platform is Platform.TERMINAL:
        return
    allowance = services.config.limits.commands_per_minute
    if wait := services.command_limit.wait(origin.person or origin.community, allowance):
        raise UnwelcomeError(
            say("That is a lot of commands. Try again in {seconds} s.", seconds=math.ceil(wait))
        )


async def check_access(services: Services, command: Command[Any], origin: Origin) -> None:
    if command.access is Access.OWNER and not is_owner(services, origin):
        if not services.config.bot.owners and origin.person and not origin.group:
            raise UserError(
                f"This bot has no owner yet. If you run it, put “{origin.person}” in bot.owners "
                "in its config, and start it again."
            )
        raise UserError(say("/{command} is for the bot's owners.", command=command.name))
    if command.owners_in_private and not origin.group and is_owner(services, origin):
        return
    if command.access is Access.MODERATOR:
        if not origin.group:
            raise UserError(
                say(
                    "/{command} works in a server or group, for its moderators.",
                    command=command.name,
                )
            )
        if not await origin.is_moderator():
            raise UserError(say("/{command} is for this chat's moderators.", command=command.name))
    # A poll or an alert that moderators put in another channel must work there. Nor does Telegram
    # name the topic of a reaction or of an old message.
    if command.access is Access.ANYONE and not command.anywhere and origin.message is None:
        await _check_channel(services, origin)


async def _check_channel(services: Services, origin: Origin) -> None:
    allowed = (await services.chats.settings(origin.community)).channels
    if not allowed or not origin.address:
        return
    if origin.address.channel_key not in allowed and origin.parent_channel not in allowed:
        if origin.platform.traits.division == "topic":
            raise UnwelcomeError(say("The moderators keep this bot to other topics."))
        raise UnwelcomeError(say("The moderators keep this bot to other channels."))
