"""Serves Telegram by long polling, and posts there on the bot's own behalf."""

import asyncio
import logging
import warnings
from contextlib import suppress
from typing import Any

from telegram import Update
from telegram.error import Conflict, EndPointNotFound, InvalidToken, RetryAfter
from telegram.ext import ApplicationBuilder

from bot.adapters.budget import Priority
from bot.adapters.errors import TokenRejectedError
from bot.adapters.lifecycle import OUTAGE_RETRY_SECONDS, Handlers, quieten, stay_connected
from bot.adapters.network import proxy_for
from bot.adapters.telegram.events import UPDATES, Events
from bot.adapters.telegram.folding import Menus
from bot.adapters.telegram.menu import publish_menu
from bot.adapters.telegram.sender import Sender, retry_seconds
from bot.adapters.telegram.transport import TIMEOUT_SECONDS, Transport
from bot.chat.origin import Address, MessageRef
from bot.chat.outlet import RetryLaterError
from bot.chat.platforms import Platform
from bot.chat.reply import Reply
from bot.commands.gateway import Gateway
from bot.config.platforms import PlatformSettings
from storage import state
from storage.database import Database
from storage.errors import StorageError

log = logging.getLogger(__name__)

POLL_SECONDS = 25
# Past this, updates wait on Telegram's side instead of in memory.
MAX_RUNNING = 1024


class TelegramAdapter:
    platform = Platform.TELEGRAM

    def __init__(
        self, gateway: Gateway, token: str, settings: PlatformSettings, database: Database
    ) -> None:
        # At DEBUG the library logs its base URL, which holds the token.
        quieten("telegram", logging.INFO)
        # Both are allowed for: see `_poll`, `Sender` and `retry_seconds`.
        warnings.filterwarnings("ignore", "Please use 'Bot|.*attribute `retry_after`")
        proxy = proxy_for(settings.telegram_api_url)
        self.connected = False
        self._gateway = gateway
        self._token = token
        self._settings = settings
        self._database = database
        self._handlers = Handlers()
        # The library's own poller hides outages and a revoked token, so `_poll` does that job.
        self._application = (
            ApplicationBuilder()
            .token(token)
            .base_url(settings.telegram_api_url.rstrip("/") + "/bot")
            .request(Transport(proxy))
            .get_updates_request(Transport(proxy))
            .updater(None)
            .job_queue(None)
            .build()
        )
        self._bot = self._application.bot
        menus = Menus(database, self._handlers)
        self._sender = Sender(self._bot, settings, menus)
        events = Events(gateway, self._bot, self._sender, settings.flood_wait_seconds)
        self._application.add_handlers(events.handlers())
        self._introduced = False
        self._offset: int | None = None
        # The latest updates taken. Telegram sends them again unless another poll follows.
        self._taken: set[int] = set()
        self._taken_key = f"telegram_updates:{token.partition(':')[0]}"

    async def serve(self, stop: asyncio.Event) -> None:
        with suppress(StorageError):
            saved = await state.get(self._database, self._taken_key) or ""
            self._taken = set(map(int, saved.split()))
        try:
            await stay_connected(self.platform, self._session, stop, self._settings, self._token)
        finally:
            await self._handlers.drain(self._settings.drain_seconds)
            self.connected = False
            await self._application.shutdown()
            await self._bot.shutdown()  # the application skips this if it never got through
            if self._offset is not None:
                with suppress(StorageError):
                    await state.put(
                        self._database, self._taken_key, " ".join(map(str, self._taken))
                    )

    async def _session(self) -> None:
        try:
            await self._introduce()
            await self._poll(seconds=0)
            self.connected = True
            log.info("Connected to Telegram as @%s", self._bot.username)
            while True:
                await self._poll(POLL_SECONDS)
        except Exception as error:
            self.connected = False
            # The second is what `do_api_request` makes of the first.
            if isinstance(error, InvalidToken | EndPointNotFound):
                raise TokenRejectedError(self.platform, "@BotFather") from None
            if isinstance(error, Conflict):
                raise ConnectionError("another process is using the same token") from None
            if isinstance(error, RetryAfter):
                await asyncio.sleep(retry_seconds(error))
            raise

    async def _introduce(self) -> None:
        if not self._introduced:
            # The application would log a rejected token in full, and the bot does not.
            await self._bot.initialize()
            await self._application.initialize()
            await self._bot.delete_webhook()
            await publish_menu(self._bot, self._gateway.commands)
            self._introduced = True

    async def _poll(self, seconds: int) -> None:
        await asyncio.sleep(0)  # Answers go out before the next poll does.
        await self._handlers.fewer_than(MAX_RUNNING)
        # `get_updates` gives up a whole batch over one update that it cannot read, and Telegram
        # would send that batch again for a day.
        updates: list[dict[str, Any]] = await self._bot.do_api_request(
            "getUpdates",
            {"offset": self._offset, "timeout": seconds, "allowed_updates": UPDATES},
            read_timeout=seconds + TIMEOUT_SECONDS,
        )
        for update in updates:
            if update["update_id"] not in self._taken:
                self._take(update)
        if updates:
            self._taken = {update["update_id"] for update in updates}
        # After a quiet week Telegram numbers updates afresh, so a confirmed offset is not kept.
        self._offset = updates[-1]["update_id"] + 1 if updates else None

    def _take(self, fields: dict[str, Any]) -> None:
        if tap := fields.get("callback_query"):
            # The library demands this, and a tap on an ephemeral message may lack it.
            tap.setdefault("chat_instance", "")
        try:
            update = Update.de_json(fields, self._bot)
        except Exception as error:  # noqa: BLE001 (the Bot API changes ahead of the library)
            log.warning(
                "Skipped a Telegram update that could not be read: %s", type(error).__name__
            )
        else:
            self._handlers.start(self._application.process_update(update))

    async def post(self, address: Address, reply: Reply) -> MessageRef:
        self._require_connection()
        return await self._sender.send(address, reply, priority=Priority.ALERT)

    async def edit(self, message: MessageRef, reply: Reply) -> None:
        self._require_connection()
        await self._sender.edit(message, reply, Priority.SPARE)

    def _require_connection(self) -> None:
        if not self.connected:
            raise RetryLaterError(OUTAGE_RETRY_SECONDS)
