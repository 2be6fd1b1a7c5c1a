"""A verdict speaks for people, so many votes from a few accounts are none."""

from collections.abc import Mapping
from dataclasses import replace
from math import sqrt
from typing import NamedTuple

from scoring.nerf.assessment import Assessment, Finding, Verdict
from scoring.nerf.settings import NerfSettings
from scoring.perception import Tally, vote_variance

# In standard errors: how clearly the votes from outside an outage must show a drop.
OUTLASTING = 2.0


class Turnout(NamedTuple):
    """Different people who voted since a finding's first day."""

    people: int
    agreeing: int  # those of them who voted in its direction

    def reaches(self, needed: int) -> bool:
        return self.people >= needed and 2 * self.agreeing >= needed


def agreeing_choices(finding: Finding) -> tuple[float, float]:
    """The bounds, both excluded, of the votes that bear it out."""
    if not finding.moved or finding.before is None:
        return -1, 101
    return (-1, finding.before) if finding.shift < 0 else (finding.before, 101)


def backed_by_people(
    found: Assessment, turnouts: Mapping[int | None, Turnout], settings: NerfSettings
) -> Assessment:
    """`turnouts` has each community with a finding, and None for everyone."""

    def backed(findings: Mapping[int, Finding], needed: int) -> dict[int, Finding]:
        return {n: own for n, own in findings.items() if turnouts[n].reaches(needed)}

    found = replace(
        found,
        local=backed(found.local, settings.few_voters),
        steady=backed(found.steady, settings.min_voters),
    )
    if turnouts[None].reaches(settings.min_voters):
        return found
    return replace(found, verdict=Verdict.UNKNOWN, before=None, shift=0.0, surge=False)


def outlasts(finding: Finding, outside: Tally, people: int, needed: int) -> bool:
    """Whether the votes from `outside` every outage show half of the drop or more."""
    if people < needed or outside.score is None or finding.before is None:
        return False
    chance = OUTLASTING * sqrt(vote_variance(outside) / outside.total)
    return finding.before - outside.score >= max(chance, -finding.shift / 2)
