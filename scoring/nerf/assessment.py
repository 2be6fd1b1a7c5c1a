"""What the test concludes about a model."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum

from scoring.perception import Tally


class Verdict(StrEnum):
    SHARPER = "sharper"
    STEADY = "steady"
    NERFED = "nerfed"
    UNKNOWN = "unknown"


@dataclass(frozen=True, kw_only=True)
class Finding:
    """The days from `since` until today, against the days before."""

    verdict: Verdict
    since: date
    # Out of 100. Each community is set against its own past, so these are not plain means.
    before: float | None = None
    shift: float = 0.0
    recent: Tally = field(default_factory=Tally)
    baseline: Tally = field(default_factory=Tally)
    # Whether votes came much faster than usual.
    surge: bool = False

    @property
    def moved(self) -> bool:
        return self.verdict in (Verdict.SHARPER, Verdict.NERFED)


@dataclass(frozen=True, kw_only=True)
class Assessment(Finding):
    """The finding for everyone, which is what established communities agree on."""

    # How many communities cast the recent votes that were counted.
    communities: int = 0
    # Shifts that the others do not share, by community number.
    local: Mapping[int, Finding] = field(default_factory=dict)
    # With no finding for everyone, the communities whose own votes show no shift.
    steady: Mapping[int, Finding] = field(default_factory=dict)
    # Social mentions alone. None without any.
    social: Finding | None = None
    # Communities with little past and a flood of votes unlike the rest's.
    flooding: frozenset[int] = frozenset()

    @property
    def apart(self) -> list[int]:
        """The communities that do not speak for the rest."""
        local = () if self.verdict is Verdict.UNKNOWN else self.local
        return sorted({*local, *(() if self.moved else self.flooding)})
