import re

import pytest

from bot.commands.registry import COMMANDS
from bot.commands.typed_lines import reads_whole
from tests.support.harness import buttons_of

SLIP = "rank codnig for the home of Ann Example at 12 Example Street in Springfield"


@pytest.mark.parametrize(
    "line",
    [
        "rank coding weighted open weights under $2 200K context images tools not Google p:2",
        "rank overall RTX 4090 32768 context down to Q8 details",
        "cost m:38 vs m:261 vs m:166 vs m:914 1,000,000 messages a day 2K in 500 out 50% cached",
        "compare m:3 vs kimi k3 vs Claude Opus 5 coding details",
        "admin digest every Friday at 09:00 America/Argentina/Buenos_Aires",
        "admin void 2026-12-01 10:00 to 2026-12-01 12:00 confirm",
    ],
)
async def test_the_bots_own_words_read_whole(bot, line):
    assert reads_whole(bot.services, line)


@pytest.mark.parametrize(
    "line",
    [
        "rank coding for the home of Ann Example",
        "rank coding ann@example.org",
        "rank coding 555 123 4567",
        "rank coding Иван",
        "rank coding 🙂",
        "admin void 731902846519283746",
        "admin void v:3fa9c2d1e07b4a55",
        "hello coding",
    ],
)
async def test_anything_else_does_not(bot, line):
    assert not reads_whole(bot.services, line)


@pytest.mark.slow
async def test_the_buttons_on_answers_read_whole(bot):
    """Or a long one would stop working after a restart."""
    asked = [e for c in COMMANDS for e in c.examples if not re.match("admin|chart", c.name)]
    answers = [reply for line in asked if not (reply := await bot.ask(line)).failed]
    tokens = {button.token for reply in answers for button in buttons_of(reply).values()}
    lines = {re.sub("^@.{6}", "", token) for token in tokens}
    assert len(lines) > 50
    assert not [line for line in lines if line[0] != "~" and not reads_whole(bot.services, line)]


async def test_a_did_you_mean_button_carries_no_typed_words(bot):
    slip = await bot.ask(SLIP)
    assert buttons_of(slip)["coding"].token == "rank coding"
    assert await bot.services.database.rows("SELECT * FROM long_buttons") == []
