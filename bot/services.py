"""What commands and jobs work with, opened and closed in one place."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from copy import copy
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path

from bot.charts.studio import ChartStudio
from bot.chat.origin import Address
from bot.chat.outlet import Outlet
from bot.chat.platforms import Platform
from bot.chat.rate_limit import RateLimit
from bot.clock import Clock, ClockWatch
from bot.communities.chats import Chats
from bot.config.model import Config
from bot.config.secrets import Secrets
from bot.leaderboards.publishing import make_snapshot
from bot.leaderboards.rankings import BoardCache, Rankings
from bot.leaderboards.snapshot import Snapshot
from bot.voting.ballot_box import BallotBox
from bot.voting.cards import Cards
from bot.voting.mood import Moods
from bot.voting.verdicts import Verdicts
from bot.voting.visible import HiddenVotes, VisibleVotes
from bot.voting.voter_key import KEY_FILE, VoterKey
from storage import believed_time
from storage.database import Database
from storage.inspection import refuse_if_cut

DATABASE_FILE = "sharprank.sqlite3"


@dataclass(frozen=True)
class Setup:
    """How this process was started."""

    data_dir: Path
    config: Config
    secrets: Secrets = field(default_factory=Secrets)
    clock: Clock = field(default_factory=Clock)
    config_path: Path | None = None
    offline: bool = False
    mirror: Path | None = None
    record: Path | None = None


class Services:
    def __init__(
        self, setup: Setup, database: Database, ballot_box: BallotBox, snapshot: Snapshot
    ) -> None:
        self.setup = setup
        self.secrets = setup.secrets
        self.clock = setup.clock
        self.clock_watch = ClockWatch(setup.clock)
        self.started_at = setup.clock.now()
        self.database = database
        self.voter_key = VoterKey.load(setup.data_dir, setup.secrets.sharprank_voter_key)
        self.ballot_box = ballot_box
        self.snapshot = snapshot
        self.rankings = Rankings(BoardCache(snapshot, ballot_box, database))
        self.votes = VisibleVotes(ballot_box, database)
        self.chats = Chats(database)
        self.command_limit = RateLimit(setup.clock)
        self.vote_limit = RateLimit(setup.clock)
        # The platforms being served. Empty for a terminal command.
        self.outlets: dict[Platform, Outlet] = {}
        # By community, where its members last voted since the last look for a burst.
        self.voting_places: dict[str, Address] = {}
        self.cards = Cards(database, setup.clock, setup.config.platforms, self.outlets)
        self.charts = ChartStudio()
        self.verdicts = Verdicts(self)
        self.moods = Moods(self)
        self.refreshing = asyncio.Lock()
        self._publishing = asyncio.Lock()
        self._is_prepared = False

    @property
    def config(self) -> Config:
        return self.snapshot.config

    async def seen_from(self, community: str) -> "Services":
        """For writing one reply to a chat: its own rankings, and only the votes that it may see.

        This is the one place where hidden tallies are removed. Publish only on the original.
        """
        hides_tallies = (await self.chats.settings(community)).hide_tallies
        view = copy(self)
        view.rankings = self.rankings.seen_from(community, hides_tallies=hides_tallies)
        if hides_tallies:
            view.votes = HiddenVotes(self.ballot_box, self.database)
        return view

    async def publish(self, config: Config | None = None) -> bool:
        """Serve what is stored now, under `config` if one is given. True if anything changed."""
        async with self._publishing:
            snapshot = await make_snapshot(
                self.database, config or self.config, self.secrets, self.ballot_box, self.snapshot
            )
            if snapshot is self.snapshot:
                return False
            if self._is_prepared:
                await asyncio.to_thread(_build_indexes, snapshot)
            leftovers = _bulk_of(self.snapshot)
            self.snapshot = snapshot
            self.rankings = Rankings(BoardCache(snapshot, self.ballot_box, self.database))
            if snapshot.config.perception != self.ballot_box.settings:
                self.ballot_box.settings = snapshot.config.perception
                await self.ballot_box.reload()
                await self.ballot_box.settle()
            await asyncio.to_thread(_let_go, leftovers)
            return True

    async def prepare(self) -> None:
        """Do ahead of time what a single terminal command would leave undone."""
        self._is_prepared = True
        await asyncio.to_thread(_build_indexes, self.snapshot)
        # Importing NumPy holds up every other thread for most of a second.
        await asyncio.to_thread(import_module, "scoring.nerf.detection")
        if not self.setup.offline:
            await asyncio.to_thread(import_module, "bot.sources.refresh")

    async def catch_up(self) -> None:
        """Take in what another process stored."""
        self.chats.changed()
        await self.ballot_box.reload()
        await self.publish()


def _build_indexes(snapshot: Snapshot) -> None:
    """They are lazy; left alone, the first command would build them on the event loop."""
    _ = snapshot.catalogue.by_model, snapshot.mentions, snapshot.sizes
    snapshot.finder.prepare()


def _bulk_of(snapshot: Snapshot) -> list[object]:
    catalogue = snapshot.catalogue
    return [*catalogue.results, *catalogue.models.values(), *snapshot.standings.tables.values()]


def _let_go(parts: list[object]) -> None:
    """One by one: freeing a whole snapshot at once would hold the GIL for as long as it takes."""
    while parts:
        parts.pop()


def database_in(data_dir: Path, secrets: Secrets) -> Path:
    """Refuses one that was cut or emptied. A voter key shows that the folder has been in use."""
    with suppress(OSError):  # opening the database names it
        has_key = bool(secrets.sharprank_voter_key) or (data_dir / KEY_FILE).exists()
        refuse_if_cut(data_dir / DATABASE_FILE, was_in_use=has_key)
    return data_dir / DATABASE_FILE


@asynccontextmanager
async def open_services(setup: Setup) -> AsyncIterator[Services]:
    async with Database.open(database_in(setup.data_dir, setup.secrets)) as database:
        await believed_time.start(database, setup.clock.now())
        ballot_box = BallotBox(database, setup.clock, setup.config.perception)
        await ballot_box.open()
        try:
            snapshot = await make_snapshot(database, setup.config, setup.secrets, ballot_box)
            await ballot_box.settle()
            services = Services(setup, database, ballot_box, snapshot)
            del snapshot  # or it would outlive every refresh
            try:
                yield services
            finally:
                await services.verdicts.close()
        finally:
            await ballot_box.close()
