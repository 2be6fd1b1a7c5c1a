"""The running bot: what starts, and in what order it stops."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from contextlib import AsyncExitStack
from functools import partial
from pkgutil import resolve_name
from typing import Protocol

from bot.adapters.errors import TokenRejectedError
from bot.alerts.delivery import deliver
from bot.chat.outlet import Outlet
from bot.chat.platforms import Platform, tokens_set
from bot.clock import sleep_unless_stopped
from bot.commands.layer import CommandLayer
from bot.errors import UserError
from bot.ops.clean_up import clean_up
from bot.ops.first_start import tell_operator
from bot.scheduling.jobs import jobs
from bot.scheduling.scheduler import Scheduler
from bot.services import Services
from storage.errors import StorageError

log = logging.getLogger(__name__)

WATCH_SECONDS = 1.0
# A refresh's own child commits all the time. Its changes are taken in when it ends.
LOOKS_SKIPPED_IN_A_REFRESH = 30

Loop = Callable[[asyncio.Event], Awaitable[None]]


class Adapter(Outlet, Protocol):
    @property
    def platform(self) -> Platform: ...

    async def serve(self, stop: asyncio.Event) -> None: ...


def adapters_for(services: Services, layer: CommandLayer) -> list[Adapter]:
    """One for each platform that has a token. Only those libraries are imported."""
    return [
        resolve_name(f"bot.adapters.{platform}.adapter:{platform.title()}Adapter")(
            layer, token, services.config.platforms, services.database
        )
        for platform, token in tokens_set(services.secrets).items()
    ]


async def serve(services: Services, adapters: Sequence[Adapter], stop: asyncio.Event) -> None:
    """Run until `stop` is set, or until every platform has rejected its token."""
    await clean_up(services, serving=True)
    services.outlets.update({adapter.platform: adapter for adapter in adapters})
    await services.prepare()
    scheduler = Scheduler(services.database, services.clock)
    disconnect = asyncio.Event()
    connections = [asyncio.create_task(_connect(services, a, disconnect)) for a in adapters]
    async with AsyncExitStack() as stack:
        # Unwound in reverse, so that the last edits and alerts go out while still connected.
        stack.push_async_callback(_finish, disconnect, connections)
        loops: list[Loop] = [
            services.cards.run,
            partial(deliver, services),
            partial(_watch, services, scheduler),
            partial(_tell_once_connected, services),
        ]
        stack.push_async_callback(
            _finish, stop, [asyncio.ensure_future(run(stop)) for run in loops]
        )
        stack.push_async_callback(scheduler.stop)
        await scheduler.plan(jobs(services))
        rejections = await _until_stopped(stop, connections)
    if rejections:
        raise UserError(" ".join(rejections))


async def _connect(services: Services, adapter: Adapter, stop: asyncio.Event) -> str:
    """Returns why the platform gave up, if it did."""
    try:
        await adapter.serve(stop)
    except TokenRejectedError as error:
        reason = str(error)
    except Exception:
        log.exception("The %s adapter failed", adapter.platform.title())
        reason = f"{adapter.platform.title()} stopped after an unexpected error."
    else:
        return ""
    del services.outlets[adapter.platform]
    if not services.outlets:
        return reason  # The process ends with this line.
    log.error("%s", reason)
    return ""


async def _tell_once_connected(services: Services, stop: asyncio.Event) -> None:
    """Until then, a rejected token is all that the operator needs to hear."""
    while services.outlets and not stop.is_set():
        if any(outlet.connected for outlet in services.outlets.values()):
            await tell_operator(services)
            return
        await sleep_unless_stopped(WATCH_SECONDS, stop)


async def _until_stopped(
    stop: asyncio.Event, connections: Sequence[asyncio.Task[str]]
) -> list[str]:
    waits = [asyncio.ensure_future(stop.wait())]
    everyone_left = asyncio.ensure_future(asyncio.wait(connections)) if connections else None
    await asyncio.wait(
        [*waits, *filter(None, [everyone_left])], return_when=asyncio.FIRST_COMPLETED
    )
    stop.set()
    return [task.result() for task in connections if task.done() and task.result()]


async def _finish(stop: asyncio.Event, tasks: Sequence[Awaitable[object]]) -> None:
    stop.set()
    for outcome in await asyncio.gather(*tasks, return_exceptions=True):
        if isinstance(outcome, Exception):
            log.error("A part of the bot failed", exc_info=outcome)


async def _watch(services: Services, scheduler: Scheduler, stop: asyncio.Event) -> None:
    """Follow what happens outside the loop: terminal commands, a set clock, a reloaded config."""
    seen, config = services.database.outside_changes_at_open, services.config
    skipped = 0
    while not stop.is_set():
        try:
            changes = await services.database.outside_changes()
            if services.refreshing.locked() and skipped < LOOKS_SKIPPED_IN_A_REFRESH:
                skipped += 1
            elif changes != seen:
                await services.catch_up(with_scores=_is_worth_scoring(services))
                seen, skipped = changes, 0
            if services.clock_watch.jumped() or config is not services.config:
                config = services.config
                await scheduler.plan(jobs(services))
        except StorageError as error:
            log.error("%s", error)
        except Exception:
            log.exception("Could not follow another process's changes")
        await sleep_unless_stopped(WATCH_SECONDS, stop)


def _is_worth_scoring(services: Services) -> bool:
    """Not half a refresh. Nor what has just failed: each try's own commits would set off the next.

    The job that looks for changes tries that again.
    """
    return not services.refreshing.locked() and bool(services.snapshot.fingerprint)
