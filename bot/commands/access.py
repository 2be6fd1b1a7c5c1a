"""Who may run what, and where. Checked at every command and every button."""

import math
from typing import Any

from bot.chat.origin import Origin
from bot.chat.platforms import Platform
from bot.declaration import Access, Command
from bot.errors import UserError
from bot.services import Services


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
        raise UnwelcomeError(f"That is a lot of commands. Try again in {math.ceil(wait)} s.")


async def check_access(services: Services, command: Command[Any], origin: Origin) -> None:
    if command.access is Access.OWNER and not is_owner(services, origin):
        raise UserError(f"/{command.name} is for the bot's owners.")
    if command.owners_in_private and not origin.group and is_owner(services, origin):
        return
    if command.access is Access.MODERATOR:
        if not origin.group:
            raise UserError(f"/{command.name} works in a server or group, for its moderators.")
        if not await origin.is_moderator():
            raise UserError(f"/{command.name} is for this chat's moderators.")
    # A poll or an alert that moderators put in another channel must work there. Nor does Telegram
    # name the topic of a reaction or of an old message.
    if command.access is Access.ANYONE and not command.anywhere and origin.message is None:
        await _check_channel(services, origin)


async def _check_channel(services: Services, origin: Origin) -> None:
    allowed = (await services.chats.settings(origin.community)).channels
    if not allowed or not origin.address:
        return
    if origin.address.channel_key not in allowed and origin.parent_channel not in allowed:
        raise UnwelcomeError(
            f"The moderators keep this bot to other {origin.platform.traits.division}s."
        )
