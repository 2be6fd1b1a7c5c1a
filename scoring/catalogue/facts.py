"""What is known of a model beside its results and prices, from sources that disagree."""

import re
from collections import Counter
from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass
from datetime import date
from fnmatch import fnmatchcase
from statistics import fmean, median_low, multimode
from typing import TypeVar

from scoring.catalogue.prices import Listing
from scoring.catalogue.settings import CatalogueSettings
from scoring.identity.matching import Identity
from scoring.identity.name_uses import NameUse
from scoring.records import Offer, SourceRow

Fact = TypeVar("Fact", bool, int, str)

# Feeds round one size differently, such as 1,000,000 and 1,048,576.
SAME_SIZE = 0.9
_NAMES_EXPERTS = re.compile(r"(?i)\b(?:a[\d.]+b|\d+x\d+b|\d+b-\d+e|moe)\b")


def release_date(
    identity: Identity, rows: Sequence[NameUse], listings: Sequence[Listing]
) -> date | None:
    """A date in the name, else the most reliable benchmark dataset's, else the providers'."""
    build, day = identity.release.build, identity.release.day
    if build and build.day and day:
        return day
    offers = _own(identity, listings) or [offer for offer, _ in listings]
    listed = [offer.released for offer in offers if offer.released]
    dated = [(row.order, row.released) for row in rows if row.released]
    reported = min(dated)[1] if dated else median_low(listed) if listed else None
    if identity.maker and build and build.year and not (reported and reported.month == build.month):
        return date(build.year, build.month, 1)
    return reported


def open_weights(
    identity: Identity,
    rows: Sequence[SourceRow],
    listings: Sequence[Listing],
    settings: CatalogueSettings,
) -> bool | None:
    """Boards and the maker decide, and a tie is open, since weights often follow a launch.

    Resellers count only when nobody else says, for many of them leave the flag off. When no one
    does, a model is open if its id is of a line that the settings call open.
    """
    said = {(row.source, row.open_weights) for row in rows}
    said |= {(offer.provider, offer.open_weights) for offer in _own(identity, listings)}
    votes, needed = [vote for _, vote in said if vote is not None], 1 / 2
    if not votes and any(fnmatchcase(identity.id, line) for line in settings.closed_weights):
        return False
    if not votes:
        flags = (offer.open_weights for offer, _ in listings)
        votes, needed = [flag for flag in flags if flag is not None], 1 / 3
    if not votes:
        return any(fnmatchcase(identity.id, line) for line in settings.open_weights) or None
    return fmean(votes) >= needed


@dataclass(frozen=True)
class Testimony:
    """What a model's listings say of it."""

    identity: Identity
    listings: Sequence[Listing]
    well_known: Container[str]  # providers

    def usual(self, fact: Callable[[Offer], Fact | None]) -> Fact | None:
        """What the maker says in its main API, or else most hosts."""
        offers = _own(self.identity, self.listings)
        for provider in self.identity.maker.providers if self.identity.maker else ():
            said = (fact(offer) for offer in offers if offer.provider == provider)
            if own := [value for value in said if value is not None]:
                return max(multimode(own))
        return self._among_hosts(fact)

    def context(self, *, open_weights: bool | None) -> int | None:
        """The maker of an open model may itself serve less than the weights can take."""
        usual = self.usual(lambda offer: offer.context)
        hosted = self._among_hosts(lambda offer: offer.context) if open_weights else None
        return hosted if usual and hosted and usual < SAME_SIZE * hosted else usual

    def experts(self) -> bool | None:
        names = (self.identity.id, *hub_ids(self.listings)[:1])
        return any(map(_NAMES_EXPERTS.search, names)) or self.usual(lambda offer: offer.experts)

    def _among_hosts(self, fact: Callable[[Offer], Fact | None]) -> Fact | None:
        """A host has one vote, and a tie goes to more, since hosts often serve less."""
        said: dict[str, Fact] = {}
        for offer, _ in self.listings:
            if (value := fact(offer)) is not None:
                said[offer.provider] = max(value, said.get(offer.provider, value))
        votes = Counter(said.values())
        support = {one: sum(n for v, n in votes.items() if _agree(one, v)) for one in votes}
        trusted = {value for provider, value in said.items() if provider in self.well_known}
        believed = (one for one in votes if support[one] > 1 or one in trusted)
        return max(believed, key=lambda one: (support[one], votes[one], one), default=None)


def _agree(one: object, other: object) -> bool:
    if isinstance(one, int) and isinstance(other, int):
        return min(one, other) >= SAME_SIZE * max(one, other)
    return one == other


def speed(rows: Sequence[SourceRow]) -> float | None:
    """The middle figure, where several efforts were timed."""
    speeds = [row.speed for row in rows if row.speed]
    return median_low(speeds) if speeds else None


def hub_ids(listings: Sequence[Listing]) -> tuple[str, ...]:
    """The most often named first, and an original before its quantised copies."""
    named = Counter(offer.hub_id for offer, _ in listings if offer.hub_id)
    return tuple(sorted(named, key=lambda hub_id: (-named[hub_id], len(hub_id), hub_id)))


def _own(identity: Identity, listings: Sequence[Listing]) -> list[Offer]:
    providers = identity.maker.providers if identity.maker else ()
    own = [(offer, use) for offer, use in listings if offer.provider in providers]
    return [offer for offer, use in own if not use.redirected] or [offer for offer, _ in own]
