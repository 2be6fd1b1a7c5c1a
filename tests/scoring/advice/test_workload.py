import pytest

from scoring.advice.usage import Usage
from scoring.advice.workload import Guesses, Workload, cheapest_quote, listed_quote, workload_of
from scoring.catalogue.entries import Model
from scoring.records import LongContextRate
from tests.support.boards import defaults
from tests.support.offers import offer

SETTINGS = defaults().usage.model_copy(
    update={
        "message_input_tokens": 2000,
        "message_output_tokens": 500,
        "input_share": 0.8,
        "tokens_per_word": 1.5,
    }
)


@pytest.mark.parametrize(
    ("usage", "workload", "guesses"),
    [
        (Usage(100, 20, cached=0.5), Workload(100, 20, cached=0.5), Guesses()),
        (Usage(100), Workload(100, 0), Guesses(output_tokens=0)),
        (Usage(None, 20), Workload(0, 20), Guesses(input_tokens=0)),
        (Usage(tokens=100), Workload(80, 20), Guesses(input_share=0.8)),
        (Usage(tokens=100, once=True), Workload(100, 500, 100), Guesses(output_tokens=500)),
        (Usage(100, 20, in_words=True), Workload(150, 30), Guesses(tokens_per_word=1.5)),
        (Usage(100, 20, messages=3), Workload(300, 60, 100, reply=20), Guesses()),
        (Usage(messages=2), Workload(4000, 1000), Guesses(input_tokens=2000, output_tokens=500)),
        (Usage(budget=5), Workload(2000, 500), Guesses(input_tokens=2000, output_tokens=500)),
    ],
)
def test_what_was_not_said_is_guessed_and_each_guess_is_known(usage, workload, guesses):
    assert workload_of(usage, SETTINGS) == (workload, guesses)


def test_the_cheapest_host_depends_on_the_workload():
    own = offer("maker", 2, 10, 0.2, tiers=(LongContextRate(200_000, 4, 18),), makers_own=True)
    offers = (
        offer("doubtful", 0.1, 0.1, set_aside="too cheap"),
        offer("maker", 0.5, 0.5),
        offer("reader", 1, 12, context=100_000),
        offer("writer", 5, 5),
        own,
    )
    model = Model("fox", "Fox", context=10**6, official=own, offers=offers)
    workloads = (
        Workload(10**7, 0),
        Workload(0, 10**7),
        Workload(10**7, 0, cached=0.9),
        Workload(300_000, 0, prompt=300_000),
    )
    quotes = [cheapest_quote(model, workload) for workload in workloads]
    assert [(quote.price.provider, round(quote.usd, 6)) for quote in quotes] == [
        ("reader", 10),
        ("writer", 50),
        ("maker", 3.8),
        ("maker", 1.2),
    ]
    assert listed_quote(model, Workload(2 * 10**6, 0, prompt=2 * 10**6)) is None
