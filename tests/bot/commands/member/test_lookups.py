"""/price, /help and what is suggested while typing."""

from hypothesis import given
from hypothesis import strategies as st

from bot.commands.registry import COMMANDS
from bot.declaration import Access, Kind
from bot.language.text import tidy
from tests.support.harness import member, text_of


async def test_price_names_the_provider_the_time_and_the_caveat(bot):
    bot.clock.advance(hours=3)
    text = await bot.say("price gpt 5.6 sol details")
    for expected in ("Official at OpenAI", "$5 in · $30 out", "seen 3 h ago", "Confirm them"):
        assert expected in text


async def test_help_covers_every_command(bot):
    members = text_of(await bot.press(await bot.ask("help"), "All commands"))
    moderators = await bot.say("admin")
    for command in bot.layer.commands:
        listing = members if command.access is Access.ANYONE else moderators
        assert command.name.split()[-1] in listing
        assert command.summary in await bot.say(f"help {command.name}")


def test_declarations_fit_both_platforms():
    for command in COMMANDS:
        assert all(
            len(text) <= 100 for text in (command.summary, *(a.help for a in command.arguments))
        )
        required = [argument.required for argument in command.arguments]
        assert required == sorted(required, reverse=True)


async def test_suggestions(bot):
    assert bot.layer.suggest(Kind.MODEL, "kim") == ["Kimi K3"]
    assert bot.layer.suggest(Kind.BOARD, "MA") == ["math"]
    assert bot.layer.suggest(Kind.BOARD, "")[0] == "coding"
    assert "GPQA Diamond" in bot.layer.suggest(Kind.BENCHMARK, "gpq")
    assert len(bot.layer.suggest(Kind.BENCHMARK, "")) == 25


async def test_inline_queries_share_rankings_and_cards(bot):
    async def titles(text):
        return [reply.title for reply in await bot.layer.share(text, member(group=None))]

    assert (await titles("cod"))[0].endswith("best for coding")
    assert await titles("rank math open") == ["Kimi K3 is the best for math (open weights)"]
    assert await titles("vote kimi") == ["Kimi K3"]


async def test_a_bug_earns_an_apology_and_a_traceback(bot, monkeypatch, caplog):
    monkeypatch.setattr(type(bot.services.rankings), "get", None)
    assert "on our side" in await bot.say("rank")
    assert "Traceback" in caplog.text


async def test_odd_words_and_forged_buttons_never_crash_a_command(bot, caplog):
    odd = [
        "",
        "m:0",
        "m:" + "9" * 30,
        "p:0",
        "page 99999",
        "²",
        "under $",
        "'; DROP TABLE votes;--",
        "\ud800",
        "@everyone",
        "=",
        "v:ff",
        "c:1",
        "1e999",
        "%s {0}",
        "top 99999999999",
        "kimi k3 \x00",
    ]
    for command in COMMANDS:
        if command.access is Access.ANYONE and command.name != "chart":
            for words in odd:
                await bot.ask(f"{command.name} {words}")
    for token in ("", "@", "~", "@abcdef~nothing", "admin"):
        assert text_of(await bot.layer.press(token, member()))
    assert not caplog.records


@given(st.text())
def test_tidy_leaves_one_printable_line(text):
    assert tidy(text).isprintable()
