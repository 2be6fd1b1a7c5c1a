import pytest

from bot.errors import UserError
from bot.language import usage as reading
from bot.language.printing import usage_phrases
from scoring.advice.usage import Usage
from tests.support.language import taking

take_usage = taking(reading.take_usage)

TEN_AND_TWO = Usage(10_000_000, 2_000_000)
USAGES = {
    "10m in 2m out": TEN_AND_TWO,
    "2m out, 10m in": TEN_AND_TWO,
    "input 10m output 2m": TEN_AND_TWO,
    "10,000,000 input tokens and 2 million output tokens": TEN_AND_TWO,
    "10m/2m": TEN_AND_TWO,
    "10m in 0 out": Usage(10_000_000, 0),
    "10m in 2m out 80% cached": Usage(10_000_000, 2_000_000, cached=0.8),
    "500 messages a day": Usage(messages=500, period="day"),
    "1k requests/hr, 2k in 500 out each": Usage(2000, 500, messages=1000, period="hour"),
    "40m tokens a week": Usage(tokens=40_000_000, period="week"),
    "1.5b tokens monthly": Usage(tokens=1_500_000_000, period="month"),
    "half a million tokens": Usage(tokens=500_000),
    "300k once": Usage(tokens=300_000, once=True),
    "100k words": Usage(tokens=100_000, in_words=True),
    "$5 budget": Usage(budget=5),
    "$1,250.50 budget": Usage(budget=1250.5),
    "1,500.5m tokens": Usage(tokens=1_500_500_000),
    "1000m tokens": Usage(tokens=10**9),
    "2 trillion tokens": Usage(tokens=2 * 10**12),
    "budget of 50 cents": Usage(budget=0.5),
}


@pytest.mark.parametrize("text", USAGES)
def test_a_usage_is_read_beside_a_name_and_reads_back(text):
    usage = USAGES[text]
    found, rest = take_usage(f"opus 5 {text}")
    assert (found, rest.strip(" ,/").removesuffix(" and")) == (usage, "opus 5")
    assert take_usage(" ".join(usage_phrases(usage)).casefold()) == (usage, "")


@pytest.mark.parametrize("text", ["opus $5", "opus 5$"])
def test_a_sum_of_money_is_no_version(text):
    assert take_usage(text, expected=True) == (Usage(budget=5), "opus")


@pytest.mark.parametrize(
    ("text", "usage"),
    [
        ("$5", Usage(budget=5)),
        ("10m", Usage(tokens=10_000_000)),
        ("500 a day", Usage(messages=500, period="day")),
        ("300k context", Usage(300_000, once=True)),
    ],
)
def test_bare_figures_count_only_where_a_usage_is_expected(text, usage):
    assert take_usage(text) == (None, text)
    assert take_usage(text, expected=True) == (usage, "")


@pytest.mark.parametrize(
    "text",
    ["gpt 5 in cursor", "qwen 27b in ollama", "1m tokens context", "50 tokens per second", "24gb"],
)
def test_other_figures_are_no_usage(text):
    assert take_usage(text) == (None, text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        *((text, "above zero") for text in ("0 tokens", "0 in 0 out", "-5m in 2m out")),
        ("1e999 tokens", "more tokens"),
        ("0 messages a day", "messages must be"),
        ("150% cached", "cached share"),
        *((text, "budget must be") for text in ("$0", "-$5", "$-5")),
    ],
)
def test_impossible_amounts_name_their_cause(text, cause):
    with pytest.raises(UserError, match=cause):
        take_usage(text, expected=True)
