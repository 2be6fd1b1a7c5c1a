"""The votes and mentions that one chat may see. Replies read them here and nowhere else.

Where tallies are hidden there is nothing to read, so no reply can give one away.
"""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from datetime import date
from typing import TypeVar

from msgspec import structs

from bot.voting.ballot_box import BallotBox
from scoring.changes.events import Cause, Change, Lead, Move, VerdictChange
from scoring.nerf.assessment import Assessment, Finding
from scoring.nerf.early_sign import EarlySign
from scoring.nerf.mood import Mood
from scoring.perception import Perception, Tally
from storage import daily_votes, mentions
from storage.database import Database

Found = TypeVar("Found", bound=Finding)


class VisibleVotes:
    """None stands for a hidden figure. What was counted elsewhere passes through the last five."""

    hidden = False

    def __init__(self, ballot_box: BallotBox, database: Database) -> None:
        self._ballot_box = ballot_box
        self._database = database

    def of(self, model: int | None) -> Perception | None:
        return self._ballot_box.totals.of(model)

    def for_voter(self, model: int) -> Tally:
        """Everyone's votes, which a person who has just voted is told in any chat."""
        return self._ballot_box.totals.of(model).votes

    def turnout(self) -> dict[int, int]:
        """By model: how many people have a live vote on it, which is no secret."""
        felt = self._ballot_box.totals.perceptions
        return {model: each.votes.total for model, each in felt.items() if each.votes.total}

    async def by_day(self, model: int, since: date, until: date) -> Mapping[date, Tally]:
        return await daily_votes.by_day(self._database, model, since, until)

    async def on_day(self, model: int, day: date, community: str) -> Tally | None:
        return await daily_votes.on_day(self._database, model, day, community)

    async def mentions_by_day(self, model: int, since: date) -> Iterable[tuple[date, Tally]]:
        """One pair for each network and day."""
        found = await mentions.daily(self._database, since, model)
        return [(daily.day, daily.tally) for daily in found]

    async def mentions_by_network(self, model: int | None) -> Mapping[str, Tally]:
        if not model or not self._ballot_box.totals.of(model).mentions.total:
            return {}
        return await mentions.by_network(self._database, model, self._ballot_box.window_start)

    def changes(self, changes: Iterable[Change]) -> list[Change]:
        return list(changes)

    def tally(self, tally: Tally) -> Tally | None:
        return tally

    def finding(self, finding: Found) -> Found:
        return finding

    def mood(self, mood: Mood) -> Mood | None:
        return mood

    def sign(self, sign: EarlySign) -> EarlySign:
        return sign


class HiddenVotes(VisibleVotes):
    hidden = True

    def of(self, model: int | None) -> None:
        return None

    async def by_day(self, model: int, since: date, until: date) -> Mapping[date, Tally]:
        return {}

    async def on_day(self, model: int, day: date, community: str) -> None:
        return None

    async def mentions_by_day(self, model: int, since: date) -> Iterable[tuple[date, Tally]]:
        return []

    async def mentions_by_network(self, model: int | None) -> Mapping[str, Tally]:
        return {}

    def changes(self, changes: Iterable[Change]) -> list[Change]:
        """Verdicts without their size, and no move that this chat's rankings do not show."""
        return [
            structs.replace(change, shift=None) if isinstance(change, VerdictChange) else change
            for change in changes
            if not (isinstance(change, Lead | Move) and change.why.cause is Cause.VOTES)
        ]

    def tally(self, tally: Tally) -> None:
        return None

    def finding(self, finding: Found) -> Found:
        """Its verdict and day alone."""
        bare = replace(finding, before=None, shift=0.0, recent=Tally(), baseline=Tally())
        if isinstance(bare, Assessment):
            social = bare.social and self.finding(bare.social)
            return replace(bare, communities=0, local={}, steady={}, social=social)
        return bare

    def mood(self, mood: Mood) -> None:
        return None

    def sign(self, sign: EarlySign) -> EarlySign:
        return sign._replace(recent=Tally(), baseline=Tally(), evidence=0.0)
