import asyncio
from datetime import timedelta

import msgspec
import pytest

from bot.voting import verdicts
from scoring.incidents import Reach
from scoring.perception import Choice
from storage import daily_votes, history, mentions
from storage.mentions import LabelledPost, Mention
from tests.support.communities import establish, regulars_of
from tests.support.harness import member, moderator, text_of
from tests.support.voters import (
    OPUS,
    USUAL,
    WORSE,
    assert_short,
    number_of,
    report_incident,
    vote_daily,
    vote_now,
)

GROUPS = ("10", "4411", "4412")
HERE, THERE = (member(group=group) for group in GROUPS[:2])


async def drop(bot, groups=GROUPS, model=OPUS, worse=WORSE):
    await vote_daily(bot, 11, USUAL, groups, model)
    await vote_daily(bot, 4, worse, groups, model)


async def mob(bot):
    number = number_of(bot, OPUS)
    cast = bot.services.ballot_box.cast
    community = HERE.community
    await asyncio.gather(*(cast(10**6 + n, number, community, Choice.NERFED) for n in range(200)))


async def test_a_drop_is_reported_with_counts_size_and_start(bot):
    await drop(bot)
    reply = await bot.ask(f"nerfed {OPUS}")
    assert reply.title == "👎 Likely nerfed: Claude Opus 5.5 is down 35 points since 13 Dec"
    assert "Last two days: 🔥 12 · 😐 18 · 👎 30, from 30 people" in text_of(reply)
    assert_short(reply)
    said = text_of(await bot.press(reply, "Details"))
    assert "70.0 → 35.0 out of 100: down 35 points since 13 Dec" in said
    assert "120 votes in 3 communities" in said
    assert "Before: 330 votes" in said
    assert "measures perception" in said
    data = msgspec.json.decode(msgspec.json.encode(await bot.data(f"nerfed {OPUS}")))
    assert (data["verdict"], data["shift"], data["since"]) == ("nerfed", -35, "2026-12-13")
    assert data["recent"] == {"sharp": 24, "normal": 36, "nerfed": 60}
    assert (await bot.press(await bot.ask("nerfed"), "Claude Opus 5.5")).data["model"] == OPUS


async def test_without_votes_it_says_so_and_offers_a_vote(bot):
    reply = await bot.ask(f"nerfed {OPUS}")
    assert reply.title == "Too few votes to tell whether Claude Opus 5.5 is nerfed"
    assert "is unknown" in text_of(reply)
    assert "No change seen" not in text_of(reply)  # there has been one refresh
    assert [reply.data[key] for key in ("shift", "early_sign", "voters")] == [None, False, 0]
    assert "Too few votes" in await bot.say("nerfed")
    assert (await bot.press(reply, "Nerfed")).data["vote"] == "nerfed"


async def test_a_bot_in_one_server_gets_verdicts(bot):
    await drop(bot, GROUPS[:1])
    assert "Likely nerfed here" in await bot.say(f"nerfed {OPUS}", HERE)
    assert "Likely nerfed here" in await bot.say("nerfed", HERE)
    elsewhere = await bot.data(f"nerfed {OPUS}", THERE)
    assert (elsewhere["verdict"], elsewhere["early_sign"], elsewhere["voters"]) == (
        "unknown",
        False,
        0,
    )


async def test_private_votes_give_counts_and_an_early_sign_in_private_only(bot):
    await drop(bot, [None, None, None])
    inline = member(group=None, address=None)
    for origin, expected in (
        (member(group=None), [True, 30]),
        (HERE, [False, 0]),
        (inline, [False, 0]),
    ):
        data = await bot.data(f"nerfed {OPUS}", origin)
        assert (data["verdict"], data["here"]) == ("unknown", None)
        assert [data["early_sign"], data["voters"]] == expected


