"""What a model's predecessor adds to its own results.

A new release has few results, and shares its predecessor's quirks on them. Without this, Opus 5.5
could beat Opus 5 on every test that both took and still rank below it. How much releases gain and
how much of a quirk they inherit are measured on the well-tested pairs in the data.
"""

from collections.abc import Mapping, Sequence
from math import fsum, sqrt
from statistics import median, pstdev
from typing import NamedTuple

from scoring.catalogue.entries import Catalogue
from scoring.methods.ability_types import Estimate
from scoring.methods.settings import AbilitySettings

# With fewer well-tested pairs than this, nothing is inferred from a predecessor.
ENOUGH_PAIRS = 20
# In standard deviations of ability.
WELL_TESTED_ERROR = 0.15


class _Heredity(NamedTuple):
    gain: float
    spread: float
    quirk_share: float


def with_lineage(
    estimates: Mapping[str, Estimate], catalogue: Catalogue, settings: AbilitySettings
) -> dict[str, Estimate]:
    earlier = {model: _predecessor(model, estimates, catalogue) for model in estimates}
    pairs = [
        (estimates[before], estimates[model])
        for model, before in earlier.items()
        if before and max(estimates[m].errors[0] for m in (before, model)) < WELL_TESTED_ERROR
    ]
    if len(pairs) < ENOUGH_PAIRS:
        return dict(estimates)
    heredity = _measure(pairs, settings)
    updated: dict[str, Estimate] = {}
    for model in estimates:
        # Oldest first, so that each release builds on the best estimate of the one before.
        line = [model]
        while (before := earlier[line[-1]]) and before not in updated:
            line.append(before)
        for release in reversed(line):
            own, before = estimates[release], earlier[release]
            updated[release] = _inherit(own, before, updated[before], heredity) if before else own
    return {model: updated[model] for model in estimates}


def _predecessor(model: str, estimates: Mapping[str, Estimate], catalogue: Catalogue) -> str | None:
    before = catalogue.models[model].follows
    while before and before not in estimates:
        before = catalogue.models[before].follows
    return before


def _measure(pairs: Sequence[tuple[Estimate, Estimate]], settings: AbilitySettings) -> _Heredity:
    gains = [new.abilities[0] - old.abilities[0] for old, new in pairs]
    quirks = [
        (readings[reading.benchmark] - old.abilities[0], reading.ability - new.abilities[0])
        for old, new in pairs
        for readings in [_readings(old)]
        for reading in new.readings
        if reading.benchmark in readings
    ]
    size = fsum(old * old for old, _ in quirks)
    share = fsum(old * new for old, new in quirks) / size if size else 0.0
    spread = max(pstdev(gains), settings.family_spread)
    return _Heredity(median(gains), spread, min(max(share, 0.0), 1.0))


def _inherit(own: Estimate, name: str, before: Estimate, heredity: _Heredity) -> Estimate:
    theirs = _readings(before)
    shared = [reading for reading in own.readings if reading.benchmark in theirs]
    quirks = [
        heredity.quirk_share * fsum(r.shares[board] * (theirs[r.benchmark] - level) for r in shared)
        for board, level in enumerate(before.abilities)
    ]
    # The fit started the model from its date alone. Swap that start for the line's.
    ability, variance = own.abilities[0] - quirks[0], own.errors[0] ** 2
    expected, doubt = (
        before.abilities[0] + heredity.gain,
        heredity.spread**2 + before.errors[0] ** 2,
    )
    narrowed = 1 / (max(1 / variance - 1 / own.start_variance, 0) + 1 / doubt)
    evidence = ability / variance - own.start / own.start_variance
    lift = narrowed * (evidence + expected / doubt) - ability
    # A board follows as far as it leans on the starting point: little, if its own tests were taken.
    unexplained = [1 - fsum(r.shares[board] for r in own.readings) for board in range(len(quirks))]
    follows = [min(max(part / unexplained[0], 0.0), 1.0) for part in unexplained]
    shifts = tuple(share * lift - quirk for share, quirk in zip(follows, quirks, strict=True))
    return own._replace(
        abilities=tuple(level + shift for level, shift in zip(own.abilities, shifts, strict=True)),
        errors=tuple(
            sqrt(max(error**2 - share**2 * variance, 0) + share**2 * narrowed)
            for share, error in zip(follows, own.errors, strict=True)
        ),
        predecessor=name,
        inherited=shifts,
    )


def _readings(estimate: Estimate) -> dict[str, float]:
    return {reading.benchmark: reading.ability for reading in estimate.readings}
