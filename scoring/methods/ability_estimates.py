"""From a catalogue to the fit's inputs, and from the fit to plain data."""

from math import log

from scoring.catalogue.entries import Catalogue
from scoring.methods.ability_asides import with_asides
from scoring.methods.ability_lineage import with_lineage
from scoring.methods.ability_types import Abilities, Estimate, Indication
from scoring.methods.settings import OVERALL, RankingSettings
from scoring.methods.tables import family_of
from scoring.records import Benchmark, SourceRow, Trust, Unit

FULL_MARKS = {Unit.PERCENT: 100.0, Unit.OUT_OF_TEN: 10.0}
Z_95 = 1.96
# Makers often test under kinder rules. With this many claims and as many other results on a
# benchmark, the claims get a curve of their own.
ENOUGH_TO_SPLIT = 8


def estimate_abilities(catalogue: Catalogue, settings: RankingSettings) -> Abilities:
    from scoring.methods.ability_boards import Item
    from scoring.methods.ability_fit import Observation, fit_abilities

    tasks, narrow = list(settings.tasks), list(settings.narrow)
    curves = _curves(catalogue)
    if not curves:
        return Abilities((OVERALL, *settings.task_boards))
    models = sorted({model for _, rows in curves for model in rows})
    numbers = {model: number for number, model in enumerate(models)}
    families: dict[str, int] = {}
    items, observations = [], []
    for item, (name, rows) in enumerate(curves):
        benchmark = catalogue.benchmarks[name]
        family = families.setdefault(family_of(name, catalogue), len(families))
        tested = tuple(number for number, task in enumerate(tasks) if task in benchmark.tasks)
        listed = tuple(number for number, board in enumerate(narrow) if board in benchmark.tasks)
        items.append(Item(benchmark.unit in FULL_MARKS, family, tested, listed))
        for model, row in rows.items():
            value, error = on_fit_scale(row, benchmark)
            trust = settings.ability.trust[row.trust]
            observations.append(Observation(numbers[model], item, value, trust, error))
    observations.sort()
    released = [catalogue.models[model].released for model in models]
    fit = fit_abilities(observations, items, released, len(tasks), settings.ability, len(narrow))
    readings: list[list[Indication]] = [[] for _ in models]
    for seen, ability, shares in zip(observations, fit.readings, fit.shares, strict=True):
        readings[seen.model].append(Indication(curves[seen.item][0], ability, tuple(shares)))
    estimates = {
        model: Estimate(
            tuple(fit.abilities[n]),
            tuple(fit.errors[n]),
            tuple(readings[n]),
            start=float(fit.starts.ability[n]),
            start_variance=float(fit.starts.variance[n]),
        )
        for model, n in numbers.items()
    }
    boards = (OVERALL, *settings.task_boards)
    estimates = with_lineage(estimates, catalogue, settings.ability)
    return Abilities(boards, with_asides(estimates, catalogue, boards, settings.ability))


def on_fit_scale(row: SourceRow, benchmark: Benchmark) -> tuple[float, float]:
    """The value and its standard error: higher is better, and bounded scores run from 0 to 1."""
    value, error = row.value, (row.margin or 0) / Z_95
    if full := FULL_MARKS.get(benchmark.unit):
        worst, best = (full, 0.0) if benchmark.lower_is_better else (0.0, full)
        worst = benchmark.chance if 0 < benchmark.chance < full else worst
        return max(0.0, min(1.0, (value - worst) / (best - worst))), error / abs(best - worst)
    if benchmark.unit is Unit.MINUTES:
        # Durations grow by factors, not by steps.
        value = max(value, 0.01)
        value, error = log(value), error / value
    return -value if benchmark.lower_is_better else value, error


def _curves(catalogue: Catalogue) -> list[tuple[str, dict[str, SourceRow]]]:
    """The rows that share a curve, by model, in order of family."""
    curves = []
    for name in sorted(catalogue.by_benchmark, key=lambda n: (family_of(n, catalogue), n)):
        rows = {model: result.row for model, result in catalogue.by_benchmark[name].items()}
        if catalogue.benchmarks[name].composite or catalogue.benchmarks[name].aside:
            continue
        claims = {model: row for model, row in rows.items() if row.trust is Trust.CLAIM}
        others = {model: row for model, row in rows.items() if model not in claims}
        split = min(len(claims), len(others)) >= ENOUGH_TO_SPLIT
        curves += [(name, others), (name, claims)] if split else [(name, rows)]
    # One model alone on a benchmark says nothing about how hard it is.
    return [curve for curve in curves if len(curve[1]) > 1] or curves
