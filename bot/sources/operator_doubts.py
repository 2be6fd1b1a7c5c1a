"""Scores in an operator's file that are on their scale, but may well be meant on another."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.sources import cells
from scoring.records import Benchmark, Unit

# A benchmark with a score this low is hard enough for others to fall under 1%.
_NEAR_ZERO = 5
# A percentage this many times lower than its neighbours may be a mark out of ten.
_FAR_LOWER = 5
# Ratings run to four figures, so one this small is a percentage or has lost its thousands.
_NO_RATING = 100


class Score(NamedTuple):
    line: int
    model: str
    cell: str
    value: float
    # Whether a % sign, or the config, says what scale it is on.
    is_declared: bool


def doubts(benchmark: Benchmark, column: Sequence[Score]) -> Iterator[tuple[int, str]]:
    """Each doubtful score of one benchmark: its line, and why."""
    if benchmark.unit is Unit.PERCENT:
        yield from _other_scales(column)
    elif benchmark.unit is Unit.RATING:
        for score in column:
            if 0 < score.value <= _NO_RATING:
                cell = cells.quoted(score.cell)
                yield score.line, f"{cell} is too small for {benchmark.name}, which is a rating"


def _other_scales(column: Sequence[Score]) -> Iterator[tuple[int, str]]:
    lowest_signed = min((score.value for score in column if score.is_declared), default=None)
    above_one = [score.value for score in column if score.value > 1]
    is_hard = lowest_signed is None and min(above_one, default=100) <= _NEAR_ZERO
    # As a fraction, anything above this would be over twice the best of the other scores.
    surely_percent = max(above_one) / 50 if is_hard else 1
    best_runs = {score.model: score.value for score in sorted(column, key=lambda s: s.value)}
    for line, model, cell, value, is_declared in column:
        if is_declared or not value:
            continue
        neighbour = max(lowest_signed or 0, best_runs[model])
        if value <= min(surely_percent, 1):
            reason = (
                f"{cells.quoted(cell)} could mean {value * 100:g}% or {value:g}%: write it with "
                'a % sign, or set sources.operator.scale = "fraction"'
            )
            yield line, reason
        elif 1 < value <= 10 and neighbour > max(value * _FAR_LOWER, 30):
            reason = (
                f"{cells.quoted(cell)} beside {neighbour:g}% could mean {value * 10:g}% "
                f"or {value:g}%: write it with a % sign"
            )
            yield line, reason
