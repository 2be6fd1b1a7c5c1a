"""Keeps the tallies on posted vote cards true, within each platform's flood limits.

A vote only marks a card as stale. The card is rendered when its turn comes, so any number of
votes cost one edit, and a vote that arrives during an edit marks the card again.
"""

import asyncio
import hashlib
import logging
import zlib
from collections import Counter
from collections.abc import Awaitable, Callable, Hashable, Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta

from bot.chat.origin import DIRECT, MessageRef
from bot.chat.outlet import (
    BlockedError,
    DeliveryError,
    GoneError,
    MovedError,
    OutageError,
    Outlet,
    RetryLaterError,
)
from bot.chat.platforms import Platform
from bot.chat.reply import Card, Reply
from bot.clock import Clock
from bot.config.platforms import PlatformSettings
from bot.languages import Language, current_language
from storage import cards
from storage.database import Database
from storage.errors import StorageError

log = logging.getLogger(__name__)

Render = Callable[[Card, str], Awaitable[Reply | None]]

TICK_SECONDS = 0.05
FLUSH_SECONDS = 1.0
STORAGE_RETRY_SECONDS = 5.0
# After an edit that failed for a passing reason. Past the last, the next vote tries again.
RETRY_SECONDS = (5.0, 30.0, 120.0, 600.0)
# A card's last use is recorded this coarsely, so that a vote rarely costs a second write.
USE_PRECISION_SECONDS = 3600


class _Pauses:
    """Things that must be left alone for a while."""

    def __init__(self) -> None:
        self._until: dict[Hashable, float] = {}

    def __contains__(self, key: Hashable) -> bool:
        return key in self._until

    def start(self, key: Hashable, seconds: float) -> None:
        self._until[key] = asyncio.get_running_loop().time() + seconds

    def expire(self) -> None:
        now = asyncio.get_running_loop().time()
        self._until = {key: until for key, until in self._until.items() if until > now}