async def test_a_level_is_heard_only_where_three_established_communities_share_it(bot):
    async def rated(origin):
        level = (await bot.data(f"nerfed {OPUS}", origin))["level"]
        listed = (await bot.data("nerfed", origin))["rated_nerfed"]
        assert listed == ([OPUS] if level else [])
        return level and level["only_here"]

    await establish(bot, *GROUPS)
    for group in GROUPS[:2]:
        await vote_now(bot, "nerfed", regulars_of(group), group)
    assert [await rated(HERE), await rated(member(group="77"))] == [True, None]
    await vote_now(bot, "nerfed", regulars_of(GROUPS[2]), GROUPS[2])
    assert [await rated(HERE), await rated(member(group="77"))] == [False, False]


@pytest.mark.parametrize(("souring", "heard"), [(2, False), (3, True)])
async def test_an_early_sign_travels_when_three_established_communities_agree(bot, souring, heard):
    await establish(bot, *GROUPS)
    await vote_daily(bot, 3, (4, 0, 0), GROUPS)
    bot.clock.advance(hours=13)
    for place, group in enumerate(GROUPS):
        choice = "nerfed" if place < souring else "sharp"
        await vote_now(bot, choice, range(1000 * place, 1000 * place + 4), group)
    data = await bot.data(f"nerfed {OPUS}", member(group="77"))
    assert (data["verdict"], data["early_sign"]) == ("unknown", heard)


async def test_a_mob_shows_at_once_only_as_its_communitys_and_a_void_undoes_it(bot):
    await vote_daily(bot, 15, USUAL, GROUPS)
    assert "Steady" in await bot.say("nerfed", HERE)
    bot.clock.advance(hours=2)
    await mob(bot)
    here, there = await bot.say(f"nerfed {OPUS}", HERE), await bot.ask(f"nerfed {OPUS}", THERE)
    assert "Likely nerfed here" in here
    assert "campaign" in here
    assert "Everyone else: steady" in here
    assert "Steady" in text_of(there)
    assert "One other community" in text_of(there)
    assert HERE.community not in text_of(there) + str(there.data)
    assert (await bot.data("nerfed", THERE))["movers"] == []

    await bot.ask("admin void 1m confirm", moderator(group=GROUPS[0]))
    assert (await bot.data("nerfed", HERE))["movers"] == []


async def test_voting_again_counts_once_a_day(bot):
    await vote_daily(bot, 10, USUAL, GROUPS[:1])
    for choice in ["nerfed", "normal"] * 20:
        await bot.ask(f"vote {OPUS} {choice}", HERE)
    data = await bot.data(f"nerfed {OPUS}", HERE)
    assert (data["verdict"], sum(data["recent"].values())) == ("steady", 71)


async def test_benchmark_moves_near_the_shift_are_listed(bot):
    await drop(bot)
    assert "no earlier reading of its scores" in await bot.say(f"nerfed {OPUS} details")
    number, today = number_of(bot, OPUS), bot.clock.now().date()
    async with bot.services.database.transaction() as transaction:
        for age, old in ((2, 90), (40, 55)):
            moves = [(number, "gpqa_diamond", old, 84.5)]
            await history.record_benchmark_moves(transaction, today - timedelta(age), moves)
    said = await bot.say(f"nerfed {OPUS}")
    assert "GPQA Diamond 90.0% → 84.5%" in said
    assert "55.0%" not in said


async def test_a_shift_in_mentions_alone_is_shown_but_is_no_verdict(bot):
    number, now = number_of(bot, OPUS), bot.clock.now()
    posts = [
        LabelledPost(
            bytes([age, n]),
            now - timedelta(age),
            [Mention(number, Choice.NERFED if age < 6 else Choice.SHARP, None)],
        )
        for age in range(25)
        for n in range(6)
    ]
    await mentions.add(bot.services.database, "hacker_news", posts, author_cap=1)
    await bot.services.ballot_box.reload()
    said = await bot.say(f"nerfed {OPUS}")
    assert "Too few votes" in said
    assert "Social mentions: down 100 points since 26 Nov" in said
    assert "On social networks only" in await bot.say("nerfed")


