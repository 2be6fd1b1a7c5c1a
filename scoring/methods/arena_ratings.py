"""The image and video boards: one Arena board each, on the scale of the others."""

from scoring.catalogue.entries import Catalogue
from scoring.methods.tables import Standing, Table, table_of, values_of

# A lead of one point is this much of a rating, or about 51.4% of the votes between two models.
RATING_A_POINT = 10
# Arena gives 95% intervals, and rows have 90% ones.
_NARROWED = 1.645 / 1.96
# With a wider margin, in rating, a model has had few votes.
_WIDEST_SETTLED = 25


def points_behind(rating: float, best: float) -> float:
    return (best - rating) / RATING_A_POINT


def ratings_table(catalogue: Catalogue, benchmark: str) -> Table:
    best = max(values_of(benchmark, catalogue).values(), default=0)
    standings = (
        Standing(
            model,
            100 - points_behind(result.row.value, best),
            (benchmark,),
            margin=_NARROWED * (result.row.margin or _WIDEST_SETTLED) / RATING_A_POINT,
            provisional=not result.row.margin or result.row.margin > _WIDEST_SETTLED,
            independent=1,
            on_task=1,
        )
        for model, result in catalogue.by_benchmark.get(benchmark, {}).items()
    )
    return table_of(standings, catalogue)
