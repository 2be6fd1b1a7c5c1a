import pytest

from scoring.advice.filters import Filters
from scoring.advice.places import places_among
from scoring.advice.shortlist import plain_shortlist
from tests.support.staged import model, row, staged


def ids(rows):
    return [one.model for one in rows]


def test_a_short_list_leaves_out_the_replaced_the_retired_and_the_untested():
    models = [model("new", (9, 9)), model("old", successor="new")]
    models += [model("gone", retired=True), model("guess")]
    rows = [row("new", 90), row("gone", 85), row("guess", 82, on_task=0), row("old", 80)]
    short = plain_shortlist(staged(models, {"coding": rows}), "coding")
    assert (ids(short.rows), len(short.listed)) == (["new"], 4)
    assert ids(short.within(Filters(max_price=2)).rows) == ["old"]


def test_a_successor_that_nobody_can_get_does_not_hide_the_model_on_sale():
    models = [model("new", None), model("old", successor="new")]
    short = plain_shortlist(staged(models, {"coding": [row("new", 90), row("old", 80)]}), "coding")
    assert (ids(short.rows), short.best().model) == (["new", "old"], "old")


@pytest.mark.parametrize(
    ("board", "scores"),
    [("coding", [90, 80.04, 80, 79.96, 79.9]), ("cost", [0.011, 0.012, 0.01201, 0.01204, 0.013])],
)
def test_scores_that_read_the_same_share_a_place_on_any_page_and_alone(board, scores):
    rows = [row(f"m{n}", score) for n, score in enumerate(scores)]
    short = plain_shortlist(staged([model(one.model) for one in rows], {board: rows}), board)
    assert places_among(short.rows, board, 0, 5) == [1, 2, 2, 2, 5]
    assert places_among(short.rows, board, 3, 2) == [2, 5]
    assert places_among(short.rows[1:], board, 2, 2) == [1, 4]
    assert [short.place_of(one) for one in short.rows] == [1, 2, 2, 2, 5]
