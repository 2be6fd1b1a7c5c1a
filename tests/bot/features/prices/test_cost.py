import shutil

import pytest

from tests.support.harness import open_bot, refreshed
from tests.support.local_models import write_local_mirror
from tests.support.short_answers import check_short_answer

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def local_folder(tmp_path_factory):
    folder, mirror = tmp_path_factory.mktemp("local"), tmp_path_factory.mktemp("local_mirror")
    return refreshed(folder, write_local_mirror(mirror))


@pytest.fixture
def data_dir(tmp_path, local_folder):
    return shutil.copytree(local_folder, tmp_path / "data")


FIRST_LINES = {
    "cost opus 5 10m in 2m out": "Claude Opus 5 costs $100 for 10M in 2M out",
    "cost opus 5 500 messages a day": "Claude Opus 5 costs $11.25 a day for 500 messages",
    "cost opus 5 40m tokens a week": "Claude Opus 5 costs $360 a week",
    "cost opus 5 10m in 2m out 80% cached": "Claude Opus 5 costs $64 for",
    "cost opus 5 how far does $5 go": "$5 buys about 222 messages with Claude Opus 5",
    "cost opus 5 $45 500 messages a day": "$45 lasts about 4 days with Claude Opus 5",
    "cost gemini 3.1 pro 300k in 0 out once": "Gemini 3.1 Pro costs $1.20",
    "cost gemini 3.1 pro 300k in 0 out": "Gemini 3.1 Pro costs $0.60",
    "cost gemini 3.1 pro 2m once": "Gemini 3.1 Pro takes at most 1M tokens at once",
    "cost claude, kimi, glm, deepseek 500 messages a day 80% cached": "GLM-5.3-Flash is cheapest",
    "cost how far does $5 go": "$5 buys about",
}


async def test_the_first_line_is_the_answer_and_every_button_works(bot):
    for line, start in FIRST_LINES.items():
        await check_short_answer(bot, line, start)


async def test_cost_as_json_is_for_the_usage_as_typed(bot):
    data = await bot.data("cost opus 5 vs kimi k3 10m in 2m out a week")
    assert (data["input_tokens"], data["output_tokens"]) == (10_000_000, 2_000_000)
    assert [(row["model"], row["usd"], row["provider"]) for row in data["rows"]] == [
        ("claude-opus-5", 100, "anthropic"),
        ("kimi-k3", 60, "moonshotai"),
    ]
    assert (data["rows"][1]["cheapest"]["provider"], data["rows"][1]["cheapest"]["usd"]) == (
        "deepinfra",
        51,
    )


async def test_cost_states_its_assumptions_and_names_a_cheaper_equal(bot):
    text = await bot.say("cost opus 5 500 messages a day")
    assert "Assumes 2K tokens in and 500 out a message, no caching" in text
    assert "Reasoning adds output tokens" in text
    assert "About $337.50 a month" in text
    assert "Cheaper and about as good: Claude Opus 5.5, $9 a day" in text
    assert "(Claude: the best current model)" in await bot.say("cost claude 1m tokens")


async def test_details_keep_what_was_assumed(bot):
    reply = await bot.ask("cost claude")
    assert "messages a day" in reply.data["assumptions"][0]
    assert (await bot.press(reply, "Details")).data == reply.data


async def test_the_size_of_a_message_comes_from_the_config(data_dir):
    async with open_bot(data_dir, overrides={"usage": {"message_input_tokens": 100}}) as bot:
        assert (await bot.data("cost opus 5 10 messages"))["input_tokens"] == 1000


async def test_a_mistake_gets_one_line(bot):
    for line, cause in {
        "cost opus 5 -1m tokens": "above zero",
        "cost opus 5, kimi k3, glm 5.2, grok 4.5, sonnet 5 1m tokens": "At most 4",
    }.items():
        [text] = (await bot.say(line)).splitlines()
        assert cause in text, line
