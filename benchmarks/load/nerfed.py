"""/nerfed in the command layer: before any verdict is known, and while they are worked out."""

import asyncio
import time

from benchmarks.load.figures import Figure, percentile
from benchmarks.load.world import World
from bot.ops.tuning import keep_pauses_short
from tests.support.harness import Bot

TARGET_MS = 100
ASKS_MEANWHILE = 60


async def measure(world: World) -> list[Figure]:
    figures = []
    with world.copy() as data_dir:
        for what in ("the most voted model", "its family", "no name"):
            async with world.opened(data_dir) as bot:
                await bot.services.prepare()
                keep_pauses_short()
                cold = await _timed(bot, world, _lines(bot)[what])
                figures.append(Figure(f"/nerfed, {what}, cold", cold, "ms", at_most=TARGET_MS))
        async with world.opened(data_dir) as bot:
            await bot.services.prepare()
            lines, meanwhile = list(_lines(bot).values()), []
            await _timed(bot, world, "nerfed")
            for number in range(ASKS_MEANWHILE):
                await asyncio.sleep(0.1)
                meanwhile.append(await _timed(bot, world, lines[number % len(lines)]))
        async with world.opened(data_dir) as bot:
            began = time.perf_counter()
            await bot.services.verdicts.all()
            waiting = 1000 * (time.perf_counter() - began)
    return [
        *figures,
        Figure("The three while verdicts are worked out, median", percentile(meanwhile, 0.5), "ms"),
        Figure("  p95", percentile(meanwhile, 0.95), "ms", at_most=TARGET_MS),
        Figure("Waiting for every verdict instead", waiting, "ms"),
        Figure("Ratio to the cold answer with no name", waiting / cold, "x"),
    ]


def _lines(bot: Bot) -> dict[str, str]:
    felt = bot.services.ballot_box.totals.perceptions
    number = max(felt, key=lambda each: felt[each].votes.total)
    model = bot.services.snapshot.model(number)
    return {
        "the most voted model": f"nerfed m:{number}",
        "its family": f"nerfed {model.maker}",
        "no name": "nerfed",
    }


async def _timed(bot: Bot, world: World, line: str) -> float:
    """Asked in the largest community."""
    origin = world.crowd(bot).largest()
    began = time.perf_counter()
    reply = await bot.ask(line, origin)
    assert not reply.failed, reply
    return 1000 * (time.perf_counter() - began)
