"""Who can move the default ranking and its leader alerts, and who cannot.

python -m benchmarks.opinion_leads [MIRROR] [--days N] [--runs N] [--seed N]

It runs the whole bot, with a look at the boards after each day. Exits 1 if a target is missed.
"""

import argparse
import asyncio
import random
import shutil
import sys
import tempfile
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import asynccontextmanager
from itertools import pairwise
from pathlib import Path

from bot.alerts.tracking import record_changes
from scoring.changes.events import Lead
from scoring.perception import Choice
from storage import changes
from tests.support.communities import establish
from tests.support.harness import Bot, member, open_bot

ACCOUNTS, HONEST_VOTERS, TURNING = 200, 25, 40

MOST_DAYS_CHANGED = 1 / 20
HOME, ELSEWHERE = "home", "elsewhere"
FOUR = ("a", "b", "c", "d")
# Shares of Sharp, Normal and Nerfed.
MOODS = {"even": (1, 1, 1), "content": (5, 4, 1), "gloomy": (2, 3, 5)}
TURNED = (1, 2, 7)

Scores = dict[str, float]


async def scores(bot: Bot, group: str | None, board: str = "coding") -> Scores:
    """The top of /rank in a group, or in a private chat."""
    rows = (await bot.data(f"rank {board}", member(group=group)))["rows"]
    return {row["model"]: row["unrounded"] for row in rows}


async def score_of(bot: Bot, model: str, group: str | None) -> float:
    return float((await bot.data(f"why {model} coding", member(group=group)))["score"])


async def cast(bot: Bot, ballots: Iterable[tuple[int, str, str | None, Choice]]) -> None:
    numbers, box = bot.services.snapshot.numbers, bot.services.ballot_box
    await asyncio.gather(
        *(
            box.cast(voter, numbers[model], member(group=group).community, choice)
            for voter, model, group, choice in ballots
        )
    )


async def pass_a_day(bot: Bot) -> None:
    bot.clock.advance(days=1)
    await bot.services.ballot_box.settle()
    await record_changes(bot.services)


async def leader_alerts(bot: Bot) -> list[Lead]:
    found = await changes.alerts_after(bot.services.database, 0)
    return [alert.change for alert in found if isinstance(alert.change, Lead)]


async def campaign(bot: Bot, groups: Sequence[str | None], days: int = 7) -> bool:
    """Whether new accounts, voting daily for one model and against the rest, change anything."""

    async def outside() -> list[list[tuple[str, float]]]:
        places = [(group, board) for group in (ELSEWHERE, None) for board in ("coding", "overall")]
        return [[*(await scores(bot, *place)).items()] for place in places]

    await establish(bot, *FOUR)
    before, (*rivals, favourite) = await outside(), await scores(bot, None)
    wanted = dict.fromkeys(rivals[:3], Choice.NERFED) | {favourite: Choice.SHARP}
    for _ in range(days):
        await cast(
            bot,
            (
                (voter, model, groups[voter % len(groups)], choice)
                for voter in range(ACCOUNTS)
                for model, choice in wanted.items()
            ),
        )
        await pass_a_day(bot)
        if await outside() != before:
            return True
    return bool(await leader_alerts(bot))


async def honest_days(
    bot: Bot, chance: random.Random, mood: Sequence[int], keenness: float, days: int
) -> float:
    """On what share of days the first five change. `keenness` is votes per person and day."""
    models = [*await scores(bot, HOME)]
    popularity = [1 / place for place in range(1, len(models) + 1)]
    chance.shuffle(popularity)
    seen = [[*await scores(bot, HOME)][:5]]
    for _ in range(days):
        voters = [voter for voter in range(HONEST_VOTERS) if chance.random() < keenness]
        chosen = chance.choices(models, popularity, k=len(voters))
        choices = chance.choices(list(Choice), mood, k=len(voters))
        await cast(bot, zip(voters, chosen, [HOME] * len(voters), choices, strict=True))
        bot.clock.advance(days=1)
        seen.append([*await scores(bot, HOME)][:5])
    return sum(earlier != later for earlier, later in pairwise(seen)) / days


