"""Count the days on which 200 strangers change what other chats are told of a nerf.

python -m benchmarks.strangers [--runs N] [--seed N]

Each world runs through the real bot with the same honest votes: alone, and beside each mob.
Exits 1 if any day differs.
"""

import argparse
import asyncio
import sys
import tempfile
from itertools import product
from pathlib import Path

import numpy as np

from benchmarks.nerf_detection import MOB, World
from bot.alerts.nerfs import record_verdicts
from scoring.perception import Choice
from tests.support.alerts import Chats
from tests.support.harness import Bot, member, moderator, open_bot
from tests.support.voters import OPUS, vote_now

QUIET_DAYS, MOB_DAYS = 16, 7
# On this day of the mob's week it turns, and a real drop begins.
TURN = 4
LEVEL, DROP, MEMBERS = 70, 35, 8
FINDINGS = ("verdict", "shift", "here", "early_sign", "level")
PLACES: dict[str, list[str | None]] = {
    "private chats": [None],
    "ten new groups": [str(group) for group in range(900, 910)],
}


async def told(bot: Bot, chats: Chats) -> tuple[list[str], list[object]]:
    """The alerts, and the answers in a chat that votes and in one that does not."""
    await record_verdicts(bot.services)
    answers: list[object] = []
    for origin in (member(group="0"), member(group="77")):
        data = await bot.data(f"nerfed {OPUS}", origin)
        answers += [[data[key] for key in FINDINGS], await bot.data("nerfed", origin)]
    return await chats.texts(seconds=0), answers


async def week(
    groups: int, drop: int, places: list[str | None], seed: int
) -> list[tuple[list[str], list[object]]]:
    """The mob votes Nerfed if nothing changed, and Sharp to hide a real drop."""
    random, days = np.random.default_rng(seed), []
    with tempfile.TemporaryDirectory() as folder:
        async with open_bot(Path(folder)) as bot:
            await bot.ask("admin watch nerfs", moderator(group="0"))
            chats = Chats(bot)
            for day in range(-QUIET_DAYS, MOB_DAYS):
                bot.clock.advance(days=1)
                chances = World(1, LEVEL).chances(np.array(LEVEL - drop * (day >= TURN)))
                votes = random.choice([c.name for c in Choice], (groups, MEMBERS), p=chances)
                await asyncio.gather(
                    *(
                        vote_now(bot, choice, [group * MEMBERS + seat], str(group))
                        for (group, seat), choice in np.ndenumerate(votes)
                    )
                )
                if day < 0:
                    continue
                choice = "sharp" if (day >= TURN) == bool(drop) else "nerfed"
                for place, group in enumerate(places):
                    await vote_now(bot, choice, range(1000 + place, 1000 + MOB, len(places)), group)
                days.append(await told(bot, chats))
    return days


async def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    print(f"groups drop alerts   days changed of {options.runs * MOB_DAYS}: {', '.join(PLACES)}")
    any_changed = False
    for groups, drop in product((1, 4), (0, DROP)):
        alerts, changed = 0, dict.fromkeys(PLACES, 0)
        for seed in range(options.seed, options.seed + options.runs):
            alone = await week(groups, drop, [], seed)
            alerts += sum(len(posts) for posts, _ in alone)
            for name, places in PLACES.items():
                mobbed = await week(groups, drop, places, seed)
                changed[name] += sum(a != b for a, b in zip(alone, mobbed, strict=True))
        any_changed |= any(changed.values())
        print(f"{groups:>6} {drop:>4} {alerts:>6}  ", *changed.values(), flush=True)
    return int(any_changed)


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))
