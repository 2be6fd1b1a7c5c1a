"""Where one model stands, and what became of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from scoring.advice.places import Places
from scoring.advice.shortlist import plain_shortlist
from scoring.advice.survey import Survey
from scoring.catalogue.entries import Catalogue, Model, Result
from scoring.methods.settings import OVERALL
from scoring.methods.tables import family_of
from scoring.ranking import boards, methods_of
from scoring.records import Trust
from scoring.rows import Row, rows_where

STRENGTHS_NAMED = 2


class Placing(NamedTuple):
    board: str
    method: str
    row: Row
    place: int | None  # None unless the model is current


@dataclass(frozen=True)
class Profile:
    model: Model
    board: str
    standing: Placing | None  # None if it is not on `board`
    strengths: Sequence[Placing]  # its best other tasks
    newer: Model | None  # the release to use instead
    placings: Sequence[Placing]
    results: Sequence[Result]  # the most telling first


def task_or_overall(survey: Survey, board: str | None) -> str:
    """A card gives no place on a board such as cost."""
    return board if board and survey.ranking.is_a_task(board) else OVERALL


def profile(survey: Survey, model: Model, board: str) -> Profile:
    settings, catalogue = survey.ranking, survey.catalogue
    placings = [
        Placing(each, method, row, Places(catalogue, ranking).of(row))
        for each in boards(settings)
        for method in methods_of(each, settings)
        for ranking in [survey.boards.get(each, method)]
        for row in rows_where(ranking.rows, model.id.__eq__)
    ]
    advised = {one.board: one for one in placings if one.method == "ability"}
    others = (one for one in advised.values() if one.board != board and _tells(survey, one))
    return Profile(
        model,
        board,
        advised.get(board),
        sorted(others, key=lambda one: one.place or 0)[:STRENGTHS_NAMED],
        _newer(catalogue, model),
        placings,
        telling_results(catalogue, model),
    )


def _tells(survey: Survey, placing: Placing) -> bool:
    """An estimate is no strength, nor is a place on a board that lacks the newest models."""
    is_measured = bool(placing.place and placing.row.on_task)
    return is_measured and not plain_shortlist(survey, placing.board, "ability").untested()


def telling_results(catalogue: Catalogue, model: Model) -> list[Result]:
    """One of each family before a second, the trusted and widely run first."""
    trust = list(Trust)
    ordered = sorted(
        catalogue.by_model.get(model.id, {}).values(),
        key=lambda result: (
            trust.index(result.row.trust),
            -len(catalogue.by_benchmark[result.row.benchmark]),
            len(result.row.benchmark),
            result.row.benchmark,
        ),
    )
    leads: dict[str, Result] = {}
    for result in ordered:
        leads.setdefault(family_of(result.row.benchmark, catalogue), result)
    return [*leads.values(), *(result for result in ordered if result not in leads.values())]


def _newer(catalogue: Catalogue, model: Model) -> Model | None:
    return next(iter(catalogue.heirs(model.id)), None)
