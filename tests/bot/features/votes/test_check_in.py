"""Reasons to vote again: the check-in, the confirmation and the chat's week."""

import pytest

from bot.chat.platforms import Platform
from bot.chat.reply import Audience
from storage import check_ins
from tests.support.alerts import Chats
from tests.support.harness import buttons_of, member, moderator, open_bot, text_of
from tests.support.voters import OPUS, assert_short, vote_now

KIMI = "kimi-k3"


async def mine(bot):
    return {vote["model"]: vote["vote"] for vote in (await bot.data("myvotes"))["votes"]}


async def daily_totals(bot):
    return await bot.services.database.rows(
        "SELECT sharp, normal, nerfed FROM daily_votes ORDER BY day"
    )


async def test_a_bare_vote_offers_my_models_then_the_chats_with_one_tap_each(bot):
    assert len((await bot.data("vote"))["models"]) == 4
    await vote_now(bot, "sharp", range(3), model="claude-sonnet-5")
    await bot.ask("vote kimi k3 sharp")
    await bot.ask("vote kimi k3 sharp", member(group="20"))
    card = await bot.ask("vote")
    assert card.data["models"][:2] == [KIMI, "claude-sonnet-5"]
    assert_short(card, buttons=12)
    assert not (await bot.press(card, "2 👎")).replaces
    assert await mine(bot) == {KIMI: "sharp", "claude-sonnet-5": "nerfed"}
    assert not (await bot.ask("vote", member(None))).failed


async def test_a_card_that_the_group_sees_does_not_tell_what_i_voted_on_elsewhere(bot):
    alone, grouped = (member(group=group, platform=Platform.TELEGRAM) for group in (None, "-5"))
    before = await bot.data("vote", grouped)
    await bot.ask("vote claude-opus-5 nerfed", alone)
    assert await bot.data("vote", grouped) == before
    assert (await bot.data("vote", alone))["models"][0] == "claude-opus-5"


async def test_the_confirmation_tells_of_others_here_today_unless_that_is_hidden(bot):
    await vote_now(bot, "sharp", [7])
    bot.clock.advance(days=1)
    assert "first here today" in await bot.say(f"vote {OPUS} sharp")
    await vote_now(bot, "nerfed", [8, 9])
    await vote_now(bot, "normal", [10], group="20")
    reply = await bot.ask(f"vote {OPUS} nerfed")
    assert "Others here today: 🔥 0 · 😐 0 · 👎 2" in reply.toast
    assert "tomorrow" in reply.toast
    assert_short(reply)
    await bot.ask("admin settings tallies hidden", moderator())
    hidden = await bot.ask(f"vote {OPUS} nerfed")
    assert "here today" not in text_of(hidden)
    assert hidden.data["others_today"] is None


@pytest.mark.parametrize("hours", [0, 1, 48])
async def test_undo_puts_back_the_vote_that_was_replaced(bot, hours):
    await bot.ask("vote kimi k3 sharp")
    before = await bot.data("myvotes"), await daily_totals(bot)
    bot.clock.advance(hours=hours)
    await bot.ask("vote kimi k3 nerfed")
    twice = await bot.ask("vote kimi k3 nerfed")
    assert "stands: 🔥 Sharp" in text_of(await bot.press(twice, "Undo"))
    assert (await mine(bot), await daily_totals(bot)) == ({KIMI: "sharp"}, before[1])
    assert hours == 1 or await bot.data("myvotes") == before[0]
    assert (await bot.press(twice, "Undo")).failed
    assert (await bot.data("model kimi k3"))["votes"] == {"sharp": 1, "normal": 0, "nerfed": 0}


async def test_undo_brings_back_no_withdrawn_or_voided_vote(bot):
    await bot.ask("vote kimi k3 sharp")
    bot.clock.advance(days=1)
    await bot.ask("vote kimi k3 normal")
    await bot.ask("myvotes withdraw kimi k3")
    await bot.press(await bot.ask("vote kimi k3 nerfed"), "Undo")
    await bot.ask(f"vote {OPUS} sharp")
    bot.clock.advance(days=1)
    elsewhere = await bot.ask(f"vote {OPUS} nerfed", member(group="20"))
    await bot.ask("admin void 1", moderator())
    await bot.press(elsewhere, "Undo")
    assert (await mine(bot), await daily_totals(bot)) == ({}, [])


async def test_an_old_undo_button_leaves_a_newer_vote(bot):
    old = await bot.ask("vote kimi k3 nerfed")
    bot.clock.advance(days=1)
    await bot.ask("vote kimi k3 nerfed")
    assert (await bot.press(old, "Undo")).failed
    assert await mine(bot) == {KIMI: "nerfed"}


async def test_reasons_follow_a_nerfed_vote_and_are_summed_up(bot):
    assert "Slower" not in buttons_of(await bot.ask("vote kimi k3 sharp"))
    for person, reason in enumerate(["Slower", "Skips work", "Slower"], 1):
        reply = await bot.ask("vote kimi k3 nerfed", member(person))
        assert (await bot.press(reply, reason, member(person))).audience is Audience.PRIVATE
    assert "Why: slower 2 · skips work 1" in await bot.say("nerfed kimi k3")
    await bot.ask("vote kimi k3 sharp", member(3))
    assert (await bot.press(reply, "Slower", member(3))).failed
    await bot.ask("forget confirm", member(2))
    assert (await bot.data("nerfed kimi k3"))["reasons"] == {"slow": 1}


