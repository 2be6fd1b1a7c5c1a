"""A whole Telegram /rank, from the update to the reply, against a bare handler."""

import asyncio
import json
import statistics
import sys
import time
from dataclasses import replace
from pathlib import Path

from benchmarks.load.figures import Figure
from benchmarks.load.world import World
from tests.support.bot_api import TOKEN, BotApi, Person

ROUNDS = 300
WARM_UP = 20
# So that each bot is back in its long poll, as it is between real messages.
PAUSE_SECONDS = 0.015


async def measure(world: World) -> list[Figure]:
    ours, same, word = await medians(world)
    figures = [
        Figure("/rank coding just after a vote, median", ours, "ms"),
        Figure("A bare handler sending the same message, median", same, "ms"),
        Figure("Ratio of the two", ours / same, "x", at_most=1.15),
        Figure("A bare handler sending one word, median", word, "ms"),
        Figure("Ratio to that", ours / word, "x"),
    ]
    if world.baseline:
        theirs, same, _ = await medians(world, world.baseline)
        figures.append(Figure("The baseline's ratio to the same message", theirs / same, "x"))
    return figures


async def medians(world: World, checkout: Path | None = None) -> tuple[float, float, float]:
    """Milliseconds for the bot, and for a bare handler that sends the same or a single word."""
    async with (
        BotApi(check_spec=False) as api,
        BotApi(check_spec=False) as bare_api,
        world.installed(checkout, telegram=api) as installation,
    ):
        bare = replace(installation, program=(sys.executable, "-m", "benchmarks.load.bare_bot"))
        async with installation.serving():
            await _timed(api, "/rank coding")
            reply = json.dumps(api.called("sendMessage")[-1].parameters)
            async with bare.started(bare_api.url, TOKEN, reply) as baseline:
                await baseline.until(bare_api.polling.is_set)
                rounds = [await _round(api, bare_api) for _ in range(WARM_UP + ROUNDS)]
    ours, _, same, word = map(statistics.median, zip(*rounds[WARM_UP:], strict=True))
    return ours, same, word


async def _round(api: BotApi, bare_api: BotApi) -> tuple[float, ...]:
    return (
        await _timed(api, "/rank coding"),
        # As in a real chat, where one vote seldom moves a ranking.
        await _timed(api, "/vote opus 5 sharp"),
        await _timed(bare_api, "/rank coding"),
        await _timed(bare_api, "/ping"),
    )


async def _timed(api: BotApi, text: str) -> float:
    await asyncio.sleep(PAUSE_SECONDS)
    person, began = Person(api, next(api.ids)), time.perf_counter()
    await person.ask(text)
    return (time.perf_counter() - began) * 1000
