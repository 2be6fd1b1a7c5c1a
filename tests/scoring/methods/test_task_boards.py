import random

import pytest

from benchmarks.ranking_quality.agreement import sweeps
from benchmarks.ranking_quality.datasets import mirror_catalogue
from benchmarks.ranking_quality.rivals import ability
from bot.config.loading import load_config
from bot.errors import UserError
from bot.language.scanning import board_words
from scoring.ranking import methods_of
from tests.support.boards import catalogue, defaults, ladder, rows, scores, tagged
from tests.support.shared import UPSTREAM_LATER, needs_shared


@pytest.mark.parametrize(
    ("board", "benchmark"),
    [("vision", "mmmu_pro"), ("long-context", "mrcr_v2"), ("webdev", "livebench2_design")],
)
def test_a_narrow_board_lists_only_who_took_its_tests_and_follows_them(board, benchmark):
    table = ladder(models=10) | {benchmark: {"m1": 35, "m2": 40, "m4": 62, "m5": 50, "m8": 85}}
    found = rows(catalogue(table), board, "ability")
    assert list(found) == ["m8", "m4", "m5", "m2", "m1"]
    assert all(row.on_task == 1 and row.interval[0] < row.score for row in found.values())
    assert scores(catalogue(table), "overall", "ability")["m5"] > 0
    assert methods_of(board, defaults().ranking) == ("ability", "zscore")


def test_a_config_with_the_old_alias_gets_the_writing_board():
    config = load_config(overrides={"ranking": {"board_aliases": {"writing": "conversation"}}})
    assert board_words(config.ranking)["writing"] == "writing"


def test_an_operators_own_task_takes_the_place_of_a_narrow_board():
    config = load_config(overrides={"ranking": {"tasks": {"vision": {"mmmu_pro": 1}}}})
    assert config.ranking.task_boards.count("vision") == 1
    assert "vision" not in config.benchmarks["arena_vision"].tasks


def test_a_narrow_board_of_an_unknown_benchmark_is_named():
    with pytest.raises(UserError, match=r"narrow_boards\.vision\.mmu"):
        load_config(overrides={"ranking": {"narrow_boards": {"vision": ["mmu"]}}})


def test_a_task_that_strays_far_is_given_room_to():
    draw = random.Random(1)
    general = {f"m{n}": draw.gauss(0, 8) for n in range(80)}
    flair = {model: draw.gauss(0, 8) for model in general}
    tests = {f"g{n}": (0, tagged()) for n in range(8)}
    tests |= {f"t{n}": (1, tagged("math")) for n in range(5)}
    table = {
        name: {m: 50 + general[m] + leans * flair[m] + draw.gauss(0, 1) for m in general}
        for name, (leans, _) in tests.items()
    }
    board = catalogue(table, benchmarks={name: test for name, (_, test) in tests.items()})
    pairs, against = sweeps(board, "math", scores(board, "math", "ability"))
    assert against / pairs < 0.01


@needs_shared
@pytest.mark.slow
def test_real_boards_agree_with_their_own_evidence(config):
    real = mirror_catalogue(UPSTREAM_LATER, config)
    fitted = ability(real, config.ranking)
    for board in (*config.ranking.task_boards, "overall"):
        pairs, against = sweeps(real, board, fitted(board))
        assert against <= 0.04 * pairs, board
