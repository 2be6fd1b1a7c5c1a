"""`sharprank run`, with votes cast inside it when quiet and during refreshes.

Run as a file, so that every import is from the checkout on PYTHONPATH, old or new. It takes the
number of communities and a mirror, then the program's own arguments. The timings are written
beside the data folder, as JSON.
"""

import asyncio
import json
import sys
import time
from collections.abc import Awaitable
from dataclasses import replace
from functools import partial
from pathlib import Path

from benchmarks.load.changing_mirror import ChangingMirror
from benchmarks.load.traffic import VOTES_PER_SECOND, Timings, arriving
from benchmarks.load.world import Crowd
from bot import app
from bot.api import refresh
from bot.cli.main import main
from tests.support.harness import Bot

ROUNDS = 3
QUIET_SECONDS = 8
TICK_SECONDS = 0.001
# For the bot to take in a write from outside. Also counted as the end of each refresh.
TAKING_IN_SECONDS = 2


async def probe(bot: Bot, communities: int, original_mirror: Path) -> dict[str, object]:
    services = bot.services
    mirror = ChangingMirror(original_mirror, services.setup.data_dir)
    crowd, quiet, busy, stalls = Crowd(services, communities, 4), Timings(), Timings(), []

    async def refreshed() -> None:
        assert (await refresh(services)).any_succeeded
        await asyncio.sleep(TAKING_IN_SECONDS)

    # The first jobs work out every verdict, which is no quiet.
    await services.verdicts.all()
    # The scheduler has seen `--offline`, so it starts no refresh of its own.
    services.setup = replace(services.setup, offline=False, mirror=mirror.folder)
    for _ in range(ROUNDS):
        await asyncio.to_thread(mirror.change)
        await asyncio.sleep(TAKING_IN_SECONDS)
        await _longest_stall(bot, crowd, quiet, asyncio.sleep(QUIET_SECONDS))
        stalls.append(await _longest_stall(bot, crowd, busy, refreshed()))
    return {"quiet": quiet.since_arrival, "busy": busy.since_arrival, "stall": max(stalls)}


async def _longest_stall(bot: Bot, crowd: Crowd, votes: Timings, job: Awaitable[None]) -> float:
    longest = 0.0
    async with arriving(bot, crowd, VOTES_PER_SECOND, crowd.vote, votes):
        work = asyncio.ensure_future(job)
        while not work.done():
            before = time.perf_counter()
            await asyncio.sleep(TICK_SECONDS)
            longest = max(longest, time.perf_counter() - before - TICK_SECONDS)
        await work
    return 1000 * longest


async def serve_and_probe(serve, communities, mirror, services, adapters, stop) -> None:
    serving = asyncio.create_task(serve(services, adapters, stop))
    try:
        await asyncio.sleep(TAKING_IN_SECONDS)
        found = await probe(Bot(services), communities, mirror)
        services.setup.data_dir.with_suffix(".json").write_text(json.dumps(found))
    finally:
        stop.set()
        await serving


if __name__ == "__main__":
    app.serve = partial(serve_and_probe, app.serve, int(sys.argv.pop(1)), Path(sys.argv.pop(1)))
    main()
