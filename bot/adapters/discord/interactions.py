"""Answering slash commands and button presses within Discord's three seconds."""

import asyncio
import logging
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import replace

import aiohttp
import discord

from bot.adapters.discord.origins import interaction_origin, is_visiting, message_ref
from bot.adapters.discord.rendering import Renderer
from bot.adapters.progress import throttled
from bot.adapters.reactions import SEEDS
from bot.adapters.recent import Recent
from bot.chat.origin import MessageRef, Origin
from bot.chat.reply import Audience, Reply, Text, notice
from bot.commands.gateway import Gateway
from bot.declaration import Access
from bot.languages import later, speaking, translated
from bot.views.vote_card import hidden_tally
from bot.wording.messages import say

log = logging.getLogger(__name__)

NETWORK_ERRORS = (aiohttp.ClientError, OSError)
# An answer ready by then is the first response, which saves a request and a "thinking" message.
DEFER_AFTER_SECONDS = 0.5
PROGRESS_SECONDS = 2.0
MAX_PRIVATE_MESSAGES = 500
CANNOT_POST = later(
    "⚠ The bot cannot post in this channel by itself. "
    "Alerts and digests here need it to have View Channel and Send Messages."
)


@contextmanager
def tolerating(action: str) -> Iterator[None]:
    """Log a call that Discord refused or lost. There is nobody left to tell."""
    try:
        yield
    except (discord.HTTPException, discord.RateLimited, *NETWORK_ERRORS) as error:
        log.warning("Could not %s on Discord: %s", action, error)


async def seed_reactions(
    message: discord.Message, reply: Reply, allowed: discord.Permissions
) -> None:
    may_react = allowed.view_channel and allowed.add_reactions and allowed.read_message_history
    # Everyone sees how many reacted, which would give a hidden tally away.
    with speaking(reply.language):
        is_hidden = hidden_tally() in reply.body
    if may_react and reply.card and not reply.card.detailed and not is_hidden:
        with tolerating("add reactions to a card"):
            for emoji in SEEDS:
                await message.add_reaction(emoji)


class _Deferral:
    """The "thinking" message, sent at most once."""

    def __init__(self, interaction: discord.Interaction, private: bool) -> None:
        self.made = False
        self._interaction = interaction
        self._private = private
        self._sending = asyncio.Lock()

    async def make(self, after: float = 0) -> None:
        await asyncio.sleep(after)
        async with self._sending:
            if not self.made:
                self.made = True
                with tolerating("acknowledge a command"):
                    await self._interaction.response.defer(ephemeral=self._private)

    @asynccontextmanager
    async def if_slow(self) -> AsyncIterator[None]:
        timer = asyncio.create_task(self.make(after=DEFER_AFTER_SECONDS))
        try:
            yield
        finally:
            # One that is already on its way must arrive before the answer does.
            async with self._sending:
                timer.cancel()


