import random
from dataclasses import replace
from datetime import date, timedelta
from math import exp
from statistics import fmean

import pytest

from benchmarks.ranking_quality.datasets import mirror_catalogue
from benchmarks.ranking_quality.newcomers import is_set_aside, replayed, summarise
from scoring.methods.ability_estimates import estimate_abilities
from tests.support.boards import catalogue, scores
from tests.support.shared import UPSTREAM, UPSTREAM_EARLIER, needs_shared

FIRST_DAY = date(2024, 1, 1)
NEWCOMERS = [f"new{number}" for number in range(10)]


def field(models=80):
    """Models that improve with time. Each newcomer is a late one's twin, on one test."""
    chance, table, dates = random.Random(5), {f"test{n}": {} for n in range(8)}, {}
    for number in range(models):
        level = 4 * number / models - 2 + chance.gauss(0, 0.4)
        dates[f"m{number}"] = FIRST_DAY + timedelta(days=10 * number)
        for board in table.values():
            board[f"m{number}"] = 100 / (1 + exp(-level - chance.gauss(0, 0.4)))
    for number, name in enumerate(NEWCOMERS):
        twin, board = f"m{models - 1 - number}", table[f"test{number % 8}"]
        board[name], dates[name] = board[twin], dates[twin]
    return table, dates


def dated(table, dates):
    plain = catalogue(table)
    models = {key: replace(m, released=dates.get(key)) for key, m in plain.models.items()}
    return replace(plain, models=models)


def test_new_models_start_nearer_to_their_well_tested_twins():
    def shortfall(found):
        return fmean(found[f"m{79 - n}"] - found[name] for n, name in enumerate(NEWCOMERS))

    table, dates = field()
    with_dates = shortfall(scores(dated(table, dates), "overall", "ability"))
    without = shortfall(scores(catalogue(table), "overall", "ability"))
    assert abs(with_dates) < without - 1


def test_a_late_date_does_not_outweigh_results():
    table, dates = field()
    dates["m5"] = dates["m79"]
    found = scores(dated(table, dates), "overall", "ability")
    assert found["m5"] < found["m40"]


def test_one_result_does_not_lead_however_new_the_model():
    table, dates = field()
    table["test0"]["new0"] = 99
    assert next(iter(scores(dated(table, dates), "overall", "ability"))) not in NEWCOMERS


@pytest.mark.parametrize(("wrong", "like"), [(date(2099, 1, 1), "m79"), (date(1970, 1, 1), "m0")])
def test_a_wild_date_counts_as_the_nearest_believable_one(config, wrong, like):
    table, dates = field()
    found = estimate_abilities(dated(table, dates | {"m40": wrong}), config.ranking).estimates
    assert found["m40"].start == pytest.approx(found[like].start)


def test_a_model_with_no_date_starts_from_the_average(config):
    table, dates = field()
    found = estimate_abilities(dated(table, dates | {"new0": None}), config.ranking).estimates
    assert found["m0"].start < found["new0"].start == 0 < found["new1"].start


def test_with_few_dates_no_trend_is_drawn(config):
    table, dates = field(models=20)
    found = estimate_abilities(dated(table, dates), config.ranking)
    assert found == estimate_abilities(catalogue(table), config.ranking)


def test_models_all_of_one_day_start_from_the_average(config):
    table, dates = field()
    found = estimate_abilities(dated(table, dict.fromkeys(dates, FIRST_DAY)), config.ranking)
    assert found.estimates["m0"].start == pytest.approx(0)


@pytest.mark.slow
@needs_shared
def test_real_first_scores_hold_as_results_come(config):
    earlier, later = (mirror_catalogue(folder, config) for folder in (UPSTREAM_EARLIER, UPSTREAM))
    outcomes = replayed(earlier, later, config.ranking)
    found = summarise([outcome for outcome in outcomes if is_set_aside(outcome.model)])
    assert found.models >= 30
    assert found.inside >= 0.85
    assert abs(found.rise) <= 1
    kimi = scores(later, "overall", "ability")
    assert kimi["kimi-k3.1-pro"] > kimi["kimi-k3"]
