"""The order of an `ability` board, as opinion shifts a few of its hundreds of models."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Mapping
from functools import cache

from scoring.methods.settings import RankingSettings
from scoring.methods.tables import Table
from scoring.rows import LazyRows, Ranking, Row


class AbilityOrder:
    def __init__(self, board: str, table: Table, settings: RankingSettings) -> None:
        self._board, self._caveats, self._settings = board, table.caveats, settings
        standings = table.standings
        # Nearly in order already, which makes each later sort quick.
        places = sorted(range(len(standings)), key=lambda place: -standings[place].score)
        self._entries = [standings[place] for place in places]
        self._name_order = places
        self._scores = [entry.score for entry in self._entries]
        self._keys = [self._key(position, score) for position, score in enumerate(self._scores)]
        self._models = [entry.model for entry in self._entries]
        # Every effort of a model, such as `x@high`, shares the opinion of `x`.
        self._positions: dict[str, list[int]] = defaultdict(list)
        for position, model in enumerate(self._models):
            self._positions[model.partition("@")[0]].append(position)

    def _key(self, position: int, score: float) -> int:
        """Best first. Whole numbers, so that rounding error breaks no tie that names should."""
        return self._name_order[position] - round(score * 1e9) * len(self._entries)

    def ranking(self, leans: Mapping[str, float]) -> Ranking:
        entries, scores, keys = self._entries, self._scores[:], self._keys[:]
        shifts = {
            position: shift
            for model, lean in leans.items()
            for position in self._positions.get(model, ())
            if (shift := self._settings.opinion_shift(self._board, lean))
        }
        for position, shift in shifts.items():
            scores[position] += shift
            keys[position] = self._key(position, scores[position])
        order, ascending = sorted(range(len(keys)), key=keys.__getitem__), sorted(scores)

        def row(place: int) -> Row:
            position, count = order[place], len(order)
            entry, score = entries[position], scores[position]
            low, high = score - (entry.margin or 0), score + (entry.margin or 0)
            # The places that the interval's two ends would take among the other models' scores.
            places = count - bisect_right(ascending, high) + 1, count - bisect_left(ascending, low)
            return Row(
                place + 1,
                entry.model,
                score,
                entry.inputs,
                interval=(low, high),
                rank_range=places,
                provisional=entry.provisional,
                independent=entry.independent,
                on_task=entry.on_task,
                opinion=shifts.get(position, 0.0),
            )

        rows = LazyRows(list(map(self._models.__getitem__, order)), cache(row))
        return Ranking(self._board, "ability", rows, self._caveats, moved_by_opinion=bool(shifts))
