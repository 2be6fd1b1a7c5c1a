"""Which language a reply is in, and that every catalogue is whole."""

import re
from datetime import date

import pytest
from babel.messages.catalog import Message

from bot.languages import Language, date_text, speaking
from bot.wording.messages import say_count
from scripts.messages import TRANSLATED, faults, faults_of, template
from storage import chat_settings
from tests.support.alerts import Chats, log_a_price_cut
from tests.support.harness import buttons_of, member, moderator, owner, text_of

RUSSIAN, CHINESE = re.compile("[\u0430-\u044f]"), re.compile("[\u4e00-\u9fff]")


@pytest.mark.slow
def test_no_message_is_missing_stale_or_uncompiled():
    wanted = template()
    found = [(language, fault) for language in TRANSLATED for fault in faults(language, wanted)]
    assert found == [], "run: python -m scripts.messages"


@pytest.mark.parametrize(
    ("english", "translation"),
    [
        ("{model} is best", ""),
        ("{model} is best", "{modelo} es el mejor"),
        ("{share:.0%} of tokens", "{share} de los tokens"),
        ("{model} is best", "{model es el mejor"),
        ("Try /rank", "Prueba /clasificar"),
        (("a day", "{count} days"), ("un dia", "unos dias")),
    ],
)
def test_a_faulty_translation_is_named(english, translation):
    assert list(faults_of(Message(english, translation), plurals=2))


def test_numbers_plurals_and_dates_are_the_languages_own():
    with speaking(Language.RUSSIAN):
        days = [say_count("day", "{count} days", count) for count in (21, 22, 1025)]
        assert days == ["21 день", "22 дня", "1\xa0025 дней"]
    with speaking(Language.CHINESE):
        assert date_text(date(2026, 11, 5), "yMMMd") == "2026年11月5日"
    assert date_text(date(2026, 11, 5), "yMMMd") == "5 Nov 2026"


async def test_a_question_is_answered_in_its_own_language_whatever_the_chats(bot):
    await bot.ask("admin settings language ru", moderator())
    assert CHINESE.search((await bot.layer.ask("写代码哪个模型最好", member())).title)
    assert (await bot.layer.ask("which model is best for coding", member())).title.isascii()
    assert RUSSIAN.search((await bot.layer.ask("opus vs kimi", member())).title)


async def test_commands_and_buttons_follow_the_chat_and_leave_other_chats_alone(bot):
    english = await bot.ask("rank coding")
    await bot.ask("admin settings language ru", moderator())
    asker = member(language=Language.CHINESE)
    for line in ("rank coding", "help", "privacy", "vote kimi k3", "rank nonsense"):
        reply = await bot.ask(line, asker)
        assert RUSSIAN.search(text_of(reply)), line
    assert RUSSIAN.search(text_of(await bot.press(english, "Details", asker)))
    assert RUSSIAN.search("".join(buttons_of(await bot.ask("rank coding"))))
    assert (await bot.ask("rank coding", member(group="11"))).title == english.title


async def test_in_private_a_command_follows_the_person(bot):
    reply = await bot.ask("rank coding", member(group=None, language=Language.CHINESE))
    assert CHINESE.search(reply.title)


async def test_owners_text_and_json_stay_english(bot):
    status = await bot.say("admin status", owner(language=Language.RUSSIAN))
    assert not RUSSIAN.search(status)
    for line in ("rank coding", "model kimi k3", "cost kimi k3", "compare kimi k3 vs opus"):
        russian = await bot.data(line, member(group=None, language=Language.RUSSIAN))
        assert russian == await bot.data(line, member(group=None))


async def test_a_server_starts_with_its_locale_and_keeps_a_moderators_choice(bot):
    server = member(group_language=Language.RUSSIAN)
    assert RUSSIAN.search((await bot.layer.welcome(server)).title)
    await bot.ask("admin settings language en", moderator())
    assert not RUSSIAN.search(text_of(await bot.layer.welcome(server)))


async def test_each_chat_gets_its_digest_in_its_own_language(bot):
    chats = Chats(bot)
    for group, language in (("10", "zh"), ("11", "en")):
        await bot.ask(f"admin settings language {language}", moderator(group=group))
        await bot.ask("admin digest daily 9:00", moderator(group=group))
    await log_a_price_cut(bot)
    posts = await chats.delivered(seconds=25 * 3600)
    in_chinese = {to.channel: bool(CHINESE.search(text_of(reply))) for to, reply in posts}
    assert in_chinese == {"10": True, "11": False}


@pytest.mark.parametrize("ending", ["follow stop", "forget confirm"])
async def test_a_followers_language_goes_with_their_last_follow(bot, ending):
    follower = member(group=None, language=Language.SPANISH)
    offer = await bot.ask("follow kimi k3", follower)
    await bot.press(offer, next(iter(buttons_of(offer))), follower)
    assert len(await chat_settings.load_all(bot.services.database)) == 1
    await bot.ask(ending, follower)
    assert await chat_settings.load_all(bot.services.database) == {}


@pytest.mark.slow
async def test_a_chinese_chart_with_no_font_is_drawn_in_english(bot, monkeypatch):
    async def only_without_chinese(_, language, __):
        return language is not Language.CHINESE

    monkeypatch.setattr("bot.charts.studio.ChartStudio.can_write", only_without_chinese)
    english = await bot.ask("chart rank coding", member(group=None))
    chinese = await bot.ask("chart rank coding", member(group=None, language=Language.CHINESE))
    assert chinese.image.png == english.image.png
