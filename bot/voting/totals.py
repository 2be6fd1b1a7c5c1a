"""Votes, mentions and the opinion they show, in memory, so that a ranking reads no database."""

from collections.abc import Iterable, Mapping
from itertools import takewhile

from scoring.opinion import NO_LEANS, GroupOpinion, Leans, SharedOpinion, strengthened
from scoring.perception import UNFELT, Perception, PerceptionSettings, Tally, perceive
from storage.tallies import EVERYONE, Tallies


class Totals:
    def __init__(
        self, settings: PerceptionSettings, tallies: Tallies, mentions: Mapping[int, Tally]
    ) -> None:
        self._settings = settings
        self._mentions = mentions
        self._votes: dict[int, Tally] = {}
        self.live_votes = 0
        self.perceptions: dict[int, Perception] = {}
        # Goes up with every change, for caches.
        self.version = 0
        self._changed_at: dict[int, int] = {}  # the latest last
        self._communities: dict[str, GroupOpinion] = {}
        self._established = SharedOpinion(settings)
        social = GroupOpinion(settings, settings.min_mentions, settings.full_mentions)
        for model, tally in mentions.items():
            social.put(model, tally)
        self._social_leans = social.leans(settings.prior_score)
        self._vote_leans = self.shared_leans = NO_LEANS
        self.apply(tallies)
        self._perceive(mentions)

    def apply(self, tallies: Tallies) -> None:
        settings, changed = self._settings, set()
        for community, model, tally in tallies.counted:
            if community == EVERYONE:
                self.live_votes += tally.total - self._votes.get(model, Tally()).total
                self._votes[model] = tally
                changed.add(model)
            else:
                if community not in self._communities:
                    self._communities[community] = GroupOpinion.of_voters(settings)
                self._communities[community].put(model, tally)
        self._perceive(changed)
        for model, crowds in tallies.established.items():
            self._established.put(model, crowds)
        if (leans := self._established.leans(settings.prior_score)) is not self._vote_leans:
            self._vote_leans = leans
            self.shared_leans = strengthened(leans, self._social_leans, settings)

    def of(self, model: int | None) -> Perception:
        return self.perceptions.get(model, UNFELT) if model else UNFELT

    def leans_in(self, community: str) -> Leans:
        """Of its own members. Like `shared_leans`, a new object only when one has moved."""
        opinion = self._communities.get(community)
        return (opinion and opinion.leans(self._established.usual_score)) or NO_LEANS

    def is_rated_in(self, community: str, model: int) -> bool:
        """Whether enough of its own members have voted to have an opinion of their own."""
        opinion = self._communities.get(community)
        return opinion is not None and opinion.has_enough_on(model)

    def changed_since(self, version: int) -> Iterable[int]:
        changed_at = self._changed_at
        return takewhile(lambda model: changed_at[model] > version, reversed(changed_at))

    def _perceive(self, models: Iterable[int]) -> None:
        for model in models:
            self.version += 1
            self._changed_at.pop(model, None)
            self._changed_at[model] = self.version
            votes, mentions = self._votes.get(model, Tally()), self._mentions.get(model, Tally())
            if votes.total or mentions.total:
                self.perceptions[model] = perceive(votes, mentions, self._settings)
            else:
                self.perceptions.pop(model, None)
