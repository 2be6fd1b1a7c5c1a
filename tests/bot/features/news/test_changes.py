from datetime import UTC, datetime, timedelta

import pytest

from bot.chat.platforms import Platform
from bot.queries.news import ChangesQuery
from bot.queries.reading import read_query
from scoring.changes.events import Cause, Lead, Move, Why
from scoring.changes.topics import Topic
from storage import changes
from tests.support.harness import buttons_of, member, text_of


async def log_moves(bot, *moves, cause=Cause.OWN_SCORE, at=None):
    found = [Move(*move, Why(cause, move[0], ("GPQA",))) for move in moves]
    await log(bot, found, at)


async def log(bot, found, at=None):
    async with bot.services.database.transaction() as transaction:
        await changes.log(transaction, at or bot.clock.now(), found)


async def test_interests_are_read_as_people_type_them(bot):
    for typed, meant in {
        "New Models": ["models"],
        "new": ["models"],
        "new leader in Code": ["leader", "coding"],
        "price cuts for GPT 5.6 sol": ["prices", "GPT-5.6 Sol"],
        "opus 5,5 nerf verdicts": ["nerfs", "Claude Opus 5.5"],
        "new models, new leader": ["models", "leader"],
        "#1 coding": ["leader", "coding"],
        "leader,prices": ["leader", "prices"],
        "maths kimi k3": ["math", "Kimi K3"],
        "all": [],
        "prices for Claude": ["prices", "Claude"],
        "outages anthropic, openai and grok": ["outages", "Anthropic", "OpenAI", "Grok"],
        "all outages": ["outages"],
        "all and outages": list(Topic),
        "opus coding": ["coding", "Opus"],
    }.items():
        read = read_query(ChangesQuery, bot.services.snapshot, typed, bot.clock.now().date())
        found = read.interest
        assert list(filter(None, [*found.topics, found.board, *found.names])) == meant, typed


async def test_a_named_month_is_that_month_to_the_second(bot):
    november, second = datetime(2026, 11, 1, tzinfo=UTC), timedelta(seconds=1)
    october = november.replace(month=10)
    moments = (october - second, october, november - second, november)
    for name, at in zip(("grok-4.5", "kimi-k3", "glm-5.2", "gpt-5.6-sol"), moments, strict=True):
        await log_moves(bot, (name, "coding", 4, 3), at=at)
    for line in ("changes in october", "ask what changed in october 2026"):
        data = await bot.data(line)
        assert [change["model"] for change in data["changes"]] == ["kimi-k3", "glm-5.2"]


async def test_a_past_lead_is_not_said_to_hold_now(bot):
    lead = Lead("kimi-k3", "math", "glm-5.2", Why(Cause.UNCLEAR))
    await log(bot, [lead], datetime(2026, 10, 9, tzinfo=UTC))
    title = (await bot.ask("changes in october")).title
    assert title == "October 2026: Kimi K3 took the lead in math from GLM-5.2"


async def test_a_period_before_the_records_says_how_long_they_are_kept(bot):
    await log_moves(bot, ("kimi-k3", "coding", 4, 3))
    reply = await bot.ask("ask what changed in march 2026")
    assert (reply.title, reply.data["changes"]) == ("March 2026: I have no record of that time", [])
    assert "Changes are kept for 90 days" in text_of(reply)
    assert "March 2026" in (await bot.press(reply, "Releases of that time")).title
    partly = await bot.ask("changes in 2026")
    assert "kept for 90 days" in text_of(partly)
    assert partly.data["since"] == bot.clock.now() - timedelta(days=90)
    assert "kept for" not in await bot.say("changes 90 days")
    assert (await bot.ask("changes in march 2027")).failed


async def test_changes_keeps_to_the_top_unless_a_model_is_named(bot):
    await log_moves(bot, ("kimi-k3", "coding", 40, 30), ("glm-5.2", "coding", 9, 12))
    await log_moves(bot, ("glm-5.2", "coding", 12, 15))
    reply = await bot.ask("changes")
    assert reply.title == "Last 7 days: GLM-5.2 fell from #9 to #15 in coding"
    text = text_of(await bot.press(reply, "Details"))
    assert "GLM-5.2: coding #9 → #15\n    Why: its own score on GPQA" in text
    assert "Kimi" not in text
    assert "Coding #40 → #30" in await bot.say("changes kimi k3 details")
    assert "Nothing" in await bot.say("changes math")


@pytest.mark.parametrize("span", ["30d", "the last month", "2 weeks", "9999 days"])
async def test_changes_looks_further_back_on_request(bot, span):
    await log_moves(bot, ("kimi-k3", "coding", 4, 3))
    bot.clock.advance(days=10)
    reply = await bot.ask("changes")
    assert "Kimi" not in text_of(reply)
    assert "Kimi" in text_of(await bot.press(reply, "30 days"))
    assert "Kimi" in await bot.say(f"changes {span}")


async def test_changes_is_paged_in_a_chat_and_whole_in_the_terminal(bot):
    models = bot.services.snapshot.catalogue.language.models
    await log_moves(bot, *((model, "math", 1, place) for place, model in enumerate(models, 2)))
    first = await bot.ask("changes math details")
    assert len(first.body) == 10
    second = await bot.press(first, "Next ›")
    assert len(second.body) == len(models) - 10
    assert "Next ›" not in buttons_of(second)
    whole = await bot.ask("changes math details", member(platform=Platform.TERMINAL))
    assert len(whole.body) == 12


async def test_a_days_moves_by_votes_are_stored_as_one(bot):
    for old, new in ((5, 4), (4, 5), (5, 3)):
        await log_moves(bot, ("kimi-k3", "coding", old, new), cause=Cause.VOTES)
    assert await bot.services.database.rows("SELECT count(*) FROM changes") == [(1,)]
    assert "#5 → #3: votes" in await bot.say("changes coding details")
