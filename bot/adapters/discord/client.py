"""One connection to Discord, and the events that arrive on it."""

import asyncio
import logging
from contextlib import suppress

import aiohttp
import discord
from discord.gateway import DiscordWebSocket
from yarl import URL

from bot.adapters.budget import Priority
from bot.adapters.discord.channels import greeting_channel
from bot.adapters.discord.components import TokenButton, TokenMenu
from bot.adapters.discord.install import allows_user_installs, install_faults, owner_of
from bot.adapters.discord.interactions import Interactions, tolerating
from bot.adapters.discord.messages import Messages, is_for
from bot.adapters.discord.origins import channel_origin, reaction_origin
from bot.adapters.discord.outbox import Outbox
from bot.adapters.discord.rendering import Renderer
from bot.adapters.discord.slash import command_tree, sync_if_changed
from bot.adapters.lifecycle import Handlers
from bot.adapters.reactions import choice_of
from bot.chat.origin import Address
from bot.chat.outlet import DeliveryError
from bot.chat.platforms import Platform
from bot.chat.reply import notice
from bot.commands.gateway import Gateway
from bot.config.platforms import PlatformSettings
from storage import state
from storage.database import Database
from storage.errors import StorageError

log = logging.getLogger(__name__)

# discord.py sits out shorter rate limits itself. This is the least that it accepts.
MAX_RATE_LIMIT_SECONDS = 30.0
UNKNOWN_GUILD = 10004
MISSING_ACCESS = 50001


