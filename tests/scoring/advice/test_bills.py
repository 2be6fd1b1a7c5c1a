from dataclasses import replace

import pytest

from scoring.advice.bills import bill_for
from scoring.advice.usage import Usage
from scoring.catalogue.entries import Model
from scoring.periods import TimeUnit
from scoring.records import LongContextRate
from tests.support.offers import offer
from tests.support.staged import family, row, staged

MILLION_IN = Usage(10**6, 0)
TIERS = (LongContextRate(200_000, 20, 20),)


def sold(name, dollars, *hosts, cache_read=None, tiers=(), **facts):
    own = offer("maker", dollars, dollars, cache_read, makers_own=True, tiers=tiers)
    return Model(name, name, official=own, offers=(own, *hosts), **facts)


def bill(*models, usage=MILLION_IN):
    return bill_for(staged(models), models, usage)


def substitute(best, rival, **facts):
    """For a model at $10, where `facts` are its rival's."""
    models = sold("best", 10), sold("rival", facts.pop("dollars", 5), **facts)
    rows = sorted((best, rival), key=lambda one: -one.score)
    found = bill_for(staged(models, {"overall": rows}), models[:1], MILLION_IN).substitute
    return found and found.charge.model.id


def test_the_cheapest_win_together_and_one_with_no_price_never_does():
    found = bill(Model("d", "d"), sold("a", 3), sold("b", 2), sold("c", 2))
    assert [one.model.id for one in found.winners] == ["b", "c"]
    assert [one.model.id for one in found.cheapest_first] == ["b", "c", "a", "d"]
    assert bill(Model("d", "d")).winners == []


@pytest.mark.parametrize(("dollars", "is_bargain"), [(9.4, True), (9.6, False)])
def test_a_small_saving_is_no_bargain(dollars, is_bargain):
    [charge] = bill(sold("a", 10, offer("host", dollars, dollars))).charges
    assert bool(charge.bargain) is is_bargain
    assert bool(substitute(row("best", 90), row("rival", 90), dollars=dollars)) is is_bargain


def test_a_host_with_no_long_rate_is_doubted_only_for_a_long_prompt():
    model = sold("a", 10, offer("host", 5, 5), tiers=TIERS)
    long, unknown = bill(model, usage=Usage(300_000, 0, once=True)), bill(model)
    assert (long.charges[0].bargain_may_cost_more, long.assumes_short_prompts) == (True, False)
    assert not unknown.charges[0].bargain_may_cost_more
    tiered = sold(
        "a", 10, offer("host", 5, 5, tiers=(LongContextRate(200_000, 6, 6),)), tiers=TIERS
    )
    [charge] = bill(tiered, usage=long.usage).charges
    assert (bool(charge.bargain), charge.bargain_may_cost_more) == (True, False)
    assert unknown.assumes_short_prompts
    assert not bill(sold("a", 10)).assumes_short_prompts


def test_a_prompt_that_no_host_takes_is_not_priced():
    doubtful = offer("host", 1, 1, context=10**7, set_aside="too cheap")
    models = sold("a", 1, doubtful, context=1000), Model("b", "b", context=1000), sold("c", 1)
    charges = bill(*models, usage=Usage(2000, 0, once=True)).charges
    assert [(bool(one.listed), one.prompt_limit) for one in charges] == [
        (False, 1000),
        (False, None),
        (True, None),
    ]


def test_those_with_no_cache_price_are_named_only_if_something_is_cached():
    models = sold("a", 1, cache_read=0.1), sold("b", 1)
    assert bill(*models, usage=Usage(1000, 0, cached=0.5)).without_cache_discount == [models[1]]
    assert bill(*models).without_cache_discount == []


@pytest.mark.parametrize(
    ("usage", "amount", "unit"),
    [
        (Usage(10**6, 0, period=TimeUnit.WEEK, budget=20), 14, "day"),
        (Usage(10**6, 0, period=TimeUnit.DAY, budget=5), 12, "hour"),
        (Usage(10**6, 0, budget=20), 2e6, "token"),
        (Usage(1000, 0, messages=10, budget=20), 2000, "message"),
        (Usage(period=TimeUnit.MONTH, budget=20), 800, "message"),
    ],
)
def test_how_far_a_budget_goes(usage, amount, unit):
    found = bill(sold("a", 10), usage=usage)
    assert found.mileage(found.charges[0].usd) == (pytest.approx(amount), unit)
    assert found.monthly(1) is None


def test_only_a_shorter_period_is_also_given_by_the_month():
    periods = TimeUnit.HOUR, TimeUnit.DAY, TimeUnit.MONTH, None
    bills = (bill(sold("a", 1), usage=replace(MILLION_IN, period=one)) for one in periods)
    assert [one.monthly(1) for one in bills] == [720, 30, None, None]


def test_with_no_amount_a_usual_day_is_priced():
    found = bill(sold("a", 1), usage=Usage(cached=0.5))
    daily = staged([]).usage.messages_a_day
    assert found.usage == Usage(messages=daily, period=TimeUnit.DAY, cached=0.5)
    assert found.guesses.messages_a_day == daily
    assert bill(sold("a", 1), usage=Usage(budget=5)).guesses.messages_a_day is None


def test_a_substitute_is_current_and_too_close_to_call():
    best = row("best", 90)
    assert substitute(best, row("rival", 89)) == "rival"
    assert substitute(best, row("rival", 99)) == "rival"
    assert substitute(best, row("rival", 85)) is None
    assert substitute(best, row("rival", 95), legacy=True) is None
    assert substitute(best, row("rival", 95), retired=True) is None


def test_too_few_tests_to_tell_is_not_as_good():
    assert substitute(row("best", 90), row("rival", 85, 10, provisional=True)) is None
    assert substitute(row("best", 90, 10, provisional=True), row("rival", 85)) is None
    assert substitute(row("best", 90), row("rival", 91, 10, provisional=True)) is None


def test_a_substitute_must_match_the_best_of_those_named():
    models = sold("best", 10), sold("equal", 8), sold("worse", 6), sold("cheap", 1)
    rows = [row("best", 90), row("equal", 90), row("worse", 70), row("cheap", 70)]
    found = bill_for(staged(models, {"overall": rows}), [models[2], models[0]], MILLION_IN)
    assert (found.substitute.charge.model, found.substitute.as_good_as) == (models[1], models[0])


def test_with_no_name_each_makers_best_current_priced_model_is_billed():
    models = [
        sold("old", 1, maker="A", legacy=True),
        Model("unpriced", "unpriced", "A", open_weights=True),
        *(sold(name, 1, maker=name[0].upper()) for name in ("a1", "a2", "b", "c", "d", "e")),
    ]
    rows = [row(one.id, 90 - place) for place, one in enumerate(models)]
    found = bill_for(staged(models, {"overall": rows}), (), MILLION_IN)
    assert [one.model.id for one in found.charges] == ["a1", "b", "c", "d"]
    assert found.of_leaders
    assert bill_for(staged(models), (), MILLION_IN) is None


def test_a_family_is_billed_once_by_its_best_model_with_a_price():
    models, named = (Model("a", "a"), sold("b", 1)), family("a", "b")
    survey = staged(models, {"overall": [row("a", 90), row("b", 80)]})
    found = bill_for(survey, [named, models[1]], MILLION_IN)
    assert [one.model.id for one in found.charges] == ["b"]
    assert (found.families, found.of_leaders) == ((named,), False)
