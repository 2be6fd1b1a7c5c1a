import asyncio
from dataclasses import replace
from datetime import timedelta

import pytest

from bot.chat.origin import MessageRef
from bot.chat.platforms import Platform
from bot.chat.reply import Audience
from bot.scheduling.retention import delete_expired
from scoring.perception import Choice
from tests.support.fixture_sources import MODELS
from tests.support.harness import buttons_of, member, moderator, open_bot, owner, text_of
from tests.support.mirror import write_mirror

CARD = MessageRef(Platform.DISCORD, "10", "77")


async def tally(bot, name="kimi k3"):
    return tuple((await bot.data(f"model {name}"))["votes"].values())


async def post_card(bot):
    card = await bot.ask("vote kimi k3")
    await bot.layer.card_posted(CARD, card.card, member())
    return card


async def test_a_vote_is_confirmed_privately(bot):
    assert bot.layer.audience("vote kimi k3 nerfed") is Audience.PRIVATE
    assert bot.layer.audience("vote kimi k3") is Audience.PUBLIC
    reply = await bot.ask("vote kimi k3 nerfed")
    assert reply.audience is Audience.PRIVATE
    assert "Kimi K3: 👎 Nerfed" in reply.toast
    assert await tally(bot) == (0, 0, 1)


@pytest.mark.parametrize(
    "typed", ["opus5 SHARP", "Sharp Claude Opus 5", "“opus 5” sharp!", "opus 5 🔥"]
)
async def test_a_vote_works_as_people_type_it(bot, typed):
    await bot.ask(f"vote {typed}")
    assert await tally(bot, "claude-opus-5") == (1, 0, 0)


@pytest.mark.parametrize(
    "typed",
    [
        "claude nerfed",
        "kimmi k3 nerfed",
        "opus 6 nerfed",
        "#1 nerfed",
        "m:999 nerfed",
        "nerfed",
        "kimi k3 nerfd",
        "kimi k3 sharp nerfed",
    ],
)
async def test_an_unclear_vote_is_never_guessed(bot, typed):
    assert (await bot.ask(f"vote {typed}")).failed
    assert bot.services.ballot_box.totals.live_votes == 0


async def test_choosing_among_ambiguous_names_casts_the_vote(bot):
    choices = await bot.ask("vote claude nerfed")
    assert {"Claude Opus 5.5", "Claude Sonnet 5"} <= buttons_of(choices).keys()
    await bot.press(choices, "Claude Sonnet 5")
    assert await tally(bot, "sonnet 5") == (0, 0, 1)


async def test_one_person_has_one_vote_however_often_and_wherever_they_vote(bot):
    await asyncio.gather(*(bot.ask("vote kimi k3 nerfed", member("1", f"{n}0")) for n in range(50)))
    await bot.ask("vote kimi k3 sharp", member("2"))
    assert (await bot.data("model kimi k3"))["perception"] == 50
    await bot.ask("vote kimi k3 normal", member("1"))
    assert (await bot.data("model kimi k3"))["perception"] == 75


async def test_a_button_and_a_reaction_are_the_same_vote(bot):
    card, reactor = await post_card(bot), member(message=CARD)
    await asyncio.gather(
        bot.press(card, "Sharp"), bot.layer.react(Choice.NERFED, reactor, added=True)
    )
    assert sum(await tally(bot)) == 1


async def test_removing_a_reaction_withdraws_only_the_vote_that_it_stands_for(bot):
    await post_card(bot)
    reactor = member(message=CARD)
    await bot.layer.react(Choice.SHARP, reactor, added=True)
    await bot.layer.react(Choice.NERFED, reactor, added=True)
    await bot.layer.react(Choice.SHARP, reactor, added=False)
    assert await tally(bot) == (0, 0, 1)
    await asyncio.gather(
        bot.layer.react(Choice.NORMAL, reactor, added=True),
        bot.layer.react(Choice.NORMAL, reactor, added=False),
    )
    assert await tally(bot) == (0, 0, 0)


