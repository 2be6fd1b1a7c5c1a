"""Resident memory of `sharprank run` on both platforms, between refreshes."""

import asyncio
import statistics
from contextlib import suppress
from pathlib import Path

import psutil

from benchmarks.load.changing_mirror import ChangingMirror
from benchmarks.load.figures import Figure
from benchmarks.load.world import World
from tests.support.bot_api import BotApi, Person
from tests.support.discord_api import DiscordApi
from tests.support.process import Process, admin_refresh

LINES = ("/rank coding", "/vote opus 5 sharp", "/model opus 5", "/nerfed", "/chart rank coding")
SETTLE_SECONDS = 0.5


async def measure(world: World) -> list[Figure]:
    samples = await _samples(world)
    # The first quarter is the warm-up, in which caches fill.
    quarter = max(1, len(samples) // 4)
    early, late = samples[quarter : 2 * quarter] or samples, samples[-quarter:]
    growth = statistics.median(late) / statistics.median(early)
    figures = [
        Figure("After the first refresh", samples[0], "MB"),
        Figure(f"The most after any of {len(samples)} refreshes", max(samples), "MB"),
        Figure("The last quarter's median over the second's", growth, "x", at_most=1.05),
    ]
    if world.baseline:
        theirs = max(await _samples(world, world.baseline))
        figures += [
            Figure("The baseline's most", theirs, "MB"),
            Figure("Ratio to that", max(samples) / theirs, "x", at_most=0.7),
        ]
    return figures


async def _samples(world: World, checkout: Path | None = None) -> list[float]:
    async with (
        BotApi(check_spec=False) as telegram,
        DiscordApi() as discord,
        world.installed(checkout, telegram=telegram, discord=discord) as installation,
    ):
        mirror = ChangingMirror(world.mirror, installation.data_dir)
        async with installation.serving("--mirror", mirror.folder) as process:
            await process.logs("Connected to Discord")
            return [await _cycle(process, telegram, mirror) for _ in range(world.refreshes)]


async def _cycle(process: Process, api: BotApi, mirror: ChangingMirror) -> float:
    mirror.change()
    for line in LINES:
        person = Person(api, next(api.ids))
        person.send(line)
        await process.until(person.private_chat.messages.copy)
    assert (await admin_refresh(process, api)).startswith("Refreshed")
    await asyncio.sleep(SETTLE_SECONDS)
    return _megabytes(psutil.Process(process.pid))


def _megabytes(bot: psutil.Process) -> float:
    total = bot.memory_info().rss
    for child in bot.children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            total += child.memory_info().rss
    return total / 1e6
