"""What 200 accounts in private chats, or in ten groups made that week, do to other chats."""

import pytest

from bot.alerts.nerfs import record_verdicts
from tests.support.harness import member, moderator, owner
from tests.support.voters import OPUS, USUAL, WORSE, vote_daily, vote_now

GROUPS = ("10", "20", "30")
PLACES = {"private": [None], "new groups": [str(group) for group in range(900, 910)]}
FINDINGS = ("verdict", "shift", "here", "early_sign", "level", "voters")


async def strangers_vote(bot, choice, places):
    for place, group in enumerate(places):
        await vote_now(bot, choice, range(10**6 + place, 10**6 + 200, len(places)), group)


async def findings(bot):
    found = []
    for origin in (member(), member(group="77")):
        data = await bot.data(f"nerfed {OPUS}", origin)
        found += [[data[key] for key in FINDINGS], await bot.say("nerfed", origin)]
    return found


async def alerts(bot, chats):
    await record_verdicts(bot.services)
    return await chats.texts(seconds=0)


@pytest.mark.slow
@pytest.mark.parametrize("places", PLACES.values(), ids=PLACES)
@pytest.mark.parametrize("groups", [GROUPS, GROUPS[:1]], ids=["three groups", "one server"])
@pytest.mark.parametrize(("honest", "choice", "told"), [(USUAL, "nerfed", 0), (WORSE, "sharp", 1)])
async def test_they_neither_raise_nor_mask_anything(
    bot, chats, places, groups, honest, choice, told
):
    await vote_daily(bot, 11, USUAL, groups)
    for day in range(7):
        await vote_daily(bot, 1, USUAL if day < 3 else honest, groups)
        # They build a past of their own first, so that their turn looks like a shift.
        await strangers_vote(bot, "normal" if day < 4 else choice, places)
    mobbed, posts = await findings(bot), await alerts(bot, chats)
    assert len(posts) == told
    assert ("feels nerfed" in await bot.say("changes")) == bool(told)
    assert (await bot.data(f"nerfed {OPUS}", member(group=None)))["here"] is None
    for group in places:
        await bot.data(f"admin void community {group or 'private'} confirm", owner())
    assert await findings(bot) == mobbed


async def test_a_follower_hears_nothing_of_private_votes(bot, chats):
    follower = member("5", group=None)
    await bot.press(await bot.ask(f"follow {OPUS}", follower), "Store it and follow", follower)
    await vote_daily(bot, 15, USUAL, [None])
    await vote_daily(bot, 4, (0, 0, 30), [None])
    await bot.ask(f"vote {OPUS} nerfed", follower)
    assert await alerts(bot, chats) == []


async def test_a_void_takes_back_the_verdict_that_rested_on_it_and_no_other(bot, chats):
    await vote_daily(bot, 15, USUAL, ["10"], OPUS, "kimi-k3")
    await vote_daily(bot, 4, (0, 1, 9), ["10"], "kimi-k3")
    bot.clock.advance(hours=2)
    await vote_now(bot, "nerfed", range(5000, 5200))
    await vote_now(bot, "nerfed", range(5000, 5200), model="kimi-k3")
    await record_verdicts(bot.services)
    assert "Opus 5.5" in await bot.say("changes")
    await bot.data("admin void 1h confirm", moderator())
    [post] = await chats.texts()
    for text in (post, await bot.say("changes")):
        assert "Kimi K3" in text
        assert "Opus 5.5" not in text
    await vote_daily(bot, 4, (0, 1, 9), ["10"])
    assert "Opus 5.5" in (await alerts(bot, chats))[0]
