from bot.chat.origin import Lack
from storage import check_ins, digests, watches
from tests.support.harness import buttons_of, member, moderator, text_of


async def tap(bot, *labels):
    reply = await bot.ask("admin setup", moderator())
    for label in labels:
        reply = await bot.press(reply, label, moderator())
        assert reply.replaces, text_of(reply)
    return reply


async def test_a_chat_is_set_up_by_taps_alone(bot):
    reply = await tap(
        bot,
        *("math", "Next ›"),
        *("New models", "Outages", "Price cuts", "Price cuts", "Next ›"),
        *("Weekly", "New York", "18:00", "Next ›"),
        *("Hide until they vote", "Next ›"),
        *("Daily", "Next ›"),
        *("Español", "English", "Done"),
    )
    database = bot.services.database
    settings = await bot.services.chats.settings("discord:10")
    assert (settings.board, settings.hide_tallies) == ("math", True)
    found = await watches.of_chat(database, "discord:10")
    assert [watch.subject for watch in found] == ["models", "outages"]
    digest = await digests.of_chat(database, "discord:10")
    assert digest.schedule == (0, 18 * 60, "America/New_York")
    check_in = await check_ins.of_chat(database, "discord:10")
    assert check_in.schedule == (None, 9 * 60, "America/New_York")
    assert "News: new models and outages" in text_of(reply)
    assert "added a watch: outages" in await bot.say("admin log", moderator())


async def test_walking_through_changes_nothing_and_shows_what_is_set(bot):
    await bot.ask("admin watch leader", moderator())
    log = await bot.say("admin log", moderator())
    buttons = buttons_of(await tap(bot, "Next ›"))
    assert [label for label, button in buttons.items() if button.selected] == ["New leader"]
    await tap(bot, "Next ›", "Next ›", "‹ Back", "Next ›", "Next ›", "Next ›", "Next ›", "Done")
    assert await bot.say("admin log", moderator()) == log


async def test_every_offered_time_zone_is_accepted(bot):
    reply = await tap(bot, "Next ›", "Next ›", "Daily")
    assert len(reply.buttons) <= 5
    for zone in reply.buttons[2].options:
        after = await bot.press(reply, zone.label, moderator())
        assert buttons_of(after)[zone.label].selected


async def test_a_member_cannot_use_a_moderators_buttons(bot):
    assert (await bot.press(await tap(bot, "Next ›"), "Outages", member())).failed
    assert await watches.of_chat(bot.services.database, "discord:10") == []


async def test_stray_words_open_the_first_step(bot):
    for words in ("please", "99", "0 nonsense here"):
        assert "Step 1 of 6" in await bot.say(f"admin setup {words}", moderator())


async def test_it_says_what_the_bot_lacks_in_the_chat(bot):
    async def lacks():
        return [Lack.FILES]

    origin = moderator(lacks=lacks)
    assert "Attach Files" in await bot.say("admin setup", origin)
    assert "Attach Files" in text_of(await bot.layer.welcome(origin))
    welcome = await bot.layer.welcome(moderator())
    assert "⚠️" not in text_of(welcome)
    answers = [await bot.press(welcome, label) for label in buttons_of(welcome)]
    assert [answer.failed for answer in answers] == [False] * 3
