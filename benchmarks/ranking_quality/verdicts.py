"""How often a verdict on two models holds on a benchmark that was hidden from it."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations
from statistics import fmean
from typing import NamedTuple

import numpy as np

from benchmarks.ranking_quality.holdout import MIN_PAIRS, boards_for, hidden_in_turn, truth_of
from scoring.advice.gaps import Gap, gap_between
from scoring.catalogue.entries import Catalogue
from scoring.methods.ability import ability_table
from scoring.methods.ability_estimates import estimate_abilities
from scoring.methods.settings import RankingSettings
from scoring.ranking import ability_order
from scoring.standings import Standings

# Of the models with a hidden result, so many of the best are compared.
COMPARED = 60


class Pair(NamedTuple):
    benchmark: str
    gap: Gap
    is_well_tested: bool
    higher_won: float  # a tie is a half


def judged_pairs(catalogue: Catalogue, settings: RankingSettings) -> Iterator[Pair]:
    for _, targets, visible in hidden_in_turn(catalogue):
        abilities = estimate_abilities(visible, settings)
        for name in targets:
            truth = truth_of(name, catalogue)
            for board in boards_for(name, catalogue, settings):
                tables = {board: {"ability": ability_table(abilities, visible, board, settings)}}
                ranking = ability_order(Standings(tables), settings, board).ranking({})
                rows = [row for row in ranking.rows if row.model in truth][:COMPARED]
                for higher, lower in combinations(rows, 2):
                    yield Pair(
                        name,
                        gap_between(visible, ranking, higher, lower),
                        not (higher.provisional or lower.provisional),
                        (np.sign(truth[higher.model] - truth[lower.model]) + 1) / 2,
                    )


def share_won(pairs: list[Pair], gap: Gap) -> float:
    """The mean over hidden benchmarks."""
    by_benchmark = defaultdict(list)
    for pair in pairs:
        if pair.gap is gap:
            by_benchmark[pair.benchmark].append(pair.higher_won)
    return fmean(fmean(won) for won in by_benchmark.values() if len(won) >= MIN_PAIRS)
