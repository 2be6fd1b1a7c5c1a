"""The item-response fit behind method `ability`. The only method that needs NumPy.

A result is a benchmark's curve applied to the sum of four unknowns: the model's overall ability,
its leaning toward the benchmark's tasks, its luck with the benchmark's family, and noise. The fit
alternates between those unknowns and the curves (expectation-maximisation) for a fixed number of
rounds from a fixed start, so it is deterministic.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from scoring.methods.ability_boards import Floats, Item, Recipes, loadings, recipes
from scoring.methods.ability_starts import Starts, average_starts, starts_by_date
from scoring.methods.settings import AbilitySettings

ROUNDS = 60
# Outliers are judged only once the curves have roughly settled.
TRUSTING_ROUNDS = 20
# Noise is Student's t with this many degrees of freedom, so that one wild result counts for less.
TAIL = 20
PRIOR_SLOPE, PRIOR_SLOPE_SPREAD, MIN_SLOPE = 2.0, 1.0, 0.1
# The configured spreads count as much as this many results of a benchmark's own.
PRIOR_RESULTS = 30
# Near 0% and 100% the curve is flat, and its straight-line stand-in must be held in bounds.
EDGE, MAX_STEP = 0.01, 2.0
# The share of a result's noise that a second run of the same benchmark is taken to repeat.
REPEATABLE = 0.8


class Observation(NamedTuple):
    model: int
    item: int
    value: float  # higher is better; from 0 to 1 on a bounded item
    trust: float
    error: float  # the standard error that the source gives, or 0


@dataclass(frozen=True)
class Fit:
    """Columns are the overall ability, each task's and each narrow board's. The average is 0."""

    abilities: list[list[float]]  # by model
    errors: list[list[float]]  # by model
    readings: list[float]  # by observation: the ability that this result alone suggests
    # By observation. An ability is the sum of share × reading, and its start has the share left.
    shares: list[list[float]]
    starts: Starts


def fit_abilities(
    observations: Sequence[Observation],
    items: Sequence[Item],
    released: Sequence[date | None],
    tasks: int,
    settings: AbilitySettings,
    narrow_boards: int = 0,
) -> Fit:
    """Observations come sorted by model, then family. All numbers run from 0 without gaps."""
    data = _Data(observations, items, released, tasks)
    curves = _first_curves(data, settings)
    for done in range(ROUNDS):
        models = _Models(data, curves)
        curves = _next_curves(data, curves, models, settings, doubting=done >= TRUSTING_ROUNDS)
    boards = recipes(items, data.count.astype(np.float64), tasks, narrow_boards)
    return _on_boards(data, curves, _Models(data, curves), boards)


class _Data:
    """The observations as arrays. A group is one model's results in one family."""

    def __init__(
        self,
        observations: Sequence[Observation],
        items: Sequence[Item],
        released: Sequence[date | None],
        tasks: int,
    ) -> None:
        self.released = released
        model, item, value, self.trust, error = np.array(observations, dtype=np.float64).T.copy()
        self.model, self.item = model.astype(np.intp), item.astype(np.intp)
        self.count = np.bincount(self.item)
        self.bounded = np.array([item.bounded for item in items])[self.item]

        self.item_family = np.array([item.family for item in items])
        family = self.item_family[self.item]
        new_model = np.diff(self.model, prepend=-1) != 0
        new_group = new_model | (np.diff(family, prepend=-1) != 0)
        self.group = np.cumsum(new_group) - 1
        self.model_starts, self.group_starts = np.flatnonzero(new_model), np.flatnonzero(new_group)
        self.group_model, self.group_family = self.model[new_group], family[new_group]

        self.loading = loadings(items, tasks)[self.item]

        # Ratings are standardised, so that a source's own scale cannot matter.
        mean = (self.by_item(value) / self.count)[self.item]
        spread = np.sqrt(self.by_item((value - mean) ** 2) / self.count)[self.item]
        spread = np.where(spread > 1e-12 * np.abs(mean), spread, 1)
        self.value = np.where(self.bounded, value, (value - mean) / spread)
        self.error = np.where(self.bounded, error, error / spread)

    def by_item(self, values: Floats) -> Floats:
        return np.bincount(self.item, values).astype(np.float64, copy=False)


