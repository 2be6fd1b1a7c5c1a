"""The labelled questions are still read right, and the judge of answers can be trusted."""

from statistics import mean

import pytest

from benchmarks.questions import answers, reading
from benchmarks.questions.__main__ import HERE
from benchmarks.questions.judging import DECLINED, RIGHT, WRONG, Answered, judge
from benchmarks.questions.models import Models
from benchmarks.questions.patterns import matches
from scripts.messages import TRANSLATED
from tests.support.shared import UPSTREAM_WIDER, needs_shared

FLOORS = {
    ("working.jsonl", reading.ON_TOPIC): 0.98,
    ("working.jsonl", reading.OFF_TOPIC): 0.97,
    ("set-aside.jsonl", reading.ON_TOPIC): 0.89,
    ("set-aside.jsonl", reading.OFF_TOPIC): 0.90,
}


@pytest.mark.slow
@needs_shared
async def test_labelled_questions_stay_above_their_floors(wider_bot):
    reader = reading.reader_of(wider_bot)
    shares = {
        (name, topic): mean(reading.marks(reader, reading.labelled(HERE / name))[topic])
        for name, topic in FLOORS
    }
    assert {group: share for group, share in shares.items() if share < FLOORS[group]} == {}


@pytest.mark.slow
@needs_shared
@pytest.mark.parametrize(
    ("half", "right", "wrong"),
    [
        ("working", 0.97, 0.02),
        ("set-aside", 0.89, 0.07),
        *((f"{language}-working", 0.96, 0.02) for language in TRANSLATED),
        ("ru-set-aside", 0.9, 0.04),
        ("es-set-aside", 0.9, 0.04),
        ("zh-set-aside", 0.85, 0.11),
    ],
)
async def test_answers_stay_above_their_floors(wider_bot, half, right, wrong):
    models = Models(wider_bot.services.snapshot, UPSTREAM_WIDER)
    verdicts = await answers.score(wider_bot, models, HERE / f"answers-{half}.jsonl")
    assert verdicts[RIGHT] >= right * verdicts.total()
    assert verdicts[WRONG] <= wrong * verdicts.total()


@pytest.mark.slow
@needs_shared
async def test_an_answer_is_judged_by_the_models_that_it_offers(wider_bot):
    models = Models(wider_bot.services.snapshot, UPSTREAM_WIDER)
    limits = {"like": "claude-opus-5.5"}
    every = {"cheaper_than": "claude-opus-5.5", "not_makers": ["Google"]}
    question = {"intent": ["best"], "limits": limits, "every": every, "ignored": []}

    def verdict(text, **read):
        answered = Answered({"intent": "best", "limits": limits, **read}, text)
        return judge(question, answered, models)[0]

    good = "Use Claude Sonnet 5.5 (not Gemini 4 Carbon): half the price of Opus 5.5"
    assert verdict(good) == RIGHT
    assert verdict(good, ignored=["please"]) == WRONG
    assert verdict(f"{good}\nOr Gemini 4 Carbon") == WRONG
    assert verdict(f"{good}\nOr Fable 5.2") == WRONG
    assert verdict("Use Claude Opus 5.5\nOr Sonnet 5.5") == WRONG
    assert verdict("I did not understand that", intent="unknown") == DECLINED


@pytest.mark.parametrize(
    ("pattern", "said", "not_said"),
    [
        ("<yes>", "Yes: it takes images", "It has eyes"),
        ("<no>", "No, it is closed", "It has no votes"),
        ("<unknown>", "Its size is not known", "It is well known"),
        ("<tokens 131072>", "up to 128K out", "1128K"),
        ("<tokens 1048576>", "1.05M tokens", "2.1M tokens"),
        ("<usd 2>", "$2/$10", "$2.50"),
        ("<percent 75.8>", "76% on GPQA", "76.9% on GPQA"),
        ("<month 2026-09>", "22 September 2026", "September 2025"),
    ],
)
def test_a_pattern_takes_usual_spellings_and_no_near_miss(pattern, said, not_said):
    assert matches(pattern, said)
    assert not matches(pattern, not_said)
