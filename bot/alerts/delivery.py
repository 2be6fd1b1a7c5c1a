"""Sends alerts and digests within the flood limits. A post is recorded only once it is out."""

import asyncio
import logging
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import suppress

from bot.alerts.bursts import burst_post
from bot.alerts.check_in import check_in_post
from bot.alerts.posts import Post, alert_post, digest_post
from bot.alerts.schedule import plan_anew
from bot.chat import tokens
from bot.chat.origin import Address
from bot.chat.outlet import (
    BlockedError,
    DeliveryError,
    GoneError,
    MovedError,
    OutageError,
    Outlet,
    RemovedError,
    RetryLaterError,
)
from bot.chat.platforms import Platform
from bot.chat.reply import Reply
from bot.clock import ClockWatch, sleep_unless_stopped
from bot.communities import membership
from bot.languages import speaking
from bot.services import Services
from storage import audit, bursts, check_ins, digests, follows, watches
from storage.errors import StorageError
from storage.watches import Destination

log = logging.getLogger(__name__)

POLL_SECONDS = 1.0
POST_SECONDS = 120.0
# At shutdown, how long a post under way may take to be sent and recorded.
FINISH_SECONDS = 2.0
FAULT_SECONDS = 20.0

Compose = Callable[[Services, Destination], Awaitable[Post | None]]


async def deliver(services: Services, stop: asyncio.Event) -> None:
    """Runs until `stop` is set."""
    couriers = [Courier(services, platform) for platform in Platform]
    await asyncio.gather(*(courier.run(stop) for courier in couriers))


