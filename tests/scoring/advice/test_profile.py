import pytest

from scoring.advice.profile import profile, task_or_overall, telling_results
from scoring.records import Trust
from tests.support.boards import result, tagged
from tests.support.staged import model, row, staged

A, B, C = model("a"), model("b"), model("c")


def test_a_place_counts_current_models_and_a_rank_counts_all():
    old = model("old", successor="a")
    rows = [row("a", 95), row("old", 90), row("b", 80, provisional=True)]
    found = profile(staged([A, old, B], {"overall": rows}), B, "overall")
    assert found.standing.place == 2
    assert {(one.board, one.row.rank) for one in found.placings} == {("overall", 3)}


def test_an_estimate_from_other_tasks_earns_a_place_but_is_no_strength():
    survey = staged([A, B], {"math": [row("a", 95, on_task=0), row("b", 80)]})
    assert profile(survey, A, "math").standing.place == 1
    assert not profile(survey, A, "overall").strengths


@pytest.mark.parametrize(("retired", "expected"), [(False, ["agents", "math"]), (True, [])])
def test_strengths_are_the_two_best_other_tasks(retired, expected):
    subject = model("a", retired=retired)
    orders = {"coding": "abc", "math": "bac", "knowledge": "bca", "agents": "abc"}
    boards = {
        board: [row(name, 90 - place, on_task=1) for place, name in enumerate(order)]
        for board, order in orders.items()
    }
    found = profile(staged([subject, B, C], boards), subject, "coding")
    assert [task.board for task in found.strengths] == expected


@pytest.mark.parametrize(("on_sale", "newer"), [({"v2", "v3"}, "v3"), ({"v2"}, "v2")])
def test_the_newer_release_is_the_last_that_can_be_had(on_sale, newer):
    line = [
        model(name, (1, 2) if name in on_sale else None, successor=successor)
        for name, successor in (("v1", "v2"), ("v2", "v3"), ("v3", None))
    ]
    assert profile(staged(line), line[0], "overall").newer.id == newer


def test_a_card_is_about_a_task_or_else_overall():
    survey = staged([])
    asked = [task_or_overall(survey, board) for board in ("math", "cost", None)]
    assert asked == ["math", "overall", "overall"]


def test_results_start_trusted_and_widely_run_with_one_of_each_family():
    survey = staged(
        [A, B, C],
        scores={"few": {"a": 1}, "wide": {"a": 1, "b": 1}, "wide-2": {"a": 1, "b": 1}},
        results=[result("boast", name, 1, trust=Trust.CLAIM) for name in "abc"],
        benchmarks={"wide": tagged(family="w"), "wide-2": tagged(family="w")},
    )
    order = [found.row.benchmark for found in telling_results(survey.catalogue, A)]
    assert order == ["wide", "few", "boast", "wide-2"]
