import pytest

from scoring.advice.week import week_answer
from scoring.nerf.mood import Activity
from scoring.perception import Tally

SHARP, MIXED = Tally(5, 0, 0), Tally(3, 2, 0)


def test_a_tally_takes_three_people():
    week = week_answer([Activity(1, SHARP, 3), Activity(2, MIXED, 2)], [], 4, 5, lambda t: t)
    assert [model.tally for model in week.models] == [SHARP, None]
    assert (week.voters, week.votes) == (4, 10)


@pytest.mark.parametrize(
    ("this", "last", "trend"),
    [
        ((MIXED, 5), (SHARP, 5), "down"),
        ((SHARP, 5), (MIXED, 5), "up"),
        ((Tally(4, 1, 0), 5), (SHARP, 5), "level"),
        ((MIXED, 5), (SHARP, 4), None),
        ((MIXED, 4), (SHARP, 5), None),
    ],
)
def test_a_trend_takes_twenty_points_and_enough_people_in_both_weeks(this, last, trend):
    weeks = [Activity(1, *this)], [Activity(1, *last)]
    assert week_answer(*weeks, 5, 5, lambda tally: tally).models[0].trend == trend
    assert week_answer(*weeks, 5, 5, lambda _: None).models[0].trend is None
