"""Board `intelligence`: mekiki's mean of scores measured down from each board's leader.

That method rests on Artificial Analysis's index. With no key, our overall ability stands in for it.
"""

from collections.abc import Iterable, Mapping
from math import fsum
from typing import NamedTuple

from scoring.catalogue.entries import Catalogue, Result
from scoring.methods.index import published_edition
from scoring.methods.settings import IntelligenceSettings, LiveBenchMetric
from scoring.methods.tables import Standing, Table, benchmark_name, table_of, values_of
from scoring.rounding import round_half_up
from scoring.rows import Tier

NO_INDEX = "With no Artificial Analysis key, intelligence is our own overall score, rescaled."
# The points of overall ability under the leader that score 0. The published method's scores fall
# at about this rate, so its tiers and the balance of `value` keep their meaning.
ABILITY_DEPTH = 45


class Measure(NamedTuple):
    """One metric of one model."""

    name: str
    results: tuple[Result, ...]
    value: float
    floor: float
    leader: float
    weight: float

    @property
    def score(self) -> float:
        if self.leader <= self.floor:
            return 0.0
        return max(0.0, min(100.0, 100 * (self.value - self.floor) / (self.leader - self.floor)))


def intelligence_table(
    catalogue: Catalogue, overall: Table, settings: IntelligenceSettings
) -> Table:
    """`overall` is by method `ability`."""
    if published_edition(catalogue):
        return _as_published(catalogue, settings)
    standings = (
        _rescaled(standing, settings)
        for standing in overall.standings
        if (model := catalogue.models[standing.model]).official and not model.retired
    )
    return table_of(standings, catalogue, [NO_INDEX])


def from_ability(score: float) -> float:
    return max(0.0, 100 - (100 - score) * 100 / ABILITY_DEPTH)


def _rescaled(overall: Standing, settings: IntelligenceSettings) -> Standing:
    score = from_ability(overall.score)
    return overall._replace(
        score=score,
        margin=None,
        tier=tier_of(round_half_up(score), settings.tiers),
    )


def _as_published(catalogue: Catalogue, settings: IntelligenceSettings) -> Table:
    standings = []
    for model, measures in listed_measures(catalogue, settings).items():
        if held := fsum(measure.weight for measure in measures):
            score = fsum(measure.weight * measure.score for measure in measures) / held
            standings.append(
                Standing(
                    model,
                    score,
                    tuple(r.row.benchmark for measure in measures for r in measure.results),
                    coverage=min(1.0, held / settings.total_weight),
                    provisional=len(measures) == 1,
                    tier=tier_of(round_half_up(score), settings.tiers),
                )
            )
    notes = [*_missing_boards(catalogue, settings), *_unlisted_leaders(catalogue, settings)]
    if any(standing.provisional for standing in standings):
        notes.append("Provisional: rated on one board alone, which can flatter a model.")
    return table_of(standings, catalogue, notes)


def listed_measures(
    catalogue: Catalogue, settings: IntelligenceSettings
) -> dict[str, list[Measure]]:
    """The metrics of every model that the published method lists."""
    edition = published_edition(catalogue)
    index = _measures(catalogue, edition.benchmark, settings.index_weight, None) if edition else {}
    arena = [
        _measures(catalogue, _board_in_use(name, catalogue, settings), metric.weight, metric.depth)
        for name, metric in settings.arena.items()
    ]
    metrics = [index, *arena, _livebench(catalogue, settings.livebench)]
    return {
        model: [metric[model] for metric in metrics if model in metric and metric[model].weight]
        for model, entry in catalogue.models.items()
        if entry.official and model in index and any(model in board for board in arena)
    }


def _missing_boards(catalogue: Catalogue, settings: IntelligenceSettings) -> list[str]:
    notes, missing = [], []
    for name in settings.arena:
        used = _board_in_use(name, catalogue, settings)
        if used not in catalogue.by_benchmark:
            missing.append(benchmark_name(name, catalogue))
        elif used != name:
            notes.append(f"{benchmark_name(used, catalogue)} stands in for its uncorrected board.")
    if settings.livebench.kept and catalogue.by_benchmark.keys().isdisjoint(
        settings.livebench.kept
    ):
        missing.append("LiveBench 2")
    if missing:
        notes.append(f"No data for {', '.join(missing)}.")
    return notes


def _unlisted_leaders(catalogue: Catalogue, settings: IntelligenceSettings) -> list[str]:
    """Says why a model that leads one of the Arena boards is absent."""
    leaders = {
        max(sorted(values), key=values.__getitem__)
        for name in settings.arena
        if (values := values_of(_board_in_use(name, catalogue, settings), catalogue))
    }
    absent = leaders - listed_measures(catalogue, settings).keys()
    if not absent:
        return []
    names = " and ".join(sorted(catalogue.models[model].name for model in absent))
    needs = "an official price and an AA index"
    return [f"Listing needs {needs}, which leaves out some leading models, such as {names}."]


def tier_of(figure: float, tiers: Mapping[Tier, float]) -> Tier:
    return next((tier for tier, start in tiers.items() if figure >= start), Tier.VERY_LOW)


def _board_in_use(name: str, catalogue: Catalogue, settings: IntelligenceSettings) -> str:
    stand_in = settings.stand_ins.get(name, name)
    present = catalogue.by_benchmark
    return stand_in if name not in present and stand_in in present else name


def _measures(
    catalogue: Catalogue, benchmark: str, weight: float, depth: float | None
) -> dict[str, Measure]:
    """With no depth, the floor is 0."""
    board = catalogue.by_benchmark.get(benchmark)
    if not board:
        return {}
    sources = {result.row.source for result in board.values()}
    leader = max(
        result.row.value
        for result in catalogue.results
        if result.row.benchmark == benchmark and result.row.source in sources
    )
    floor = 0.0 if depth is None else leader - depth
    name = benchmark_name(benchmark, catalogue)
    return {
        model: Measure(name, (result,), result.row.value, floor, leader, weight)
        for model, result in board.items()
    }


def _livebench(catalogue: Catalogue, metric: LiveBenchMetric) -> dict[str, Measure]:
    kept = metric.kept

    def mean(results: Iterable[Result]) -> float:
        pairs = [(kept[result.row.benchmark], result.row.value) for result in results]
        return fsum(weight * value for weight, value in pairs) / fsum(weight for weight, _ in pairs)

    entries: dict[tuple[str, str], list[Result]] = {}
    for result in catalogue.results:
        if result.row.benchmark in kept:
            entries.setdefault((result.row.source, result.row.source_name), []).append(result)
    leader = max(map(mean, entries.values()), default=0.0)
    return {
        model: Measure(
            "LiveBench 2", chosen, mean(chosen), leader - metric.depth, leader, metric.weight
        )
        for model, results in catalogue.by_model.items()
        if (chosen := tuple(results[name] for name in kept if name in results))
    }
