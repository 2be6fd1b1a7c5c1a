from dataclasses import replace

import pytest

from scoring.advice.reasons import Lack, lack_of, locate, why_answer
from scoring.methods.explanation import Explanation, Part
from scoring.rows import Ranking
from tests.support.boards import tagged
from tests.support.staged import family, model, row, staged


@pytest.mark.parametrize(("may_move", "board"), [(True, "math"), (False, "coding")])
def test_a_board_that_was_not_asked_for_gives_way_to_one_that_has_the_model(may_move, board):
    boards = {"coding": [row("b", 90)], "math": [row("b", 90), row("a", 80)]}
    survey = staged([model("a"), model("b")], boards)
    where = locate(survey, model("a"), survey.boards.get("coding", "ability"), may_move=may_move)
    assert (where.ranking.board, bool(where.row), [*where.listed_on]) == (board, may_move, ["math"])
    where = locate(survey, family("a", "b"), survey.boards.get("math", "ability"), may_move=True)
    assert (where.model.id, where.ranking.board) == ("b", "math")


@pytest.mark.parametrize(
    ("ranking", "cost", "lack"),
    [
        (Ranking("coding", "ability", []), None, Lack.ANY_RESULTS),
        (Ranking("vision", "ability", []), None, Lack.RESULT_ON_TASK),
        (Ranking("value", "value", [row("b", 1)], ("No key.",)), None, Lack.OFFICIAL_PRICE),
        (Ranking("value", "value", []), (1, 2), Lack.OVERALL_SCORE),
        (Ranking("index", "index", [], ("No key.",)), None, None),
    ],
)
def test_what_keeps_a_model_off_a_board(ranking, cost, lack):
    assert lack_of(staged([]), model("a", cost), ranking) is lack


def test_the_results_named_are_on_the_task_weighty_and_varied():
    shares = {"minor": 0.1, "other": 0.5, "main": 0.3, "twin": 0.2, "least": 0.05}
    survey = staged(
        [model("top"), model("old", successor="top"), model("a", follows="old")],
        scores={name: {"top": 90, "old": 50, "a": 50} for name in shares},
        benchmarks={"twin": tagged(family="main"), "minor": tagged(lower_is_better=True)},
    )
    own = row("a", 70, inputs=("minor", "main", "twin"), independent=5, on_task=2)._replace(rank=3)
    above = [row("top", 90)._replace(rank=1), row("old", 80)._replace(rank=2)]
    ranking, results = Ranking("coding", "ability", [*above, own]), survey.catalogue.by_model["a"]
    parts = [Part(name, 1, None, share, (results[name],)) for name, share in shares.items()]
    answer = why_answer(survey, ranking, own, Explanation(parts, []))
    named = [(one.result.row.benchmark, one.place) for one in answer.telling]
    assert named == [("main", 2), ("minor", 1), ("twin", 2), ("other", 2)]
    assert (answer.place, answer.off_task, answer.builds_on.id, answer.price) == (2, 3, "old", None)
    valued = replace(ranking, board="value", method="value")
    answer = why_answer(survey, valued, own, Explanation(parts, []))
    assert (answer.builds_on, answer.price.input) == (None, 1)
