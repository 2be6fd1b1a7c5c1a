from scoring.advice.filters import Filters
from scoring.advice.shortlist import plain_shortlist
from tests.support.staged import model, row, staged


def ids(rows):
    return [one.model for one in rows]


def test_a_short_list_leaves_out_the_replaced_and_the_retired():
    models = [model("new", (9, 9)), model("old", successor="new")]
    models += [model("gone", retired=True), model("guess")]
    rows = [row("new", 90), row("gone", 85), row("guess", 82, on_task=0), row("old", 80)]
    short = plain_shortlist(staged(models, {"coding": rows}), "coding")
    assert (ids(short.rows), len(short.listed)) == (["new", "guess"], 4)
    assert ids(short.within(Filters(max_price=2)).rows) == ["guess", "old"]


def test_a_successor_that_nobody_can_get_does_not_hide_the_model_on_sale():
    models = [model("new", None), model("old", successor="new")]
    short = plain_shortlist(staged(models, {"coding": [row("new", 90), row("old", 80)]}), "coding")
    assert (ids(short.rows), short.best().model) == (["old"], "old")
    assert [short.place_of(one) for one in short.listed] == [None, 1]


def test_only_equal_scores_share_a_place_and_limits_change_none():
    rows = [row(f"m{n}", score) for n, score in enumerate([90, 80.54, 80.46, 80.46, 79])]
    models = [model(one.model, open_weights=n > 2) for n, one in enumerate(rows)]
    short = plain_shortlist(staged(models, {"coding": rows}), "coding")
    assert [short.place_of(one) for one in short.rows] == [1, 2, 3, 3, 5]
    limited = short.within(Filters(open_weights=True))
    assert [limited.place_of(one) for one in limited.rows] == [3, 5]


def test_a_replaced_model_stands_in_for_an_heir_that_the_board_lacks_and_takes_no_place():
    models = [model("new"), model("old", successor="new"), model("other")]
    rows = [row("old", 90), row("other", 80)]
    short = plain_shortlist(staged(models, {"writing": rows}), "writing")
    assert [(one.model, short.place_of(one)) for one in short.rows] == [("old", None), ("other", 1)]
    assert short.heir_to(short.best()).id == "new"
    assert ids(short.choices) == ["other"]