class Cards:
    def __init__(
        self,
        database: Database,
        clock: Clock,
        settings: PlatformSettings,
        outlets: Mapping[Platform, Outlet],
        render: Render | None = None,
    ) -> None:
        self._database = database
        self._clock = clock
        self._settings = settings.cards
        self._outlets = outlets
        # What a card says is the command layer's business, so it sets this.
        self.render = render
        # Dicts as ordered sets: the longest wait is served first.
        self._pressed: dict[MessageRef, None] = {}
        self._others: dict[MessageRef, None] = {}
        self._voted_on: dict[int, set[MessageRef | None]] = {}
        self._editing: dict[Hashable, asyncio.Task[None]] = {}
        self._paced = _Pauses()
        self._refused = _Pauses()
        self._failures: Counter[MessageRef] = Counter()
        self._wake = asyncio.Event()

    async def link(self, message: MessageRef, card: Card, community: str) -> None:
        """Record that a message is a card. Cheap to repeat."""
        key = _private_key(message) if community == DIRECT else _key(message)
        known = await cards.get(self._database, key)
        now, language = self._seconds(), current_language() if community == DIRECT else None
        card = replace(card, language=language if language is not Language.ENGLISH else None)
        if not known or _card(known) != card or now - known.used_at >= USE_PRECISION_SECONDS:
            link = cards.CardRecord(
                card.model, card.detailed, community, now, card.language, card.check_in
            )
            await cards.put(self._database, key, link)

    async def card_of(self, message: MessageRef) -> Card | None:
        _, link = await self._find(message)
        return _card(link) if link else None

    async def _find(self, message: MessageRef) -> tuple[cards.MessageKey, cards.CardRecord | None]:
        key = _key(message)
        link = await cards.get(self._database, key)
        # A Telegram group's id is negative, and the group numbers its own messages.
        if link is None and not message.channel.startswith("-"):
            key = _private_key(message)
            link = await cards.get(self._database, key)
        return key, link

    def touch(self, model: int, message: MessageRef | None) -> None:
        """A vote on `model` was committed, on `message` if a card was used."""
        if not self._outlets:
            return
        if message:
            self._pressed[message] = None
        # Two are enough to know that no single card has seen every vote.
        used = self._voted_on.setdefault(model, set())
        if len(used) < 2:
            used.add(message)
        self._wake.set()

    async def redraw(self, community: str) -> None:
        """A chat changed how its cards look."""
        for key in await cards.of_community(self._database, community, self._settings.others):
            self._others[_message(key)] = None
        self._wake.set()

    async def forget(self, community: str) -> None:
        await cards.delete_community(self._database, community)

    async def prune(self, now: datetime) -> None:
        before = int((now - timedelta(days=self._settings.keep_days)).timestamp())
        await cards.prune(self._database, before, self._settings.keep_most)

    async def run(self, stop: asyncio.Event) -> None:
        updating = asyncio.create_task(self._keep_updating())
        try:
            await stop.wait()
            updating.cancel()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._flush(), FLUSH_SECONDS)
        finally:
            tasks = [updating, *self._editing.values()]
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)

    async def _keep_updating(self) -> None:
        while True:
            if not (self._pressed or self._others or self._voted_on):
                self._wake.clear()
                await self._wake.wait()
            self._paced.expire()
            self._refused.expire()
            for platform in Platform:
                self._start_next(platform)
            await self._queue_others()
            await asyncio.sleep(min(TICK_SECONDS, 1 / self._settings.edits_per_second))

    async def _flush(self) -> None:
        """One last edit of the pressed cards: early for their chat, but not against a refusal."""
        if self._editing:
            await asyncio.wait(self._editing.values())
        for message in list(self._pressed):
            if self._is_free(message):
                self._start(message)
                await asyncio.sleep(1 / self._settings.edits_per_second)
        if self._editing:
            await asyncio.wait(self._editing.values())

    async def _queue_others(self) -> None:
        settings = self._settings
        for model in [model for model in self._voted_on if ("model", model) not in self._paced]:
            self._paced.start(("model", model), settings.others_seconds)
            used = self._voted_on.pop(model)
            since = self._seconds(ago=timedelta(hours=settings.others_hours))
            try:
                found = await cards.recent(self._database, model, since, settings.others)
            except StorageError as error:
                log.warning("Could not look up vote cards: %s", error)
                continue
            for message in map(_message, found):
                if used != {message}:
                    self._others[message] = None

    def _start_next(self, platform: Platform) -> None:
        if platform in self._paced:
            return
        message = self._first_ready(self._pressed, platform)
        if message is None and ("others", platform) not in self._paced:
            message = self._first_ready(self._others, platform)
            if message:
                self._paced.start(("others", platform), 1 / self._settings.others_per_second)
        if message:
            self._paced.start(platform, 1 / self._settings.edits_per_second)
            self._start(message)

    def _first_ready(self, queue: dict[MessageRef, None], platform: Platform) -> MessageRef | None:
        for message in queue:
            here = message.platform is platform
            if here and _chat(message) not in self._paced and self._is_free(message):
                return message
        return None

    def _is_free(self, message: MessageRef) -> bool:
        chat = _chat(message)
        return not (chat in self._editing or chat in self._refused or message in self._refused)

    def _start(self, message: MessageRef) -> None:
        queue = self._pressed if message in self._pressed else self._others
        self._pressed.pop(message, None)
        self._others.pop(message, None)
        self._editing[_chat(message)] = asyncio.create_task(self._update(message, queue))

    async def _update(self, message: MessageRef, queue: dict[MessageRef, None]) -> None:
        chat, failures = _chat(message), self._failures.pop(message, 0)
        try:
            await self._edit(message, used=queue is self._pressed)
        except (OutageError, BlockedError) as error:
            self._refused.start(message, RETRY_SECONDS[min(failures, len(RETRY_SECONDS) - 1)])
            if failures < len(RETRY_SECONDS):
                self._failures[message] = failures + 1
                queue[message] = None
                self._wake.set()
            else:
                log.warning("Gave up updating a card on %s: %r", message.platform.title(), error)
        except (RetryLaterError, StorageError) as error:
            if failures:
                self._failures[message] = failures
            told = error.seconds if isinstance(error, RetryLaterError) else STORAGE_RETRY_SECONDS
            self._refused.start(chat, told)
            queue[message] = None
            self._wake.set()
        except DeliveryError as error:
            log.warning("Could not update a vote card on %s: %s", message.platform.title(), error)
        except Exception:
            log.exception("Could not update a vote card")
        finally:
            del self._editing[chat]

    async def _edit(self, message: MessageRef, *, used: bool) -> None:
        key, link = await self._find(message)
        outlet = self._outlets.get(message.platform)
        if link is None or outlet is None or self.render is None:
            return
        if (reply := await self.render(_card(link), link.community)) is None:
            return
        try:
            await outlet.edit(message, reply)
        except BlockedError:
            raise  # The card is still there, so its reactions still count.
        except (GoneError, MovedError):
            await cards.delete(self._database, key)
            return
        finally:
            self._paced.start(_chat(message), self._settings.chat_seconds(message.platform))
        if used and self._seconds() - link.used_at >= USE_PRECISION_SECONDS:
            with suppress(StorageError):
                await cards.mark_used(self._database, key, self._seconds())

    def _seconds(self, ago: timedelta = timedelta()) -> int:
        return int((self._clock.now() - ago).timestamp())


def _card(link: cards.CardRecord) -> Card:
    return Card(link.model, link.detailed, link.check_in, Language.of_locale(link.language))


def _key(message: MessageRef) -> cards.MessageKey:
    return message.platform.value, message.channel, message.message


def _private_key(message: MessageRef) -> cards.MessageKey:
    """A private chat's id names a person (on Telegram it is their user id), so it is not stored.

    Both platforms number messages across all of a bot's private chats. Eight bits are a check.
    """
    if not message.channel:
        # An inline message's id has its sender's id packed inside, beside a random number.
        digest = hashlib.sha256(message.message.encode()).hexdigest()[:32]
        return message.platform.value, cards.PRIVATE, digest
    check = zlib.crc32(message.channel.encode()) % 256
    return message.platform.value, f"{cards.PRIVATE}{check}", message.message


def _message(key: cards.MessageKey) -> MessageRef:
    platform, channel, message = key
    return MessageRef(Platform(platform), channel, message)


def _chat(message: MessageRef) -> Hashable:
    # An inline message names no chat, so it is paced by itself.
    return message.platform, message.channel or message.message
