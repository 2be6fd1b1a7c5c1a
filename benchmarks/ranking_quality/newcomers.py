"""Whether a new model's first score and interval hold once it has been well tested."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from statistics import fmean
from typing import NamedTuple
from zlib import crc32

import numpy as np

from scoring.catalogue.entries import Catalogue, Result
from scoring.methods.ability import Z_90, Candidate, candidates, scale_of
from scoring.methods.ability_estimates import estimate_abilities
from scoring.methods.settings import OVERALL, RankingSettings
from scoring.methods.tables import family_of
from scoring.records import Trust

WELL_TESTED_FAMILIES = 8
# A replayed model had at most this many families of results, and has since gained this many.
FEW_FAMILIES, MORE_FAMILIES = 4, 3
# Only this share of the well-tested models is stripped in one fit, so that the rest hold the scale.
FOLDS = 4

Board = dict[str, Candidate]
# Sources do not date single results. These are the kinds that a model has in its first weeks.
FIRST_RESULTS: dict[str, Callable[[Result, str], bool]] = {
    "Arena's text boards": lambda _, family: family == "arena_text",
    "LiveBench": lambda _, family: family == "livebench",
    "Arena and LiveBench": lambda result, _: result.row.source in {"arena", "livebench"},
    "Makers' claims": lambda result, _: result.row.trust is Trust.CLAIM,
}


class Outcome(NamedTuple):
    """In points of the later board."""

    model: str
    rise: float
    margin: float


class Summary(NamedTuple):
    models: int
    inside: float
    rise: float
    miss: float
    margin: float


def is_set_aside(model: str) -> bool:
    """Half of the models. Choose a change to the fit on the others, and report it on these."""
    return crc32(model.encode()) % 2 == 1


def summarise(outcomes: Sequence[Outcome]) -> Summary:
    return Summary(
        len(outcomes),
        inside=fmean(abs(outcome.rise) <= outcome.margin for outcome in outcomes),
        rise=fmean(outcome.rise for outcome in outcomes),
        miss=fmean(abs(outcome.rise) for outcome in outcomes),
        margin=fmean(outcome.margin for outcome in outcomes),
    )


def replayed(earlier: Catalogue, later: Catalogue, settings: RankingSettings) -> list[Outcome]:
    before, after = _board(earlier, settings), _board(later, settings)
    new = [
        model
        for model, entry in before.items()
        if model in after and entry.independent <= FEW_FAMILIES
        if after[model].independent >= entry.independent + MORE_FAMILIES
    ]
    return list(_outcomes(new, before, after))


def stripped(catalogue: Catalogue, settings: RankingSettings) -> dict[str, list[Outcome]]:
    """By kind of first results: well-tested models with all their other results hidden."""
    after = _board(catalogue, settings)
    tested = sorted(m for m, entry in after.items() if entry.independent >= WELL_TESTED_FAMILIES)
    found: dict[str, list[Outcome]] = {kind: [] for kind in FIRST_RESULTS}
    for kind, is_first in FIRST_RESULTS.items():
        for fold in range(FOLDS):
            new = set(tested[fold::FOLDS])
            results = tuple(
                result
                for result in catalogue.results
                if result.used
                if result.model not in new
                or is_first(result, family_of(result.row.benchmark, catalogue))
            )
            before = _board(replace(catalogue, results=results), settings)
            found[kind] += _outcomes(sorted(new.intersection(before)), before, after)
    return found


def _board(catalogue: Catalogue, settings: RankingSettings) -> Board:
    abilities = estimate_abilities(catalogue, settings)
    return {entry.model: entry for entry in candidates(abilities, catalogue, OVERALL, settings)}


def _outcomes(new: Collection[str], before: Board, after: Board) -> Iterator[Outcome]:
    """The models well tested in both fits tie the scales together, so no new leader moves them."""
    anchors = [
        (entry.ability, after[model].ability)
        for model, entry in before.items()
        if model in after and model not in new and entry.independent >= WELL_TESTED_FAMILIES
    ]
    stretch, shift = np.polyfit(*np.transpose(anchors), 1)
    points = 100 / scale_of(after.values()).span
    for model in new:
        rise = after[model].ability - (stretch * before[model].ability + shift)
        yield Outcome(model, points * rise, points * stretch * Z_90 * before[model].error)
