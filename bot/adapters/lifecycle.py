"""Staying connected through outages, and finishing what was begun before stopping."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from tenacity import AsyncRetrying, RetryCallState, retry_always, wait_exponential

from bot.adapters.errors import TokenRejectedError
from bot.chat.platforms import Platform
from bot.config.platforms import PlatformSettings

log = logging.getLogger(__name__)

# What an outlet tells its callers to wait while the platform cannot be reached.
OUTAGE_RETRY_SECONDS = 5.0


async def stay_connected(
    platform: Platform,
    session: Callable[[], Awaitable[None]],
    stop: asyncio.Event,
    settings: PlatformSettings,
    token: str,
) -> None:
    """Run `session` again whenever it ends, with growing waits, and cancel it on `stop`."""
    await run_until(stop, _repeat(platform, session, settings, token))


async def run_until(stop: asyncio.Event, work: Coroutine[Any, Any, None]) -> None:
    """Wait for `work` to end, or cancel it on `stop`."""
    working, stopped = asyncio.create_task(work), asyncio.create_task(stop.wait())
    try:
        await asyncio.wait([working, stopped], return_when=asyncio.FIRST_COMPLETED)
    finally:
        stopped.cancel()
        # A library can swallow a cancellation that lands as one of its own timeouts does.
        while not working.done():
            working.cancel()
            await asyncio.wait([working], timeout=0.2)
    if not working.cancelled():
        working.result()


async def _repeat(
    platform: Platform,
    session: Callable[[], Awaitable[None]],
    settings: PlatformSettings,
    token: str,
) -> None:
    def report(state: RetryCallState) -> None:
        name, wait = platform.title(), state.upcoming_sleep
        log.warning("%s is unreachable (%s). Retrying in %g s", name, cause, wait)

    now, longest = asyncio.get_running_loop().time, settings.reconnect_max_seconds
    waits = wait_exponential(settings.reconnect_seconds, longest)
    async for attempt in AsyncRetrying(wait=waits, retry=retry_always, before_sleep=report):
        began = now()
        # An error page from a proxy can quote the URL, and Telegram's URLs hold the token.
        cause = (await _until_lost(session)).replace(token, "[token]")[:300]
        attempt.retry_state.set_result(None)
        if now() - began >= longest:
            attempt.retry_state.attempt_number = 1


async def _until_lost(session: Callable[[], Awaitable[None]]) -> str:
    try:
        await session()
    except TokenRejectedError:
        raise
    except asyncio.CancelledError:
        # A library that awaits a cancelled task of its own must not end the platform for good.
        if (task := asyncio.current_task()) and task.cancelling():
            raise
        return "the connection was cancelled"
    except Exception as error:  # noqa: BLE001 (no fault of one platform may end the process)
        return f"{type(error).__name__}: {error}"
    return "the connection was closed"


class Handlers:
    """The tasks that are answering someone."""

    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[Any]] = set()

    def start(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    @contextmanager
    def including_this(self) -> Iterator[None]:
        """Count the current task, which a library started."""
        task = asyncio.current_task()
        assert task is not None
        self._tasks.add(task)
        try:
            yield
        finally:
            self._tasks.discard(task)

    async def fewer_than(self, count: int) -> None:
        while len(self._tasks) >= count:
            await asyncio.wait(self._tasks, return_when=asyncio.FIRST_COMPLETED)

    async def drain(self, seconds: float) -> None:
        """Wait for every task, and cancel those that take longer than `seconds`."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self.fewer_than(1)
        if late := list(self._tasks):
            log.warning("Stopped with %d requests unanswered", len(late))
            for task in late:
                task.cancel()
            await asyncio.wait(late, timeout=1)


def quieten(logger: str, level: int) -> None:
    """Keep a library from logging below `level`, where it prints tokens or people's messages."""
    library = logging.getLogger(logger)
    library.setLevel(max(level, library.getEffectiveLevel()))