class Courier:
    """For one platform. Chats are served side by side, and each gets one post at a time."""

    def __init__(self, services: Services, platform: Platform) -> None:
        self._services = services
        self._platform = platform
        self._clock_watch = ClockWatch(services.clock)
        self._has_planned = False
        self._sending: dict[str, asyncio.Task[None]] = {}
        # Chats and single channels to leave alone, until a time on the monotonic clock.
        self._paused: dict[str | Destination, float] = {}
        self._refusals: Counter[Destination] = Counter()
        # Out, but not yet recorded as such, because the database refused.
        self._unrecorded: dict[str, Post] = {}

    async def run(self, stop: asyncio.Event) -> None:
        try:
            while not stop.is_set():
                wait = POLL_SECONDS
                try:
                    await self.start_due(stop)
                except StorageError as error:
                    log.error("Alerts are held up. %s", error)
                    wait = FAULT_SECONDS
                except Exception:
                    log.exception("Could not look for alerts to send")
                    wait = FAULT_SECONDS
                await sleep_unless_stopped(wait, stop)
            with suppress(TimeoutError):
                await asyncio.wait_for(self.finish(), FINISH_SECONDS)
        finally:
            for task in self._sending.values():
                task.cancel()

    async def finish(self) -> None:
        """Wait for the posts under way."""
        await asyncio.gather(*self._sending.values())

    async def start_due(self, stop: asyncio.Event) -> None:
        """Start one post to each chat that is owed one and may be written to."""
        services = self._services
        for community, post in list(self._unrecorded.items()):
            await self._record(community, post)
        outlet = services.outlets.get(self._platform)
        if outlet is None or not outlet.connected:
            return
        moment = services.clock.monotonic()
        self._paused = {key: until for key, until in self._paused.items() if until > moment}
        for compose, destination in await self._owed():
            if stop.is_set():
                return
            if self._is_free(destination) and await self._start(outlet, compose, destination):
                await sleep_unless_stopped(1 / services.config.alerts.posts_per_second, stop)

    async def _owed(self) -> list[tuple[Compose, Destination]]:
        services, now = self._services, self._services.clock.now()
        if self._clock_watch.jumped():
            self._has_planned = False
        if not self._has_planned:
            await plan_anew(services.database, now)
            self._has_planned = True
        due = await digests.due(services.database, self._platform, now)
        owed: list[tuple[Compose, Destination]] = [(digest_post, each) for each in due]
        due = await check_ins.due(services.database, self._platform, now)
        owed += [(check_in_post, each) for each in due]
        owed += [
            (burst_post, each) for each in await bursts.untold(services.database, self._platform)
        ]
        # Scores and prices are refreshed one after the other, and their news goes out together.
        if not services.refreshing.locked():
            behind = await watches.behind(services.database, self._platform)
            owed += [(alert_post, each) for each in behind]
        return owed

    def _is_free(self, destination: Destination) -> bool:
        chat = destination.community
        busy = chat in self._sending or chat in self._unrecorded
        return not (busy or chat in self._paused or destination in self._paused)

    async def _start(self, outlet: Outlet, compose: Compose, destination: Destination) -> bool:
        try:
            with speaking(await self._services.chats.language(destination.community)):
                post = await compose(self._services, destination)
        except StorageError:
            raise
        except Exception:
            log.exception("Could not write an alert")
            self._pause(destination, FAULT_SECONDS)
            return False
        if post and post.reply:
            sending = self._send(outlet, destination, post.reply, post)
            self._sending[destination.community] = asyncio.create_task(sending)
            return True
        if post:
            await post.done()
        return False

    async def _send(self, outlet: Outlet, to: Destination, reply: Reply, post: Post) -> None:
        try:
            if await self._try(outlet, to, reply):
                self._refusals.pop(to, None)
                await self._record(to.community, post)
        except StorageError as error:
            log.error("Alerts to one chat are held up. %s", error)
            self._pause(to, FAULT_SECONDS)
        except Exception:
            log.exception("Could not send an alert")
            self._pause(to, FAULT_SECONDS)
        finally:
            del self._sending[to.community]

    async def _try(self, outlet: Outlet, to: Destination, reply: Reply) -> bool:
        """Whether the post is dealt with. If not, it is written afresh at its next turn."""
        services = self._services
        reply = await tokens.seal(services.database, reply, services.snapshot.on_a_button)
        try:
            async with asyncio.timeout(POST_SECONDS):
                message = await outlet.post(
                    Address(self._platform, to.channel, to.topic, to.to_person), reply
                )
        except OutageError as error:
            return await self._refused(to, error)
        except RetryLaterError as error:
            self._pause(to.community, error.seconds)
        except TimeoutError:
            self._pause(to.community, FAULT_SECONDS)
        except MovedError as error:
            old_group = to.community.partition(":")[2]
            self._pause(to, services.config.alerts.chat_seconds)
            await membership.move(services, self._platform, old_group, error.new_group)
        except GoneError as error:
            return await self._out_of_reach(to, error)
        except DeliveryError as error:
            return await self._refused(to, error)
        else:
            self._pause(to.community, services.config.alerts.chat_seconds)
            if reply.card:
                # It is out, and must not be posted again because it cannot be kept up to date.
                with suppress(StorageError):
                    await services.cards.link(message, reply.card, to.community)
            return True
        return False

    async def _out_of_reach(self, to: Destination, error: GoneError) -> bool:
        if to.to_person:
            await follows.drop(self._services.database, to.community)
            self._refusals.pop(to, None)
        elif isinstance(error, RemovedError):
            self._pause(to.community, FAULT_SECONDS)
            await membership.drop(self._services, to.community)
        else:
            return await self._refused(to, error)
        return False

    async def _refused(self, to: Destination, error: DeliveryError) -> bool:
        services, waits = self._services, self._services.config.alerts.refusal_minutes
        log.warning("%s did not take an alert: %r", self._platform.title(), error)
        if self._refusals[to] < len(waits):
            self._pause(to, waits[self._refusals[to]] * 60)
            self._refusals[to] += 1
            return False
        if isinstance(error, BlockedError) or not isinstance(error, GoneError):
            return True  # The channel may still be there, so only this post is given up.
        async with services.database.transaction() as transaction:
            if await watches.abandon(transaction, to):
                action = "the bot ended alerts to a channel that kept refusing its posts"
                entry = audit.Entry(services.clock.now(), None, action)
                await audit.record(transaction, to.community, entry)
        del self._refusals[to]
        return False

    async def _record(self, community: str, post: Post) -> None:
        self._unrecorded[community] = post
        await post.done()
        self._unrecorded.pop(community, None)

    def _pause(self, key: str | Destination, seconds: float) -> None:
        self._paused[key] = self._services.clock.monotonic() + seconds
