import pytest

from scoring.changes.events import Cause, Move, Why
from storage import changes, digests, watches
from tests.support.harness import member, moderator, text_of


async def watched(bot, group="10"):
    return await watches.of_chat(bot.services.database, f"discord:{group}")


async def log_moves(bot, *moves, cause=Cause.OWN_SCORE):
    found = [Move(*move, Why(cause, move[0], ("GPQA",))) for move in moves]
    async with bot.services.database.transaction() as transaction:
        await changes.log(transaction, bot.clock.now(), found)


async def test_a_mistyped_word_gets_a_suggestion_and_adds_nothing(bot):
    reply = await bot.ask("admin watch prices kimmi k3", moderator())
    assert reply.failed
    assert "Did you mean leader" in await bot.say("admin watch leeder", moderator())
    assert "Did you mean coding" in await bot.say("changes codng")
    assert await watched(bot) == []
    await bot.press(reply, "Kimi K3", moderator())
    assert "price cuts for Kimi K3" in await bot.say("admin watch", moderator())


async def test_watches_are_added_listed_removed_and_logged(bot):
    await bot.ask("admin watch all", moderator())
    assert "already" in await bot.say("admin watch leader", moderator())
    assert "Which one" in await bot.say("admin watch remove", moderator())
    await bot.ask("admin watch remove 1", moderator())
    listed = await bot.ask("admin watch price cuts off", moderator())
    assert [watch.subject for watch in await watched(bot)] == ["leader", "nerfs"]
    await bot.press(listed, "✕ 1", moderator())
    assert (await bot.press(listed, "✕ 1", moderator())).failed
    assert [watch.subject for watch in await watched(bot)] == ["nerfs"]
    log = await bot.say("admin log", moderator())
    assert (log.count("added a watch"), log.count("removed a watch")) == (1, 3)


async def test_only_this_chats_moderators_can_change_its_alerts(bot):
    listed = await bot.ask("admin watch leader", moderator())
    overview = await bot.ask("admin digest daily", moderator())
    for line in ("admin watch prices", "admin digest off"):
        assert (await bot.ask(line, member())).failed
        assert (await bot.ask(line, moderator(group=None))).failed
    for outsider in (member(), moderator(group="20")):
        await bot.press(listed, "✕ 1", outsider)
        await bot.press(overview, "Turn off", outsider)
    assert len(await watched(bot)) == 1
    assert await digests.of_chat(bot.services.database, "discord:10")


async def test_a_chat_has_a_limit_on_watches(bot):
    for channel in range(6):
        await bot.ask("admin watch all", moderator(channel=str(channel)))
    assert "may have 25" in await bot.say("admin watch all", moderator(channel="99"))
    assert len(await watched(bot)) == 24
    listed = await bot.ask("admin watch", moderator())
    assert len(listed.buttons) <= 5
    assert "11. " in text_of(await bot.press(listed, "Next ›", moderator()))
    await bot.ask("admin watch remove all", moderator())
    assert await watched(bot) == []


async def test_a_digest_is_set_changed_in_part_and_turned_off(bot):
    text = await bot.say("admin digest weekly Friday 6pm New York", moderator())
    assert "every Friday at 18:00 (America/New_York)" in text
    assert "Next: Friday 4 Dec 2026, 18:00" in text
    assert (await bot.ask("admin digest daily 25:00", moderator())).failed
    assert "daily at 18:00 (America/New_York)" in await bot.say("admin digest daily", moderator())
    assert "is off" in await bot.say("admin digest OFF", moderator())
    log = await bot.say("admin log", moderator())
    assert (log.count("set the digest"), log.count("digest off")) == (2, 1)


async def test_one_of_several_makers_is_removed_by_name(bot):
    await bot.ask("admin watch prices anthropic openai", moderator())
    await bot.ask("admin watch remove openai", moderator())
    assert [watch.family for watch in await watched(bot)] == ["Anthropic"]


@pytest.mark.parametrize("words", ["now", "Preview", "send it now"])
async def test_a_digest_preview_changes_nothing(bot, words):
    await log_moves(bot, ("kimi-k3", "coding", 4, 3))
    reply = await bot.ask(f"admin digest {words}", moderator())
    assert reply.title == "Daily digest: Kimi K3 rose from #4 to #3 in coding"
    assert await digests.of_chat(bot.services.database, "discord:10") is None
    await bot.ask("admin digest weekly", moderator())
    before = await digests.of_chat(bot.services.database, "discord:10")
    assert "Weekly digest: Kimi" in await bot.say(f"admin digest {words}", moderator())
    assert await digests.of_chat(bot.services.database, "discord:10") == before


async def test_a_previewed_schedule_is_set_by_one_tap(bot):
    reply = await bot.ask("admin digest preview friday 6pm utc+5:30", moderator())
    await bot.press(reply, "(UTC+05:30)", moderator())
    found = await digests.of_chat(bot.services.database, "discord:10")
    assert found.schedule == (4, 18 * 60, "UTC+05:30")


async def test_a_digest_that_is_due_keeps_its_turn_when_set_again(bot):
    await bot.ask("admin digest daily", moderator())
    before = await digests.of_chat(bot.services.database, "discord:10")
    bot.clock.advance(days=1)
    await bot.ask("admin digest daily", moderator())
    assert await digests.of_chat(bot.services.database, "discord:10") == before
