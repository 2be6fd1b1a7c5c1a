import re

import pytest

from bot.chat.reply import LinkButton
from tests.support.harness import open_bot, text_of
from tests.support.status import ago, entry, read_feeds


async def state(bot, name):
    [maker] = (await bot.data(f"status {name}"))["makers"]
    return maker["state"]


async def test_an_incident_counts_for_the_models_that_it_names(bot):
    await read_feeds(bot, anthropic=[entry("a1", "Errors on Opus 5.5", ago(bot, 20))], openai=[])
    for name in ("anthropic", "Claude", "opus", "opus 5.5", "is claude code down?", "claude.ai"):
        assert await state(bot, name) == "incident", name
    for name in ("opus 5", "sonnet", "chatgpt", "OpenAI"):
        assert await state(bot, name) == "up", name
    [maker] = (await bot.data("status opus 5.5"))["makers"]
    [found] = maker["incidents"]
    assert (maker["maker"], found["id"], found["impact"]) == ("Anthropic", "a1", "major")
    assert (found["started"], found["resolved"]) == (ago(bot, 20), None)
    assert found["models"] == ["claude-opus-5.5"]
    assert "“Errors on Opus 5.5”" in await bot.say("status")


async def test_billing_and_other_labs_put_no_maker_down(bot):
    await read_feeds(
        bot,
        anthropic=[entry("a", "Invoices are late", ago(bot, 20))],
        mistral=[entry("m", "Errors on Claude Opus 5.5", ago(bot, 20))],
    )
    assert [await state(bot, name) for name in ("claude", "mistral", "opus 5.5")] == ["up"] * 3
    assert "At Mistral AI" in await bot.say("status opus 5.5")


async def test_a_feed_that_was_never_read_or_is_stale_is_unknown_with_a_link(bot):
    assert {maker["state"] for maker in (await bot.data("status"))["makers"]} == {"unknown"}
    await read_feeds(bot, anthropic=[])
    bot.clock.advance(minutes=29)
    assert await state(bot, "claude") == "up"
    bot.clock.advance(minutes=2)
    assert await state(bot, "claude") == "unknown"
    reply = await bot.ask("status claude")
    assert LinkButton("Status page", "https://status.claude.com") in reply.buttons[0]
    assert await state(bot, "qwen") == "unknown"


@pytest.mark.parametrize("feeds", [{}, {"anthropic": b"<html>"}, {"anthropic": [{"id": "a"}]}])
async def test_a_failing_feed_is_unknown_at_once_and_ends_no_incident(bot, feeds):
    await read_feeds(bot, anthropic=[entry("a", "Many errors", ago(bot, 20))])
    await read_feeds(bot, openai=[], **feeds)
    assert (await state(bot, "claude"), await state(bot, "gpt")) == ("unknown", "up")
    assert "Open when last read: “Many errors”" in await bot.say("status claude")


async def test_nothing_is_up_while_the_feeds_are_turned_off(data_dir):
    async with open_bot(data_dir) as bot:
        await read_feeds(bot, anthropic=[])
    async with open_bot(data_dir, overrides={"status": {"enabled": False}}) as bot:
        assert await state(bot, "claude") == "unknown"


async def test_replies_stay_short_when_everything_is_down(bot):
    many = [entry(str(n), f"{n} errors " + "again " * 90, ago(bot, 3000 + n)) for n in range(9)]
    pages = ("anthropic", "openai", "mistral", "moonshot", "minimax")
    await read_feeds(bot, **dict.fromkeys(pages, many))
    for line in ("status", "status claude", "status opus 5.5"):
        text = re.sub(r" <\S+>|Status page: \S+", "", text_of(await bot.ask(line)))
        assert len(list(filter(None, text.splitlines()))) <= 11
        assert len(text) <= 600
    assert (await bot.say("status claude details")).count("errors again") == 9


async def test_several_makers_are_answered_together(bot):
    await read_feeds(bot, anthropic=[entry("a", "Many errors", ago(bot, 20))], openai=[])
    makers = (await bot.data("status claude, chatgpt or z.ai"))["makers"]
    states = {maker["maker"]: maker["state"] for maker in makers}
    assert states == {"Anthropic": "incident", "OpenAI": "up", "Z.ai": "unknown"}


async def test_the_cloud_feed_does_not_speak_for_ai_studio(bot):
    await read_feeds(bot, google=b"[]")
    assert (await state(bot, "vertex ai"), await state(bot, "ai studio")) == ("up", "unknown")


async def test_changes_outages_is_the_status_history(bot):
    await read_feeds(bot, anthropic=[entry("a", "Many errors", ago(bot, 20))], openai=[])
    for names in ("", "claude", "claude and chatgpt"):
        assert await bot.say(f"changes outages {names}") == await bot.say(f"status {names} details")


async def test_a_period_keeps_to_the_incidents_that_were_open_in_it(bot):
    day = 24 * 60
    old = entry("old", "Many errors", ago(bot, 45 * day), ago(bot, 45 * day - 30))
    await read_feeds(bot, anthropic=[entry("new", "Many errors", ago(bot, 20)), old])

    async def listed(line):
        makers = (await bot.data(line))["makers"]
        return [found["id"] for maker in makers for found in maker["incidents"]]

    assert await listed("changes outages in october") == ["old"]
    assert await listed("status claude last 3 days") == ["new"]
    assert "kept for 90 days" in (await bot.ask("changes outages in march")).title
    assert (await bot.ask("status claude today")).title == (await bot.ask("status claude")).title
