"""Where one model stands, and what became of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from scoring.advice.shortlist import plain_shortlist
from scoring.advice.survey import Survey
from scoring.catalogue.entries import Catalogue, Model, Result, later_releases
from scoring.methods.settings import OVERALL
from scoring.methods.tables import family_of
from scoring.ranking import boards, methods_of
from scoring.records import Trust
from scoring.rows import Row, rows_where

STRENGTHS_NAMED = 2


class TaskPlace(NamedTuple):
    """Among current models. For one that is not current, where it would stand."""

    board: str
    place: int
    few_tests: bool


class Placing(NamedTuple):
    """Among all models."""

    board: str
    method: str
    row: Row


@dataclass(frozen=True)
class Profile:
    model: Model
    board: str
    standing: TaskPlace | None  # None if it was not tested on `board`
    strengths: Sequence[TaskPlace]  # its best other tasks
    newer: Model | None  # the release to use instead
    placings: Sequence[Placing]
    results: Sequence[Result]  # the most telling first


def task_or_overall(survey: Survey, board: str | None) -> str:
    """A card gives no place on a board such as cost."""
    return board if board and board in survey.ranking.task_boards else OVERALL


def profile(survey: Survey, model: Model, board: str) -> Profile:
    settings = survey.ranking
    others = (_place_on(survey, model, task) for task in settings.task_boards if task != board)
    strongest = sorted(filter(None, others), key=lambda task: task.place)
    placings = [
        Placing(each, method, row)
        for each in boards(settings)
        for method in methods_of(each, settings)
        for row in rows_where(survey.boards.get(each, method).rows, model.id.__eq__)
    ]
    return Profile(
        model,
        board,
        _place_on(survey, model, board),
        [] if model.retired else strongest[:STRENGTHS_NAMED],
        _newer(survey.catalogue, model),
        placings,
        telling_results(survey.catalogue, model),
    )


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


def _place_on(survey: Survey, model: Model, board: str) -> TaskPlace | None:
    short = plain_shortlist(survey, board)
    row = short.row_of(model)
    if row is None or row.on_task == 0:
        return None
    return TaskPlace(board, short.place_of(row), row.provisional)


def _newer(catalogue: Catalogue, model: Model) -> Model | None:
    """The last of its line that a person can get, or failing that the last."""
    later = later_releases(model, catalogue.models)
    return next((one for one in reversed(later) if one.available), later[-1] if later else None)
