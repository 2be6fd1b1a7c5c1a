from dataclasses import replace
from datetime import date

import pytest

from scoring.advice.filters import Filters
from scoring.advice.machines import Machine
from scoring.advice.shortlist import plain_shortlist
from scoring.advice.summit import SummitKind, rank_answer
from scoring.sizes import Size
from tests.support.staged import model, row, staged


def answer(board, rows, models=None, sizes=None, overall=(), **limits):
    models = models or [model(one.model) for one in rows]
    survey = staged(models, {board: rows, "overall": overall})
    sizes = {
        name: size if isinstance(size, Size) else Size(size, None, "name")
        for name, size in (sizes or {}).items()
    }
    short = plain_shortlist(replace(survey, sizes=sizes), board).within(Filters(**limits))
    return rank_answer(short, most_level=3, neutral=50)


@pytest.mark.parametrize(
    ("board", "scores", "kind", "level"),
    [
        ("coding", [90, 80], SummitKind.BEST, 1),
        ("coding", [90, 88], SummitKind.NARROWLY, 1),
        ("coding", [90, 89.5, 80], SummitKind.TOO_CLOSE, 2),
        ("coding", [90] * 5, SummitKind.TOO_CLOSE, 3),
        ("cost", [1, 1], SummitKind.CHEAPEST, 1),
        ("perception", [50, 50], SummitKind.FAVOURITE, 1),
        ("perception", [49], SummitKind.NO_FAVOURITE, 1),
    ],
)
def test_what_the_top_shows(board, scores, kind, level):
    summit = answer(board, [row(f"m{n}", score) for n, score in enumerate(scores)]).summit
    assert (summit.kind, summit.model.id, summit.level) == (kind, "m0", level)


def test_a_few_votes_make_no_favourite():
    summit = answer("perception", [row("a", 100, provisional=True)]).summit
    assert summit.kind is SummitKind.NO_FAVOURITE


@pytest.mark.parametrize(
    ("board", "first", "limits", "offered"),
    [
        ("coding", (5, 5), {}, True),
        ("coding", (1, 1), {}, False),
        ("coding", (5, 5), {"max_price": 9}, False),
        ("value", (5, 5), {}, False),
    ],
)
def test_a_budget_choice_is_added_only_under_a_dear_leader(board, first, limits, offered):
    models = [model("a", first), model("b", (0.1, 0.1))]
    budget = answer(board, [row("a", 90), row("b", 70)], models, **limits).budget
    assert (budget and budget.model) == ("b" if offered else None)


def test_a_narrow_board_says_that_it_is_older_than_the_strongest_models():
    then, now = date(2026, 1, 1), date(2026, 6, 1)
    models = [model("tested", released=then), model("new", (9, 9), released=now)]
    models.append(model("unsold", None, released=now))
    rows, overall = [row("tested", 90)], [row("unsold", 99), row("new", 95), row("tested", 90)]
    found = answer("writing", rows, models, overall=overall)
    assert [one.id for one in found.left_out.untested] == ["new"]
    assert found.summit.kind is SummitKind.OUTDATED
    assert not answer("writing", rows, models, overall=overall, max_price=2).left_out.untested
    models[0] = model("tested", released=then, successor="new")
    summit = answer("writing", rows, models, overall=overall).summit
    assert (summit.kind, summit.model.id) == (SummitKind.REPLACED, "new")


@pytest.mark.parametrize(("ram_gb", "better"), [(None, None), (4, None), (64, "large")])
def test_a_machine_is_told_what_might_beat_the_best_that_fits(ram_gb, better):
    names = ["closed", "unsized", "large", "small", "unsized-and-worse"]
    models = [model(name, open_weights=name != "closed") for name in names]
    rows = [row(name, 90 - 5 * n) for n, name in enumerate(names)]
    machine = Machine(12, ram_gb=ram_gb)
    sizes = {"large": Size(70, 3, "name"), "small": 7}
    found = answer("coding", rows, models, sizes, machine=machine)
    assert (found.summit.model.id, found.left_out.unsized) == ("small", 1)
    offloading = found.left_out.offloading
    assert bool(offloading) == bool(ram_gb)
    assert (offloading and offloading.better and offloading.better.model) == better
