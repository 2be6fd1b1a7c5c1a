"""Two worlds differ only in how people voted. A chat that hides tallies cannot tell them apart."""

import shutil
from dataclasses import replace
from itertools import product

import pytest

from bot.alerts.tracking import record_opinion
from bot.chat import unsent
from bot.chat.reply import Card
from bot.commands.redraw import redraw_card
from bot.commands.registry import COMMANDS
from bot.declaration import Access, Kind
from scoring.perception import Choice
from scoring.ranking import boards, methods_of
from storage import mentions
from tests.support.alerts import Chats
from tests.support.harness import buttons_of, member, moderator, open_bot
from tests.support.voters import OPUS, USUAL, number_of, vote_daily, vote_now

pytestmark = pytest.mark.slow

KIMI, SOL = "kimi-k3", "gpt-5.6-sol"
GROUPS = ("10", "11", "12", "13")
ASKER = member("7")
QUESTIONS = (
    "is opus nerfed?",
    "is kimi k3 getting worse",
    "which model do people like most",
    "kimi k3 or opus 5.5 for coding?",
    "what changed this week",
    "best model for coding",
    # A command that makes no sense is answered as a question.
    "rank what is the best model for coding please",
    "model tell me all that you know about kimi k3",
)


async def populate(bot, nerfed_days, kimi, sol):
    """A verdict on one model, an early sign on another, and opinion and mentions on a third."""
    for line in ("admin watch all", "admin digest daily"):
        await bot.ask(line, moderator())
    await vote_daily(bot, 15, USUAL, GROUPS, OPUS, SOL)
    await vote_daily(bot, 3, nerfed_days, GROUPS)
    for choice, people in zip(("nerfed", "normal"), sol, strict=True):
        await vote_now(bot, choice, people, model=SOL)
    for place, group in enumerate([*GROUPS, None], 1):
        await vote_now(bot, kimi, range(10_000 * place, 10_000 * place + 30), group, KIMI)
    said = [mentions.Mention(number_of(bot, KIMI), Choice[kimi.upper()], None)]
    posts = [mentions.LabelledPost(bytes([n]), bot.clock.now(), said) for n in range(30)]
    await mentions.add(bot.services.database, "hackernews", posts, author_cap=99)
    await bot.services.ballot_box.reload()
    await bot.services.verdicts.all()
    await record_opinion(bot.services)


def lines_of(bot):
    settings = bot.services.config.ranking
    for command in COMMANDS:
        if command.access is Access.ANYONE:
            yield from (command.name, *command.examples)
            if any(argument.kind is Kind.MODEL for argument in command.arguments):
                yield from (f"{command.name} {name}" for name in (OPUS, KIMI, SOL, "claude"))
    for board in boards(settings):
        yield f"chart trend {KIMI} {board}"
        yield f"changes {board}"
        for method in methods_of(board, settings):
            place = board if method == board else f"{board} {method}"
            for command, switch in product(("rank", "pick", "chart rank"), ("", "here")):
                yield f"{command} {place} {switch}"
            yield from (
                f"why {KIMI} {place}",
                f"compare {KIMI} vs {OPUS} {place}",
                f"method {place}",
            )
    yield from ("rank coding all efforts", f"chart trend {OPUS}", f"chart compare {KIMI} vs {SOL}")
    yield from (f"ask {question}" for question in QUESTIONS)
    yield from QUESTIONS[-2:]


async def everything_seen(bot, monkeypatch):
    """Every reply with and without details, what its buttons answer, and what is posted."""

    async def described(chart, _data_dir):
        return repr(chart).encode()

    monkeypatch.setattr(bot.services.charts, "draw", described)
    monkeypatch.setattr(unsent.secrets, "token_hex", lambda size: "0" * 2 * size)
    seen = {}
    for line in lines_of(bot):
        for typed in (line, f"{line} details"):
            seen[typed] = await bot.ask(typed, ASKER)
    for token in sorted({b.token for reply in seen.values() for b in buttons_of(reply).values()}):
        reply = await bot.layer.press(token, ASKER)
        seen[f"press {token}"] = reply
    for detailed in (False, True):
        card = Card(number_of(bot, KIMI), detailed)
        seen[f"card {detailed}"] = await redraw_card(bot.services, card, ASKER.community)
    seen["poll"] = await bot.ask(f"admin poll {KIMI}", moderator())
    seen["digest"] = await bot.ask("admin digest preview", moderator())
    [(_, seen["alert"])] = await Chats(bot).delivered()
    return {key: without_the_voters_total(reply) for key, reply in seen.items()}


def without_the_voters_total(reply):
    if not reply.data or "others_today" not in reply.data:
        return reply
    return replace(reply, body=reply.body[1:], toast="", data=reply.data | {"votes": None})


async def test_no_reply_depends_on_the_hidden_counts(data_dir, tmp_path, monkeypatch):
    worlds = (
        ((0, 1, 9), "sharp", (range(100, 112), range(0))),
        ((0, 3, 7), "normal", (range(100, 110), range(110, 112))),
    )
    shown, hidden = [], []
    for number, votes in enumerate(worlds):
        async with open_bot(shutil.copytree(data_dir, tmp_path / str(number))) as bot:
            await populate(bot, *votes)
            shown.append([await bot.data(line) for line in ("rank coding", "rank coding weighted")])
            await bot.ask("admin settings tallies hidden", moderator())
            hidden.append(await everything_seen(bot, monkeypatch))

    assert all(one != other for one, other in zip(*shown, strict=True))
    first, second = hidden
    assert first.keys() == second.keys()
    assert [key for key in first if first[key] != second[key]] == []
    assert not [key for key, reply in first.items() if "went wrong" in repr(reply)]
    assert first[f"nerfed {OPUS}"].data["verdict"] == "nerfed"
    assert "feels nerfed" in first["alert"].title
    assert first[f"nerfed {SOL}"].data["early_sign"]
    assert first["week"].data["voters"] > 0
