"""Serves Discord, and posts there on the bot's own behalf."""

import asyncio
import logging
from contextlib import suppress

import aiohttp
import discord
import discord.http

from bot.adapters.budget import Priority
from bot.adapters.discord.client import Client
from bot.adapters.discord.origins import message_ref
from bot.adapters.discord.outbox import delivery_errors
from bot.adapters.discord.rendering import Renderer
from bot.adapters.errors import TokenRejectedError
from bot.adapters.lifecycle import (
    OUTAGE_RETRY_SECONDS,
    Handlers,
    quieten,
    run_until,
    stay_connected,
)
from bot.adapters.network import new_connector, proxy_for
from bot.chat.origin import Address, MessageRef
from bot.chat.outlet import RetryLaterError
from bot.chat.platforms import Platform
from bot.chat.reply import Reply
from bot.commands.gateway import Gateway
from bot.config.platforms import PlatformSettings
from storage.database import Database

AUTHENTICATION_FAILED = 4004
CLOSE_SECONDS = 1.0


class DiscordAdapter:
    platform = Platform.DISCORD

    def __init__(
        self, gateway: Gateway, token: str, settings: PlatformSettings, database: Database
    ) -> None:
        self._gateway = gateway
        self._token = token
        self._settings = settings
        self._database = database
        self._renderer = Renderer(settings.table_width)
        self._handlers = Handlers()
        self._client: Client | None = None
        self._connector: aiohttp.BaseConnector | None = None
        # discord.py has no option for the API's address.
        discord.http.Route.BASE = settings.discord_api_url.rstrip("/")
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
        quieten("discord", logging.WARNING)
        logging.getLogger("discord.shard").addFilter(_as_one_warning)

    @property
    def connected(self) -> bool:
        return self._client is not None and bool(self._client.live_shards)

    async def serve(self, stop: asyncio.Event) -> None:
        try:
            await stay_connected(self.platform, self._session, stop, self._settings, self._token)
        finally:
            await self._handlers.drain(self._settings.drain_seconds)
            await self._close()

    async def _session(self) -> None:
        """A shard that drops reconnects by itself, and the others carry on.

        discord.py's waits grow to 17 minutes, so a client with a shard that stays down is replaced.
        """
        self._connector = await new_connector(limit=0)
        self._client = client = Client(
            self._gateway,
            self._renderer,
            self._handlers,
            self._database,
            connector=self._connector,
            proxy=proxy_for(self._settings.discord_api_url),
            settings=self._settings,
        )
        try:
            await run_until(client.stalled, client.start(self._token, reconnect=True))
        except Exception as error:
            await self._close()
            closed = error.code if isinstance(error, discord.ConnectionClosed) else None
            if isinstance(error, discord.LoginFailure) or closed == AUTHENTICATION_FAILED:
                raise TokenRejectedError(self.platform, "the Developer Portal's Bot page") from None
            raise
        await self._close()

    async def _close(self) -> None:
        client, self._client = self._client, None
        try:
            if client:
                # A dead connection never answers the goodbye.
                with suppress(TimeoutError):
                    await asyncio.wait_for(client.close(), CLOSE_SECONDS)
        finally:
            if self._connector:
                await self._connector.close()

    async def post(self, address: Address, reply: Reply) -> MessageRef:
        message = await self._live_client().outbox.send(address, reply, Priority.ALERT)
        return message_ref(message.channel.id, message.id)

    async def edit(self, message: MessageRef, reply: Reply) -> None:
        client = self._live_client()
        if press := client.interactions.editor_of(message):
            with delivery_errors():
                await press.edit_original_response(**self._renderer.edit(reply))
        else:
            await client.outbox.edit(message, reply)

    def _live_client(self) -> Client:
        if self._client is None or not self.connected:
            raise RetryLaterError(OUTAGE_RETRY_SECONDS)
        return self._client


def _as_one_warning(record: logging.LogRecord) -> bool:
    """discord.py logs each try at reconnecting as an error with a traceback."""
    record.levelno, record.levelname, record.exc_info = logging.WARNING, "WARNING", None
    return True
