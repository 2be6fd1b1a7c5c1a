"""Finding a benchmark from what a person types."""

import difflib

from scoring.catalogue.entries import Catalogue
from scoring.families import squashed
from scoring.lookup import MOST_CANDIDATES, Lookup
from scoring.methods.tables import family_of


def benchmarks_like(catalogue: Catalogue, typed: str) -> list[str]:
    """Those whose names hold every typed word, the most widely run first."""
    words = [squashed(word) for word in typed.split()]
    return sorted(
        (
            key
            for key, benchmark in catalogue.benchmarks.items()
            if all(word in squashed(benchmark.name) or word in squashed(key) for word in words)
        ),
        key=lambda key: (-len(catalogue.by_benchmark.get(key, ())), key),
    )


def best_known(catalogue: Catalogue, task: str | None = None) -> list[str]:
    """The most widely run first. A family is stood for by its plainest name."""
    families: dict[str, list[str]] = {}
    for key in benchmarks_like(catalogue, ""):
        if task is None or task in catalogue.benchmarks[key].tasks:
            families.setdefault(family_of(key, catalogue), []).append(key)
    return [min(keys, key=len) for keys in families.values()]


def find_benchmark(catalogue: Catalogue, typed: str) -> Lookup:
    benchmarks = catalogue.benchmarks
    exact = {squashed(key): key for key in benchmarks}
    exact |= {squashed(benchmark.name): key for key, benchmark in benchmarks.items()}
    if key := (typed if typed in benchmarks else exact.get(squashed(typed))):
        return Lookup(key)
    found = benchmarks_like(catalogue, typed) if squashed(typed) else []
    words = set(typed.casefold().split())
    by_whole_words = [key for key in found if words <= set(benchmarks[key].name.casefold().split())]
    if len(by_whole_words or found) == 1:
        return Lookup((by_whole_words or found)[0])
    if found:
        return Lookup(None, True, tuple(found[:MOST_CANDIDATES]))
    near = difflib.get_close_matches(squashed(typed), exact, n=MOST_CANDIDATES, cutoff=0.7)
    return Lookup(candidates=tuple(dict.fromkeys(exact[name] for name in near)))
