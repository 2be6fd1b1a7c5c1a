from itertools import chain

import pytest

from scoring.changes.events import Arrival, Cause, Correction, Lead, Move, Rates, Repricing, Why
from scoring.changes.stories import (
    Foothold,
    OtherModels,
    OtherMoves,
    full_account,
    headlines,
    in_turns,
)
from scoring.changes.topics import Concern, Topic
from tests.support.staged import model, row, staged

NAMES = "abcdefghi"
ROWS = [row(name, 90 - place) for place, name in enumerate(NAMES)]
SURVEY = staged(map(model, NAMES), {"overall": ROWS, "cost": ROWS})
EVERYTHING = Concern()


def own(name, test="GPQA"):
    return Why(Cause.OWN_SCORE, name, (test,))


def cut(name, share):
    return Repricing(name, Rates(10, 10, None), Rates(10 - 10 * share, 10 - 10 * share, None))


def told(changes, concern=EVERYTHING):
    return list(chain(*headlines(SURVEY, concern, changes)))


def firsts(stories):
    return [story.changes[0] for story in stories]


def test_corrections_come_first_and_moves_before_news_only_on_a_named_board():
    correction, lead = Correction("d", cut("d", 0.5)), Lead("a", "math", "b", own("a"))
    move, arrival = Move("b", "math", 5, 3, own("b")), Arrival("c", ("math",))
    changes = [move, arrival, lead, correction]
    assert firsts(told(changes)) == [correction, lead, arrival, move]
    assert firsts(told(changes, Concern(board="math"))) == [correction, lead, move, arrival]


def test_a_flood_of_one_kind_does_not_crowd_out_the_others_but_corrections_may():
    corrections = [Correction(name, cut(name, 0.5)) for name in "ef"]
    arrivals = [Arrival(name, ()) for name in "cba"]
    kinds = headlines(SURVEY, EVERYTHING, [*arrivals, cut("d", 0.5), *corrections])
    assert [change.model for change in firsts(in_turns(kinds))] == [*"efadbc"]


def test_the_move_of_a_new_leader_or_a_new_model_is_not_told_twice():
    lead, elsewhere = Lead("a", "math", "b", own("a")), Move("a", "coding", 3, 2, own("a"))
    changes = [lead, Move("a", "math", 2, 1, own("a")), elsewhere]
    changes += [Arrival("c", ()), Move("c", "math", None, 3, Why(Cause.NEW_MODEL))]
    assert firsts(told(changes)) == [lead, Arrival("c", ()), elsewhere]


def test_a_deep_cut_on_a_good_model_comes_before_a_trim_on_the_best():
    stories = told([cut("a", 0.2), cut("i", 0.5), cut("d", 0.5)])
    assert [change.model for change in firsts(stories)] == [*"dai"]
    assert stories[0].share == pytest.approx(-0.5)


def test_a_model_that_moved_by_itself_comes_before_one_that_was_pushed():
    pushed, earned = Move("a", "math", 1, 2, own("b")), Move("g", "math", 9, 7, own("g"))
    assert firsts(told([pushed, earned, Move("c", "gone", 3, 1, own("c"))])) == [earned, pushed]


@pytest.mark.parametrize(
    ("whys", "shared"),
    [
        ((own("a"), own("a", "HLE")), Why(Cause.OWN_SCORE, "a", ("GPQA", "HLE"))),
        ((own("a"), own("b")), Why(Cause.UNCLEAR)),
        ((own("a"), Why(Cause.PRICE, "a")), Why(Cause.UNCLEAR)),
        ((Why(Cause.RESCALED, "a"), Why(Cause.RESCALED, "b")), Why(Cause.RESCALED)),
    ],
)
def test_moves_on_several_boards_get_only_the_reason_that_they_share(whys, shared):
    [story] = told([Move("a", "coding", 5, 3, whys[0]), Move("a", "math", 5, 3, whys[1])])
    assert story.why == shared


def test_a_new_model_gets_its_place_on_the_board_that_is_watched():
    assert told([Arrival("c", ())])[0].foothold == Foothold("overall", 3, provisional=False)
    assert told([Arrival("c", ())], Concern(board="cost"))[0].foothold.board == "cost"


def test_the_full_account_leaves_the_rest_of_a_kind_to_its_topic_unless_only_one_is_left():
    arrivals = [Arrival(name, ()) for name in NAMES]
    assert full_account(SURVEY, EVERYTHING, arrivals[:7])[5:] == [
        OtherModels(Topic.MODELS, ("f", "g"))
    ]
    assert firsts(full_account(SURVEY, EVERYTHING, arrivals[:6])) == arrivals[:6]
    assert firsts(full_account(SURVEY, Concern((Topic.MODELS,)), arrivals)) == arrivals


def test_the_full_account_counts_pushed_moves_unless_their_board_is_named():
    earned, pushed = Move("b", "math", 2, 1, own("b")), Move("a", "math", 1, 2, own("b"))
    story, rest = full_account(SURVEY, EVERYTHING, [pushed, earned])
    assert (story.changes, rest) == ((earned,), OtherMoves(1, ("math",), are_all=False))
    assert firsts(full_account(SURVEY, Concern(board="math"), [pushed, earned])) == [earned, pushed]


def test_the_full_account_tells_the_highest_earned_move_first_and_no_replacement():
    low, high = Move("c", "coding", 9, 8, own("c")), Move("b", "math", 3, 2, own("b"))
    replaced = Move("a", "math", 1, None, Why(Cause.SUPERSEDED, "a"))
    *stories, rest = full_account(SURVEY, EVERYTHING, [low, replaced, high])
    assert (firsts(stories), rest.count) == ([high, low], 1)


def test_leads_are_told_as_one_only_if_won_from_the_same_rival():
    leads = [Lead("a", "coding", "b", own("a")), Lead("a", "math", "b", own("a"))]
    other = Lead("a", "agents", "c", own("a"))
    assert {story.changes for story in told([*leads, other])} == {tuple(leads), (other,)}
