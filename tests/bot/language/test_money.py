import pytest

from bot.errors import UserError
from bot.language.filters import take_filters
from tests.support.language import taking

limits = taking(take_filters)


@pytest.mark.parametrize(
    ("typed", "least", "most"),
    [
        ("between $1 and $3", 1, 3),
        ("$1-3", 1, 3),
        ("$3 - $1", 1, 3),
        ("1$ to 3$", 1, 3),
        ("between 3 and 6 dollars", 3, 6),
        ("between 50 cents and $2", 0.5, 2),
        ("over $1 under $3", 1, 3),
        ("over $5", 5, None),
        ("$5+", 5, None),
        ("under 2", None, 2),
        ("budget of $2", None, 2),
        ("under $1 for daily work", None, 1),
    ],
)
def test_prices_by_the_token(typed, least, most):
    filters = limits(typed)[0]
    assert (filters.min_price, filters.max_price, filters.monthly) == (least, most, None)


@pytest.mark.parametrize(
    ("typed", "usd"),
    [
        ("$20 a month", 20),
        ("under $40/mo", 40),
        ("monthly budget of $20", 20),
        ("20 bucks to spend per month", 20),
        ("$1 a day", 30),
        ("cheap, $240 a year", 20),
        ("under 30b $20 a month", 20),
    ],
)
def test_money_by_the_month_is_no_price(typed, usd):
    filters = limits(typed)[0]
    assert (filters.monthly.usd, filters.max_price) == (usd, None)


@pytest.mark.parametrize(
    "typed",
    ["under 500 rubles", "under 2 euros", "€1-3", "under $5 cad", "20 eur a month", "i have $20"],
)
def test_no_limit_is_made_up(typed):
    assert not limits(typed)[0]


def test_a_range_with_nothing_in_it_is_refused():
    with pytest.raises(UserError, match=r"over \$5 and under \$1"):
        limits("over $5 under $1")


@pytest.mark.parametrize(
    ("typed", "least", "most"),
    [
        ("context between 200k and 1m", 200_000, 1_000_000),
        ("200-500k context", 200_000, 500_000),
        ("under 128k context", None, 128_000),
        ("24gb under 32k context", 32_000, None),
    ],
)
def test_ranges_of_context(typed, least, most):
    filters = limits(typed)[0]
    assert (filters.min_context, filters.max_context) == (least, most)