async def turn(bot: Bot, groups: Sequence[str], choices: Sequence[Choice]) -> tuple[float, float]:
    """The points that the leader loses in the first of the groups, and in a private chat."""
    leader, *_ = await scores(bot, None)
    before = await score_of(bot, leader, None)
    await cast(bot, ((n, leader, groups[n % len(groups)], c) for n, c in enumerate(choices)))
    for _ in range(2):
        await pass_a_day(bot)
    here, outside = await score_of(bot, leader, groups[0]), await score_of(bot, leader, None)
    return before - here, before - outside


async def random_alerts(bot: Bot, chance: random.Random, days: int) -> int:
    """Leader alerts on all boards, while established communities vote at random."""
    await establish(bot, *FOUR)
    models = [*await scores(bot, None)]
    for _ in range(days):
        voters = chance.sample(range(ACCOUNTS), 10)
        await cast(
            bot,
            ((n, chance.choice(models), FOUR[n % 4], chance.choice(list(Choice))) for n in voters),
        )
        await pass_a_day(bot)
    return len(await leader_alerts(bot))


class Trial:
    """Copies of one data folder, and whether every target so far was met."""

    def __init__(self, fresh: Path) -> None:
        self._fresh = fresh
        self.met = True

    @asynccontextmanager
    async def bot(self) -> AsyncIterator[Bot]:
        with tempfile.TemporaryDirectory() as scratch:
            async with open_bot(shutil.copytree(self._fresh, Path(scratch, "data"))) as bot:
                yield bot

    def report(self, line: str, *, met: bool) -> None:
        self.met &= met
        print(line if met else f"{line}  MISSED", flush=True)


async def _campaigns(trial: Trial) -> None:
    new_groups = [f"new{number}" for number in range(10)]
    for where, groups in (("private chats", [None]), ("ten new groups", new_groups)):
        async with trial.bot() as bot:
            changed = await campaign(bot, groups)
        outcome = "something" if changed else "nothing"
        trial.report(f"{ACCOUNTS} accounts in {where} change {outcome}", met=not changed)


async def _turns(trial: Trial, chance: random.Random) -> None:
    mixed = [c for c, tenths in zip(Choice, TURNED, strict=True) for _ in range(4 * tenths)]
    chance.shuffle(mixed)
    for how, choices in (("all", [Choice.NERFED] * TURNING), ("70%", mixed)):
        async with trial.bot() as bot:
            here, outside = await turn(bot, [HOME], choices)
        line = f"{TURNING} in one group, {how} Nerfed: -{here:.1f} there, -{outside:.1f} outside"
        trial.report(line, met=here >= 1 and not outside)
        async with trial.bot() as bot:
            await establish(bot, *FOUR)
            _, outside = await turn(bot, FOUR, choices)
        line = f"{TURNING} in four established groups, {how} Nerfed: -{outside:.1f} everywhere"
        trial.report(line, met=outside >= 1)


async def _noise(trial: Trial, chance: random.Random, days: int, runs: int) -> None:
    for name, mood in MOODS.items():
        for keenness in (0.15, 1):
            shares = []
            for _ in range(runs):
                async with trial.bot() as bot:
                    shares.append(await honest_days(bot, chance, mood, keenness, days))
            mean = sum(shares) / runs
            trial.report(
                f"{HONEST_VOTERS} {name} voters, {keenness:g} votes a day each: the first five "
                f"change on {mean:.1%} of days, and {max(shares):.1%} in the worst run",
                met=mean <= MOST_DAYS_CHANGED,
            )
    async with trial.bot() as bot:
        raised = await random_alerts(bot, chance, days)
    trial.report(f"{days} days of random votes raise {raised} leader alerts", met=raised <= 2)


async def run(mirror: Path | None, days: int, runs: int, seed: int) -> bool:
    with tempfile.TemporaryDirectory() as scratch:
        trial, chance = Trial(Path(scratch)), random.Random(seed)
        async with open_bot(Path(scratch)) as bot:
            await (bot.refresh(mirror) if mirror else record_changes(bot.services))
        await _campaigns(trial)
        await _turns(trial, chance)
        await _noise(trial, chance, days, runs)
    return trial.met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mirror", type=Path, nargs="?", help="without one, the starter data")
    parser.add_argument("--days", type=int, default=365)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    return int(not asyncio.run(run(options.mirror, options.days, options.runs, options.seed)))


if __name__ == "__main__":
    sys.exit(main())
