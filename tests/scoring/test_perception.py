import pytest

from scoring.perception import Tally, perceive
from scoring.rounding import round_half_up


@pytest.mark.parametrize(
    ("votes", "mentions", "expected"),
    [
        (Tally(3, 0, 1), Tally(1, 2, 2), 61),
        (Tally(3, 0, 1), Tally(), 75),
        (Tally(), Tally(1, 2, 2), 40),
        (Tally(0, 0, 1), Tally(), 0),
        (Tally(), Tally(), None),
    ],
)
def test_published_formula(config, votes, mentions, expected):
    assert perceive(votes, mentions, config.perception).score == pytest.approx(expected)


@pytest.mark.parametrize(
    ("value", "shown"),
    [(74.65, 74.7), (0.25, 0.3), (74.64999, 74.6), (0.1 + 0.35, 0.5), (-0.04, 0.0)],
)
def test_rounding_is_half_up(value, shown):
    assert repr(round_half_up(value)) == repr(shown)
