import logging

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.commands.asking import read
from bot.questions.examples import EXAMPLES, example_questions
from tests.support.harness import buttons_of, member, moderator, open_bot, text_of

READINGS = {
    "whats the best coding model rn": "rank coding",
    "Best LLM for role-play? (RTX 4090)": "pick writing RTX 4090",
    "need somthing for maths under 2 bucks, open source": "pick math open weights under $2",
    "Best local model <= 32B for Python": "pick coding up to 32B",
    "bset modle for codign": "rank coding",
    "best model for agents that isnt from anthropic": "rank agents not Anthropic",
    "opus 5.5 or kimi k3 for math": "compare Claude Opus 5.5 vs Kimi K3 math",
    "is kimi k3 any good": "model Kimi K3",
    "how much is sonnet 5": "price Claude Sonnet 5",
    "what would 10m in 2m out cost on opus 5": "cost Claude Opus 5 10M in 2M out",
    "can i run kimi k3 on 24gb": "fits Kimi K3 24 GB",
    "why is claude so dumb today": "nerfed Claude",
    "is chatgpt down": "status ChatGPT",
    "why is grok 4.5 ranked so low in coding": "why Grok 4.5 coding",
    "any new models?": "new",
    "what can you do": "help",
}


def reading(bot, text):
    return read(bot.services, text).data(bot.services.snapshot.names.spelling, bot.clock.now())


async def ask(bot, text, origin=None, after=None):
    earlier = [button.token for button in buttons_of(after).values()] if after else []
    return await bot.layer.ask(text, origin or member(), earlier)


async def test_a_question_is_answered_by_a_command_that_the_reply_shows(bot):
    assert {text: reading(bot, text)["command"][1:] for text in READINGS} == READINGS
    for text, command in READINGS.items():
        reply = await ask(bot, text)
        assert reply.title == (await bot.ask(command)).title
        assert command == "help" or text_of(reply).endswith(f"/{command}")


@pytest.mark.slow
async def test_every_example_is_answered(tmp_path):
    async with open_bot(tmp_path) as bot:
        commands = [query.command for query in example_questions(bot.services.snapshot).values()]
    assert commands == ["rank", "compare", "pick", "price", "nerfed"]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("best pizza in town", "I only know about AI models"),
        ("what's the best text to speech model", "no ranking of speech"),
        ("best model for making music", "no ranking of music"),
        ("best embedding model", "no ranking of embedding"),
        ("how do I cancel my chatgpt subscription", "nothing about accounts"),
    ],
)
async def test_what_is_off_topic_gets_one_line_and_examples(bot, text, said):
    reply = await ask(bot, text)
    [line] = text_of(reply).splitlines()
    assert said in line
    assert set(buttons_of(reply)) <= {*EXAMPLES, "Tell the bot's owner"}


async def test_two_close_readings_are_both_offered(bot):
    reply = await ask(bot, "claude is acting up")
    assert list(buttons_of(reply)) == ["Is it down?", "Was it nerfed?"]
    assert (await bot.press(reply, "Is it down?")).title == (await bot.ask("status claude")).title


async def test_a_follow_up_builds_on_the_answer_that_it_replies_to(bot):
    first = await ask(bot, "best open model for coding")
    math = await ask(bot, "and for math?", member("7"), after=first)
    assert text_of(math).endswith("/rank math open weights")
    price = await ask(bot, "how much is opus 5.5")
    assert text_of(await ask(bot, "what about kimi k3?", after=price)).endswith("/price Kimi K3")
    assert text_of(await ask(bot, "is it down", after=price)).endswith("/status Claude Opus 5.5")


async def test_words_alone_change_nothing(bot):
    boss, totals = moderator(), bot.services.ballot_box.totals
    await bot.ask("vote grok 4.5 sharp", boss)
    for text in ("forget me", "delete my data", "admin settings tallies hidden", "ban 2"):
        assert not (await ask(bot, text, boss)).failed
    card = await ask(bot, "vote kimi k3 nerfed", boss)
    assert totals.live_votes == 1
    assert not (await bot.services.chats.settings(boss.community)).hide_tallies
    await bot.press(card, "Nerfed", boss)
    assert (await bot.data("model kimi k3"))["votes"]["nerfed"] == 1


async def test_a_command_that_does_not_parse_is_tried_as_a_question(bot):
    assert text_of(await bot.ask("rank which one is good at python")).endswith("/rank coding")
    assert (await bot.ask("price btc")).baffled


async def test_a_question_is_neither_stored_nor_logged(bot, data_dir, caplog):
    caplog.set_level(logging.DEBUG)
    for text in ("best coding model for zyzzyva", "zyzzyva", "is zyzzyva 7b any good"):
        await ask(bot, text)
    assert "zyzzyva" not in caplog.text
    assert not [path for path in data_dir.glob("*.sqlite3*") if b"zyzzyva" in path.read_bytes()]


async def test_a_long_text_is_refused(bot):
    assert "500 characters" in text_of(await ask(bot, "best model " * 46))


async def test_no_mix_of_words_breaks_the_reader(bot):
    words = [word for text in READINGS for word in text.split()] + list("$(<|?0é")

    @given(st.lists(st.sampled_from(words), max_size=14).map(" ".join))
    def check(text):
        found = reading(bot, text)
        assert (found["command"] is None) == (found["intent"] == "unknown")

    check()


@pytest.mark.parametrize(
    "line",
    [
        "ask zorp 5 vs kimi k3",
        "ask kimi k3 vs zorp 5 for coding",
        "ask is zorp 5 better than kimi k3",
        "cost zorp 5 vs kimi k3 10m in",
    ],
)
async def test_an_unknown_rival_is_named_and_not_dropped(bot, line):
    assert "No model is called “zorp 5”" in await bot.say(line)


@pytest.mark.parametrize("mark", ["**", "_", "`", "~~", "||"])
async def test_markdown_does_not_hide_a_limit(bot, mark):
    assert "/pick coding under $2" in await bot.say(f"ask {mark}best coding model under $2{mark}")
