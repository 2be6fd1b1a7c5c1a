"""A benchmark that is named among other words, as in "what did it score on swe-bench"."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import takewhile

from bot.language.terms import Terms
from bot.language.text import folded
from bot.language.vocabulary import is_in, is_listed
from bot.leaderboards.snapshot import Snapshot, per_snapshot
from scoring.catalogue.entries import Model
from scoring.families import squashed
from scoring.names.benchmarks import benchmarks_like
from scoring.names.scanner import Name, Subject

_MOST_WORDS = 5


def take_benchmark(terms: Terms, subjects: Sequence[Subject] = ()) -> str | None:
    """Of the editions that a name fits, the most widely run that the first subject took."""
    index, left = _index(terms.snapshot), terms.all
    for start in range(len(left)):
        ahead = left[start : start + _MOST_WORDS]
        run = list(takewhile(lambda term: not (term.used or isinstance(term.value, Name)), ahead))
        for end in range(len(run), 0, -1):
            if keys := index.get(squashed("".join(term.text for term in run[:end]))):
                for term in run[:end]:
                    term.used = True
                return _taken_by(terms.snapshot, keys, subjects)
    return None


def _taken_by(snapshot: Snapshot, keys: Sequence[str], subjects: Sequence[Subject]) -> str:
    ids = [one.id if isinstance(one, Model) else one.current[0] for one in subjects]
    results = snapshot.catalogue.by_model
    boards = snapshot.catalogue.by_benchmark

    def fitness(key: str) -> tuple[int, int, int]:
        return sum(key in results.get(model, {}) for model in ids), len(boards[key]), -len(key)

    return max(keys, key=fitness)


@per_snapshot
def _index(snapshot: Snapshot) -> dict[str, list[str]]:
    """By each whole name, and else by its first words, unless those are everyday ones."""
    whole: dict[str, list[str]] = {}
    begun: dict[str, list[str]] = defaultdict(list)
    for key in benchmarks_like(snapshot.catalogue, ""):
        words = re.findall(r"[a-z\d.]+", folded(snapshot.catalogue.benchmarks[key].name).text)
        starts = [words[:count] for count in range(1, len(words) + 1)]
        for start in starts:
            if len(start) > 1 or _is_distinct(start[0], is_whole=len(words) == 1):
                begun[squashed("".join(start))].append(key)
        if "_" in key or len(key) > 7 or _is_distinct(key, is_whole=True):
            whole[squashed(key)] = [key]
        if len(words) > 1:
            whole[squashed("".join(words))] = [key]
            whole[squashed(snapshot.catalogue.benchmarks[key].name)] = [key]
    return {**begun, **whole}


def _is_distinct(word: str, *, is_whole: bool) -> bool:
    return is_in("words", "benchmarks", word) or (
        is_whole and len(word) > 2 and not is_listed(word)
    )
