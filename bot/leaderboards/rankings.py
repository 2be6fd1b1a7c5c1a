"""Rankings as of this moment: the snapshot's standings, with the votes that a chat hears."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import replace
from functools import partial
from typing import TypeVar

from bot.chat.origin import DIRECT
from bot.errors import UserError
from bot.languages import translated
from bot.leaderboards.all_efforts import score_all_efforts
from bot.leaderboards.snapshot import Scored, Snapshot
from bot.memos import Memo, SharedWork
from bot.voting.ballot_box import BallotBox
from bot.voting.totals import Totals
from scoring.ability_order import AbilityOrder
from scoring.methods.settings import PERCEPTION
from scoring.opinion import NO_LEANS, GroupOpinion, Leans, heard_in_group
from scoring.perception import Perception, Tally, perceive
from scoring.ranking import COUNT_EVERY_VOTE, NO_VOTES, Heard, ability_order, rank
from scoring.rows import Ranking
from storage import votes
from storage.database import Database

_MOST_REMEMBERED = 200
_MOST_SHIFTED = 64

Value = TypeVar("Value")


class BoardCache:
    """What all chats' rankings are made from. Belongs to one snapshot."""

    def __init__(
        self, snapshot: Snapshot, ballot_box: BallotBox, database: Database, *, in_process: bool
    ) -> None:
        self.snapshot = snapshot
        self._in_process = in_process
        self._ballot_box = ballot_box
        self._database = database
        self._ids = {
            snapshot.numbers[model]: model
            for model in snapshot.catalogue.models
            if model in snapshot.numbers
        }
        self._as_of: tuple[Totals, int] | None = None
        self._perceptions: dict[str, Perception] = {}
        self._with_every_vote: dict[tuple[str, str], Ranking] = {}
        self._unvoted: dict[tuple[str, str], Ranking] = {}
        self._orders: dict[str, AbilityOrder] = {}
        self._shifted = Memo(_MOST_SHIFTED)
        self._scoring = SharedWork()
        self.remembered = Memo(_MOST_REMEMBERED)

    def perceptions(self) -> Mapping[str, Perception]:
        totals = self._ballot_box.totals
        if self._as_of != (totals, totals.version):
            if self._as_of and self._as_of[0] is totals:
                self._catch_up(totals, self._as_of[1])
            else:
                self._perceptions = self._by_id(totals.perceptions)
            self._as_of, self._with_every_vote = (totals, totals.version), {}
        return self._perceptions

    def _catch_up(self, totals: Totals, version: int) -> None:
        # A copy, since a command may still be reading the last one.
        self._perceptions = perceptions = self._perceptions.copy()
        changed = {self._ids[n]: n for n in totals.changed_since(version) if n in self._ids}
        for model, number in changed.items():
            if found := totals.perceptions.get(number):
                perceptions[model] = found
            else:
                perceptions.pop(model, None)

    def leans(self, community: str) -> dict[str, float]:
        shared, own = self._shared_and_own(community)
        both = {model: heard_in_group(lean, shared.get(model, 0)) for model, lean in own.items()}
        return self._by_id({**shared, **both})

    def _shared_and_own(self, community: str) -> tuple[Leans, Leans]:
        totals = self._ballot_box.totals
        # Anyone can vote in private, unseen by any moderator.
        return totals.shared_leans, NO_LEANS if community == DIRECT else totals.leans_in(community)

    def shifted(self, board: str, community: str) -> Ranking:
        def reordered() -> Ranking:
            if board not in self._orders:
                settings = self.snapshot.config.ranking
                self._orders[board] = ability_order(self.snapshot.standings, settings, board)
            return self._orders[board].ranking(self.leans(community))

        shared, own = self._shared_and_own(community)
        key = board, community if own else DIRECT
        return self._shifted.get(key, reordered, made_from=(shared, own))

    def with_every_vote(self, board: str, method: str) -> Ranking:
        perceptions = self.perceptions()
        if (board, method) not in self._with_every_vote:
            self._with_every_vote[board, method] = self.under(Heard(perceptions, {}), board, method)
        return self._with_every_vote[board, method]

    def unvoted(self, board: str, method: str) -> Ranking:
        if (board, method) not in self._unvoted:
            self._unvoted[board, method] = self.under(NO_VOTES, board, method)
        return self._unvoted[board, method]

    def under(self, heard: Heard, board: str, method: str, scored: Scored | None = None) -> Ranking:
        source, config = scored or self.snapshot, self.snapshot.config
        prior = config.perception.prior_score
        return rank(source.standings, source.catalogue, config.ranking, board, method, heard, prior)

    async def heard_only_in(self, community: str) -> Heard:
        tallies = await votes.community_tallies(self._database, community)
        settings = self.snapshot.config.perception
        opinion = GroupOpinion.of_voters(settings)
        for model, tally in tallies.items():
            opinion.put(model, tally)
        felt = {model: perceive(tally, Tally(), settings) for model, tally in tallies.items()}
        return Heard(self._by_id(felt), self._by_id(opinion.leans(settings.prior_score)))

    async def all_efforts(self) -> Scored:
        work = partial(score_all_efforts, self.snapshot, in_process=self._in_process)
        return await self._scoring.get("all efforts", work)

    def _by_id(self, by_number: Mapping[int, Value]) -> dict[str, Value]:
        ids = self._ids
        return {ids[number]: found for number, found in by_number.items() if number in ids}


