"""Each model's answer to "is it nerfed?", worked out when asked for and kept until it changes."""

import asyncio
import logging
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import UTC, date, datetime, time, timedelta
from typing import NamedTuple, Protocol

from bot.chat.origin import DIRECT
from bot.clock import Clock
from bot.computing import compute
from bot.config.model import Config
from bot.voting.ballot_box import BallotBox
from scoring.nerf.assessment import Assessment, Finding, Verdict
from scoring.nerf.people import Turnout, agreeing_choices, backed_by_people
from scoring.nerf.settings import NerfSettings
from scoring.perception import Perception
from storage import communities, daily_votes, mentions, recent_votes
from storage.database import Database
from storage.errors import StorageError
from storage.mentions import DailyMentions
from storage.recent_votes import NOWHERE, Selection

log = logging.getLogger(__name__)

# In seconds. Deleting votes that are no longer live leaves the totals in memory alone, so even an
# assessment that looks current has to expire.
KEEP_ONE, KEEP_ALL = 5, 1800
# In a busy bot most models change all the time. The list of all may lag one second for this many
# live votes.
VOTES_PER_SECOND_OF_LAG = 5_000
# A reply waits for fresh verdicts on this many models, in a bot with up to this many live votes.
QUICK_MODELS, QUICK_VOTES = 4, 5_000
# Work that a reply set off starts this much later, so as not to slow that reply.
HEAD_START_SECONDS = 0.2


class VerdictInputs(Protocol):
    ballot_box: BallotBox
    clock: Clock
    database: Database

    @property
    def config(self) -> Config: ...


class _Kept(NamedTuple):
    assessment: Assessment
    # A new object after every change to the model's votes or mentions.
    perception: Perception | None
    established: frozenset[int]
    basis: tuple[date, NerfSettings]
    made_at: float