class _Curves(NamedTuple):
    """Before the link, a result is slope × level + offset."""

    slope: Floats  # by item
    offset: Floats  # by item
    noise: Floats  # by item, as a variance
    luck: Floats  # by family, as a variance
    leaning: Floats  # by task, as a variance
    fitted: Floats  # by observation
    belief: Floats  # by observation: under 1 for an outlier
    starts: Starts


class _Models:
    """What is known of every model, if the curves are right: an exact Gaussian posterior."""

    def __init__(self, data: _Data, curves: _Curves) -> None:
        self.target, self.variance = _linearise(data, curves)
        slope, count = curves.slope[data.item], data.count[data.item]
        self.reading = (self.target - curves.offset[data.item]) / slope
        # A benchmark with few models is itself poorly placed.
        precision = curves.belief * slope**2 / self.variance * (count - 1) / (count + 1)

        # A group shares one luck, which is integrated out: this is what caps a family's weight.
        slack = 1 / (
            np.add.reduceat(precision, data.group_starts) + 1 / curves.luck[data.group_family]
        )
        pooled = np.add.reduceat(precision[:, None] * data.loading, data.group_starts)
        pooled *= slack[:, None]
        own = data.loading - pooled[data.group]
        self.pull = precision[:, None] * own

        self.precision, self.slack = precision, slack

        outer = np.einsum("ni,nj->nij", self.pull, data.loading)
        known = np.add.reduceat(outer, data.model_starts) + np.diag([0.0, *1 / curves.leaning])
        known[:, 0, 0] += 1 / curves.starts.variance
        self.covariance = np.linalg.inv(known)
        evidence = np.add.reduceat(self.pull * self.reading[:, None], data.model_starts)
        evidence[:, 0] += curves.starts.ability / curves.starts.variance
        self.mean = np.einsum("mij,mj->mi", self.covariance, evidence)

        skill = np.einsum("ni,ni->n", data.loading, self.mean[data.model])
        self.luck = slack * np.add.reduceat(precision * (self.reading - skill), data.group_starts)
        self.luck_variance = slack + _quadratic(pooled, self.covariance[data.group_model])
        self.level = skill + self.luck[data.group]
        self.level_variance = slack[data.group] + _quadratic(own, self.covariance[data.model])


def _linearise(data: _Data, curves: _Curves) -> tuple[Floats, Floats]:
    """Each result before the link, and its variance there. A saturated result says little."""
    expected = (1 + np.tanh(curves.fitted / 2)) / 2
    held = np.clip(expected, EDGE, 1 - EDGE)
    gradient = np.where(data.bounded, held * (1 - held), 1)
    step = np.clip((data.value - expected) / gradient, -MAX_STEP, MAX_STEP)
    flatness = np.where(data.bounded, 1 / (4 * gradient), 1)
    variance = curves.noise[data.item] * flatness / data.trust + (data.error / gradient) ** 2
    return np.where(data.bounded, curves.fitted + step, data.value), variance


def _first_curves(data: _Data, settings: AbilitySettings) -> _Curves:
    held = np.clip(data.value, EDGE, 1 - EDGE)
    fitted = np.where(data.bounded, np.log(held / (1 - held)), data.value)
    slope = np.full(len(data.count), PRIOR_SLOPE)
    return _Curves(
        slope,
        offset=data.by_item(fitted) / data.count,
        noise=(slope * settings.result_spread) ** 2,
        luck=np.full(data.group_family.max() + 1, settings.family_spread**2),
        leaning=np.full(data.loading.shape[1] - 1, settings.task_spread**2),
        fitted=fitted,
        belief=np.ones_like(fitted),
        starts=average_starts(len(data.released)),
    )


