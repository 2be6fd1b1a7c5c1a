from unittest.mock import AsyncMock

import pytest

from bot.views import cautions
from bot.voting import verdicts
from tests.support.harness import member
from tests.support.status import ago, entry, read_feeds
from tests.support.voters import OPUS, USUAL, vote_daily, vote_now

LINES = ("model opus 5.5", "compare opus 5.5 vs kimi k3", "pick overall", "rank overall")


async def kinds(bot, line, origin=None):
    return {one["model"]: one["kind"] for one in (await bot.data(line, origin))["cautions"]}


@pytest.mark.parametrize("line", LINES)
async def test_an_incident_shows_while_its_page_is_being_read(bot, line):
    incident = entry("i", "Elevated errors on Claude Opus 5.5", ago(bot, 5))
    await read_feeds(bot, anthropic=[incident])
    assert await kinds(bot, line) == {OPUS: "incident"}
    assert "⚠️" in await bot.say(line)
    bot.clock.advance(days=1)
    assert await kinds(bot, line) == {}


async def test_the_next_best_is_not_down_too(bot):
    await read_feeds(bot, anthropic=[entry("i", "Elevated errors on all models", ago(bot, 5))])
    assert "Until then: GPT-5.6 Sol" in await bot.say("pick overall")
    assert "Until then" not in await bot.say("pick overall not anthropic")


async def test_a_chats_verdict_shows_there_alone(bot):
    await vote_daily(bot, 14, USUAL, ["10"])
    await vote_daily(bot, 8, (0, 2, 8), ["10"])
    for line in LINES:
        assert await kinds(bot, line) == {OPUS: "nerfed"}
        assert await kinds(bot, line, member(group="20")) == {}


async def test_an_early_sign_shows_before_a_verdict(bot):
    await vote_daily(bot, 10, (3, 2, 0), ["10"])
    bot.clock.advance(days=1)
    await vote_now(bot, "nerfed", range(5))
    assert await kinds(bot, LINES[0]) == {OPUS: "early_sign"}


@pytest.mark.parametrize("groups", [("10", "20", "30"), ("20", "30", "10")])
async def test_a_busy_bot_shares_its_tests_but_not_a_chats_own_sign(bot, monkeypatch, groups):
    monkeypatch.setattr(verdicts, "QUICK_VOTES", 0)
    monkeypatch.setattr(cautions, "read_sign", tested := AsyncMock(wraps=cautions.read_sign))
    await vote_daily(bot, 10, (3, 2, 0), ["10"])
    bot.clock.advance(days=1)
    await vote_now(bot, "nerfed", range(5))
    shown = {group: await kinds(bot, LINES[0], member(group=group)) for group in groups}
    assert shown == {"10": {OPUS: "early_sign"}, "20": {}, "30": {}}
    assert tested.await_count == 2
