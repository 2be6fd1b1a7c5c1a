from dataclasses import replace

import pytest

from scoring.advice.fit_report import Concession, FitVerdict, fit_report
from scoring.advice.machines import Machine
from scoring.sizes import Size
from tests.support.staged import family, model, row, staged

# Best first.
MODELS = [
    model("closed", open_weights=False),
    model("unsized", open_weights=True),
    model("huge", open_weights=True),
    model("middle", open_weights=True, context=100_000),
    model("small", open_weights=True),
    model("unknown"),
]
BILLIONS = {"huge": 700, "middle": 28, "small": 4}


def report(subject, machine, context=None, models=MODELS):
    rows = [row(one.id, 90 - 5 * place) for place, one in enumerate(models)]
    sizes = {name: Size(count, None, "name") for name, count in BILLIONS.items()}
    survey = replace(staged(models, {"overall": rows}), sizes=sizes)
    return fit_report(survey, survey.catalogue.models.get(subject, subject), machine, context)


@pytest.mark.parametrize(
    ("name", "memory_gb", "verdict"),
    [
        ("middle", 24, FitVerdict.FITS),
        ("middle", 16, FitVerdict.TOO_LARGE),
        ("middle", None, FitVerdict.NO_MEMORY_GIVEN),
        ("unsized", 24, FitVerdict.SIZE_UNKNOWN),
        ("closed", 24, FitVerdict.CLOSED),
        ("unknown", 24, FitVerdict.NOT_KNOWN_OPEN),
    ],
)
def test_the_verdict(name, memory_gb, verdict):
    found = report(name, Machine(memory_gb))
    assert found.verdict is verdict
    assert bool(found.instead) is bool(memory_gb and verdict is not FitVerdict.FITS)


def test_the_table_agrees_with_the_verdict_where_memory_is_just_enough():
    least = report("middle", Machine()).sizing.least
    found = report("middle", Machine(least.total_gb))
    assert found.fit == least
    assert next(one.needs for one in found.sizing.options if one.fits) == least
    assert {one.fits for one in report("middle", Machine()).sizing.options} == {None}


def test_an_unusual_quantisation_is_shown_only_if_it_decides_the_answer():
    def usual(name, machine):
        return [one.needs.quantisation for one in report(name, machine).sizing.options if one.usual]

    assert usual("middle", Machine(24)) == ["Q8_0", "Q6_K", "Q5_K_M", "Q4_K_M"]
    assert report("small", Machine(24)).fit.quantisation == "Q8_0"
    assert usual("middle", Machine(8, quantisation="Q2"))[-1] == "Q2_K"


@pytest.mark.parametrize(
    ("machine", "context", "way_round"),
    [
        (Machine(24), 32_000, (Concession.SMALLER_CACHE, "Q4_K_M")),
        (Machine(24), 96_000, (Concession.USUAL_CONTEXT, "Q5_K_M")),
        (Machine(24, quantisation="Q8_0"), None, (Concession.FEWER_BITS, "Q5_K_M")),
        (Machine(20, quantisation="Q8_0"), None, (Concession.FEWER_BITS, "Q4_K_M")),
        (Machine(18), None, (Concession.LOWER_QUALITY, "Q3_K_M")),
        (Machine(4, ram_gb=4), None, None),
        (Machine(24, ram_gb=64), None, None),
    ],
)
def test_what_would_make_it_fit(machine, context, way_round):
    assert report("middle", machine, context).way_round == way_round


def test_nothing_gets_round_a_context_that_the_model_cannot_take():
    found = report("middle", Machine(24), 200_000)
    assert (found.context_limit, found.way_round) == (100_000, None)
    assert report("middle", Machine(24), 100_000).context_limit is None


def test_a_longer_context_is_offered_up_to_the_models_own():
    longer = [report("middle", Machine(96), n).longer_context for n in (10_000, 50_000, 100_000)]
    assert longer == [40_000, 100_000, None]
    assert report("huge", Machine(24)).longer_context is None


def test_the_best_that_fits_is_offered_instead():
    instead = report("huge", Machine(24)).instead
    assert (instead.model.id, instead.run.fit.quantisation) == ("middle", "Q5_K_M")
    assert report("huge", Machine(200), 200_000).instead.model.id == "small"
    assert report("huge", Machine(1)).instead is None


def test_the_best_that_fits_is_not_one_whose_successor_fits_too():
    models = [replace(one, successor="small") if one.id == "middle" else one for one in MODELS]
    assert report("huge", Machine(24), models=models).instead.model.id == "small"


@pytest.mark.parametrize(
    ("members", "memory_gb", "chosen"),
    [
        (("closed", "huge", "middle", "small"), 24, "middle"),
        (("closed", "huge", "middle", "small"), 1, "small"),
        (("closed", "huge", "middle", "small"), None, "huge"),
        (("closed", "unsized"), 24, "unsized"),
        (("closed", "unknown"), 24, "closed"),
    ],
)
def test_which_model_stands_for_a_family(members, memory_gb, chosen):
    found = report(family(*members), Machine(memory_gb))
    assert (found.model.id, found.family) == (chosen, family(*members))


def test_a_familys_current_model_comes_before_a_better_old_one():
    assert report(family("huge", "middle", current=("middle",)), Machine()).model.id == "middle"


@pytest.mark.parametrize(
    ("machine", "verdict", "runs"),
    [
        (Machine(24, ram_gb=64), FitVerdict.FITS, "gpu"),
        (Machine(12, ram_gb=64), FitVerdict.OFFLOADS, "offload"),
        (Machine(64, "ram"), FitVerdict.ON_CPU, "offload"),
        (Machine(4, ram_gb=8), FitVerdict.TOO_LARGE, "no"),
    ],
)
def test_running_in_ram_is_a_yes(machine, verdict, runs):
    found = report("middle", machine)
    assert (found.verdict, found.runs) == (verdict, runs)
