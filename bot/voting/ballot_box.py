"""Every change to votes goes through here, so the totals in memory match what is committed."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import date, datetime, timedelta

from bot.chat.origin import DIRECT
from bot.clock import Clock
from bot.computing import compute
from bot.voting.totals import Totals
from scoring.perception import Choice, PerceptionSettings
from storage import established, mentions, tallies, votes
from storage.database import Database, Transaction
from storage.errors import StorageError
from storage.votes import Ballot

log = logging.getLogger(__name__)

# The scheduler settles every minute. A reader does so itself only after downtime or a clock jump.
SETTLED_ENOUGH = timedelta(seconds=90)


class BallotBox:
    def __init__(
        self,
        database: Database,
        clock: Clock,
        settings: PerceptionSettings,
        *,
        with_groups: bool = True,
    ) -> None:
        """Each group's own opinion is loaded only `with_groups`. The shared one always is."""
        self._database = database
        self._clock = clock
        self._with_groups = with_groups
        self.settings = settings
        self.totals = Totals(settings, tallies.Tallies((), {}), {})
        # The numbers of the communities that other chats hear.
        self.established: frozenset[int] = frozenset()
        # The serving process is the one that follows the others, so it spares its votes this write.
        self.announces_changes = True
        self._announced: str | None = None
        self._changing = asyncio.Lock()
        self._reloading = asyncio.Lock()
        self._changed_meanwhile: list[tallies.Tallies] | None = None
        self._waiting: list[tuple[Ballot, asyncio.Future[bool]]] = []
        self._committer: asyncio.Task[None] | None = None
        self._settled_at: datetime | None = None
        self._loaded_on: date | None = None

    async def open(self) -> None:
        await tallies.follow_changes(self._database)
        await self.reload()

    async def close(self) -> None:
        if self._committer:
            await self._committer

    @property
    def window_start(self) -> datetime:
        return self._clock.now() - timedelta(days=self.settings.window_days)

    async def reload(self) -> None:
        """Read all totals afresh: after another process wrote, or after mentions changed."""
        async with self._reloading:
            announced = await tallies.announced_changes(self._database)
            # Votes go on meanwhile. A changed tally comes whole, so applying it again is harmless.
            async with self._changing:
                self._changed_meanwhile = []
                self.established = await established.load(self._database)
            try:
                rows = await tallies.load(self._database, with_groups=self._with_groups)
                mentioned = await mentions.tallies(self._database, self.window_start)
                totals = await compute(Totals, self.settings, rows, mentioned)
                for changed in self._changed_meanwhile:
                    totals.apply(changed)
            finally:
                self._changed_meanwhile = None
            self.totals, self._loaded_on = totals, self._clock.now().date()
            self._announced = announced

    async def catch_up(self) -> None:
        """Reload only if another process changed the votes: most of its commits are no votes."""
        if await tallies.announced_changes(self._database) != self._announced:
            await self.reload()

    async def _reload_daily(self) -> None:
        """Mentions are kept by day, so they leave the window at midnight."""
        if self._loaded_on != self._clock.now().date():
            await self.reload()

    @asynccontextmanager
    async def change(self) -> AsyncIterator[Transaction]:
        """A transaction that may touch votes. The totals follow once it is committed."""
        async with self._changing:
            async with self._database.transaction() as transaction:
                yield transaction
                today = int(self._clock.now().timestamp()) // votes.SECONDS_PER_DAY
                judged = await established.judge_some(
                    transaction, today, self.settings.window_days, DIRECT
                )
                changed = await tallies.take_changes(transaction)
                if self.announces_changes and (judged or any(changed)):
                    await tallies.announce_change(transaction)
            if judged:
                won = {number for number, is_established in judged.items() if is_established}
                self.established = self.established.difference(judged) | won
            self.totals.apply(changed)
            if self._changed_meanwhile is not None:
                self._changed_meanwhile.append(changed)

    async def cast(self, voter: int, model: int, community: str, choice: Choice) -> bool:
        """Return once the vote is on disk, or False if the voter is banned there.

        Votes that arrive during one commit share the next.
        """
        ballot = Ballot(voter, model, community, choice, int(self._clock.now().timestamp()))
        counted: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._waiting.append((ballot, counted))
        if not self._committer or self._committer.done():
            self._committer = asyncio.create_task(self._commit_waiting())
        return await counted

    async def _commit_waiting(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting[: votes.STEP], self._waiting[votes.STEP :]
            try:
                async with self.change() as transaction:
                    banned = await votes.cast(transaction, [ballot for ballot, _ in batch])
            except Exception as error:  # noqa: BLE001 - raised again in each voter's task
                for _, counted in batch:
                    if not counted.done():
                        counted.set_exception(error)
            else:
                for position, (_, counted) in enumerate(batch):
                    if not counted.done():
                        counted.set_result(position not in banned)

    async def settle(self) -> None:
        """Count exactly the votes within the window."""
        self._settled_at = self._clock.now()
        cutoff = int(self.window_start.timestamp())
        try:
            while await votes.needs_settling(self._database, cutoff):
                async with self.change() as transaction:
                    await votes.settle_some(transaction, cutoff)
            while await established.needs_judging(self._database):
                async with self.change():
                    pass  # every change ends by judging some
            await self._reload_daily()
        except StorageError as error:
            log.warning("Expired votes still count for now. %s", error)

    async def settle_if_overdue(self) -> None:
        if not self._settled_at or abs(self._clock.now() - self._settled_at) > SETTLED_ENOUGH:
            await self.settle()
