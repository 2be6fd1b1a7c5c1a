import pytest

from scoring.advice.benchmark_board import benchmark_board
from tests.support.boards import catalogue, tagged


@pytest.mark.parametrize(
    ("lower_is_better", "placed", "leaders"),
    [(False, [(1, "b"), (1, "c"), (3, "a")], 2), (True, [(1, "a"), (2, "c"), (2, "b")], 1)],
)
def test_results_that_read_the_same_share_a_place(lower_is_better, placed, leaders):
    known = catalogue(
        {"test": {"a": 10, "b": 50.2, "c": 50.1}},
        benchmarks={"test": tagged(lower_is_better=lower_is_better)},
    )
    board = benchmark_board(known, "test", lambda value, _unit: round(value))
    assert [(entry.place, entry.model.id) for entry in board.entries] == placed
    assert len(board.leaders) == leaders
