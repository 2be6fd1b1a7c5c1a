"""Answering mentions and private messages, and confirming reactions."""

import asyncio
import logging
import re
from collections.abc import Sequence
from contextlib import suppress

import discord

from bot.adapters.budget import Priority
from bot.adapters.discord.channels import permissions_in
from bot.adapters.discord.components import tokens_in
from bot.adapters.discord.interactions import seed_reactions
from bot.adapters.discord.origins import message_origin, message_ref
from bot.adapters.discord.outbox import Outbox
from bot.adapters.manners import is_remark
from bot.adapters.patience import Patience
from bot.adapters.recent import Recent
from bot.chat.origin import Address, Origin
from bot.chat.outlet import DeliveryError, GoneError
from bot.chat.platforms import Platform
from bot.chat.reply import Audience, Reply, notice
from bot.commands.gateway import Gateway
from bot.languages import later, speaking, translated
from bot.wording.messages import say

log = logging.getLogger(__name__)

# Discord blocks an address that earns too many refusals.
CLOSED_DM_SECONDS = 86_400
CLOSED_DM_MOST = 10_000
_TYPED = {discord.MessageType.default, discord.MessageType.reply}
ROLE_HINT = later(
    "Discord hides your words from me when you mention my role. "
    "Pick the other entry with my name, the one with my picture, or use /ask."
)


def is_for(bot: discord.ClientUser, message: discord.Message) -> bool:
    if message.author.bot or message.webhook_id or message.type not in _TYPED:
        return False
    if message.guild is None:
        # A server that has not arrived yet is None too.
        return isinstance(message.channel, discord.DMChannel) and bool(message.content)
    # A reply that pings the bot lists it as mentioned, although its text may be blanked.
    return bool(message.content and bot in message.mentions) or _own_role(message) is not None


def _own_role(message: discord.Message) -> discord.Role | None:
    """If it is mentioned. Discord offers this role beside the bot, under the same name."""
    role = message.guild.self_role if message.guild and message.role_mentions else None
    return role if role in message.role_mentions else None


class Messages:
    def __init__(self, gateway: Gateway, outbox: Outbox, flood_wait_seconds: float) -> None:
        self._gateway = gateway
        self._outbox = outbox
        self._patience = Patience(flood_wait_seconds)
        self._closed_until: Recent[str, float] = Recent(CLOSED_DM_MOST)

    async def answer(self, bot: discord.ClientUser, message: discord.Message) -> None:
        server, allowed = message.guild, permissions_in(message.channel)
        if not allowed.send_messages:
            return
        origin, role = message_origin(message, allowed), _own_role(message)
        names = f"!?{bot.id}|&{role.id}" if role else f"!?{bot.id}"
        text, mentions = re.subn(rf"<@(?:{names})>[,:]?", " ", message.content)
        text = text.strip()
        if text.startswith("/") and not server:
            reply = await self._gateway.run(text[1:], origin)
        else:
            # With no text too, since the chat's rules and the rate limit hold for the hint.
            reply = await self._gateway.ask(text, origin, _earlier(bot, message))
        if server and reply.unwelcome:
            return
        if not message.content:
            with speaking(reply.language):
                reply = notice(translated(ROLE_HINT))
        elif server and reply.baffled and is_remark(text, named=mentions > 0):
            return
        try:
            if server and reply.audience is Audience.PRIVATE:
                with speaking(reply.language):
                    reply = await self._privately(origin, reply)
            await self._post(origin, reply, allowed, message.id if server else None)
        except DeliveryError as error:
            log.warning("Could not answer on Discord, and gave up: %s", error)

    async def confirm(self, user: str, reply: Reply) -> None:
        """A reaction can be answered only in a private message, which many people turn off."""
        now = asyncio.get_running_loop().time()
        if (self._closed_until.get(user) or now) > now:
            return
        with suppress(DeliveryError):
            try:
                await self._outbox.send(_own_chat(user), reply, Priority.EXTRA)
            except GoneError:
                self._closed_until.put(user, now + CLOSED_DM_SECONDS)

    async def _privately(self, origin: Origin, reply: Reply) -> Reply:
        """Returns what the channel is told."""
        own = _own_chat(origin.user or "")
        try:
            await self._patience.in_turn(own, lambda: self._outbox.send(own, reply, Priority.REPLY))
        except GoneError:
            return notice(
                say("That answer is for you alone, and I cannot message you. Ask with /ask.")
            )
        return notice(say("Sent to you in a private message."))

    async def _post(
        self, origin: Origin, reply: Reply, allowed: discord.Permissions, quoting: int | None
    ) -> None:
        here = origin.address
        assert here is not None
        sent = await self._patience.in_turn(
            here,
            lambda: self._outbox.send(
                here, reply, Priority.REPLY, allowed=allowed, quoting=quoting
            ),
        )
        if reply.card is not None:
            card = message_ref(sent.channel.id, sent.id)
            await self._gateway.card_posted(card, reply.card, origin)
            await seed_reactions(sent, reply, allowed)


def _own_chat(user: str) -> Address:
    return Address(Platform.DISCORD, user, to_person=True)


def _earlier(bot: discord.ClientUser, message: discord.Message) -> Sequence[str]:
    quoted = message.reference and message.reference.resolved
    return tokens_in(quoted) if isinstance(quoted, discord.Message) and quoted.author == bot else ()
