"""Where the fit starts a model, before its own results: at the usual ability for its release date.

Models get better every month. Started from the average of all time, every new model is pulled
down, and the new benchmarks that only such models have taken look easier than they are.
"""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

import numpy as np

from scoring.methods.ability_boards import Floats

# With fewer dated models than this, no trend is drawn.
ENOUGH_DATES = 50
# The trend is a parabola, since progress has not kept one pace.
DEGREE = 2
# It is flat over this share of the dates at either end, so that a wrong date gains nothing.
FLAT_ENDS = 0.02
# However close the others lie to the trend, a model may not. In standard deviations of ability.
LEAST_SPREAD = 0.4


class Starts(NamedTuple):
    """By model."""

    ability: Floats
    variance: Floats


def average_starts(models: int) -> Starts:
    return Starts(np.zeros(models), np.ones(models))


def starts_by_date(released: Sequence[date | None], abilities: Floats, variances: Floats) -> Starts:
    """A model with no date starts from the average of all."""
    starts = average_starts(len(released))
    dated = [model for model, day in enumerate(released) if day]
    if len(dated) < ENOUGH_DATES:
        return starts
    years = np.array([day.toordinal() for day in released if day]) / 365
    years = years.clip(*np.quantile(years, [FLAT_ENDS, 1 - FLAT_ENDS]))
    powers = np.vander(years - years.mean(), DEGREE + 1)
    usual = powers @ np.linalg.lstsq(powers, abilities[dated])[0]
    scatter = np.mean((abilities[dated] - usual) ** 2 + variances[dated])
    starts.ability[dated] = usual
    starts.variance[dated] = max(scatter, LEAST_SPREAD**2)
    return starts
