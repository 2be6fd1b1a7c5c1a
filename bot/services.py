"""What commands and jobs work with, opened and closed in one place."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from copy import copy
from dataclasses import dataclass, field, replace
from functools import partial
from importlib import import_module
from pathlib import Path

from bot.charts.studio import ChartStudio
from bot.chat.origin import Address
from bot.chat.outlet import Outlet
from bot.chat.platforms import Platform
from bot.chat.rate_limit import RateLimit
from bot.chat.unsent import UnsentQuestions
from bot.child.messages import ChildError
from bot.child.parent import Reporter, run_in_child
from bot.clock import Clock, ClockWatch
from bot.communities.chats import Chats
from bot.computing import compute
from bot.config.model import Config
from bot.config.secrets import Secrets
from bot.leaderboards import encoding
from bot.leaderboards.publishing import Scorer, last_snapshot, make_snapshot
from bot.leaderboards.rankings import BoardCache, Rankings
from bot.leaderboards.snapshot import Scored, Snapshot
from bot.memos import SharedWork
from bot.voting.ballot_box import BallotBox
from bot.voting.cards import Cards
from bot.voting.mood import Moods
from bot.voting.verdicts import Verdicts
from bot.voting.visible import HiddenVotes, VisibleVotes
from bot.voting.voter_key import KEY_FILE, VoterKey
from scoring.advice.survey import Survey
from storage import believed_time
from storage.database import Database
from storage.errors import StorageError
from storage.inspection import refuse_if_cut

log = logging.getLogger(__name__)

DATABASE_FILE = "sharprank.sqlite3"
LOCK_FILE = "run.lock"
SCORING_MINUTES = 10.0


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
    # Whether it fetches and scores by itself, and not in child processes.
    in_process: bool = False
    # A terminal command or a child writes to no group, so it needs no group's own opinion.
    answers_groups: bool = True

    def for_child(self, config: Config) -> "Setup":
        """A child hashes no voter. With some key given, it leaves the folder's own alone."""
        secrets = replace(self.secrets, sharprank_voter_key="unused")
        return replace(self, config=config, secrets=secrets, in_process=True, answers_groups=False)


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
        self.rankings = self._rankings_of(snapshot)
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
        # What cautions rest on in a busy bot. Forgotten every minute.
        self.recent_cautions = SharedWork()
        self.unsent = UnsentQuestions(setup.clock)
        self.refreshing = asyncio.Lock()
        # How the last child process that scored came to grief, until one succeeds.
        self.scoring_fault: str | None = None
        self._waiting_config: Config | None = None
        self._publishing = asyncio.Lock()
        self._is_prepared = False

    @property
    def config(self) -> Config:
        return self.snapshot.config

    @property
    def survey(self) -> Survey:
        snapshot, config = self.snapshot, self.config
        settings = config.ranking, config.advice, config.local.memory, config.usage
        return Survey(snapshot.catalogue, snapshot.sizes, self.rankings, *settings)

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
        """Serve what is stored now, under `config` if one is given. True if anything changed.

        If scoring fails, the last snapshot stays, and the next call tries again.
        """
        async with self._publishing:
            config = config or self._waiting_config or self.config
            try:
                snapshot = await make_snapshot(
                    self.database,
                    config,
                    self.secrets,
                    self.ballot_box,
                    self.snapshot,
                    _scorer(self.setup),
                )
            except ChildError as error:
                log.error("Scoring %s. The last scores stay.", error)
                self.scoring_fault, self._waiting_config = str(error), config
                # It is behind what is stored, so no news may be drawn from it.
                self.snapshot.fingerprint = ""
                return False
            self.scoring_fault = self._waiting_config = None
            if snapshot is self.snapshot:
                return False
            if self._is_prepared:
                await compute(_build_indexes, snapshot)
            has_merges = not self.snapshot.numbers.items() <= snapshot.numbers.items()
            self.snapshot = snapshot
            self.rankings = self._rankings_of(snapshot)
            if has_merges or snapshot.config.perception != self.ballot_box.settings:
                self.ballot_box.settings = snapshot.config.perception
                await self.ballot_box.reload()
                await self.ballot_box.settle()
            return True

    def _rankings_of(self, snapshot: Snapshot) -> Rankings:
        in_process = self.setup.in_process
        return Rankings(BoardCache(snapshot, self.ballot_box, self.database, in_process=in_process))

    async def prepare(self) -> None:
        """Do ahead of time what a single terminal command would leave undone."""
        self._is_prepared = True
        self.ballot_box.announces_changes = False
        await compute(_build_indexes, self.snapshot)
        # Importing NumPy holds up every other thread for most of a second.
        await compute(import_module, "scoring.nerf.detection")

    async def catch_up(self, *, with_scores: bool = True) -> None:
        """Take in what another process stored."""
        self.chats.changed()
        await self.ballot_box.catch_up()
        if with_scores:
            await self.publish()


def _build_indexes(snapshot: Snapshot) -> None:
    """They are lazy; left alone, the first command would build them on the event loop."""
    _ = snapshot.catalogue.by_model, snapshot.names, snapshot.sizes
    _ = [tables.get("ability") for tables in snapshot.standings.tables.values()]
    snapshot.finder.prepare()
    snapshot.media_finder.prepare()


def _scorer(setup: Setup) -> Scorer | None:
    async def in_child(config: Config) -> tuple[str, Scored]:
        work = partial(_open_and_score, setup.for_child(config))
        fingerprint, content = await run_in_child(work, SCORING_MINUTES)
        return fingerprint, await encoding.decode(content)

    return None if setup.in_process else in_child


async def _open_and_score(setup: Setup, _: Reporter) -> tuple[str, bytes]:
    """The scores go back through the pipe, since a full or locked database cannot pass them on."""
    async with open_services(setup) as services:
        snapshot = services.snapshot
    return snapshot.fingerprint, encoding.encode(Scored(snapshot.catalogue, snapshot.standings))


async def _first_snapshot(
    setup: Setup, database: Database, ballot_box: BallotBox
) -> tuple[Snapshot, str | None]:
    config, scorer = setup.config, _scorer(setup)
    try:
        return await make_snapshot(database, config, setup.secrets, ballot_box, None, scorer), None
    except ChildError as error:
        if snapshot := await last_snapshot(database, config):
            log.error("Scoring %s. The last scores stay.", error)
            return snapshot, str(error)
        raise StorageError(f"Scoring {error}, and no earlier scores are stored.") from None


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
        ballot_box = BallotBox(
            database, setup.clock, setup.config.perception, with_groups=setup.answers_groups
        )
        await ballot_box.open()
        try:
            snapshot, fault = await _first_snapshot(setup, database, ballot_box)
            await ballot_box.settle()
            await ballot_box.catch_up()  # a child that scored may have merged models
            services = Services(setup, database, ballot_box, snapshot)
            services.scoring_fault = fault
            del snapshot  # or it would outlive every refresh
            try:
                yield services
            finally:
                await services.verdicts.close()
        finally:
            await ballot_box.close()
