"""A chat sees that figures are old for as long as newer ones are kept back."""

import pytest

from tests.support.alerts import altered, open_watched_bot, refresh
from tests.support.fixture_sources import MODELS

pytestmark = pytest.mark.slow


async def marked(bot, lines):
    return [line for line in lines if "⏸" in await bot.say(line)]


async def test_a_held_price_is_marked_wherever_it_is_quoted(tmp_path):
    lines = [
        "price kimi k3",
        "model kimi k3",
        "compare kimi k3 vs opus 5.5",
        "rank",
        "cost kimi k3",
    ]
    async with open_watched_bot(tmp_path, ("epoch", "models_dev")) as bot:
        await refresh(bot)
        await refresh(bot, altered(model="kimi-k3", input=0.003, output=0.015))
        assert await marked(bot, [*lines, "price opus 5.5"]) == lines
        await refresh(bot)
        assert await marked(bot, lines) == []


async def test_a_shrunken_board_is_marked_until_it_is_taken_with_no_owner(tmp_path):
    lines = ["rank coding", "model opus 5.5", "why opus 5.5", "benchmark gpqa", "pick coding"]
    async with open_watched_bot(tmp_path, ("epoch", "models_dev"), {"bot": {"owners": []}}) as bot:
        await refresh(bot)
        await refresh(bot, MODELS[:2])
        assert await marked(bot, lines) == lines
        await refresh(bot, MODELS[:2], hours=72)
        assert len(bot.services.snapshot.catalogue.by_benchmark["gpqa_diamond"]) == 2
        assert await marked(bot, lines) == []
