from datetime import UTC, date, datetime

from scoring.advice.filters import NO_FILTERS, Filters
from scoring.advice.releases import places_of, releases
from scoring.advice.shortlist import plain_shortlist
from tests.support.staged import model, row, staged

MODELS = [
    model("february", released=date(2026, 2, 28), open_weights=True),
    model("first", released=date(2026, 3, 1)),
    model("last", released=date(2026, 3, 31)),
    model("april", released=date(2026, 4, 1)),
    model("undated", open_weights=True),
]
MARCH = datetime(2026, 3, 1, tzinfo=UTC), datetime(2026, 3, 31, 23, 59, 59, tzinfo=UTC)


def ids(models):
    return [one.id for one in models]


def test_a_period_takes_in_its_first_and_last_days_newest_first():
    answer = releases(staged(MODELS), NO_FILTERS, MARCH)
    assert (ids(answer.found), answer.instead) == (["last", "first"], [])


def test_what_is_offered_for_an_empty_period_keeps_to_the_limits():
    answer = releases(staged(MODELS), Filters(open_weights=True), MARCH)
    assert (answer.found, ids(answer.instead)) == ([], ["february"])


def test_a_model_with_no_result_on_the_task_is_placed_by_its_estimate():
    rows = [row("april", 90, on_task=0), row("last", 80, on_task=1), row("first", 70, on_task=2)]
    short = plain_shortlist(staged(MODELS, {"math": rows}), "math")
    assert places_of(short, MODELS) == {"april": 1, "last": 2, "first": 3}