class Rankings:
    """As one community sees them. Without one, the shared rankings."""

    def __init__(self, cache: BoardCache, community: str = DIRECT) -> None:
        self._cache = cache
        self._community = community

    def seen_from(self, community: str, *, hides_tallies: bool) -> "Rankings":
        return (_WithoutVotes if hides_tallies else Rankings)(self._cache, community)

    def remembered(self, key: Hashable, compute: Callable[[], Value]) -> Value:
        """For what depends on the snapshot alone."""
        return self._cache.remembered.get(key, compute)

    def remembered_for(
        self, ranking: Ranking, key: Hashable, compute: Callable[[], Value]
    ) -> Value:
        """For what depends on a ranking too, which is a new object whenever votes move it."""
        return self._cache.remembered.get(key, compute, made_from=(ranking,))

    def get(self, board: str, method: str) -> Ranking:
        if method == "ability":
            return self._cache.shifted(board, self._community)
        if method in COUNT_EVERY_VOTE:
            return self._cache.with_every_vote(board, method)
        return self._cache.unvoted(board, method)

    def heard(self) -> Heard:
        return Heard(self._cache.perceptions(), self._cache.leans(self._community))

    async def heard_here(self) -> Heard:
        """This community's votes alone, and no mentions."""
        return await self._cache.heard_only_in(self._community)

    def under(self, heard: Heard, board: str, method: str, scored: Scored | None = None) -> Ranking:
        """A ranking with other votes or other standings. Not cached."""
        return self._cache.under(heard, board, method, scored)

    async def all_efforts(self) -> Scored:
        """Scored again with each effort as its own entry, on first request."""
        return await self._cache.all_efforts()

    def check_shown(self, board: str) -> None:
        """Refuses a board that this community may not see."""


class _WithoutVotes(Rankings):
    """Where tallies are hidden. A score that votes had moved would give them away."""

    def get(self, board: str, method: str) -> Ranking:
        return self._marked(self._cache.unvoted(board, method))

    def heard(self) -> Heard:
        return NO_VOTES

    async def heard_here(self) -> Heard:
        return NO_VOTES

    def under(self, heard: Heard, board: str, method: str, scored: Scored | None = None) -> Ranking:
        return self._marked(super().under(heard, board, method, scored))

    def check_shown(self, board: str) -> None:
        if board == PERCEPTION:
            raise UserError(
                translated(
                    "This chat hides tallies. Ask in a private chat for the perception board."
                )
            )

    @staticmethod
    def _marked(ranking: Ranking) -> Ranking:
        return replace(ranking, hides_perception=ranking.method == "weighted")
