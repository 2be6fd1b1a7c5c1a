import pytest

from bot.chat.reply import Audience
from bot.scheduling.retention import delete_expired
from storage import questions
from tests.support.harness import buttons_of, member, owner, text_of

MISS = "=which model is best at knitting <b>@everyone</b> socks"
OFFER = "Tell the bot's owner"


async def sent(bot):
    return (await bot.data("admin questions", owner()))["questions"]


async def send(bot, text, who=None):
    preview = await bot.press(await bot.layer.ask(text, who or member()), OFFER, who)
    return await bot.press(preview, "Send", who)


@pytest.mark.parametrize(
    ("text", "is_offered"),
    [
        ("what is the capital of France", True),
        ("best uncensored model for writing", True),
        ("best model for coding", False),
    ],
)
async def test_it_is_offered_for_a_refusal_or_unused_words(bot, text, is_offered):
    for reply in (await bot.layer.ask(text, member()), await bot.ask(f"ask {text}")):
        assert (OFFER in buttons_of(reply)) is is_offered


async def test_only_the_askers_second_tap_stores_what_it_showed(bot):
    answer = await bot.layer.ask(MISS, member())
    assert (await bot.press(answer, OFFER, member("2"))).failed
    preview = await bot.press(answer, OFFER)
    assert MISS in text_of(preview)
    assert (await bot.press(preview, "Send", member("2"))).failed
    assert await sent(bot) == []
    for _ in range(2):
        assert not (await bot.press(preview, "Send")).failed
    [question] = await sent(bot)
    assert question["text"] == MISS
    assert f"intent: {question['intent']}" in text_of(preview)
    listing = await bot.ask("admin questions", owner("10"))
    assert listing.audience is Audience.PRIVATE
    assert str(bot.services.voter_key.voter_of(member())) not in text_of(listing)
    assert (await bot.ask("admin questions")).failed


async def test_an_unsent_question_is_gone_after_ten_minutes(bot):
    answer = await bot.layer.ask(MISS, member())
    bot.clock.advance(minutes=11)
    assert (await bot.press(answer, OFFER)).failed


async def test_they_are_limited_forgotten_and_expire(bot):
    outcomes = [await send(bot, f"{MISS} {'x' * n}") for n in range(questions.MOST_A_DAY + 1)]
    assert [reply.failed for reply in outcomes] == [False] * questions.MOST_A_DAY + [True]
    await send(bot, MISS, member("2"))
    await bot.ask("forget confirm")
    assert len(await sent(bot)) == 1
    bot.clock.advance(days=31)
    await delete_expired(bot.services)
    assert await bot.services.database.rows("SELECT * FROM questions") == []
