"""Private messages to the bot's owners."""

import asyncio
import logging

from bot.chat import tokens
from bot.chat.origin import Address
from bot.chat.outlet import DeliveryError
from bot.chat.platforms import Platform
from bot.chat.reply import Reply
from bot.services import Services

log = logging.getLogger(__name__)

POST_SECONDS = 20.0


async def tell_owners(services: Services, reply: Reply) -> bool:
    """Whether it reached any of them. None is reached from a terminal command."""
    reached = False
    for owner in services.config.bot.owners:
        name, _, user = owner.partition(":")
        platform = Platform(name)
        outlet = services.outlets.get(platform)
        if outlet is None or not outlet.connected:
            continue
        sealed = await tokens.seal(services.database, reply, services.snapshot.on_a_button)
        try:
            async with asyncio.timeout(POST_SECONDS):
                await outlet.post(Address(platform, user, to_person=True), sealed)
            reached = True
        except (DeliveryError, TimeoutError) as error:
            log.info("Could not write to an owner on %s: %r", platform.title(), error)
    return reached