class Interactions:
    def __init__(self, gateway: Gateway, renderer: Renderer) -> None:
        self._gateway = gateway
        self._renderer = renderer
        self._private: Recent[MessageRef, discord.Interaction] = Recent(MAX_PRIVATE_MESSAGES)

    def editor_of(self, message: MessageRef) -> discord.Interaction | None:
        """A message that the bot cannot see is editable only through a recent press on it."""
        press = self._private.get(message)
        return None if press is None or press.is_expired() else press

    async def command(self, interaction: discord.Interaction, line: str) -> None:
        private = self._gateway.audience(line) is not Audience.PUBLIC
        deferral = _Deferral(interaction, private)

        async def show(text: str) -> None:
            await deferral.make()
            with tolerating("show progress"):
                await interaction.edit_original_response(**self._renderer.edit(notice(text)))

        progress = throttled(show, PROGRESS_SECONDS)
        origin = replace(interaction_origin(interaction), progress=progress)
        async with deferral.if_slow():
            reply = await self._gateway.run(line, origin)
        if (
            not _may_post(interaction)
            and reply.audience is Audience.QUIET
            and self._moderates(line)
        ):
            with speaking(reply.language):
                reply = replace(reply, body=[*reply.body, Text(translated(CANNOT_POST))])
        with tolerating("answer a command"):
            message: discord.Message | None
            if deferral.made:
                message = await self._complete(interaction, reply, private)
            else:
                message = await self._respond(interaction, reply)
            await self._posted(interaction, message, reply, origin)

    def _moderates(self, line: str) -> bool:
        commands = self._gateway.commands
        return any(
            each.access is Access.MODERATOR and line.startswith(each.name) for each in commands
        )

    async def press(self, interaction: discord.Interaction, token: str) -> None:
        """Acknowledging a press shows nothing and decides nothing, so it always comes first."""
        origin = interaction_origin(interaction)
        with tolerating("acknowledge a press"):
            await interaction.response.defer()
            self._remember(interaction, origin)
        # Even if the acknowledgement came too late, the vote was meant.
        reply = await self._gateway.press(token, origin)
        if not interaction.response.is_done():
            return
        pressed = interaction.message
        exposed = reply.audience is Audience.PRIVATE and _seen_by_others(interaction)
        with tolerating("answer a press"):
            if reply.replaces and pressed and not exposed:
                message = await interaction.edit_original_response(**self._renderer.edit(reply))
                await self._posted(interaction, message, reply, origin)
            else:
                # What follows from a private message stays private.
                private = reply.audience is not Audience.PUBLIC or _is_ephemeral(pressed)
                sent = await self._follow_up(interaction, reply, private)
                await self._posted(interaction, sent, reply, origin)

    async def _respond(
        self, interaction: discord.Interaction, reply: Reply
    ) -> discord.Message | None:
        private = reply.audience is not Audience.PUBLIC and _has_company(interaction)
        message = self._renderer.new(reply)
        sent = (await interaction.response.send_message(**message, ephemeral=private)).resource
        return sent if isinstance(sent, discord.Message) else None

    async def _complete(
        self, interaction: discord.Interaction, reply: Reply, private: bool
    ) -> discord.Message:
        if private or reply.audience is Audience.PUBLIC:
            return await interaction.edit_original_response(**self._renderer.edit(reply))
        # The deferral was public, and a first follow-up would only fill it in. So close it first.
        with speaking(reply.language):
            closing = notice(say("Answered."))
        await interaction.edit_original_response(**self._renderer.edit(closing))
        message = await self._follow_up(interaction, reply, private=True)
        await interaction.delete_original_response()
        return message

    async def _follow_up(
        self, interaction: discord.Interaction, reply: Reply, private: bool
    ) -> discord.Message:
        ephemeral = private and _has_company(interaction)
        message: discord.Message = await interaction.followup.send(
            **self._renderer.new(reply), ephemeral=ephemeral, wait=True
        )
        return message

    async def _posted(
        self,
        interaction: discord.Interaction,
        message: discord.Message | None,
        reply: Reply,
        origin: Origin,
    ) -> None:
        if reply.card is None or message is None or _is_ephemeral(message):
            return
        card = message_ref(interaction.channel_id, message.id)
        await self._gateway.card_posted(card, reply.card, origin)
        if not is_visiting(interaction):
            granted = interaction.app_permissions if origin.group else discord.Permissions.all()
            await seed_reactions(message, reply, granted)

    def _remember(self, press: discord.Interaction, origin: Origin) -> None:
        unseen = press.guild_id is not None and not press.app_permissions.view_channel
        if origin.message and (unseen or is_visiting(press) or _is_ephemeral(press.message)):
            self._private.put(origin.message, press)


def _may_post(interaction: discord.Interaction) -> bool:
    """Answers to commands need no permission, so a moderator would not notice the lack."""
    allowed = interaction.app_permissions
    in_thread = isinstance(interaction.channel, discord.Thread)
    may_send = allowed.send_messages_in_threads if in_thread else allowed.send_messages
    return interaction.guild_id is None or (allowed.view_channel and may_send)


def _has_company(interaction: discord.Interaction) -> bool:
    return interaction.guild_id is not None or is_visiting(interaction)


def _is_ephemeral(message: discord.Message | None) -> bool:
    return message is not None and message.flags.ephemeral


def _seen_by_others(press: discord.Interaction) -> bool:
    return _has_company(press) and not _is_ephemeral(press.message)
