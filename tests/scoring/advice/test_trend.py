from datetime import date, timedelta

from scoring.advice.trend import TurningPoint, trend, turning_point
from scoring.nerf.assessment import Assessment, Finding, Verdict
from scoring.perception import Tally
from tests.support.boards import defaults

TODAY = date(2026, 12, 1)
TURN = TurningPoint(TODAY, Verdict.NERFED, only_here=False)


def ago(days):
    return TODAY - timedelta(days)


def trend_of(votes=None, mentions=(), ranks=()):
    return trend(votes or {}, mentions, ranks, TURN, TODAY, defaults().perception)


def test_a_days_score_covers_the_week_up_to_it():
    found = trend_of({ago(20): Tally(sharp=1), ago(14): Tally(nerfed=1)})
    scores = dict(found.scores)
    assert [scores.get(ago(days)) for days in (20, 14, 13, 8, 7)] == [100, 50, 0, 0, None]
    assert (found.first, found.votes, found.turn) == (ago(20), 2, TURN)


def test_mentions_add_up_over_networks_and_none_is_from_the_future():
    found = trend_of(mentions=[(TODAY, Tally(1)), (TODAY, Tally(nerfed=3)), (ago(-1), Tally(9))])
    assert (found.mentions, found.scores) == (4, [(TODAY, 25)])


def test_with_nothing_felt_there_is_no_turn_and_a_week_is_still_shown():
    found = trend_of(ranks=[(TODAY, 3)])
    assert (found.felt, found.turn, found.first) == ({}, None, ago(7))
    assert trend_of(ranks=[(ago(30), 3)]).first == ago(30)


def test_everyones_turn_goes_before_a_communitys_own():
    local = {7: Finding(verdict=Verdict.SHARPER, since=ago(2))}
    moved = Assessment(verdict=Verdict.NERFED, since=TODAY, local=local)
    steady = Assessment(verdict=Verdict.STEADY, since=TODAY, local=local)
    assert turning_point(moved, 7) == TURN
    assert turning_point(steady, 7) == TurningPoint(ago(2), Verdict.SHARPER, only_here=True)
    assert turning_point(steady, 8) is None
