"""Method `zscore`: LLMs Tiger's aggregate of standardised scores."""

from math import fsum, sqrt
from typing import NamedTuple

from scoring.catalogue.entries import Catalogue
from scoring.methods.settings import OVERALL, RankingSettings, ZscoreSettings
from scoring.methods.tables import Standing, Table, count_families, table_of, values_of


class Deviation(NamedTuple):
    z: float
    weight: float


def zscore_table(catalogue: Catalogue, board: str, settings: RankingSettings) -> Table:
    standings = []
    for model, inputs in deviations(catalogue, board, settings.zscore).items():
        score = settings.zscore.midpoint + fsum(points(inputs, settings.zscore).values())
        count = count_families(inputs, catalogue)
        thin = count < settings.ability.settled_benchmarks
        standings.append(Standing(model, score, tuple(inputs), provisional=thin, independent=count))
    return table_of(standings, catalogue)


def deviations(
    catalogue: Catalogue, board: str, settings: ZscoreSettings
) -> dict[str, dict[str, Deviation]]:
    """Model, then benchmark, for the benchmarks that count on this board."""
    inputs: dict[str, dict[str, Deviation]] = {}
    for name, benchmark in sorted(catalogue.benchmarks.items()):
        counts = not benchmark.aside if board == OVERALL else board in benchmark.tasks
        if name in settings.excluded or not counts:
            continue
        values = values_of(name, catalogue)
        if len(values) < settings.min_models:
            continue
        mean = fsum(values.values()) / len(values)
        spread = sqrt(fsum((value - mean) ** 2 for value in values.values()) / len(values))
        # Equal scores can leave a spread of rounding error, which must not be magnified.
        varied = spread > 1e-12 * abs(mean)
        sign = -1 if benchmark.lower_is_better else 1
        weight = min(1.0, len(values) / settings.full_weight_models)
        for model, value in values.items():
            z = sign * (value - mean) / spread if varied else 0.0
            capped = max(-settings.cap, min(settings.cap, z))
            inputs.setdefault(model, {})[name] = Deviation(capped, weight)
    return inputs


def points(inputs: dict[str, Deviation], settings: ZscoreSettings) -> dict[str, float]:
    """What each benchmark adds to the midpoint."""
    total = fsum(deviation.weight for deviation in inputs.values()) + settings.shrinkage
    return {
        name: settings.points_per_deviation * weight * z / total
        for name, (z, weight) in inputs.items()
    }
