import pytest

from scoring.advice.alternatives import Aim, Yardstick, alternatives
from scoring.advice.extremes import Extreme, extremes
from scoring.advice.filters import Filters
from scoring.advice.picks import Merit
from scoring.advice.shortlist import plain_shortlist
from tests.support.staged import family, model, row, staged

MODELS = {
    "top": (model("top", (20, 20)), 100),
    "named": (model("named", (10, 10)), 95),
    "nearly": (model("nearly", (7.1, 7.1)), 94),
    "cheaper": (model("cheaper", (7, 7), context=10**6), 92),
    "home": (model("home", (2, 2), open_weights=True), 80),
    "toy": (model("toy", (0.1, 0.1), tools=True), 40),
}


def board(**limits):
    rows = [row(name, score) for name, (_, score) in MODELS.items()]
    survey = staged([one for one, _ in MODELS.values()], {"overall": rows})
    return plain_shortlist(survey, "overall").within(Filters(**limits))


def chosen(name, aim=None, **limits):
    found = alternatives(board(**limits), Yardstick(MODELS[name][0], aim))
    return {merit: option.model.id for merit, option in found.options.items()}


def test_each_choice_is_another_model_and_is_listed_once():
    assert chosen("named") == {Merit.BEST: "top", Merit.NO_DEARER: "nearly", Merit.BUDGET: "home"}
    assert chosen("top")[Merit.BEST] == "named"
    assert chosen("named", open_weights=True) == {Merit.BEST: "home"}


def test_cheaper_is_at_most_seventy_per_cent_of_the_price():
    best = alternatives(board(), Yardstick(MODELS["named"][0], Aim.CHEAPER)).options[Merit.BEST]
    assert (best.model.id, best.points, best.price_share) == ("cheaper", -3, pytest.approx(0.7))
    assert chosen("toy", Aim.CHEAPER) == {}


def test_better_offers_nothing_that_scores_lower():
    assert chosen("named", Aim.BETTER) == {Merit.BEST: "top"}
    found = alternatives(board(), Yardstick(MODELS["top"][0], Aim.BETTER))
    assert (found.options, found.nearest.model.id) == ({}, "named")


def test_no_member_of_a_family_is_an_alternative_to_it():
    found = alternatives(board(), Yardstick(family("top", "named")))
    assert (found.named.id, found.options[Merit.BEST].model.id) == ("top", "nearly")


def test_the_cheapest_must_be_useful_unless_a_limit_was_set():
    found = extremes(board(), Extreme.CHEAPEST)
    assert (found.rows[0].model, found.bar, found.below_the_bar.model) == ("home", 70, "toy")
    limited = extremes(board(tools=True), Extreme.CHEAPEST)
    assert (limited.rows[0].model, limited.bar) == ("toy", None)


def test_a_model_without_the_figure_is_left_out_of_a_superlative():
    assert [one.model for one in extremes(board(), Extreme.LONGEST_CONTEXT).rows] == ["cheaper"]
