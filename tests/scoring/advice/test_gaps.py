import pytest

from scoring.advice.gaps import Gap, gap_between, gap_in_scores
from tests.support.staged import model, row, staged


@pytest.mark.parametrize(
    ("lead", "margin", "provisional", "gap"),
    [
        (1.7, 2, False, Gap.CLOSE),
        (1.9, 2, False, Gap.SLIGHT),
        (2.5, 2, False, Gap.CLEAR),
        (0.1, 2, True, Gap.FEW_TESTS),
        (0.1, 4, False, Gap.FEW_TESTS),
        (3, 4, True, Gap.FEW_TESTS),
        (3.5, 4, True, Gap.CLEAR),
    ],
)
def test_a_small_gap_needs_tests_to_show_it(lead, margin, provisional, gap):
    lower = row("b", 80, margin, provisional=provisional)
    assert gap_in_scores(row("a", 80 + lead, margin), lower) is gap


@pytest.mark.parametrize(("lead", "gap"), [(0.5, Gap.CLOSE), (2, Gap.CLEAR)])
def test_without_intervals_one_per_cent_is_close(lead, gap):
    pair = (
        row(name, score)._replace(interval=None) for name, score in (("a", 80 + lead), ("b", 80))
    )
    assert gap_in_scores(*pair) is gap


@pytest.mark.parametrize(("wins", "gap"), [(4, Gap.SLIGHT), (2, Gap.CLOSE), (0, Gap.MIXED)])
def test_a_sweep_of_the_shared_tests_is_not_too_close_to_call(wins, gap):
    scores = {f"test{n}": {"a": 60 if n < wins else 40, "b": 50} for n in range(4)}
    rows = {"overall": [row("a", 90), row("b", 89.5)]}
    survey = staged([model("a"), model("b")], rows, scores=scores)
    ranking = survey.boards.get("overall", "ability")
    assert gap_between(survey.catalogue, ranking, *ranking.rows) is gap