def _next_curves(
    data: _Data, curves: _Curves, models: _Models, settings: AbilitySettings, *, doubting: bool
) -> _Curves:
    weight = curves.belief / models.variance
    total = data.by_item(weight)
    level = data.by_item(weight * models.level) / total
    centred = models.level - level[data.item]
    firmness = PRIOR_SLOPE_SPREAD**-2
    rise = data.by_item(weight * centred * models.target) + firmness * PRIOR_SLOPE
    run = data.by_item(weight * (centred**2 + models.level_variance)) + firmness
    slope = np.maximum(rise / run, MIN_SLOPE)
    offset = data.by_item(weight * models.target) / total - slope * level
    fitted = slope[data.item] * models.level + offset[data.item]

    missed = (models.target - fitted) ** 2 + slope[data.item] ** 2 * models.level_variance
    surprise = missed / models.variance
    belief = (TAIL + 1) / (TAIL + surprise) if doubting else curves.belief
    noise = _toward(
        (slope * settings.result_spread) ** 2,
        curves.noise * data.by_item(belief * surprise),
        data.count,
    )
    luck = _toward(
        settings.family_spread**2,
        np.bincount(data.group_family, models.luck**2 + models.luck_variance),
        np.bincount(data.group_family),
    )
    # Each model counts as far as its results reveal its leaning. Luck with a family can hide a
    # leaning but not fake one, so the measure is never taken below the configured spread.
    revealed = 1 - np.einsum("mii->mi", models.covariance)[:, 1:] / curves.leaning
    least = settings.task_spread**2
    leaning = _toward(least, (models.mean[:, 1:] ** 2).sum(axis=0), revealed.sum(axis=0)).clip(
        least
    )

    # Restating the curves for abilities of mean 0 and deviation 1, and for luck of mean 0 in each
    # family, saves hundreds of rounds.
    overall, doubt = models.mean[:, 0], models.covariance[:, 0, 0]
    spread = np.sqrt(overall.var() + doubt.mean())
    usual_luck = np.bincount(data.group_family, models.luck) / np.bincount(data.group_family)
    offset += slope * (overall.mean() + usual_luck[data.item_family])
    starts = starts_by_date(data.released, (overall - overall.mean()) / spread, doubt / spread**2)
    return _Curves(slope * spread, offset, noise, luck, leaning, fitted, belief, starts)


def _on_boards(data: _Data, curves: _Curves, models: _Models, boards: Recipes) -> Fit:
    """Every part of a board's recipe is linear in the readings, so each has an exact share."""
    # What is left of a result is the benchmark's own, but for measuring error and doubt.
    own_part = REPEATABLE * np.minimum(1, curves.belief * curves.noise[data.item] / models.variance)
    direct = boards.items[data.item] * own_part[:, None]
    wanted_luck = boards.families[data.group_family]
    via_luck = wanted_luck - np.add.reduceat(direct, data.group_starts)
    shares = direct + (via_luck * models.slack[:, None])[data.group] * models.precision[:, None]
    covered = np.add.reduceat(data.loading[:, :, None] * shares[:, None], data.model_starts)
    via_leanings = boards.leanings - covered
    reach = models.covariance @ via_leanings
    shares += np.einsum("ni,nib->nb", models.pull, reach[data.model])

    # Start from knowing nothing of any family or benchmark, and take off what the results show.
    particular = REPEATABLE * curves.noise / curves.slope**2
    variance = np.einsum("mib,mib->mb", via_leanings, reach)
    variance += curves.luck @ boards.families**2 + particular @ boards.items**2
    luck_left = via_luck**2 * models.slack[:, None]
    np.add.at(
        variance,
        data.group_model,
        luck_left - wanted_luck**2 * curves.luck[data.group_family, None],
    )
    np.subtract.at(variance, data.model, direct * (boards.items * particular[:, None])[data.item])
    start = curves.starts.ability[:, None]
    moves = shares * (models.reading[:, None] - start[data.model])
    return Fit(
        abilities=(start + np.add.reduceat(moves, data.model_starts)).tolist(),
        errors=np.sqrt(variance).tolist(),
        readings=models.reading.tolist(),
        shares=shares.tolist(),
        starts=curves.starts,
    )


def _toward(expected: Floats | float, squares: ArrayLike, count: ArrayLike) -> Floats:
    """A variance, pulled toward what was expected of it."""
    pulled: Floats = np.add(squares, PRIOR_RESULTS * expected) / np.add(count, PRIOR_RESULTS)
    return pulled


def _quadratic(vectors: Floats, matrices: Floats) -> Floats:
    product: Floats = np.einsum("ni,ni->n", np.einsum("nij,nj->ni", matrices, vectors), vectors)
    return product
