import pytest

from scoring.advice.comparison import compare
from scoring.advice.gaps import Gap
from scoring.advice.head_to_head import percentages
from scoring.records import Trust, Unit
from tests.support.boards import result, tagged
from tests.support.staged import family, model, row, staged

A, B, C = model("a"), model("b"), model("c")


def compared(rows, models=(A, B), board="overall", method="ability", **measured):
    return compare(staged(models, {board: rows}, **measured), models, board, method)


def test_a_clear_lead_has_a_winner_whatever_the_order_given():
    found = compared([row("b", 90), row("a", 80)])
    assert (found.models, found.winner, found.cheapest_leader) == ([A, B], B, None)


def test_only_those_close_to_the_first_share_the_lead():
    found = compared([row("a", 90), row("b", 89), row("c", 88)], (A, B, C))
    assert (found.leaders, found.winner) == ([A, B], None)


def test_one_score_alone_wins_nothing():
    found = compared([row("a", 90)])
    assert (found.leaders, found.winner, found.unscored) == ([], None, [B])


@pytest.mark.parametrize(
    ("cost", "cheapest"),
    [((1, 1), "b"), ((2, 2), "a"), ((1, 2), None), ((0.5, 3), None), (None, None)],
)
def test_a_close_call_names_a_leader_that_is_cheaper_on_both_sides(cost, cheapest):
    models = A, model("b", cost), model("far behind", (0.1, 0.1))
    found = compared([row("a", 90), row("b", 90), row("far behind", 10)], models)
    assert (found.cheapest_leader and found.cheapest_leader.id) == cheapest


def test_an_estimate_is_told_from_a_score_with_few_tests():
    rows = [
        row("a", 90, provisional=True, on_task=0),
        row("b", 80, provisional=True, on_task=1),
        row("c", 70, on_task=5),
    ]
    found = compared(rows, (A, B, C), "coding")
    assert (found.estimated, found.little_tested) == ([A], [B])


def test_another_board_is_contested_only_if_two_were_tested_on_it():
    both = [row("a", 90), row("b", 80)]
    boards = {"coding": both, "overall": both, "math": [row("a", 90), row("b", 80, on_task=0)]}
    found = compare(staged([A, B], boards), [A, B], "coding", "ability")
    assert [scores.ranking.board for scores in found.contested] == ["overall"]


def test_boards_that_lack_the_method_are_not_set_beside_it():
    def alike(board, method):
        return [scores.ranking.board for scores in compared([], (A, B), board, method).alike]

    assert "overall" not in alike("math", "weighted")
    assert alike("math", "ability")[:2] == ["math", "overall"]
    assert alike("cost", "cost")[:2] == ["cost", "overall"]


def test_a_family_gives_its_best_model_that_is_not_named_anyway():
    survey = staged([A, B, C], {"overall": [row("c", 95), row("b", 90), row("a", 80)]})
    found = compare(survey, [family("a", "b", "c"), C], "overall", "ability")
    assert (found.models, found.has_stand_in) == ([B, C], False)


def test_an_older_model_stands_in_for_a_family_with_no_current_score():
    survey = staged([A, B, C], {"overall": [row("b", 90), row("c", 80)]})
    subjects = [family("a", "b", current=("a",)), family("c")]
    found = compare(survey, subjects, "overall", "ability")
    assert (found.models, found.has_stand_in) == ([B, C], True)


def test_one_model_named_twice_is_no_comparison():
    assert compared([], (A, A)) is None


SCORES = {
    "code": {"a": 60, "b": 50},
    "errors": {"a": 9, "b": 3},
    "sums": {"a": 40, "b": 45, "c": 1},
    "drawn": {"a": 70, "b": 70},
    "alone": {"a": 99},
}
TESTS = {
    "code": tagged("coding"),
    "errors": tagged("math", lower_is_better=True),
    "sums": tagged("math"),
}


@pytest.mark.parametrize(
    ("board", "models", "tests", "wins"),
    [
        ("overall", (A, B), 4, {"a": 1, "b": 2}),
        ("coding", (A, B), 1, {"a": 1, "b": 0}),
        ("overall", (A, B, C), 1, {"a": 0, "b": 1, "c": 0}),
    ],
)
def test_wins_are_counted_on_the_tasks_tests_that_all_took(board, models, tests, wins):
    contest = compared([], models, board, scores=SCORES, benchmarks=TESTS).head_to_head
    assert (contest.tests, contest.wins) == (tests, wins)


def test_shared_results_need_two_models_and_start_with_the_tasks():
    found = compared([], board="coding", scores=SCORES, benchmarks=TESTS)
    assert list(found.shared) == ["code", "sums", "drawn", "errors"]


@pytest.mark.parametrize(
    ("board", "order", "gap"),
    [
        ("overall", "ab", Gap.MIXED),
        ("overall", "ba", Gap.CLEAR),
        ("cost", "ab", Gap.CLEAR),
        ("writing", "ab", Gap.CLEAR),
    ],
)
def test_no_verdict_goes_against_the_shared_tests(board, order, gap):
    rows = [row(order[0], 90), row(order[1], 80)]
    found = compared(rows, board=board, scores=SCORES, benchmarks=TESTS)
    assert (found.gap, bool(found.winner)) == (gap, gap is Gap.CLEAR)


def test_percentages_start_with_the_tasks_and_end_with_claims():
    survey = staged(
        [A, B],
        scores=SCORES | {"elo": {"a": 1400, "b": 1300}},
        results=[result("boast", name, 80, trust=Trust.CLAIM) for name in "abc"],
        benchmarks=TESTS | {"elo": tagged(unit=Unit.RATING)},
    )
    shared = compare(survey, [A, B], "coding", "ability").shared
    drawn = [first.row.benchmark for first, _ in percentages(survey.catalogue, shared, "coding")]
    assert drawn == ["code", "sums", "drawn", "boast"]


def test_among_three_the_first_must_win_the_most_tests_too():
    scores = {"one": {"a": 2, "b": 1, "c": 3}, "two": {"a": 2, "b": 1, "c": 3}}
    found = compared([row("a", 90), row("b", 80), row("c", 70)], (A, B, C), scores=scores)
    assert (found.head_to_head.winners, found.gap) == (["c"], Gap.MIXED)


def test_results_with_a_gap_and_a_familys_second_come_later():
    three = {"a": 1, "b": 2, "c": 3}
    scores = {"gap": {"a": 1, "b": 2, "x": 3, "y": 4}, "v1": three, "v2": three, "w": three}
    families = {"v1": tagged(family="v"), "v2": tagged(family="v")}
    found = compared([], (A, B, C), scores=scores, benchmarks=families)
    assert list(found.shared) == ["v1", "w", "v2", "gap"]
