"""Places in a list. Equal figures share one: 1, 1, 3."""

from bisect import bisect_left
from collections.abc import Sequence
from math import isclose

from scoring.catalogue.entries import Catalogue
from scoring.rows import Ranking, Row, rows_where


def places(shown: Sequence[object]) -> list[int]:
    found: list[int] = []
    for position, figure in enumerate(shown):
        found.append(found[-1] if position and figure == shown[position - 1] else position + 1)
    return found


class Places:
    """A model's one place on a board: among the current models, whatever limits a list has."""

    def __init__(self, catalogue: Catalogue, ranking: Ranking) -> None:
        self._current = catalogue.current
        self.rows = rows_where(ranking.rows, catalogue.current.__contains__)

    def of(self, row: Row) -> int | None:
        """None for a model that is replaced, retired or not to be had."""
        if row.model not in self._current:
            return None
        ahead = bisect_left(self.rows, row.rank, key=lambda other: other.rank)
        while ahead and isclose(self.rows[ahead - 1].score, row.score, abs_tol=1e-9):
            ahead -= 1
        return ahead + 1
