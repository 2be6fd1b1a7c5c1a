"""The benchmarks that several models took, and who wins them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from scoring.catalogue.entries import Catalogue, Model, Result
from scoring.methods.settings import OVERALL, SINGLE_METHOD_BOARDS
from scoring.methods.tables import family_of
from scoring.records import Trust, Unit

# One benchmark's results, in the order of the models.
SideBySide = Sequence[Result | None]


@dataclass(frozen=True)
class HeadToHead:
    task: str | None  # None if every test counts
    tests: int  # those that all of the models took
    wins: Mapping[str, int]  # by model id. A draw is nobody's

    @property
    def most_wins(self) -> int:
        return max(self.wins.values())

    @property
    def winners(self) -> list[str]:
        return [model for model, won in self.wins.items() if won == self.most_wins]


def shared_results(
    catalogue: Catalogue, models: Sequence[Model], board: str
) -> dict[str, SideBySide]:
    """What at least two of the models have: the board's own tests first, then the best known."""
    lines = {
        name: line
        for name, results in catalogue.by_benchmark.items()
        if sum(map(bool, line := [results.get(model.id) for model in models])) > 1
        if board in catalogue.benchmarks[name].tasks or not catalogue.benchmarks[name].aside
    }
    families: set[str] = set()
    repeats = set()
    for name in sorted(lines, key=lambda name: (-len(catalogue.by_benchmark[name]), len(name))):
        if (family := family_of(name, catalogue)) in families:
            repeats.add(name)
        families.add(family)

    def order(name: str) -> tuple[object, ...]:
        off_task = board not in catalogue.benchmarks[name].tasks
        gaps, known = lines[name].count(None), len(catalogue.by_benchmark[name])
        return off_task and board != OVERALL, gaps, name in repeats, -known, name

    return {name: lines[name] for name in sorted(lines, key=order)}


def contest(catalogue: Catalogue, models: Sequence[str], board: str) -> HeadToHead:
    """On the board's own tests, if it has any. `models` are ids."""
    task = None if board in {OVERALL, *SINGLE_METHOD_BOARDS} else board
    first, *others = results = [catalogue.by_model.get(model, {}) for model in models]
    wins: Counter[str] = Counter()
    tests = 0
    for key in set(first).intersection(*others):
        benchmark = catalogue.benchmarks[key]
        if task not in benchmark.tasks if task else benchmark.aside:
            continue
        tests += 1
        values = [own[key].row.value for own in results]
        best = min(values) if benchmark.lower_is_better else max(values)
        if values.count(best) == 1:
            wins[models[values.index(best)]] += 1
    return HeadToHead(task, tests, {model: wins[model] for model in models})


def percentages(
    catalogue: Catalogue, shared: Mapping[str, SideBySide], task: str | None
) -> list[list[Result]]:
    """Those that all have, one to a family: the task's first, then the trusted and widely run."""
    benchmarks, trust = catalogue.benchmarks, list(Trust)
    complete = {key: list(filter(None, line)) for key, line in shared.items() if all(line)}

    def order(key: str) -> tuple[object, ...]:
        least_trusted = max(trust.index(result.row.trust) for result in complete[key])
        off_task = task not in benchmarks[key].tasks
        return off_task, least_trusted, -len(catalogue.by_benchmark[key]), key

    families: dict[str, list[Result]] = {}
    for key in sorted(complete, key=order):
        if benchmarks[key].unit is Unit.PERCENT and not benchmarks[key].lower_is_better:
            families.setdefault(family_of(key, catalogue), complete[key])
    return list(families.values())