async def test_a_reaction_on_another_message_is_no_vote(bot):
    await post_card(bot)
    await bot.layer.react(Choice.SHARP, member(message=replace(CARD, message="78")), added=True)
    assert await tally(bot) == (0, 0, 0)


async def test_votes_and_buttons_outlive_a_restart_and_end_after_30_days(data_dir, clock):
    async with open_bot(data_dir, clock=clock) as bot:
        card = await post_card(bot)
        await bot.press(card, "Sharp")
    clock.advance(days=29)
    async with open_bot(data_dir, clock=clock) as bot:
        await bot.press(card, "Normal", member("2"))
        assert await tally(bot) == (1, 1, 0)
        await delete_expired(bot.services)  # notes the new date, which a day's running bears out
        clock.advance(days=1, seconds=1)
        assert await tally(bot) == (0, 1, 0)
        await delete_expired(bot.services)
        assert await bot.services.database.rows("SELECT choice FROM votes") == [(50,)]


async def test_a_jump_of_the_clock_deletes_nothing(bot):
    await bot.ask("vote kimi k3 sharp")
    bot.clock.jump(days=500)
    await delete_expired(bot.services)
    bot.clock.jump(days=-500)
    assert await tally(bot) == (1, 0, 0)


async def test_no_user_id_is_stored(data_dir):
    user = "731902846519283746"
    async with open_bot(data_dir) as bot:
        await bot.ask("vote kimi k3 sharp", member(user))
        await bot.ask(f"admin ban {user}", moderator(user))
        assert await tally(bot) == (1, 0, 0)
    stored = b"".join(file.read_bytes() for file in data_dir.iterdir() if file.is_file())
    assert user.encode() not in stored
    assert int(user).to_bytes(8) not in stored


async def test_bots_and_stand_ins_never_vote(bot):
    assert "cannot vote" in await bot.say("vote kimi k3 sharp", member(None))
    assert await tally(bot) == (0, 0, 0)


async def test_a_young_account_may_be_refused(bot):
    await bot.ask("admin settings age 7 days", moderator())
    young = member(account_created=bot.clock.now() - timedelta(days=6))
    assert "at least 7 days" in await bot.say("vote kimi k3 sharp", young)
    bot.clock.advance(days=1)
    assert not (await bot.ask("vote kimi k3 sharp", young)).failed


@pytest.mark.parametrize(
    ("limit", "line"), [("votes_per_minute", "vote kimi k3 sharp"), ("commands_per_minute", "rank")]
)
async def test_one_person_s_flood_is_refused_and_others_are_served(data_dir, limit, line):
    async with open_bot(data_dir, overrides={"limits": {limit: 3}}) as bot:
        replies = [await bot.ask(line) for _ in range(4)]
        assert [reply.failed for reply in replies] == [False, False, False, True]
        assert "20 s" in text_of(replies[-1])
        assert not (await bot.ask(line, member("2"))).failed
        bot.clock.advance(seconds=20)
        assert not (await bot.ask(line)).failed


@pytest.mark.slow
async def test_votes_and_old_buttons_follow_an_alias(bot, tmp_path):
    twin = MODELS[3]._replace(id="kimi-k3-nova", name="Kimi K3 Nova")
    await bot.refresh(write_mirror(tmp_path / "twins", [*MODELS, twin]))
    card = await bot.ask("vote kimi k3 nova")
    await bot.press(card, "Sharp", member("1"))
    assert "gained" in await bot.say("admin alias kimi-k3-nova = Kimi K3", owner())
    await bot.press(card, "Nerfed", member("2"))
    assert await tally(bot) == (1, 0, 1)
    assert (await bot.data("model kimi-k3-nova"))["model"] == "kimi-k3"


