"""Whole processes: a terminal command, and the bot until it is connected."""

import statistics
import time
from contextlib import AsyncExitStack

from benchmarks.load.figures import Figure
from benchmarks.load.world import World
from tests.support.bot_api import BotApi
from tests.support.process import Installation

ROUNDS = 7


async def measure(world: World) -> list[Figure]:
    figures = []
    async with BotApi(check_spec=False) as api, AsyncExitStack() as stack:
        bots = [
            await stack.enter_async_context(world.installed(checkout, telegram=api))
            for checkout in ([None, world.baseline] if world.baseline else [None])
        ]
        for what, start in (("sharprank rank coding", _rank), ("sharprank run", _connect)):
            rounds = [[await start(bot) for bot in bots] for _ in range(1 + ROUNDS)]
            # The first round fills the file cache and compiles the modules.
            ours, *baseline = map(statistics.median, zip(*rounds[1:], strict=True))
            figures.append(Figure(f"{what}, median", ours, "s"))
            for theirs in baseline:
                figures.append(Figure("  the baseline's", theirs, "s"))
                figures.append(Figure("  ratio of the two", ours / theirs, "x", at_most=1))
    return figures


async def _rank(bot: Installation) -> float:
    began = time.perf_counter()
    await bot.command("rank", "coding")
    return time.perf_counter() - began


async def _connect(bot: Installation) -> float:
    began = time.perf_counter()
    async with bot.serving():
        return time.perf_counter() - began