@pytest.mark.parametrize(
    ("typed", "schedule", "models"),
    [
        ("daily", (None, 540, "UTC"), []),
        ("daily 9:30 Berlin for opus 5.5, kimi k3", (None, 570, "Europe/Berlin"), [OPUS, KIMI]),
        (
            "weekly Friday 6pm New York opus 5.5 kimi k3",
            (4, 1080, "America/New_York"),
            [OPUS, KIMI],
        ),
        ("kimi k3 and opus 5.5 every monday at 8", (0, 480, "UTC"), [KIMI, OPUS]),
        ("daily 7 gpt-5.6-sol", (None, 420, "UTC"), ["gpt-5.6-sol"]),
        ("opus5.5", (None, 540, "UTC"), [OPUS]),
    ],
)
async def test_a_check_in_is_scheduled_as_people_type_it(bot, typed, schedule, models):
    assert (await bot.ask(f"admin checkin {typed}")).failed
    assert not (await bot.ask(f"admin checkin {typed}", moderator())).failed
    stored = await check_ins.of_chat(bot.services.database, member().community)
    assert stored.schedule == schedule
    assert [bot.services.snapshot.model(number).id for number in stored.models] == models


async def test_an_unclear_model_in_a_check_in_is_asked_for(bot):
    question = await bot.ask("admin checkin weekly for kimi k3, claude", moderator())
    done = text_of(await bot.press(question, "Claude Sonnet 5", moderator()))
    assert "every Monday" in done
    assert "Kimi K3, Claude Sonnet 5" in done


async def test_the_card_is_posted_once_a_day_across_a_restart_until_turned_off(data_dir, clock):
    hour = (clock.now().hour + 1) % 24
    async with open_bot(data_dir, clock=clock) as bot:
        await bot.ask(f"admin checkin daily {hour}:00 for kimi k3, opus 5.5", moderator())
        chats = Chats(bot)
        assert await chats.delivered() == []
        [(address, card)] = await chats.delivered(3600)
        assert (address.channel, card.data["models"]) == ("10", [KIMI, OPUS])
    async with open_bot(data_dir, clock=clock) as bot:
        chats = Chats(bot)
        assert await chats.delivered() == []
        assert (await bot.press(card, "1 🔥")).data["model"] == KIMI
        assert len(await chats.delivered(3 * 86_400)) == 1
        assert await chats.delivered(36 * 3600) == []  # half a day late
        await bot.ask("admin checkin off", moderator())
        assert await chats.delivered(12 * 3600) == []


async def test_a_check_in_moves_with_its_chat_and_ends_when_the_bot_leaves(bot):
    await bot.ask("admin checkin daily", moderator())
    await bot.layer.moved(Platform.DISCORD, "10", "11")
    assert (
        await check_ins.of_chat(bot.services.database, "discord:11")
    ).destination.channel == "11"
    await bot.layer.left(Platform.DISCORD, "11")
    assert await bot.services.database.rows("SELECT 1 FROM check_ins") == []


async def test_the_week_counts_this_chat_only_and_keeps_hidden_tallies_hidden(bot):
    assert "Nobody" in await bot.say("week")
    await vote_now(bot, "sharp", range(6))
    bot.clock.advance(days=8)
    await vote_now(bot, "nerfed", range(6))
    await vote_now(bot, "sharp", range(2), model=KIMI)
    await vote_now(bot, "sharp", range(50, 60), group="20")
    reply = await bot.ask("week")
    assert reply.title == "This week 6 people here cast 8 votes"
    assert "Claude Opus 5.5: 6 people, 🔥 0 · 😐 0 · 👎 6, down on last week" in text_of(reply)
    assert_short(reply)
    await bot.ask("admin settings tallies hidden", moderator())
    hidden = await bot.ask("week")
    assert not any(word in text_of(hidden) + str(hidden.data) for word in ("👎", "down", "sharp"))


async def test_the_week_shows_no_one_persons_vote_and_no_withdrawn_one(bot):
    for _ in range(3):
        bot.clock.advance(days=1)
        await bot.ask(f"vote {KIMI} nerfed")
        await bot.ask(f"vote {KIMI} nerfed", member("2"))
    reply = await bot.ask("week")
    assert reply.data["models"] == [{"model": KIMI, "voters": 2, "votes": None}]
    assert "👎" not in text_of(reply)
    await bot.ask(f"myvotes withdraw {KIMI}")
    await bot.ask(f"myvotes withdraw {KIMI}", member("2"))
    assert await bot.data("week") == {"voters": 0, "votes": 0, "models": []}


async def test_the_personal_replies_are_short(bot):
    for model in bot.services.snapshot.catalogue.models:
        await bot.ask(f"vote {model} nerfed")
    for line in ("myvotes", "myvotes details", "privacy", "forget", "follow", f"vote {OPUS}"):
        assert_short(await bot.ask(line))
    assert "Backups" in text_of(await bot.press(await bot.ask("privacy"), "Details"))