class Verdicts:
    def __init__(self, services: VerdictInputs) -> None:
        self._services = services
        self._kept: dict[int, _Kept] = {}
        # One model at a time bounds memory, and lets those who ask together share the work.
        self._turn = asyncio.Lock()
        self._wanted: dict[int, None] = {}  # an ordered set
        self._worker: asyncio.Task[None] | None = None

    @property
    def is_busy(self) -> bool:
        """Whether there are too many votes for a reply to wait for fresh results."""
        return self._services.ballot_box.totals.live_votes > QUICK_VOTES

    async def of(self, model: int) -> Assessment:
        return await self._assessment(model, KEEP_ONE, lag=0)

    async def all(self) -> Mapping[int, Assessment]:
        """By model number: those with a verdict, for everyone, for one community or in mentions."""
        lag = self._lag()
        found = {model: await self._assessment(model, KEEP_ALL, lag) for model in self._judged()}
        return _telling(found)

    async def latest(self, models: Sequence[int]) -> Mapping[int, Assessment]:
        """Without a long wait: the last results, while new ones are worked out. Some may lack."""
        return await self._latest(models, KEEP_ONE, lag=0)

    async def last(self, model: int) -> Assessment | None:
        """For a mention in passing. A busy bot gives what its last round found."""
        if not self.is_busy:
            return await self._assessment(model, KEEP_ALL, lag=0)
        return self._kept[model].assessment if model in self._kept else None

    async def latest_of_all(self) -> tuple[Mapping[int, Assessment], int]:
        """As `all`, without a long wait. Also how many models have no result yet."""
        judged = self._judged()
        found = await self._latest(judged, KEEP_ALL, self._lag())
        return _telling(found), len(judged) - len(found)

    def forget(self, models: Iterable[int]) -> None:
        """After a void, not even a busy bot may give the last result."""
        for model in models:
            self._kept.pop(model, None)

    def can_have_one(self, model: int) -> bool:
        felt, settings = self._services.ballot_box.totals.of(model), self._services.config.nerf
        return felt.votes.total >= settings.few_voters or felt.mentions.total >= settings.min_votes

    async def finish(self) -> None:
        """Wait for the work that replies set off."""
        if self._worker:
            await self._worker

    async def close(self) -> None:
        if self._worker:
            self._worker.cancel()
            await asyncio.wait([self._worker])

    def _judged(self) -> list[int]:
        return list(filter(self.can_have_one, self._services.ballot_box.totals.perceptions))

    def _lag(self) -> int:
        return self._services.ballot_box.totals.live_votes // VOTES_PER_SECOND_OF_LAG

    async def _latest(
        self, models: Sequence[int], keep: float, lag: float
    ) -> dict[int, Assessment]:
        current = self._current(keep, lag)
        stale = [model for model in models if not current(model)]
        if not self.is_busy and len(stale) <= QUICK_MODELS:
            for model in stale:
                await self._assessment(model, keep, lag)
        elif stale:
            self._work_on(stale)
        return {model: self._kept[model].assessment for model in models if model in self._kept}

    def _work_on(self, models: Iterable[int]) -> None:
        self._wanted |= dict.fromkeys(models)
        if not self._worker or self._worker.done():
            self._worker = asyncio.create_task(self._work())

    async def _work(self) -> None:
        await asyncio.sleep(HEAD_START_SECONDS)
        while self._wanted:
            model = next(iter(self._wanted))
            try:
                await self.of(model)
            except StorageError as error:
                log.warning("A verdict could not be worked out. %s", error)
            except Exception:
                log.exception("A verdict could not be worked out")
            del self._wanted[model]

    def _current(self, keep: float, lag: float) -> Callable[[int], Assessment | None]:
        """A look-up of the assessments that still hold."""
        services = self._services
        basis, now = (services.clock.now().date(), services.config.nerf), services.clock.monotonic()
        box = services.ballot_box

        def current(model: int) -> Assessment | None:
            kept = self._kept.get(model)
            if not kept or kept.basis != basis:
                return None
            unchanged = kept.perception is box.totals.perceptions.get(model)
            unchanged &= kept.established is box.established
            return kept.assessment if now - kept.made_at < (keep if unchanged else lag) else None

        return current

    async def _assessment(self, model: int, keep: float, lag: float) -> Assessment:
        services = self._services
        async with self._turn:
            if current := self._current(keep, lag)(model):
                return current
            box, now = services.ballot_box, services.clock.now()
            perception, basis = (
                box.totals.perceptions.get(model),
                (now.date(), services.config.nerf),
            )
            state = perception, box.established, basis, services.clock.monotonic()
            assessment = await self.as_of(model, now)
            self._kept[model] = _Kept(assessment, *state)
            return assessment

    async def as_of(self, model: int, moment: datetime) -> Assessment:
        """From the votes that are stored now, up to the end of that day. It is not kept."""
        services = self._services
        database, box, settings = services.database, services.ballot_box, services.config.nerf
        today = moment.date()
        since = today - timedelta(days=settings.days - 1)
        votes = await daily_votes.by_community(database, model, since, today)
        mentioned = box.totals.of(model).mentions.total
        posts = await mentions.daily(database, since, model) if mentioned else []
        private = await communities.number_of(database, DIRECT) or NOWHERE
        found = await compute(_assess, votes, private, posts, box.established, today, settings)
        turnouts = {
            community: await self._turnout(finding, votes_behind(model, found, community, moment))
            for community, finding in [(None, found), *found.local.items(), *found.steady.items()]
        }
        return backed_by_people(found, turnouts, settings)

    async def _turnout(self, finding: Finding, chosen: Selection) -> Turnout:
        if finding.verdict is Verdict.UNKNOWN:
            return Turnout(0, 0)
        settings = self._services.config.nerf
        enough = max(settings.min_voters, settings.few_voters)
        return await recent_votes.turnout(
            self._services.database, chosen, agreeing_choices(finding), enough
        )


def votes_behind(model: int, found: Assessment, community: int | None, now: datetime) -> Selection:
    """The recent votes of one community's finding, or of everyone's."""
    if community is None:
        return Selection([model], first_moment(found), now, without=found.local, heard_in=NOWHERE)
    own = found.local.get(community) or found.steady[community]
    return Selection([model], first_moment(own), now, community)


def first_moment(finding: Finding) -> datetime:
    """Just before its first day, since a selection leaves its start out."""
    return datetime.combine(finding.since, time(), UTC) - timedelta(seconds=1)


def _telling(found: Mapping[int, Assessment]) -> dict[int, Assessment]:
    return {
        model: one
        for model, one in found.items()
        if one.verdict is not Verdict.UNKNOWN
        or one.local
        or one.steady
        or one.flooding
        or (one.social and one.social.moved)
    }


def _assess(
    votes: Sequence[str],
    private: int,
    posts: Sequence[DailyMentions],
    established: frozenset[int],
    today: date,
    settings: NerfSettings,
) -> Assessment:
    """Votes from `private` chats are no community's, so they are left out."""
    import numpy as np

    from scoring.nerf.detection import assess

    networks = sorted({post.network for post in posts})
    mentioned = [
        (networks.index(post.network), (today - post.day).days, *post.tally) for post in posts
    ]
    voted = [np.fromstring(part, dtype=np.int64, sep=",") for part in votes or [""]]
    rows = np.concatenate(voted).reshape(-1, 5)
    return assess(
        rows[rows[:, 0] != private],
        np.array(mentioned, dtype=np.int64).reshape(-1, 5),
        established,
        today,
        settings,
    )