@pytest.mark.slow
@pytest.mark.parametrize(
    "line",
    ["nerfed", "nerfed details", f"nerfed {OPUS}", f"nerfed {OPUS} details", "nerfed claude"],
)
async def test_a_chat_that_hides_tallies_gets_the_verdict_without_figures(bot, line):
    await drop(bot)
    await bot.ask("admin settings tallies hidden", moderator(group=GROUPS[0]))
    reply = await bot.ask(line, HERE)
    assert "Likely nerfed" in text_of(reply)
    assert not any(
        figure in text_of(reply) + str(reply.data) for figure in ("35", "120", "70", "🔥")
    )


async def test_an_unchanged_model_is_not_read_again_until_the_next_day(bot, monkeypatch):
    await vote_daily(bot, 1, USUAL, GROUPS, OPUS, "gpt-5.6-sol")
    await bot.services.ballot_box.settle()
    read, reads = daily_votes.by_community, []

    async def counted(database, model, *span):
        reads.append(model)
        return await read(database, model, *span)

    monkeypatch.setattr(daily_votes, "by_community", counted)
    await asyncio.gather(*(bot.ask("nerfed") for _ in range(5)))
    assert len(reads) == 2
    await bot.ask(f"vote {OPUS} sharp")
    await bot.ask("nerfed")
    assert reads[2:] == [number_of(bot, OPUS)]
    bot.clock.jump(days=1)
    await bot.ask("nerfed")
    assert len(reads) == 5


async def small_community_sours(bot):
    for day in range(5):
        await vote_now(bot, "sharp", range(100 + 2 * day, min(102 + 2 * day, 107)))
        await vote_now(bot, "normal", [110 + day] * (day > 2))
        bot.clock.advance(days=1)
    bot.clock.advance(hours=1)
    await vote_now(bot, "nerfed", range(100, 105))
    bot.clock.advance(days=1)
    await vote_now(bot, "nerfed", range(120, 124))


async def test_nine_people_in_two_days_are_an_early_sign(bot):
    await small_community_sours(bot)
    reply = await bot.ask(f"nerfed {OPUS}")
    title = "Early sign: all 9 people who voted in two days say Claude Opus 5.5 is nerfed"
    assert reply.title == title
    assert "The five days before: 🔥 7 · 😐 2 · 👎 0" in text_of(reply)
    assert [reply.data[key] for key in ("verdict", "early_sign", "voters")] == ["unknown", True, 9]
    assert_short(reply)
    for line in ("nerfed", "nerfed claude"):
        assert (await bot.ask(line)).title == title
    assert (await bot.data(f"nerfed {OPUS}", member(group=None)))["early_sign"]


async def test_a_hidden_tally_stays_hidden_in_an_early_sign(bot):
    await small_community_sours(bot)
    await bot.ask("admin settings tallies hidden", moderator())
    reply = await bot.ask(f"nerfed {OPUS}")
    assert reply.title == "Early sign: Claude Opus 5.5 has felt worse in the last two days"
    assert not {"9", "🔥", "👎"} & set(text_of(reply))
    assert [reply.data[key] for key in ("voters", "last_two_days", "level")] == [None] * 3


async def test_a_mob_in_a_new_group_is_no_early_sign_for_others(bot):
    await vote_daily(bot, 10, (3, 2, 0), GROUPS[:1])
    await vote_now(bot, "nerfed", range(5000, 5200), "999")
    reply = await bot.ask(f"nerfed {OPUS}", HERE)
    assert not reply.data["early_sign"]
    assert reply.data["level"] is None
    assert reply.data["voters"] == 5
    assert "only through three or more established communities" in text_of(reply)
    assert (await bot.data("nerfed", HERE))["rated_nerfed"] == []


