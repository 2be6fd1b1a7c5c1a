"""The owners' bans and voids, which reach all chats."""

import pytest

from bot.adapters.terminal import terminal_origin
from bot.chat.platforms import Platform
from bot.scheduling.retention import delete_expired
from tests.support.harness import member, moderator, owner, text_of
from tests.support.voters import OPUS, vote_now

TERMINAL = terminal_origin("local")


async def live(bot):
    return tuple((await bot.data(f"model {OPUS}", member(group=None)))["votes"].values())


async def may_vote(bot, origin):
    return not (await bot.ask("vote kimi k3 sharp", origin)).failed


async def daily_totals(bot):
    return await bot.services.database.row(
        "SELECT total(sharp), total(normal), total(nerfed) FROM daily_votes"
    )


@pytest.mark.parametrize(
    ("origin", "name"), [(owner(), "7"), (owner(), "Discord:7"), (TERMINAL, "discord:7")]
)
async def test_a_banned_person_counts_nowhere_until_unbanned(bot, origin, name):
    for person, group, model in ((7, "10", OPUS), (7, None, "kimi k3"), (8, "10", OPUS)):
        await bot.data(f"vote {model} nerfed", member(person, group))
    assert (await bot.data(f"admin ban {name}", origin))["votes"] == 2
    assert (await live(bot), await daily_totals(bot)) == ((0, 0, 1), (0, 0, 1))
    await bot.ask("forget confirm", member(7, None))
    await bot.ask("admin unban 7", moderator())
    assert not any([await may_vote(bot, member(7, group)) for group in ("10", "11", None)])
    [listed] = (await bot.data("admin communities", origin))["banned_people"]
    await bot.data(f"admin unban {listed}", origin)
    assert await may_vote(bot, member(7))
    log = await bot.say("admin log", origin)
    assert log.index("unbanned") < log.index("voided 2 votes and banned")


@pytest.mark.parametrize("name", ["c2", "C2", "community 2", "community discord:66", "group 66"])
async def test_a_banned_community_stays_banned_when_it_adds_the_bot_again(bot, name):
    await vote_now(bot, "sharp", range(3))
    await vote_now(bot, "nerfed", range(100, 110), "66")
    first = (await bot.data("admin communities 2h", owner()))["communities"][0]
    assert (first["name"], first["key"], first["people"]) == ("c2", "discord:66", 10)
    question = await bot.ask(f"admin ban {name}", owner())
    assert (question.data, await live(bot)) == ({"votes": 10, "done": False}, (3, 0, 10))
    assert (await bot.press(question, "Ban and void", member(group=None))).failed
    assert (await bot.press(question, "Ban and void", moderator())).failed
    await bot.press(question, "Ban and void", owner())
    assert (await live(bot), await daily_totals(bot)) == ((3, 0, 0), (3, 0, 0))
    await bot.layer.left(Platform.DISCORD, "66")
    assert not await may_vote(bot, member(group="66"))
    await bot.data(f"admin unban {name}", owner())
    assert await may_vote(bot, member(group="66"))


async def test_a_ban_follows_a_group_that_becomes_a_supergroup(bot):
    await bot.ask("vote kimi k3 sharp", member(group="-5", platform=Platform.TELEGRAM))
    await bot.data("admin ban community -5 confirm", TERMINAL)
    await bot.layer.moved(Platform.TELEGRAM, "-5", "-1005")
    assert not await may_vote(bot, member(group="-1005", platform=Platform.TELEGRAM))


@pytest.mark.parametrize(
    ("words", "left"),
    [
        ("2h", (4, 0, 0)),
        ("private", (4, 0, 5)),
        ("private 2h", (4, 0, 5)),
        ("2h in c1", (4, 0, 30)),
        ("c1", (0, 0, 30)),
    ],
)
async def test_a_void_asks_first_and_puts_back_what_the_votes_replaced(bot, words, left):
    await vote_now(bot, "sharp", range(4))
    bot.clock.advance(days=1)
    await vote_now(bot, "nerfed", range(100, 130), None)
    await vote_now(bot, "nerfed", range(200, 205))
    if words != "c1" and "private" not in words:
        await vote_now(bot, "nerfed", [0])
    before = await live(bot)
    question = await bot.ask(f"admin void {words}", TERMINAL)
    assert await live(bot) == before
    line = text_of(question).partition("sharprank ")[2]
    assert (await bot.data(line, TERMINAL))["votes"] == question.data["votes"]
    assert await live(bot) == await daily_totals(bot) == left


async def test_voiding_a_community_takes_the_totals_of_its_expired_votes_too(bot):
    await vote_now(bot, "sharp", range(3))
    bot.clock.advance(days=35)
    await vote_now(bot, "nerfed", range(3))
    await bot.services.ballot_box.settle()
    await delete_expired(bot.services)
    await bot.data("admin void c1 confirm", owner())
    assert await daily_totals(bot) == (0, 0, 0)


@pytest.mark.parametrize(
    ("line", "origin"),
    [
        ("admin void c1 confirm", moderator(group="11")),
        ("admin ban private confirm", moderator()),
        ("admin void 2h confirm", moderator(group=None)),
        ("admin void 2h confirm", owner(group="10")),
        ("admin communities", owner(group="10")),
        ("admin void confirm", owner()),
        ("admin ban confirm", owner()),
        ("admin ban c99", owner()),
        ("admin ban c1 7", owner()),
        ("admin ban 7", TERMINAL),
    ],
)
async def test_what_is_not_allowed_or_unclear_is_refused(bot, line, origin):
    await vote_now(bot, "sharp", range(3))
    assert (await bot.ask(line, origin)).failed
    assert await live(bot) == (3, 0, 0)


@pytest.mark.parametrize(
    ("origin", "few", "done"), [(owner(), 2, True), (owner(), 1, False), (moderator(), 1, True)]
)
async def test_only_an_owner_is_asked_before_many_votes_of_one_person_go(
    bot, monkeypatch, origin, few, done
):
    monkeypatch.setattr("bot.features.admin.voids.FEW_VOTES", few)
    for model in (OPUS, "kimi k3"):
        await bot.data(f"vote {model} nerfed", member(7))
    assert await bot.data("admin void 7", origin) == {"votes": 2, "done": done}