@pytest.mark.slow
async def test_a_card_still_works_when_its_model_leaves_the_sources(bot, tmp_path):
    card = await bot.ask("vote kimi k3")
    await bot.refresh(write_mirror(tmp_path / "fewer", [m for m in MODELS if m.id != "kimi-k3"]))
    assert "Kimi K3: 🔥 Sharp" in (await bot.press(card, "Sharp")).toast


async def test_my_votes_lists_only_mine_and_withdraws(bot):
    await bot.ask("vote kimi k3 sharp")
    await bot.ask("vote opus 5 nerfed", member("2"))
    mine = await bot.ask("myvotes")
    assert mine.audience is Audience.PRIVATE
    assert "Kimi K3" in text_of(mine)
    assert "Opus" not in text_of(mine)
    assert "Withdrew your vote on Kimi K3" in text_of(await bot.press(mine, "✕ Kimi K3"))
    assert await tally(bot) == (0, 0, 0)
    assert "no vote on" in await bot.say("myvotes withdraw opus 5")


async def test_forget_asks_once_deletes_everything_and_keeps_a_ban(bot):
    for name in ("kimi k3", "opus 5"):
        await bot.ask(f"vote {name} nerfed", member("1"))
        bot.clock.advance(days=1)
    await bot.ask("vote kimi k3 sharp", member("3"))
    await bot.ask("admin ban 1", moderator())
    question = await bot.ask("forget", member("1"))
    assert await tally(bot) == (1, 0, 1)
    assert "Deleted your 2 votes" in text_of(
        await bot.press(question, "Delete my data", member("1"))
    )
    assert await tally(bot) == (1, 0, 0)
    left = await bot.services.database.rows(
        "SELECT voter FROM votes UNION SELECT voter FROM vote_days UNION SELECT subject FROM audit"
    )
    assert (bot.services.voter_key.voter("discord:1"),) not in left
    assert "barred" in await bot.say("vote kimi k3 nerfed", member("1"))


async def test_privacy_states_the_periods_in_force(data_dir):
    async with open_bot(data_dir, overrides={"perception": {"window_days": 21}}) as bot:
        assert "for 21 days" in await bot.say("privacy")


async def test_a_button_with_a_long_command_fits_in_64_bytes_and_outlives_a_restart(data_dir):
    limits = ["weighted", "open weights", "under $20", "8K context", "not Google", "legacy"]
    async with open_bot(data_dir) as bot:
        choices = await bot.ask(f"rank codnig {' '.join(limits)}")
    assert max(len(button.token.encode()) for button in buttons_of(choices).values()) <= 64
    async with open_bot(data_dir) as bot:
        assert "under $20" in text_of(await bot.press(choices, "coding"))


async def test_an_inline_query_with_a_choice_offers_the_card_and_casts_nothing(bot):
    card, *_ = await bot.layer.share("/vote kimi k3 nerfed", member(group=None))
    assert (card.title, await tally(bot)) == ("Kimi K3", (0, 0, 0))


async def test_forget_offers_typing_only_where_it_can_be_typed(bot):
    assert "/forget confirm" not in await bot.say("forget")
    assert "/forget confirm" in await bot.say("forget", member(platform=Platform.TELEGRAM))


async def test_removing_a_reaction_leaves_a_vote_cast_in_another_chat(bot):
    await post_card(bot)
    await bot.layer.react(Choice.NERFED, member(message=CARD), added=True)
    await bot.ask("vote kimi k3 nerfed", member(group="20"))
    await bot.layer.react(Choice.NERFED, member(message=CARD), added=False)
    assert await tally(bot) == (0, 0, 1)
    await bot.ask("myvotes withdraw kimi k3")
    assert await tally(bot) == (0, 0, 0)


async def test_a_press_does_not_overtake_the_removal_of_a_reaction(bot):
    card, reactor = await post_card(bot), member(message=CARD)
    await bot.layer.react(Choice.SHARP, reactor, added=True)
    await asyncio.gather(
        bot.layer.react(Choice.SHARP, reactor, added=False), bot.press(card, "Sharp")
    )
    assert await tally(bot) == (1, 0, 0)
