from dataclasses import replace

import pytest

from scoring.advice.offers import is_set_apart, price_sheet, shorter_context, undercut
from scoring.catalogue.entries import Catalogue, Model
from scoring.records import LongContextRate
from tests.support.offers import offer

OWN = offer("maker", 2, 10, 0.2, makers_own=True)


def sheet(model, *others):
    return price_sheet(Catalogue({one.id: one for one in (model, *others)}), model)


@pytest.mark.parametrize(
    ("rates", "throughout"),
    [((1, 10, 0.2), True), ((1, 11, 0.1), False), ((1, 5, 0.3), False), ((1, 5), False)],
)
def test_an_offer_is_cheapest_only_if_nothing_in_it_is_dearer(rates, throughout):
    found = undercut(Model("fox", "Fox", official=OWN, cheapest=offer("host", *rates)))
    assert (found.price.provider, found.throughout) == ("host", throughout)


def test_the_makers_rates_at_another_host_undercut_nothing():
    assert undercut(Model("fox", "Fox", official=OWN, cheapest=offer("host", 2, 10))) is None
    assert undercut(Model("fox", "Fox", cheapest=offer("host", 1, 1))) is None


def test_a_context_that_is_only_rounded_differently_is_not_shorter():
    model = Model("fox", "Fox", context=1_048_576)
    assert shorter_context(model, replace(OWN, context=1_000_000)) is None
    assert shorter_context(model, replace(OWN, context=200_000)) == 200_000


def test_what_sets_an_offer_apart():
    model = Model("fox", "Fox", context=10**6)
    assert not is_set_apart(model, OWN)
    changes = {"makers_own": False, "number_format": "FP8", "context": 1000, "last_known": True}
    for name, value in changes.items():
        assert is_set_apart(model, replace(OWN, **{name: value})), name


def test_each_offer_is_listed_once_with_free_ones_first_and_doubtful_ones_last():
    offers = (
        offer("doubtful", 0.1, 0.1, set_aside="too cheap"),
        offer("host", 1, 5, api_id="fox"),
        offer("host", 1, 5, api_id="fox-latest"),
        offer("host", 1, 5, number_format="FP8"),
        offer("host", 1, 5, tiers=(LongContextRate(200_000, 2, 10),)),
    )
    listed = sheet(Model("fox", "Fox", offers=offers, free_routes=(offer("free", 0, 0),))).offers
    assert [one.provider for one in listed] == ["free", "host", "host", "host", "doubtful"]


def test_the_replacement_is_the_newest_release_with_a_price():
    line = [
        Model("1", "1", successor="2"),
        Model("2", "2", successor="3", official=OWN),
        Model("3", "3", successor="4", official=OWN),
        Model("4", "4"),
    ]
    assert sheet(*line).replacement == (line[2], OWN)
    assert sheet(*line[2:]).replacement is None
