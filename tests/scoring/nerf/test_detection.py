from dataclasses import replace
from datetime import date, timedelta

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.nerf_detection import World, after_event, caught
from scoring.nerf.assessment import Verdict
from scoring.nerf.detection import assess
from scoring.perception import Tally

TODAY = date(2026, 12, 1)
# A day's votes in one community: 65, 40 and 90 out of 100.
USUAL, WORSE, BETTER = (5, 3, 2), (2, 4, 4), (8, 2, 0)
FIVE = range(1, 6)


def days(sources, oldest, newest, counts):
    """The same counts from each source, on each day between two ages."""
    return [(source, age, *counts) for source in sources for age in range(newest, oldest + 1)]


def plus(rows, extra):
    merged = {}
    for source, age, *counts in [*rows, *extra]:
        merged[source, age] = np.add(merged.get((source, age), 0), counts)
    return [(*key, *counts) for key, counts in merged.items()]


def shifted(sources, age, counts):
    return days(sources, 40, age + 1, USUAL) + days(sources, age, 0, counts)


STEADY = days(FIVE, 40, 0, USUAL)


@pytest.fixture
def judge(config):
    def judge(votes, mentions=()):
        """Communities from 5,000 on are new."""
        tables = (np.array(rows, dtype=np.int64).reshape(-1, 5) for rows in (votes, mentions))
        return assess(*tables, set(range(5000)), TODAY, config.nerf)

    return judge


@pytest.mark.parametrize(
    ("counts", "verdict", "shift"), [(WORSE, Verdict.NERFED, -25), (BETTER, Verdict.SHARPER, 25)]
)
def test_a_shared_shift_comes_with_its_size_start_and_counts(judge, counts, verdict, shift):
    found = judge(shifted(FIVE, 3, counts))
    assert (found.verdict, found.since) == (verdict, TODAY - timedelta(3))
    assert (found.before, found.shift) == pytest.approx((65, shift))
    assert found.recent == Tally(*(20 * count for count in counts))
    assert (found.baseline.total, found.communities, found.local) == (37 * 50, 5, {})


def test_unchanged_votes_are_steady(judge):
    found = judge(STEADY)
    assert (found.verdict, found.shift, found.recent.total) == (Verdict.STEADY, 0, 350)


@pytest.mark.parametrize(
    "votes",
    [
        [],
        days([1], 0, 0, (0, 0, 500)),
        days(FIVE, 1, 1, (50, 0, 0)) + days(FIVE, 0, 0, (0, 0, 50)),
        days(FIVE, 40, 25, USUAL),
        days([1], 30, 30, (3, 0, 0)) + days([1], 0, 0, (0, 0, 3)),
        days(FIVE, -1, -5, USUAL) + days(FIVE, 400, 380, USUAL),
    ],
    ids=["none", "no past", "one day of past", "none lately", "a handful", "out of range"],
)
def test_too_few_votes_give_no_verdict(judge, votes):
    found = judge(votes)
    assert (found.verdict, found.local, found.before) == (Verdict.UNKNOWN, {}, None)


def test_a_certain_but_small_shift_is_steady(judge):
    found = judge(days(FIVE, 40, 5, (500, 300, 200)) + days(FIVE, 4, 0, (450, 300, 250)))
    assert (found.verdict, found.shift) == (Verdict.STEADY, pytest.approx(-5))


def test_an_old_shift_is_the_new_normal(judge):
    found = judge(shifted(FIVE, 25, WORSE))
    assert (found.verdict, found.before) == (Verdict.STEADY, pytest.approx(40))


def test_a_recovery_ends_the_verdict(judge):
    found = judge(days(FIVE, 40, 15, USUAL) + days(FIVE, 14, 3, WORSE) + days(FIVE, 2, 0, USUAL))
    assert (found.verdict, found.shift) == (Verdict.STEADY, pytest.approx(0))


def test_a_second_fall_keeps_the_verdict(judge):
    found = judge(
        days(FIVE, 40, 15, USUAL) + days(FIVE, 14, 3, WORSE) + days(FIVE, 2, 0, (0, 2, 8))
    )
    assert (found.verdict, found.since) == (Verdict.NERFED, TODAY - timedelta(14))


def test_a_lone_community_gets_its_own_verdict(judge):
    found = judge(shifted([7], 5, WORSE))
    assert found.verdict is Verdict.UNKNOWN
    assert (found.local[7].verdict, found.local[7].shift) == (Verdict.NERFED, pytest.approx(-25))


@pytest.mark.parametrize("sources", [[7], [7, 8], [5000, 5001, 5002, 5003]])
def test_too_few_established_communities_are_each_heard_only_at_home(judge, sources):
    fell, calm = judge(shifted(sources, 5, WORSE)), judge(days(sources, 40, 0, USUAL))
    assert (fell.verdict, list(fell.local), fell.steady) == (Verdict.UNKNOWN, sources, {})
    assert (calm.verdict, calm.local, list(calm.steady)) == (Verdict.UNKNOWN, {}, sources)


def test_two_that_fall_and_one_that_does_not_are_no_agreement(judge):
    found = judge(shifted([1, 2], 5, WORSE) + days([3], 40, 0, USUAL))
    assert (found.verdict, list(found.local), list(found.steady)) == (Verdict.UNKNOWN, [1, 2], [3])


@pytest.mark.parametrize("mob", [(0, 0, 20), (20, 0, 0)])
@pytest.mark.parametrize("votes", [STEADY, shifted(FIVE, 2, WORSE), shifted([1], 5, WORSE)])
def test_new_groups_neither_raise_nor_mask_anything(judge, votes, mob):
    alone, mobbed = judge(votes), judge(votes + days(range(5000, 5010), 6, 0, mob))
    assert replace(mobbed, flooding=frozenset(), steady={}) == alone


