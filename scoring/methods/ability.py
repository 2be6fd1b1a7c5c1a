"""Method `ability`: the fitted abilities as a board, with thin evidence held back."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from scoring.catalogue.entries import Catalogue
from scoring.methods.ability_types import Abilities, Estimate, Indication
from scoring.methods.settings import OVERALL, RankingSettings
from scoring.methods.tables import Standing, Table, count_families, table_of

Z_90 = 1.6449
# These three are in standard deviations of ability.
# The 0 to 100 scale covers at least this much, so that a close field is shown as close.
MIN_SPAN = 4.0
# A model with one independent benchmark stays this far behind the best one that has more,
LONE_GAP = 0.02
# and is slowed from this far below that limit, so that such models keep their order.
LONE_APPROACH = 0.05


class Candidate(NamedTuple):
    model: str
    fitted: float
    error: float
    cautious: float  # less the allowance for thin evidence
    ability: float  # as ranked
    inputs: tuple[str, ...]
    independent: int
    on_task: int


class Scale(NamedTuple):
    """From an ability to points out of 100."""

    best: float
    span: float

    def points(self, ability: float) -> float:
        return 100 + 100 * (ability - self.best) / self.span


def ability_table(
    abilities: Abilities, catalogue: Catalogue, board: str, settings: RankingSettings
) -> Table:
    found = candidates(abilities, catalogue, board, settings)
    if not found:
        return Table()
    scale = scale_of(found)
    settled = settings.ability.settled_benchmarks
    standings = (
        Standing(
            entry.model,
            scale.points(entry.ability),
            entry.inputs,
            margin=100 * Z_90 * entry.error / scale.span,
            provisional=entry.independent < settled or not entry.on_task,
            independent=entry.independent,
            on_task=None if board == OVERALL else entry.on_task,
        )
        for entry in found
    )
    return table_of(standings, catalogue)


def candidates(
    abilities: Abilities, catalogue: Catalogue, board: str, settings: RankingSettings
) -> list[Candidate]:
    found = list(_listed(abilities, catalogue, board, settings))
    leader = max((entry.ability for entry in found if entry.independent > 1), default=None)
    if leader is None:
        return found
    return [
        entry._replace(ability=_held_under(leader - LONE_GAP, entry.ability))
        if entry.independent == 1
        else entry
        for entry in found
    ]


def scale_of(found: Iterable[Candidate]) -> Scale:
    abilities = [entry.ability for entry in found]
    return Scale(max(abilities), max(max(abilities) - min(abilities), MIN_SPAN))


def readings_on(estimate: Estimate, catalogue: Catalogue, board: str) -> Iterator[Indication]:
    """Less the slices that belong to other boards."""
    for reading in estimate.readings:
        benchmark = catalogue.benchmarks[reading.benchmark]
        if not benchmark.aside or board in benchmark.tasks:
            yield reading


def _listed(
    abilities: Abilities, catalogue: Catalogue, board: str, settings: RankingSettings
) -> Iterator[Candidate]:
    """A model needs one result on the task, or two elsewhere if the board is not a narrow one."""
    column, caution = abilities.boards.index(board), settings.ability.caution
    measured_only = board in settings.narrow
    for model, estimate in abilities.estimates.items():
        names = tuple(reading.benchmark for reading in readings_on(estimate, catalogue, board))
        direct = tuple(
            name for name in names if board == OVERALL or board in catalogue.benchmarks[name].tasks
        )
        if direct or (len(names) > 1 and not measured_only):
            fitted, error = estimate.abilities[column], estimate.errors[column]
            cautious = fitted - caution * error
            counts = count_families(names, catalogue), count_families(direct, catalogue)
            yield Candidate(model, fitted, error, cautious, cautious, direct or names, *counts)


def _held_under(limit: float, ability: float) -> float:
    """Unchanged well below the limit, and rising toward it without ever reaching it."""
    excess = ability - (limit - LONE_APPROACH)
    return ability if excess <= 0 else limit - LONE_APPROACH**2 / (excess + LONE_APPROACH)
