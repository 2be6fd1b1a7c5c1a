"""Votes during a refresh, against votes when nothing else happens."""

import json
import sys
from dataclasses import replace
from pathlib import Path

from benchmarks.load.figures import Figure, percentile
from benchmarks.load.stalls import LONGEST_STALL_MS
from benchmarks.load.world import World
from tests.support.bot_api import BotApi

PROBE = Path(__file__).with_name("voting_probe.py")
PATIENCE_SECONDS = 900


async def measure(world: World) -> list[Figure]:
    quiet, busy, stall = await _probed(world)
    figures = [
        Figure("A vote when quiet, p99", quiet, "ms"),
        Figure("A vote during a refresh, p99", busy, "ms"),
        Figure("Ratio of the two", busy / quiet, "x", at_most=2),
        Figure("Longest stall during a refresh", stall, "ms", at_most=LONGEST_STALL_MS),
    ]
    if world.baseline:
        quiet, busy, stall = await _probed(world, world.baseline)
        figures += [
            Figure("The baseline: a vote when quiet, p99", quiet, "ms"),
            Figure("  during a refresh", busy, "ms"),
            Figure("  its longest stall", stall, "ms"),
        ]
    return figures


async def _probed(world: World, checkout: Path | None = None) -> tuple[float, float, float]:
    async with BotApi(check_spec=False) as api, world.installed(checkout, telegram=api) as bot:
        probe = replace(bot, program=(sys.executable, "-P", str(PROBE)))
        async with probe.started(world.communities, world.mirror, "run", "--offline") as process:
            assert await process.ended(PATIENCE_SECONDS) == 0, process.stderr
        found = json.loads(bot.data_dir.with_suffix(".json").read_text())
    return percentile(found["quiet"], 0.99), percentile(found["busy"], 0.99), found["stall"]
