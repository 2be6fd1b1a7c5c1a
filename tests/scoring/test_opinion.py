from collections import Counter
from itertools import pairwise

import pytest

from scoring.opinion import GroupOpinion, SharedOpinion, heard_in_group, strengthened
from scoring.perception import Tally
from tests.support.boards import defaults

AGAINST, LIKED = Tally(nerfed=10), Tally(13, 9, 3)


def in_group(*tallies):
    opinion = GroupOpinion.of_voters(defaults().perception)
    for model, tally in enumerate(tallies):
        opinion.put(model, tally)
    return opinion.leans(50)


def shared(*crowds):
    opinion = SharedOpinion(defaults().perception)
    opinion.put(0, Counter(crowds))
    return opinion.leans(50).get(0, 0)


def test_influence_grows_from_five_people():
    leans = [in_group(Tally(nerfed=people)).get(0, 0) for people in range(1, 26)]
    assert leans[:4] == [0] * 4
    assert all(0 <= earlier - later < 0.1 for earlier, later in pairwise(leans))
    assert leans[-1] == -1


def test_liking_or_disliking_every_model_moves_none():
    assert in_group(*[Tally(sharp=40)] * 4) == in_group(*[Tally(nerfed=40)] * 4) == {}


def test_a_gap_within_chance_moves_nothing():
    assert in_group(LIKED, LIKED, LIKED, Tally(8, 10, 7), Tally(17, 7, 1)) == {}


@pytest.mark.parametrize("others", [0, 1, 2, 8])
def test_turning_against_one_model_lifts_no_other(others):
    assert in_group(Tally(nerfed=40), *[LIKED] * others) == {0: -1}


@pytest.mark.parametrize(
    ("crowds", "moves"),
    [
        ([AGAINST] * 3, True),
        ([Tally(nerfed=1)] * 30, True),
        ([Tally(nerfed=500)] * 2, False),
        ([Tally(nerfed=500)] * 2 + [Tally(nerfed=1)], False),
        ([Tally(nerfed=500)] * 2 + [Tally(3, 3, 4)] * 3, False),
        ([AGAINST] * 3 + [Tally(sharp=10)] * 2, False),
    ],
)
def test_three_communities_must_agree_in_earnest(crowds, moves):
    assert (shared(*crowds) < 0) is moves


def test_one_large_community_does_not_outvote_many():
    assert shared(*[AGAINST] * 30, Tally(sharp=400)) < 0


def test_mentions_only_strengthen(config):
    votes, mentions = {1: -0.3, 2: -0.3, 3: 0.9}, {1: -1, 2: 1, 3: 1, 4: 1}
    leans = strengthened(votes, mentions, config.perception)
    assert leans == pytest.approx({1: -0.5, 2: -0.3, 3: 1})


@pytest.mark.parametrize(
    ("own", "others", "heard"), [(0, 0.5, 0.5), (-0.4, -0.5, -0.5), (-1, 1, -1), (-0.5, 0.4, -0.3)]
)
def test_a_group_is_not_counted_twice_nor_overruled(own, others, heard):
    assert heard_in_group(own, others) == pytest.approx(heard)
