import pytest

from tests.support.harness import member, open_bot
from tests.support.voters import assert_short


async def rows(bot, words=""):
    found = (await bot.data(f"plans {words}"))["plans"]
    return [(row["plan"], row["model"], row["monthly_tokens"] / 1e9) for row in found]


async def test_the_best_model_leads_and_a_plans_rows_stay_apart(bot):
    assert await rows(bot, "coding under $20") == [
        ("Claude Pro", "claude-opus-5.5", 1),
        ("Claude Pro", "claude-sonnet-5", 4),
        ("ChatGPT Plus", "gpt-5.6-sol", 2),
        ("GLM Lite", "glm-5.2", 3),
    ]
    assert (await rows(bot, "under $100"))[0] == ("Claude Max 5x", "claude-opus-5.5", 6)


@pytest.mark.parametrize(
    ("question", "command"),
    [
        ("i have $20 a month for coding", "/plans coding under $20"),
        ("chatgpt plus or claude pro?", "/plans chatgpt plus vs claude pro"),
        ("is claude max 5x worth it over the api", "/plans claude max 5x worth"),
        ("which subscription has opus 5.5", "/plans with Claude Opus 5.5"),
        ("how do I cancel my claude pro subscription", None),
    ],
)
async def test_questions_lead_to_it(bot, question, command):
    reply = await bot.layer.ask(question, member())
    assert reply.reading["command"] == command
    assert_short(reply)


async def test_the_api_is_priced_on_an_agents_work(bot):
    # 97% at $0.40, 2.5% at $4 and 0.5% at $20 is $0.588 a million.
    assert "over about 30M tokens" in await bot.say("plans claude pro worth")


async def test_a_plan_that_it_lacks_is_not_guessed_at(bot):
    reply = await bot.ask("plans copilot pro")
    assert (reply.data["plans"], reply.data["unknown"]) == ([], ["copilot pro"])
    assert "I have no data on that plan" in reply.title


async def test_old_figures_give_their_age(bot):
    bot.clock.advance(days=100)
    assert "130 days old" in await bot.say("plans")


async def test_with_the_source_off_it_says_what_the_budget_buys(tmp_path, fixture_mirror):
    async with open_bot(tmp_path, overrides={"sources": {"plans": {"enabled": False}}}) as bot:
        await bot.refresh(fixture_mirror)
        text = await bot.say("plans under $20")
    assert "no data on plans" in text
    assert "$20 buys about 30M of Opus 5.5" in text