async def test_two_accounts_get_no_verdict_and_no_sign(bot):
    await vote_daily(bot, 42, (1, 0, 0), GROUPS[:2])
    for _ in range(12):
        await vote_daily(bot, 1, (0, 0, 1), GROUPS[:2])
        data = await bot.data(f"nerfed {OPUS}", HERE)
        assert (data["verdict"], data["here"], data["early_sign"]) == ("unknown", None, False)
        assert await bot.services.verdicts.all() == {}
    assert data["voters"] == 1


@pytest.mark.parametrize(("each", "verdict"), [(3, "unknown"), (4, "nerfed")])
async def test_a_verdict_for_everyone_needs_ten_people(bot, each, verdict):
    await establish(bot, *GROUPS)
    await vote_daily(bot, 10, (each, 0, 0), GROUPS)
    await vote_daily(bot, 4, (0, 0, each), GROUPS)
    assert (await bot.data(f"nerfed {OPUS}"))["verdict"] == verdict


@pytest.mark.parametrize(
    ("days", "change"), [(1, "too few earlier votes"), (25, "no recent change")]
)
async def test_the_level_is_said_apart_from_the_change(bot, days, change):
    await vote_daily(bot, days, (0, 0, 35), ["10"])
    reply = await bot.ask(f"nerfed {OPUS}")
    assert reply.title == "All 35 people who voted in two days rate Claude Opus 5.5 Nerfed"
    assert "Rated Nerfed since 2 Dec" in text_of(reply)
    assert change in text_of(reply)
    assert "Steady" not in text_of(reply) + await bot.say("nerfed")
    assert (await bot.data("nerfed"))["rated_nerfed"] == [OPUS]


async def test_complaints_during_an_outage_are_said_to_coincide(bot):
    await small_community_sours(bot)
    await report_incident(bot, 25, title="Elevated errors " * 20)
    reply = await bot.ask(f"nerfed {OPUS}")
    assert reply.title.endswith("during an outage")
    assert "Anthropic reports “Elevated errors" in text_of(reply)
    assert [incident["id"] for incident in reply.data["incidents"]] == ["i1"]
    assert "Anthropic reports" in await bot.say("nerfed")
    assert_short(reply)


@pytest.mark.parametrize(("reach", "told"), [(Reach.ALL, True), (Reach.SIDE, False)])
async def test_with_no_votes_an_open_incident_is_the_answer(bot, reach, told):
    await report_incident(bot, 1, reach=reach)
    for name in (OPUS, "claude"):
        assert (await bot.ask(f"nerfed {name}")).title.startswith("Anthropic reports") is told


async def test_a_family_is_answered_by_its_models(bot):
    await drop(bot, model="claude-sonnet-5")
    await vote_now(bot, "sharp", range(3))
    reply = await bot.ask("nerfed claude")
    assert "Likely nerfed: Claude Sonnet 5" in reply.title
    assert "Claude Opus 5.5: too few votes, 🔥 3" in text_of(reply)
    assert (reply.data["family"], reply.data["voters"]) == ("Claude", 30)
    assert_short(reply)
    assert (await bot.press(reply, "Vote")).data["models"][:2] == ["claude-sonnet-5", OPUS]


async def test_a_busy_bot_answers_from_counts_and_then_from_the_last_result(bot, monkeypatch):
    monkeypatch.setattr(verdicts, "QUICK_VOTES", 0)
    monkeypatch.setattr(verdicts, "HEAD_START_SECONDS", 0)
    await drop(bot)
    read, go = daily_votes.by_community, asyncio.Event()

    async def slow(*arguments):
        await go.wait()
        return await read(*arguments)

    monkeypatch.setattr(daily_votes, "by_community", slow)
    cold = await bot.ask(f"nerfed {OPUS}")
    assert (cold.data["pending"], cold.data["voters"]) == (True, 30)
    assert (await bot.data("nerfed"))["pending"] == 1
    go.set()
    await bot.services.verdicts.finish()
    go.clear()
    bot.clock.advance(days=1)
    assert (await bot.data(f"nerfed {OPUS}"))["verdict"] == "nerfed"
    assert [mover["model"] for mover in (await bot.data("nerfed"))["movers"]] == [OPUS]
