"""Hide a benchmark, rank from the rest, and count its pairs of models put in the right order."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from statistics import fmean
from typing import NamedTuple

import numpy as np

from benchmarks.ranking_quality.rivals import Rival, Scores
from scoring.catalogue.entries import Catalogue
from scoring.methods.settings import OVERALL, RankingSettings
from scoring.methods.tables import values_of

MIN_MODELS = 16
MIN_PAIRS = 10


@dataclass(frozen=True)
class Trial:
    """One hidden benchmark, predicted from one board."""

    benchmark: str
    family: str
    board: str
    truth: Scores
    predictions: dict[str, Scores]  # by method


class Duel(NamedTuple):
    """The shares of the same pairs that two methods ordered correctly."""

    ours: float
    theirs: float
    benchmarks: int
    pairs: int


def run_trials(
    catalogue: Catalogue,
    settings: RankingSettings,
    methods: Mapping[str, Rival],
    *,
    hide_siblings: bool = True,
) -> Iterator[Trial]:
    for family, targets, visible in hidden_in_turn(catalogue, hide_siblings=hide_siblings):
        fitted = {method: fit(visible, settings) for method, fit in methods.items()}
        for name in targets:
            for board in boards_for(name, catalogue, settings):
                predictions = {method: scores(board) for method, scores in fitted.items()}
                yield Trial(name, family, board, truth_of(name, catalogue), predictions)


def hidden_in_turn(
    catalogue: Catalogue, *, hide_siblings: bool = True
) -> Iterator[tuple[str, list[str], Catalogue]]:
    """Each family, its benchmarks that are large enough, and the catalogue without the family.

    Composite indices are neither inputs nor targets, for any method.
    """
    groups: dict[str, list[str]] = {}
    for name, benchmark in sorted(catalogue.benchmarks.items()):
        if not benchmark.composite:
            groups.setdefault((hide_siblings and benchmark.family) or name, []).append(name)
    everything = {name for names in groups.values() for name in names}
    for family, names in groups.items():
        targets = [n for n in names if len(catalogue.by_benchmark.get(n, ())) >= MIN_MODELS]
        if targets:
            yield family, targets, only(catalogue, everything.difference(names))


def only(catalogue: Catalogue, benchmarks: Collection[str]) -> Catalogue:
    return replace(
        catalogue,
        benchmarks={k: v for k, v in catalogue.benchmarks.items() if k in benchmarks},
        results=tuple(r for r in catalogue.results if r.used and r.row.benchmark in benchmarks),
    )


def duel(
    trials: Iterable[Trial], ours: str, theirs: str, among: Collection[str] | None = None
) -> Duel | None:
    """The mean over hidden benchmarks, on the pairs of models that both methods rank."""
    shares: dict[str, list[tuple[float, float]]] = {}
    pairs: dict[str, int] = {}
    for trial in trials:
        a, b = trial.predictions[ours], trial.predictions[theirs]
        models = [m for m in trial.truth if m in a and m in b and (among is None or m in among)]
        truth = _signs(trial.truth, models)
        if (count := int(np.count_nonzero(truth))) >= MIN_PAIRS:
            # A predicted tie earns half.
            first, second = (0.5 + truth @ _signs(s, models) / (2 * count) for s in (a, b))
            shares.setdefault(trial.benchmark, []).append((first, second))
            pairs[trial.benchmark] = count
    if not shares:
        return None
    first, second = (
        fmean(fmean(share[side] for share in boards) for boards in shares.values())
        for side in (0, 1)
    )
    return Duel(first, second, len(shares), sum(pairs.values()))


def truth_of(name: str, catalogue: Catalogue) -> Scores:
    sign = -1 if catalogue.benchmarks[name].lower_is_better else 1
    return {model: sign * value for model, value in values_of(name, catalogue).items()}


def boards_for(name: str, catalogue: Catalogue, settings: RankingSettings) -> list[str]:
    tasks = catalogue.benchmarks[name].tasks
    return [task for task in tasks if task in settings.tasks] or [OVERALL]


def _signs(scores: Scores, models: list[str]) -> np.ndarray:
    values = np.array([scores[model] for model in models])
    first, second = np.triu_indices(len(models), 1)
    return np.sign(values[first] - values[second])
