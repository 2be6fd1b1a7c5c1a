from dataclasses import replace
from datetime import date, timedelta

import pytest

from scoring.advice.filters import Filters
from scoring.advice.machines import Machine
from scoring.advice.picks import Merit, pick_answer, retiring_soon
from scoring.advice.shortlist import plain_shortlist
from scoring.catalogue.entries import Ending
from tests.support.staged import model, row, staged


def picked(models, rows, board="coding", **limits):
    short = plain_shortlist(staged(models, {board: rows}), board)
    return pick_answer(short.within(Filters(**limits)))


def ids(rows):
    return [one.model for one in rows]


def test_each_merit_has_its_model_and_one_with_two_is_listed_once():
    models = [model("best", (9, 9)), model("near", (4, 4)), model("nearer", (3, 3))]
    models += [model("mid", (2, 2)), model("home", (0.5, 0.5), open_weights=True)]
    scores = {"best": 90, "near": 89.6, "nearer": 89.3, "mid": 80, "home": 70}
    answer = picked(models, [row(*pair) for pair in scores.items()])
    assert {one.model: merits for one, merits in answer.others.items()} == {
        "nearer": (Merit.AS_GOOD,),
        "home": (Merit.BUDGET, Merit.OPEN),
    }
    assert (answer.best.model, ids(answer.rivals)) == ("best", ["near"])
    assert not answer.none_cheaper


@pytest.mark.parametrize(
    ("cost", "rival"),
    [((2, 2), row("b", 80)), ((2, 2), row("b", 89.5, provisional=True)), ((5, 5), row("b", 89.5))],
)
def test_as_good_for_less_takes_a_small_gap_enough_tests_and_a_lower_price(cost, rival):
    answer = picked([model("a", (5, 5)), model("b", cost)], [row("a", 90), rival])
    assert (answer.picks[Merit.AS_GOOD].model, answer.none_cheaper) == ("a", True)
    assert answer.short.cheapest_as_good(answer.best) is None


def test_nothing_is_said_of_cheaper_models_without_a_price_or_an_interval():
    assert not picked([model("a", None)], [row("a", 90)]).none_cheaper
    assert not picked([model("a")], [row("a", 90)._replace(interval=None)]).none_cheaper


def test_a_budget_choice_costs_a_fraction_of_the_best():
    models = [model("a", (1, 1)), model("b", (0.5, 0.5)), model("c", (0.3, 0.3))]
    answer = picked(models, [row("a", 90), row("b", 80), row("c", 70)])
    assert answer.picks[Merit.BUDGET].model == "c"


def test_a_model_that_nobody_sells_is_passed_over_even_on_a_level_score():
    models = [model("unsold", None), model("a"), model("b")]
    answer = picked(models, [row("unsold", 90), row("a", 90), row("b", 90)])
    assert answer.best.model == "a"
    assert ([one.id for one in answer.left_out.not_on_offer], ids(answer.rivals)) == (
        ["unsold"],
        ["b"],
    )


@pytest.mark.parametrize(("max_price", "picked_id"), [(None, "new"), (2, "old")])
def test_a_replaced_model_is_picked_only_if_no_heir_meets_the_limits(max_price, picked_id):
    models = [model("new", (9, 9)), model("old", successor="new"), model("other")]
    answer = picked(models, [row("old", 90), row("other", 80)], "writing", max_price=max_price)
    assert answer.model.id == picked_id


@pytest.mark.parametrize(("days", "is_soon"), [(-1, False), (0, True), (90, True), (91, False)])
def test_a_retirement_is_told_for_ninety_days_before_it(days, is_soon):
    today = date(2026, 11, 1)
    ending = Ending(today + timedelta(days), "Maker", True, None, "deprecations", "")
    assert bool(retiring_soon(model("a", endings=(ending,)), today)) is is_soon
    assert not retiring_soon(model("a", endings=(replace(ending, makers_own=False),)), today)


@pytest.mark.parametrize(("board", "behind"), [("coding", 10), ("value", 0)])
def test_limits_cost_the_points_that_the_two_scores_show(board, behind):
    models, rows = [model("a", (9, 9)), model("b")], [row("a", 90.5), row("b", 81.4)]
    assert picked(models, rows, board, max_price=2).behind == behind
    assert picked(models, rows, board, max_price=0.01) is None


def test_on_a_machine_the_next_two_are_offered_instead():
    models = [model(name, open_weights=True) for name in "abcd"]
    rows = [row(name, 90) for name in "abcd"]
    answer = picked(models, rows, machine=Machine())
    assert (ids(answer.next_that_fit), answer.rivals) == (["b", "c"], ())
    assert picked(models, rows).next_that_fit is None


def test_three_rivals_are_named_at_most():
    answer = picked([model(name) for name in "abcde"], [row(name, 90) for name in "abcde"])
    assert ids(answer.rivals) == ["b", "c", "d"]
