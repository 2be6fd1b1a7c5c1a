import math

import pytest

from scoring.rows import Tier
from tests.support.boards import catalogue, price, ranking, result, rows, scores

INDEX = "aa_index_v4_1"
PRICES = dict.fromkeys("abc", price(1, 1))


def listed(models):
    return {"arena_agent": dict.fromkeys(models, 0), "arena_webdev": dict.fromkeys(models, 1500)}


def test_metrics_run_from_their_floor_to_the_leader_of_the_whole_board():
    table = {
        INDEX: {"a": 35},
        "arena_text_raw": {"a": 1440},
        "arena_webdev": {"a": 1000, "unpriced": 1700},
        "arena_agent": {"a": 0.1},
    }
    others = [
        result(INDEX, None, 70, name="unmatched"),
        result("arena_text_raw", "a", 1500, used=False),
    ]
    found = rows(catalogue(table, results=others, prices=PRICES), "intelligence")
    assert list(found) == ["a"]
    assert found["a"].score == pytest.approx((50 + 80 + 0 + 100) / 4)
    assert found["a"].coverage == pytest.approx(4 / (4 + 5.5 / 9))


def test_livebench_drops_two_categories_and_weighs_the_kept_share():
    table = {
        INDEX: {"a": 50},
        "arena_text_raw": {"a": 1500},
        "livebench2_reasoning": {"a": 70, "b": 80},
        "livebench2_design": {"a": 72.5, "b": 80},
        "livebench2_coding": {"a": 100, "b": 0},
    }
    expected = (200 + 50 * 5.5 / 9) / (2 + 5.5 / 9)
    assert scores(catalogue(table, prices=PRICES), "intelligence") == {"a": pytest.approx(expected)}


def test_listing_needs_an_index_and_with_no_key_the_order_is_the_overall_one():
    table = {"arena_text_raw": {"a": 1500, "b": 1400, "c": 1490}, "arena_agent": {"a": 0, "b": 0}}
    without = ranking(catalogue(table, prices=PRICES), "intelligence")
    overall = ranking(catalogue(table, prices=PRICES), "overall", "ability")
    assert [row.model for row in without.rows] == [row.model for row in overall.rows]
    assert "no Artificial Analysis key" in without.caveats[0]
    assert "our own overall score" in without.caveats[0]
    with_key = ranking(
        catalogue(table | {INDEX: {"b": 50, "d": 60}}, prices=PRICES), "intelligence"
    )
    assert [row.model for row in with_key.rows] == ["b"]
    assert any("such as a." in caveat for caveat in with_key.caveats)


def test_the_style_controlled_board_stands_in_only_for_a_missing_raw_one():
    table = {"arena_text": {"a": 1500, "b": 1350}, INDEX: {"a": 60, "b": 30}}
    found = ranking(catalogue(table, prices=PRICES), "intelligence")
    assert [row.score for row in found.rows] == [100, 50]
    assert any("stands in" in caveat for caveat in found.caveats)
    both = catalogue(table | {"arena_text_raw": {"b": 1400}}, prices=PRICES)
    assert scores(both, "intelligence") == {"b": 75}


@pytest.mark.parametrize(("index", "a", "b"), [(INDEX, 70, 56), ("aa_index_v5_0", 50, 40)])
def test_a_new_edition_of_the_index_changes_no_figure(index, a, b):
    table = {index: {"a": a, "b": b}, "arena_text_raw": {"a": 1500, "b": 1440}}
    found = scores(catalogue(table, prices=PRICES), "intelligence")
    assert found == pytest.approx({"a": 100, "b": 80})


@pytest.mark.parametrize(
    ("score", "tier"), [(86.95, Tier.TOP), (86.94, Tier.HIGH), (37.9, Tier.VERY_LOW)]
)
def test_tiers_follow_the_rounded_score(score, tier):
    table = {"arena_text_raw": {"a": 1500, "b": 1200 + 3 * score}, INDEX: {"a": 100, "b": score}}
    board = catalogue(table, prices=PRICES)
    assert rows(board, "intelligence")["b"].tier is tier


@pytest.mark.parametrize(
    ("offer", "blended", "tier"),
    [
        (price(1.4, 4.4, 0.26), 0.902, Tier.MID),
        (price(1, 11), 2, Tier.VERY_HIGH),
        (price(1, 1, 3), 1, Tier.HIGH),
        (price(0.13, 0.13), 0.13, Tier.LOW),
        (price(0.1299, 0.1299), 0.1299, Tier.VERY_LOW),
    ],
)
def test_cost_is_the_blended_official_price(offer, blended, tier):
    row = rows(catalogue(listed("a"), prices={"a": offer}), "cost")["a"]
    assert (row.score, row.tier) == (pytest.approx(blended), tier)


def test_cost_puts_the_cheapest_first():
    prices = {"a": price(5, 5), "b": price(1, 1), "c": price(1, 1)}
    board = catalogue(listed("abc"), prices=prices)
    assert list(rows(board, "cost")) == ["b", "c", "a"]


def test_value_prices_a_run_at_the_median_token_use():
    run_costs = {"a": 1000, "b": 3000, "c": 80_000, "none": None, "free": 500}
    board = catalogue(
        {"arena_agent": dict.fromkeys(run_costs, 0)},
        results=[result(INDEX, model, 50, run_cost=cost) for model, cost in run_costs.items()],
        prices=dict.fromkeys(run_costs, price(1, 1)) | {"free": price(0, 0)},
    )

    def value(effective):
        return 100**0.6 * (100 - 100 * math.log10(effective / 0.04) / math.log10(300)) ** 0.4

    assert scores(board, "value") == pytest.approx(
        {
            "free": value(1 / 6),
            "a": value(1 / 3),
            "b": value(1),
            "none": value(1),
            "c": 100**0.6 * 5**0.4,
        }
    )
