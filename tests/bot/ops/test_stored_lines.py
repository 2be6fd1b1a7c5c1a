"""Which of the long button lines that an older release stored are kept."""

import re

import pytest

from bot.commands.registry import COMMANDS
from bot.ops.clean_up import is_only_a_command
from tests.support.harness import buttons_of

SLIP = "rank codnig for the home of Ann Example at 12 Example Street in Springfield"


async def test_the_bots_own_words_are_kept(bot):
    lines = [
        "rank coding weighted open weights under $2 200K context images tools not Google p:2",
        "rank overall RTX 4090 32768 context down to Q8 details",
        "cost m:1 vs m:2 vs m:3 vs m:4 1,000,000 messages a day 2K in 500 out 50% cached",
        "compare m:3 vs kimi k3 vs Claude Opus 5 coding details",
        "admin digest every Friday at 09:00 America/Argentina/Buenos_Aires",
        "admin checkin weekly Friday 6pm New York kimi k3, m:2 , opus 5.5",
        "admin setup 3 digest America/Los_Angeles",
        "admin void c2 2026-12-01 10:00:00 to 2026-12-01 12:00:00 confirm",
        "help admin",
    ]
    assert [line for line in lines if not is_only_a_command(bot.services, line)] == []


async def test_anything_else_is_not(bot):
    lines = [
        "rank coding for the home of Ann Example",
        "rank coding i think so",
        "rank coding ann@example.org",
        "rank coding 555 123 4567",
        "rank coding Иван",
        "rank coding 🙂",
        "ask best coding model",
        "help me please",
        "admin alias open = kimi k3",
        "admin unmatched gpt p:2",
        "admin void 731902846519283746",
        "admin void v:3fa9c2d1e07b4a55",
        "admin ban community -1005551234567 confirm",
        "hello coding",
    ]
    assert [line for line in lines if is_only_a_command(bot.services, line)] == []


@pytest.mark.slow
@pytest.mark.parametrize("stray", ["zqxmarker", "731902846519283746"])
async def test_no_command_swallows_a_stray_word(bot, stray):
    lines = [f"{line} {stray}" for one in COMMANDS for line in (one.name, *one.examples)]
    assert [line for line in lines if is_only_a_command(bot.services, line)] == []


@pytest.mark.slow
async def test_the_buttons_on_answers_are_kept(bot):
    """Or a long one would stop working after a restart."""
    asked = [e for c in COMMANDS for e in c.examples if not re.match("admin|chart", c.name)]
    answers = [reply for line in asked if not (reply := await bot.ask(line)).failed]
    tokens = {button.token for reply in answers for button in buttons_of(reply).values()}
    lines = {re.sub("^@.{6}", "", token) for token in tokens if "~" not in token}
    assert len(lines) > 50
    assert [line for line in lines if not is_only_a_command(bot.services, line)] == []


async def test_a_did_you_mean_button_carries_no_typed_words(bot):
    slip = await bot.ask(SLIP)
    assert buttons_of(slip)["coding"].token == "rank coding"
    assert await bot.services.database.rows("SELECT * FROM long_buttons") == []
