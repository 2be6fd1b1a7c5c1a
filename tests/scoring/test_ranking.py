import math
import subprocess
import sys
from dataclasses import replace

import msgspec
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from scoring.methods.explanation import Question, explain, round_to_total
from scoring.methods.weighted import weighted_table
from scoring.ranking import Heard, boards, methods_of, rank
from scoring.rounding import round_half_up
from scoring.standings import Standings, compute_standings
from tests.support.boards import catalogue, defaults, felt, ladder, price, rows, scores

INDEX = "aa_index_v4_1"
MODELS = "abcdefg"
PRICES = {model: price(n / 2, 3 * n, 0.1) for n, model in enumerate(MODELS)}
PERCEPTION = {"a": felt((3, 0, 1), (1, 2, 2)), "b": felt(mentions=(0, 0, 30))}
HEARD = Heard(PERCEPTION, {"a": 0.4, "b": -1})
KNOWLEDGE = ("gpqa_diamond", "hle", "arc_agi_2")
BENCHMARKS = (*KNOWLEDGE, INDEX, "arena_text", "arena_coding", "arena_agent", "livebench2_design")

values = st.integers(0, 1000).map(lambda tenths: tenths / 10)
one_board = st.dictionaries(st.sampled_from(MODELS), values, min_size=1)
tables = st.dictionaries(st.sampled_from(BENCHMARKS), one_board)
quick = settings(max_examples=25)


def every_ranking(board, standings=None):
    config = defaults().ranking
    standings = standings or compute_standings(board, config)
    return [
        rank(standings, board, config, name, method, HEARD, 50)
        for name in boards(config)
        for method in methods_of(name, config)
    ]


@pytest.mark.slow
@quick
@given(tables, st.randoms(use_true_random=False))
def test_input_order_never_matters(table, random):
    board = catalogue(table, prices=PRICES)

    def shuffled(items):
        return random.sample(list(items), len(items))

    mixed = replace(
        board,
        models=dict(shuffled(board.models.items())),
        benchmarks=dict(shuffled(board.benchmarks.items())),
        results=tuple(shuffled(board.results)),
    )
    assert every_ranking(mixed) == every_ranking(board)


@pytest.mark.slow
@quick
@given(tables)
@example({})
@example({name: {"a": 50} for name in BENCHMARKS})
@example({name: dict.fromkeys(MODELS, 0) for name in BENCHMARKS})
@example({name: dict.fromkeys(MODELS, 100) for name in BENCHMARKS})
def test_every_score_is_finite_and_equals_the_sum_of_its_explanation(table):
    config, board = defaults(), catalogue(table, prices=PRICES)
    standings = compute_standings(board, config.ranking)
    for found in every_ranking(board, standings):
        assert [row.rank for row in found.rows] == list(range(1, len(found.rows) + 1))
        for row in found.rows:
            assert all(map(math.isfinite, (row.score, *(row.interval or ()))))
            feeling = PERCEPTION.get(row.model, felt())
            question = Question(
                row.model,
                found.board,
                feeling,
                standings,
                board,
                config.ranking,
                config.perception,
                {},
                row.opinion or 0,
            )
            points = [part.points for part in explain(question, found.method).parts]
            assert sum(points) == pytest.approx(row.score, abs=1e-6)
            shown = round_to_total(points, row.score, 1)
            assert sum(shown) == pytest.approx(round_half_up(row.score))
            assert shown == pytest.approx(points, abs=0.1001)


def test_equal_results_give_equal_scores():
    board = catalogue({name: dict.fromkeys("cdefg", 70) for name in BENCHMARKS})
    for found in every_ranking(board):
        assert len({round(row.score, 6) for row in found.rows}) <= 1


@pytest.mark.parametrize("ability_board", ["overall", "knowledge"])
def test_a_lone_model_is_still_ranked(ability_board):
    found = rows(catalogue({"hle": {"a": 30}}), ability_board, "ability")
    assert found["a"].provisional


@quick
@given(tables, st.sampled_from((*KNOWLEDGE, "arena_text")), values, values)
def test_raising_a_result_never_lowers_its_weighted_score(table, benchmark, one, other):
    def score(value):
        board = catalogue(table | {benchmark: table.get(benchmark, {}) | {"a": value}})
        task = "knowledge" if benchmark in KNOWLEDGE else "conversation"
        config = defaults().ranking
        standings = Standings({task: {"weighted": weighted_table(board, config.tasks[task])}})
        found = rank(standings, board, config, task, "weighted", HEARD, 50).rows
        return next(row.score for row in found if row.model == "a")

    assert score(max(one, other)) >= score(min(one, other)) - 1e-9


@pytest.mark.slow
@quick
@given(one_board, st.floats(0.01, 100))
def test_rescaling_the_index_changes_no_intelligence_figure(index, factor):
    def figures(scale):
        scaled = {model: scale * value for model, value in index.items()}
        board = catalogue({INDEX: scaled, "arena_text": index}, prices=PRICES)
        return scores(board, "intelligence")

    assert figures(factor) == pytest.approx(figures(1))


def test_standings_survive_the_cache():
    board = catalogue(
        {name: dict(zip(MODELS, range(7), strict=True)) for name in BENCHMARKS}, prices=PRICES
    )
    standings = compute_standings(board, defaults().ranking)
    assert msgspec.msgpack.decode(msgspec.msgpack.encode(standings), type=Standings) == standings


def test_ranking_from_cached_standings_needs_no_numpy():
    code = "import sys, scoring.ranking, scoring.methods.explanation; print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


def test_a_handful_of_signals_does_not_top_the_perception_board():
    perception = {"m0": felt((2, 0, 0)), "m1": felt((6, 0, 4)), "m2": felt((4, 0, 0), (0, 9, 0))}
    found = rows(catalogue(ladder()), "perception", perception=perception | {"gone": felt((50,))})
    assert [(row.model, row.score, row.provisional) for row in found.values()] == [
        ("m2", 80, False),
        ("m1", 60, False),
        ("m0", 100, True),
    ]
