"""Why a model ranks where it does, or why it is not on a board."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from scoring.advice.benchmark_board import Mark, mark_of
from scoring.advice.members import members_on
from scoring.advice.places import Places
from scoring.advice.survey import Survey
from scoring.catalogue.entries import Catalogue, Model, Price, Result
from scoring.families import Family
from scoring.methods.explanation import Explanation, Part
from scoring.methods.index import published_edition
from scoring.methods.tables import family_of
from scoring.ranking import boards, methods_of
from scoring.rows import Ranking, Row, rows_where

RESULTS_NAMED = 4


class Whereabouts(NamedTuple):
    model: Model
    ranking: Ranking
    row: Row | None
    # Every board that the model is on, under the first method that lists it.
    listed_on: dict[str, Ranking]


class Lack(Enum):
    """What keeps a model off a board."""

    RESULT_ON_TASK = auto()
    ANY_RESULTS = auto()
    RECIPE_RESULT = auto()
    COUNTED_RESULT = auto()
    INDEX = auto()
    VOTE = auto()
    OFFICIAL_PRICE = auto()
    PLACES = auto()
    OVERALL_SCORE = auto()


@dataclass(frozen=True)
class WhyAnswer:
    model: Model
    ranking: Ranking
    row: Row
    place: int | None  # None unless the model is current
    explanation: Explanation
    inputs: Sequence[Part]  # the parts that rest on results, the weightiest first
    telling: Sequence[Mark]
    off_task: int  # tests of other tasks, beside some of this one
    builds_on: Model | None
    price: Price | None  # where the score rests on it


def locate(
    survey: Survey, subject: Model | Family, ranking: Ranking, *, may_move: bool
) -> Whereabouts:
    """A family's best stands for it. With `may_move`, a board that lacks the model gives way."""
    catalogue = survey.catalogue
    if isinstance(subject, Family):
        members = members_on(catalogue, subject, ranking.rows)
        subject = catalogue.models[(members or subject.current)[0]]
    listed_on = {}
    for board in boards(survey.ranking):
        rankings = (survey.boards.get(board, m) for m in methods_of(board, survey.ranking))
        if found := next((one for one in rankings if _row_of(subject, one)), None):
            listed_on[board] = found
    if may_move and not _row_of(subject, ranking):
        ranking = next(iter(listed_on.values()), ranking)
    return Whereabouts(subject, ranking, _row_of(subject, ranking), listed_on)


def lack_of(survey: Survey, model: Model, ranking: Ranking) -> Lack | None:
    """None if the board is empty, and its own caveats say why."""
    if ranking.caveats and not ranking.rows:
        return None
    if ranking.board in {*survey.ranking.narrow, *survey.ranking.media}:
        return Lack.RESULT_ON_TASK
    by_method = {
        "ability": Lack.ANY_RESULTS,
        "weighted": Lack.RECIPE_RESULT,
        "zscore": Lack.COUNTED_RESULT,
        "index": Lack.INDEX,
        "perception": Lack.VOTE,
    }
    rating = Lack.PLACES if published_edition(survey.catalogue) else Lack.OVERALL_SCORE
    return by_method.get(ranking.method, rating if model.official else Lack.OFFICIAL_PRICE)


def why_answer(survey: Survey, ranking: Ranking, row: Row, explanation: Explanation) -> WhyAnswer:
    catalogue = survey.catalogue
    model = catalogue.models[row.model]
    inputs = sorted(
        (part for part in explanation.parts if part.results),
        key=lambda part: (-(part.share or 0), -abs(part.points)),
    )
    return WhyAnswer(
        model,
        ranking,
        row,
        Places(catalogue, ranking).of(row),
        explanation,
        inputs,
        [mark_of(catalogue, result) for result in _telling(catalogue, row, inputs)],
        off_task=(row.independent or 0) - row.on_task if row.on_task else 0,
        builds_on=catalogue.models.get(model.follows or "")
        if ranking.method == "ability"
        else None,
        price=model.official if ranking.board in {"cost", "value"} else None,
    )


def _row_of(model: Model, ranking: Ranking) -> Row | None:
    return next(iter(rows_where(ranking.rows, model.id.__eq__, 1)), None)


def _telling(catalogue: Catalogue, row: Row, inputs: Sequence[Part]) -> list[Result]:
    """Those on the task first, and one of each family of benchmarks before a second."""
    results = [result for part in inputs for result in part.results]
    results.sort(key=lambda result: result.row.benchmark not in row.inputs)
    firsts: dict[str, Result] = {}
    for result in results:
        firsts.setdefault(family_of(result.row.benchmark, catalogue), result)
    results.sort(key=lambda r: (r.row.benchmark not in row.inputs, r not in firsts.values()))
    return results[:RESULTS_NAMED]
