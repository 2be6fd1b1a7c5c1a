import pytest

from bot.chat.platforms import Platform
from scoring.changes.events import Rates, Repricing
from storage import changes
from tests.support.bot_api import Person
from tests.support.harness import member
from tests.support.waiting import until

pytestmark = pytest.mark.slow

USER, OTHER = 7310928465, 7310928466


def is_stored(bot, user):
    files = bot.services.setup.data_dir.glob("sharprank.sqlite3*")
    return any(str(user).encode() in file.read_bytes() for file in files)


async def test_telegram_says_so_at_once(start, telegram):
    async with start() as bot:
        people = [Person(telegram, user) for user in (USER, OTHER)]
        for person in people:
            await person.ask("/follow opus 5 confirm")
        assert is_stored(bot, USER)
        people[0].change_bot(people[0].private_chat, "member", "left")
        await until(lambda: not is_stored(bot, USER))
        assert is_stored(bot, OTHER)


async def cut_a_price(bot):
    news = [Repricing("claude-opus-5", Rates(4, 4, None), Rates(2, 2, None))]
    async with bot.services.database.transaction() as transaction:
        await changes.announce(transaction, bot.clock.now(), news)


async def test_telegram_refuses_a_message(start, telegram):
    async with start() as bot:
        await bot.data("follow claude-opus-5 confirm", member(USER, None, Platform.TELEGRAM))
        assert is_stored(bot, USER)
        await cut_a_price(bot)  # They never opened a chat with the bot, so it is forbidden.
        await until(lambda: not is_stored(bot, USER))


async def test_discord_refuses_a_message(start, discord):
    async with start(discord) as bot:
        await discord.say("follow", model="claude-opus-5 confirm")
        assert is_stored(bot, discord.member.id)
        discord.env.inject_error("POST", "/channels/*/messages", status=403, code=50007)
        await cut_a_price(bot)
        await until(lambda: not is_stored(bot, discord.member.id))