class Client(discord.AutoShardedClient):
    def __init__(
        self,
        gateway: Gateway,
        renderer: Renderer,
        handlers: Handlers,
        database: Database,
        *,
        connector: aiohttp.BaseConnector,
        proxy: str | None,
        settings: PlatformSettings,
    ) -> None:
        intents = discord.Intents(guilds=True, reactions=True, dm_messages=True)
        intents.guild_messages = settings.discord_mentions
        super().__init__(
            intents=intents,
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            member_cache_flags=discord.MemberCacheFlags.none(),
            chunk_guilds_at_startup=False,
            max_ratelimit_timeout=MAX_RATE_LIMIT_SECONDS,
            connector=connector,
            proxy=proxy,
        )
        self.interactions = Interactions(gateway, renderer)
        self.tree = command_tree(self, gateway, self._command)
        self.live_shards: set[int] = set()
        # Set once a shard has been down for longer than a new login would take.
        self.stalled = asyncio.Event()
        self._stall_seconds = settings.reconnect_max_seconds
        self._stall_timers: dict[int, asyncio.TimerHandle] = {}
        self.outbox = Outbox(self, renderer, settings.budget)
        self._messages = Messages(gateway, self.outbox, settings.flood_wait_seconds)
        self._gateway = gateway
        self._running = handlers
        self._database = database
        # Servers that the bot was in, which this session has not been told of.
        self._missing: set[str] = set()

    async def on_message(self, message: discord.Message) -> None:
        if self.user and is_for(self.user, message):
            with self._running.including_this():
                await self._messages.answer(self.user, message)

    async def setup_hook(self) -> None:
        self.add_dynamic_items(TokenButton, TokenMenu)
        if self.application and not allows_user_installs(self.application):
            self.tree.allowed_installs.user = self.tree.allowed_contexts.private_channel = False
        await sync_if_changed(self.tree, self._database)

    async def launch_shard(self, gateway: URL, shard_id: int, *, initial: bool = False) -> None:
        # discord.py would start later sessions at a built-in address, whatever `discord_api_url`
        # says, and has no option for it.
        DiscordWebSocket.DEFAULT_GATEWAY = gateway
        await super().launch_shard(gateway, shard_id, initial=initial)

    async def _command(self, interaction: discord.Interaction, line: str) -> None:
        with self._running.including_this():
            await self.interactions.command(interaction, line)

    async def pressed(self, interaction: discord.Interaction, token: str) -> None:
        with self._running.including_this():
            await self.interactions.press(interaction, token)

    async def on_raw_reaction_add(self, event: discord.RawReactionActionEvent) -> None:
        await self._reacted(event, added=True)

    async def on_raw_reaction_remove(self, event: discord.RawReactionActionEvent) -> None:
        await self._reacted(event, added=False)

    async def _reacted(self, event: discord.RawReactionActionEvent, *, added: bool) -> None:
        choice = None if event.emoji.id else choice_of(event.emoji.name)
        me = self.user.id if self.user else None
        # Most reactions are on other people's messages. Only additions name the author.
        if choice is None or event.user_id == me or event.message_author_id not in {None, me}:
            return
        with self._running.including_this():
            origin = reaction_origin(event, self)
            outcome = await self._gateway.react(choice, origin, added=added)
            if outcome and added and origin.user:
                await self._messages.confirm(origin.user, outcome)

    async def on_shard_ready(self, shard: int) -> None:
        self.live_shards.add(shard)
        if timer := self._stall_timers.pop(shard, None):
            timer.cancel()

    on_shard_resumed = on_shard_ready

    async def on_shard_disconnect(self, shard: int) -> None:
        self.live_shards.discard(shard)
        if shard not in self._stall_timers and not self.is_closed():
            self._stall_timers[shard] = self.loop.call_later(self._stall_seconds, self.stalled.set)

    async def on_ready(self) -> None:
        log.info("Connected to Discord as %s, in %d servers", self.user, len(self.guilds))
        # No event tells of a removal that happened while the bot was away. A server that is
        # merely unavailable is still listed.
        with self._running.including_this(), suppress(StorageError):
            known = await state.get(self._database, self._servers_key) or ""
            self._missing = set(known.split()) - {str(guild.id) for guild in self.guilds}
            for server in sorted(self._missing):
                if await self._was_removed(server):
                    await self._gateway.left(Platform.DISCORD, server)
                    self._missing.discard(server)
            await self._save_servers()
        with self._running.including_this(), suppress(StorageError, DeliveryError):
            await self._warn_of_install_faults()

    async def _warn_of_install_faults(self) -> None:
        """In the log at every login, and once in a private message."""
        if not self.application or not (faults := install_faults(self.application)):
            return
        warning = "A setting in Discord's Developer Portal is wrong. " + " ".join(faults)
        log.warning("%s", warning)
        key = f"discord_install_warning:{self.application_id}"
        if await state.get(self._database, key) != warning:
            owner = Address(Platform.DISCORD, str(owner_of(self.application)), to_person=True)
            await self.outbox.send(owner, notice(warning), Priority.ALERT)
            await state.put(self._database, key, warning)

    async def _was_removed(self, server: str) -> bool:
        """Deleting settings cannot be undone, so a list that may be partial is not enough."""
        with tolerating("look up a server"):
            try:
                await self.fetch_guild(int(server), with_counts=False)
            except (discord.Forbidden, discord.NotFound) as error:
                return error.code in {UNKNOWN_GUILD, MISSING_ACCESS}
        return False

    async def on_guild_join(self, guild: discord.Guild) -> None:
        with self._running.including_this():
            await self._save_servers()
            if channel := greeting_channel(guild):
                address = Address(Platform.DISCORD, str(channel.id))
                welcome = await self._gateway.welcome(channel_origin(channel))
                try:
                    await self.outbox.send(address, welcome, Priority.REPLY)
                except DeliveryError as error:
                    log.warning("Could not greet a server on Discord: %s", error)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        with self._running.including_this():
            await self._gateway.left(Platform.DISCORD, str(guild.id))
            self._missing.discard(str(guild.id))
            await self._save_servers()

    @property
    def _servers_key(self) -> str:
        return f"discord_servers:{self.application_id}"

    async def _save_servers(self) -> None:
        if self.is_ready():
            servers = " ".join({str(guild.id) for guild in self.guilds} | self._missing)
            with suppress(StorageError):
                await state.put(self._database, self._servers_key, servers)