def test_a_shift_in_one_community_is_its_own_even_if_it_is_the_largest(judge):
    large = days([9], 40, 4, (100, 60, 40)) + days([9], 3, 0, (20, 60, 120))
    found = judge(STEADY + large)
    assert (found.verdict, found.shift, list(found.local)) == (Verdict.STEADY, 0, [9])
    assert not found.local[9].surge


@pytest.mark.parametrize("mobbed", [[1], [1, 2]])
def test_a_mob_moves_only_the_communities_that_it_joins(judge, mobbed):
    found = judge(plus(STEADY, days(mobbed, 1, 1, (0, 0, 200))))
    assert (found.verdict, found.shift, list(found.local)) == (Verdict.STEADY, 0, mobbed)
    assert found.local[1].surge


def test_a_mob_of_fans_cannot_hide_a_drop(judge):
    found = judge(plus(shifted(FIVE, 3, WORSE), days([1], 3, 0, (200, 0, 0))))
    assert (found.verdict, found.shift) == (Verdict.NERFED, pytest.approx(-25))
    assert (found.communities, found.local[1].verdict) == (4, Verdict.SHARPER)


@pytest.mark.parametrize("age", [8, 15, 30])
def test_a_past_mob_leaves_no_verdict_behind(judge, age):
    found = judge(plus(days([1], 40, 0, USUAL), days([1], age, age, (0, 0, 200))))
    assert (list(found.steady), found.local) == ([1], {})


@pytest.mark.parametrize(
    "regulars",
    [
        STEADY,
        days([1], 40, 0, USUAL),
        [(n, n % 41, *np.eye(3, dtype=int)[n % 3]) for n in range(1230)],
    ],
    ids=["five", "one", "many tiny"],
)
@pytest.mark.parametrize("seeded", [False, True])
def test_a_mob_in_new_groups_changes_nothing(judge, regulars, seeded):
    groups = range(5000, 5008)
    past = days(groups, 3, 3, (25, 0, 0)) if seeded else []
    found = judge(regulars + past + days(groups, 2, 0, (0, 0, 25)))
    assert not found.moved


def test_many_tiny_communities_add_up_to_a_verdict(judge):
    ballots = {False: [0, 0, 1, 2], True: [0, 1, 2, 2]}
    votes = [(n, n % 41, *np.eye(3, dtype=int)[ballots[n % 41 < 4][n % 4]]) for n in range(41 * 32)]
    found = judge(votes)
    assert (found.verdict, found.since) == (Verdict.NERFED, TODAY - timedelta(3))


def test_a_change_in_who_votes_is_no_shift(judge):
    fans = days([1, 2], 40, 5, (24, 6, 0)) + days([1, 2], 4, 0, (4, 1, 0))
    critics = days([3, 4], 40, 5, (0, 2, 3)) + days([3, 4], 4, 0, (0, 12, 18))
    found = judge(fans + critics)
    assert (found.verdict, found.shift, found.local) == (Verdict.STEADY, pytest.approx(0), {})


@pytest.mark.parametrize("votes", [[], STEADY, days([1], 40, 0, USUAL)])
def test_a_burst_of_mentions_alone_is_no_verdict(judge, votes):
    networks = range(4)
    found = judge(votes, plus(days(networks, 30, 0, USUAL), days(networks, 2, 0, (0, 0, 900))))
    assert not found.moved
    assert (found.social.verdict, found.social.recent.nerfed) == (Verdict.NERFED, 12 * 902)


def test_mentions_cannot_stand_in_for_a_second_community(judge):
    found = judge(shifted([1], 7, WORSE), shifted([0], 7, WORSE))
    assert (found.verdict, list(found.local)) == (Verdict.UNKNOWN, [1])


@given(
    st.dictionaries(
        st.tuples(st.integers(1, 4), st.integers(0, 70)), st.tuples(*[st.integers(0, 300)] * 3)
    )
)
def test_any_votes_give_figures_on_the_scale(config, cells):
    rows = np.array([(*key, *counts) for key, counts in cells.items()], dtype=np.int64)
    with np.errstate(all="raise"):
        found = assess(rows.reshape(-1, 5), rows.reshape(-1, 5)[::2], {1, 2, 3}, TODAY, config.nerf)
    for finding in (found, *found.local.values()):
        assert finding.since <= TODAY
        if finding.verdict is not Verdict.UNKNOWN:
            assert -1e-9 <= finding.before + finding.shift <= 100 + 1e-9


@pytest.mark.slow
@pytest.mark.parametrize("communities", [1, 5])
def test_simulated_drops_are_caught_and_quiet_days_are_not(config, communities):
    world, random = World(communities, 60), np.random.default_rng(0)

    def alarms(change, runs):
        events = (
            after_event(world, random, config.nerf, 3, np.array([change])) for _ in range(runs)
        )
        return sum(caught(*event, config.nerf)[0] for event in events)

    assert alarms(-20, 60) >= 51
    assert alarms(0, 15) <= 1


@pytest.mark.parametrize("age", range(1, 9))
def test_a_shift_is_never_dated_before_its_first_vote(judge, age):
    found = judge(days(FIVE, 50, age + 1, (2, 0, 0)) + days(FIVE, age, 0, (0, 0, 2)))
    assert found.moved
    assert (found.since, found.shift) == (TODAY - timedelta(age), pytest.approx(-100))
