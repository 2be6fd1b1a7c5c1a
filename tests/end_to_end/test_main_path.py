import re
from dataclasses import replace

import pytest

from bot.chat.platforms import Platform
from bot.scheduling.retention import delete_expired
from tests.support.bot_api import Person
from tests.support.discord_simulator import answer_to, shown
from tests.support.harness import OWNER
from tests.support.harness import member as member_named
from tests.support.mirror import write_mirror
from tests.support.shared import UPSTREAM_WIDER, needs_shared
from tests.support.waiting import until

pytestmark = pytest.mark.slow


def scores(text):
    """Model names and scores, from a ranking as either platform shows it."""
    rows = re.findall(r"^(?:\d+\.|–) (.+?) · (\d+\.\d)", re.sub(r"[*\\]", "", text), re.MULTILINE)
    return {name: float(score) for name, score in rows}


@pytest.mark.parametrize("source", ["fixtures", pytest.param("upstream", marks=needs_shared)])
async def test_from_a_refresh_to_votes_that_outlast_a_restart_and_expire(
    start, discord, telegram, clock, tmp_path, source
):
    mirror = UPSTREAM_WIDER if source == "upstream" else write_mirror(tmp_path / "mirror")
    member, group = Person(telegram, 501), telegram.group()

    async def ranking():
        on_discord = shown(await discord.say("rank", board="coding", options="details"))
        on_telegram = (await member.ask("/rank coding details", group)).text
        assert "starter" not in on_discord + on_telegram
        assert scores(on_discord) == scores(on_telegram)
        return scores(on_telegram)

    async with start(discord) as bot:
        assert "starter" in (await member.ask("/rank coding", group)).text
        bot.services.setup = replace(bot.services.setup, offline=False, mirror=mirror)
        owner = Person(telegram, int(OWNER))
        owner.send("/admin refresh")
        await until(lambda: bot.layer.answered["admin refresh", "ok"], seconds=120)
        before = await ranking()
        assert len(before) == 10
        leader = next(iter(before))

        discord_card = await discord.say("vote", model=leader)
        telegram_card = await member.ask(f"/vote {leader}", group)
        confirmation = answer_to(await discord.member.click(discord_card, label="👎 Nerfed"))
        assert confirmation.ephemeral
        assert leader in shown(confirmation)
        assert leader in (await member.press(telegram_card, "Nerfed"))["text"]
        await until(lambda: "2 votes" in telegram_card.text)
        await until(lambda: "2 votes" in shown(discord.latest(discord_card)))
        assert await ranking() == before, "two people move nothing"
        for user in range(601, 621):
            for chat in ((discord.guild.id, Platform.DISCORD), (group.id, Platform.TELEGRAM)):
                await bot.ask(f"vote {leader} nerfed", member_named(user, str(chat[0]), chat[1]))
        after = await ranking()
        assert after.get(leader, 0) < before[leader]

    async with start(discord) as bot:
        assert await ranking() == after
        await discord.moderator.click(discord_card, label="👎 Nerfed")
        await Person(telegram, 502).press(telegram_card, "Nerfed")
        await until(lambda: "44 votes" in telegram_card.text)

        clock.advance(days=29)
        assert "44 votes" in shown(await discord.say("vote", model=leader))
        clock.advance(days=2)
        assert await ranking() == before
        assert "No votes" in (await member.ask(f"/vote {leader}", group)).text
        await delete_expired(bot.services)
        assert await bot.services.database.rows("SELECT * FROM votes") == []
