"""Narrow boards that rest on a noisy slice of Arena, such as one language.

A slice is the same votes over again, so it stays out of the fit. It only moves a model from its
overall ability, on its own board, as far as its precision allows.
"""

from collections.abc import Mapping, Sequence
from math import hypot, sqrt
from statistics import correlation, fmean, pstdev

from scoring.catalogue.entries import Catalogue
from scoring.methods.ability_types import Estimate, Indication
from scoring.methods.settings import AbilitySettings

_Z_95 = 1.96
_FEWEST_MODELS = 5


def with_asides(
    estimates: Mapping[str, Estimate],
    catalogue: Catalogue,
    boards: Sequence[str],
    settings: AbilitySettings,
) -> dict[str, Estimate]:
    """`boards` name the estimates' columns."""
    found = dict(estimates)
    for name, benchmark in catalogue.benchmarks.items():
        rows = {m: result.row for m, result in catalogue.by_benchmark[name].items() if m in found}
        if not benchmark.aside or len(rows) < _FEWEST_MODELS:
            continue
        ratings = [row.value for row in rows.values()]
        abilities = [found[model].abilities[0] for model in rows]
        if not (pstdev(ratings) and pstdev(abilities)) or correlation(ratings, abilities) <= 0:
            continue
        # The slice is given the mean and the spread of its models' abilities.
        slope = pstdev(abilities) / pstdev(ratings)
        offset = fmean(abilities) - slope * fmean(ratings)
        for column in (boards.index(board) for board in benchmark.tasks if board in boards):
            for model, row in rows.items():
                sampling = slope * (row.margin or 0) / _Z_95
                error = hypot(settings.family_spread, settings.result_spread, sampling)
                reading = name, offset + slope * row.value, error
                found[model] = _moved(found[model], column, *reading, settings)
    return found


def _moved(
    estimate: Estimate,
    column: int,
    benchmark: str,
    level: float,
    error: float,
    settings: AbilitySettings,
) -> Estimate:
    def put(values: tuple[float, ...], value: float) -> tuple[float, ...]:
        return (*values[:column], value, *values[column + 1 :])

    expected = hypot(estimate.errors[0], settings.result_spread)
    share = expected**2 / (expected**2 + error**2)
    kept = 1 - share
    readings = [
        one._replace(shares=put(one.shares, kept * one.shares[0])) for one in estimate.readings
    ]
    own = Indication(benchmark, level, put((0.0,) * len(estimate.abilities), share))
    inherited = estimate.inherited
    return estimate._replace(
        abilities=put(estimate.abilities, kept * estimate.abilities[0] + share * level),
        errors=put(estimate.errors, expected * sqrt(kept)),
        readings=(*readings, own),
        inherited=inherited and put(inherited, kept * inherited[0]),
    )
