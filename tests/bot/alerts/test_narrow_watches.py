import pytest

from tests.support.alerts import NEWCOMER, Chats, altered, refresh
from tests.support.harness import moderator, text_of


@pytest.mark.slow
async def test_a_watch_on_a_family_or_a_maker_hears_only_of_its_models(bot):
    await bot.ask("admin watch prices kimi", moderator(group="10"))
    await bot.ask("admin watch models xai", moderator(group="20"))
    await bot.ask("admin watch prices models claude", moderator(group="30"))
    chats = Chats(bot)
    cut = altered(altered(model="kimi-k3", input=1, output=5), model="glm-5.2", input=1, output=2)
    await refresh(bot, (*cut, NEWCOMER))
    posts = {address.channel: text_of(reply) for address, reply in await chats.delivered()}
    assert posts.keys() == {"10", "20"}
    assert "Kimi K3 is 67% cheaper" in posts["10"]
    assert "GLM" not in posts["10"]
    assert "Grok 5 is new" in posts["20"]
