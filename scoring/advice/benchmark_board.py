"""One benchmark's results in order, and who leads it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from scoring.advice.places import places
from scoring.catalogue.entries import Catalogue, Model, Result
from scoring.records import Benchmark, Unit


class PlacedResult(NamedTuple):
    place: int
    model: Model
    result: Result


@dataclass(frozen=True)
class BenchmarkBoard:
    key: str
    benchmark: Benchmark
    entries: Sequence[PlacedResult]  # best first

    @property
    def leaders(self) -> list[Model]:
        return [entry.model for entry in self.entries if entry.place == 1]


def benchmark_board(
    catalogue: Catalogue, key: str, shown: Callable[[float, Unit], object]
) -> BenchmarkBoard:
    """Results that are `shown` alike share a place."""
    benchmark = catalogue.benchmarks[key]
    sign = 1 if benchmark.lower_is_better else -1
    results = catalogue.by_benchmark.get(key, {})
    models = sorted(
        (catalogue.models[model] for model in results),
        key=lambda model: (sign * results[model.id].row.value, model.name),
    )
    placed = places([shown(results[model.id].row.value, benchmark.unit) for model in models])
    entries = [PlacedResult(n, m, results[m.id]) for n, m in zip(placed, models, strict=True)]
    return BenchmarkBoard(key, benchmark, entries)


class Mark(NamedTuple):
    """One result, and its place among all of its benchmark's."""

    result: Result
    place: int
    out_of: int


def mark_of(catalogue: Catalogue, result: Result) -> Mark:
    key, value = result.row.benchmark, result.row.value
    board = catalogue.by_benchmark[key]
    sign = -1 if catalogue.benchmarks[key].lower_is_better else 1
    ahead = sum(sign * other.row.value > sign * value for other in board.values())
    return Mark(result, 1 + ahead, len(board))
