"""A cause is named only if it is one."""

import pytest

from tests.support.alerts import altered, open_watched_bot, refresh

pytestmark = pytest.mark.slow


async def moves(bot, board):
    found = (await bot.data(f"changes {board}"))["changes"]
    return {change["model"]: change for change in found if change["kind"] == "move"}


async def test_a_price_that_pushed_the_other_way_is_no_cause(bot):
    await refresh(bot, altered(model="kimi-k3", strength=0.3, input=2.9))
    move = (await moves(bot, "value"))["kimi-k3"]
    assert move["new"] > move["old"]
    assert (move["why"]["cause"], move["why"]["model"]) == ("own_score", "kimi-k3")


async def test_a_first_known_price_is_no_change_of_price(tmp_path):
    async with open_watched_bot(tmp_path, ("arena", "livebench", "models_dev")) as bot:
        await refresh(bot, altered(model="kimi-k3", input=0, output=0))
        await refresh(bot)
        for board in ("cost", "value", "intelligence"):
            causes = {m: move["why"]["cause"] for m, move in (await moves(bot, board)).items()}
            assert causes.pop("kimi-k3") == "first_price"
            assert set(causes.values()) <= {"new_rival"}
        assert await moves(bot, "coding") == {}
