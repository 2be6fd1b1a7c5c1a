"""The longest that the event loop goes without a turn during each slow job, while votes arrive.

`refresh_votes` has the bot's own refresh.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable
from datetime import datetime, timedelta
from functools import partial

from benchmarks.load.changing_mirror import ChangingMirror
from benchmarks.load.figures import Figure
from benchmarks.load.traffic import VOTES_PER_SECOND, Timings, arriving
from benchmarks.load.world import AGE_DAYS, Crowd, World
from bot.alerts.tracking import record_opinion
from bot.clock import Clock
from bot.scheduling.backups import back_up
from bot.scheduling.retention import delete_expired
from tests.support.harness import Bot

LONGEST_STALL_MS = 150
TICK_SECONDS = 0.001
TAKING_IN_SECONDS = 4


class SkippingClock(Clock):
    """Real time, plus time that is taken to have passed."""

    skipped = timedelta()

    def now(self) -> datetime:
        return super().now() + self.skipped

    def monotonic(self) -> float:
        return super().monotonic() + self.skipped.total_seconds()


async def measure(world: World) -> list[Figure]:
    with world.copy() as data_dir:
        mirror = ChangingMirror(world.mirror, data_dir)
        async with world.serving(data_dir, SkippingClock()) as bot:
            crowd = world.crowd(bot, seed=3)
            jobs = {
                "charts": partial(_charts, bot),
                "the search for nerfs and alerts": partial(record_opinion, bot.services),
                "a backup": partial(back_up, bot.services),
                "a refresh from the terminal": partial(_refresh_outside, bot, world, mirror),
                "expiry of a day's votes": partial(_expire, bot),
            }
            figures = []
            for name, job in jobs.items():
                if "refresh" in name:
                    await asyncio.to_thread(mirror.change)
                    # That was a write from outside, which the bot first takes in.
                    await asyncio.sleep(TAKING_IN_SECONDS)
                figures += await _during(bot, crowd, name, job)
            return figures


async def _during(
    bot: Bot, crowd: Crowd, name: str, job: Callable[[], Awaitable[object]]
) -> list[Figure]:
    votes, longest, busiest, began = Timings(), 0.0, 0.0, time.perf_counter()
    async with arriving(bot, crowd, VOTES_PER_SECOND, crowd.vote, votes):
        work = asyncio.ensure_future(job())
        while not work.done() or not votes.in_layer:
            before, cpu = time.perf_counter(), time.process_time()
            await asyncio.sleep(TICK_SECONDS)
            longest = max(longest, time.perf_counter() - before - TICK_SECONDS)
            busiest = max(busiest, time.process_time() - cpu)
        await work
    return [
        Figure(f"Longest stall during {name}", longest * 1000, "ms", at_most=LONGEST_STALL_MS),
        # Far below the stall, this says that the machine was busy, not the bot.
        Figure("  the most CPU time in any stall", busiest * 1000, "ms"),
        Figure("  the slowest vote meanwhile", max(votes.since_arrival), "ms", at_most=500),
        Figure("  time taken", time.perf_counter() - began, "s"),
    ]


async def _refresh_outside(bot: Bot, world: World, mirror: ChangingMirror) -> None:
    installation = world.installation(bot.services.setup.data_dir)
    await installation.command("refresh", "--mirror", mirror.folder)
    await bot.services.catch_up()


async def _charts(bot: Bot) -> None:
    rows = bot.services.rankings.get("overall", "ability").rows
    first, second = (row.model for row in rows[:2])
    for words in ("rank coding", "value", f"trend {first}", f"compare {first} {second}"):
        assert (reply := await bot.ask(f"chart {words}")).image, reply


async def _expire(bot: Bot) -> None:
    bot.clock.skipped += timedelta(days=bot.services.config.perception.window_days - AGE_DAYS + 1)
    await delete_expired(bot.services)
