"""Data folders that hold a mirror, many live votes and a year's history."""

import asyncio
import random
import shutil
import tempfile
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import accumulate
from pathlib import Path

from benchmarks.load.past import add_a_year
from bot.app import serve
from bot.chat.origin import Origin, community_key
from bot.chat.platforms import Platform
from bot.clock import Clock
from bot.config.secrets import Secrets
from bot.ops.tuning import keep_pauses_short
from bot.services import Services
from scoring.perception import Choice
from storage import votes
from tests.support.harness import Bot, member, open_bot
from tests.support.process import Installation
from tests.support.waiting import running

# Any key turns on Artificial Analysis, the largest source. A mirror never sees it.
AA_KEY = "key-for-the-load-benchmark"
# A scheduled backup would fall into whichever measurement came first. `stalls` times one.
CONFIG = {"ops": {"backup_hours": 0}}
VOTES_PER_PERSON = 4
AGE_DAYS = 29.5
# For the jobs that run at every start.
START_UP_SECONDS = 2
_CHOICE_WEIGHTS = {Choice.SHARP: 45, Choice.NORMAL: 35, Choice.NERFED: 20}


class Crowd:
    """Draws communities and models by Zipf's law: the nth comes 1/n as often as the first."""

    def __init__(self, services: Services, communities: int, seed: int = 1) -> None:
        snapshot = services.snapshot
        best_first = [row.model for row in services.rankings.get("overall", "ability").rows]
        ids = dict.fromkeys([*best_first, *snapshot.catalogue.models])
        self._models = [snapshot.numbers[model] for model in ids]
        self._groups = [str(-(10**12) - number) for number in range(communities)]
        self._model_weights, self._group_weights = _zipf(self._models), _zipf(self._groups)
        self.random = random.Random(seed)

    def model(self) -> int:
        return self.random.choices(self._models, cum_weights=self._model_weights)[0]

    def group(self) -> str:
        return self.random.choices(self._groups, cum_weights=self._group_weights)[0]

    def choice(self) -> Choice:
        return self.random.choices(list(_CHOICE_WEIGHTS), list(_CHOICE_WEIGHTS.values()))[0]

    def person(self) -> Origin:
        return member(self.random.randrange(1, 10**9), self.group(), Platform.TELEGRAM)

    def largest(self) -> Origin:
        """A member of the largest community."""
        return member(1, self._groups[0], Platform.TELEGRAM)

    def vote(self) -> str:
        """As a card's button words it."""
        return f"vote m:{self.model()} {self.choice().name.lower()}"

    def ballots(self, count: int, now: int) -> Iterator[votes.Ballot]:
        """One for each person and model. Every community has at least one member."""
        people = count // VOTES_PER_PERSON
        voters = sorted(self.random.getrandbits(63) for _ in range(people))
        for number, voter in enumerate(voters):
            group = self._groups[number] if number < len(self._groups) else self.group()
            models: set[int] = set()
            while len(models) < VOTES_PER_PERSON:
                models.add(self.model())
            for model in sorted(models):
                age = self.random.randrange(int(AGE_DAYS * votes.SECONDS_PER_DAY))
                community = community_key(Platform.TELEGRAM, group)
                yield votes.Ballot(voter, model, community, self.choice(), now - age)


def _zipf(things: Sequence[object]) -> list[float]:
    return list(accumulate(1 / place for place in range(1, len(things) + 1)))


@dataclass(frozen=True)
class World:
    folder: Path
    mirror: Path
    votes: int
    communities: int
    refreshes: int
    baseline: Path | None = None  # a checkout

    async def build(self) -> None:
        """Unless an earlier run left the folders there."""
        for count in (self.votes // 10, self.votes):
            if not self._data(count).exists():
                with tempfile.TemporaryDirectory(dir=self.folder) as scratch:
                    await self._fill(Path(scratch, "data"), count)
                    Path(scratch, "data").rename(self._data(count))

    def _data(self, count: int) -> Path:
        return self.folder / f"{count}-votes-{self.communities}-communities"

    async def _fill(self, data_dir: Path, count: int) -> None:
        async with self.opened(data_dir) as bot:
            await bot.refresh(self.mirror)
            ballots = list(self.crowd(bot).ballots(count, int(bot.clock.now().timestamp())))
            async with bot.services.ballot_box.change() as transaction:
                await transaction.execute("PRAGMA cache_size = -1000000")
                for start in range(0, len(ballots), votes.STEP):
                    await votes.cast(transaction, ballots[start : start + votes.STEP])
            assert bot.services.ballot_box.totals.live_votes == len(ballots)
            await add_a_year(bot.services)

    def crowd(self, bot: Bot, seed: int = 1) -> Crowd:
        return Crowd(bot.services, self.communities, seed)

    @contextmanager
    def copy(self, count: int | None = None) -> Iterator[Path]:
        """So that no measurement sees another's votes."""
        with tempfile.TemporaryDirectory(dir=self.folder) as scratch:
            yield Path(shutil.copytree(self._data(count or self.votes), Path(scratch, "data")))

    @asynccontextmanager
    async def opened(self, data_dir: Path, clock: Clock | None = None) -> AsyncIterator[Bot]:
        secrets = Secrets(aa_api_key=AA_KEY)
        async with open_bot(
            data_dir, clock=clock or Clock(), overrides=CONFIG, secrets=secrets, in_process=False
        ) as bot:
            yield bot

    @asynccontextmanager
    async def serving(
        self, data_dir: Path, clock: Clock | None = None, *, cold: bool = False
    ) -> AsyncIterator[Bot]:
        """All that `run` starts, less the platforms. If `cold`, its first jobs are yet to run."""
        async with self.opened(data_dir, clock) as bot:
            await bot.services.prepare()
            await bot.layer.prepare()
            if not cold:
                await bot.services.verdicts.all()
            keep_pauses_short()
            async with running(partial(serve, bot.services, [])):
                await asyncio.sleep(0 if cold else START_UP_SECONDS)
                yield bot

    @asynccontextmanager
    async def installed(
        self, checkout: Path | None = None, **servers: object
    ) -> AsyncIterator[Installation]:
        """A copy, under that checkout's code or else this one's, already migrated and scored."""
        with self.copy() as data_dir:
            installation = self.installation(data_dir, **servers)
            if checkout:
                installation.environment["PYTHONPATH"] = str(checkout)
            await installation.command("rank")
            yield installation

    def installation(self, data_dir: Path, **servers: object) -> Installation:
        return Installation(data_dir, config=CONFIG, environment={"AA_API_KEY": AA_KEY}, **servers)
