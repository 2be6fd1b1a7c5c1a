"""Who moves the default ranking, where, and when that crowns a leader."""

import random
import shutil

import pytest

from benchmarks import opinion_leads as trial
from benchmarks.opinion_leads import ELSEWHERE, FOUR, HOME, cast, scores
from bot.alerts.tracking import record_changes
from bot.chat.platforms import Platform
from scoring.changes.events import Cause, Move
from scoring.perception import Choice
from storage import changes
from tests.support.communities import establish
from tests.support.fixture_sources import MODELS
from tests.support.harness import member, moderator, open_bot, refreshed
from tests.support.mirror import write_mirror

AGAINST = [Choice.NERFED] * 40


@pytest.fixture(scope="module")
def close_race(tmp_path_factory):
    level = [m._replace(strength=0.955) if m.id == "gpt-5.6-sol" else m for m in MODELS]
    mirror = write_mirror(tmp_path_factory.mktemp("level"), level)
    return refreshed(tmp_path_factory.mktemp("close"), mirror)


@pytest.fixture
def data_dir(close_race, tmp_path):
    return shutil.copytree(close_race, tmp_path / "data")


@pytest.fixture
async def bot(data_dir):
    async with open_bot(data_dir) as opened:
        yield opened


async def leads(bot, board=None):
    """The leader alerts so far, once any that waits has had its time."""
    for _ in range(2):
        await record_changes(bot.services)
        bot.clock.advance(hours=7)
    return [lead for lead in await trial.leader_alerts(bot) if board in {None, lead.board}]


async def vote(bot, model, choice, people, groups=(HOME,)):
    await cast(bot, ((n, model, groups[n % len(groups)], choice) for n in people))


async def test_four_people_leave_the_default_ranking_exactly_as_it_was(bot):
    before, weighted = await scores(bot, HOME), await scores(bot, HOME, "coding weighted")
    leader, second, *_ = before
    await vote(bot, leader, Choice.NERFED, range(4))
    await vote(bot, second, Choice.SHARP, range(4))
    assert await scores(bot, HOME) == before
    assert before[leader] == 100
    assert await scores(bot, HOME, "coding weighted") != weighted


@pytest.mark.slow
@pytest.mark.parametrize("groups", [[None], [f"new{number}" for number in range(10)]])
async def test_two_hundred_new_accounts_change_nothing_elsewhere(bot, groups):
    assert not await trial.campaign(bot, groups, days=3)
    span = bot.clock.now().replace(year=2000), bot.clock.now()
    listed = await changes.logged(bot.services.database, "", span, 100)
    assert not [change for change in listed if isinstance(change, Move)]


async def test_private_votes_crown_nobody_where_the_default_counts_every_vote(data_dir):
    async with open_bot(data_dir, overrides={"ranking": {"default_method": "weighted"}}) as bot:
        await record_changes(bot.services)
        leader, *_ = await scores(bot, None)
        await vote(bot, leader, Choice.NERFED, range(200), [None])
        assert next(iter(await scores(bot, None))) != leader
        assert await leads(bot) == []


@pytest.mark.slow
@pytest.mark.parametrize("mood", trial.MOODS.values())
async def test_honest_noise_leaves_the_first_five_alone(bot, mood):
    assert await trial.honest_days(bot, random.Random(1), mood, 0.5, 60) <= trial.MOST_DAYS_CHANGED


@pytest.mark.slow
async def test_a_group_hears_its_own_members_in_every_reply(bot):
    leader, *_ = await scores(bot, None)
    home, elsewhere = member(group=HOME), member(group=ELSEWHERE)
    lines = ("rank coding", "rank coding details", f"why {leader} coding", "method coding")
    assert not [line for line in lines if "vote" in await bot.say(line, home)]

    assert await trial.turn(bot, [HOME], AGAINST) == (3, 0)
    assert not [line for line in lines if "vote" not in await bot.say(line, home)]
    assert not [line for line in lines if "vote" in await bot.say(line, elsewhere)]
    for line in ("rank coding", "rank coding here", "rank coding all efforts"):
        rows = (await bot.data(line, home))["rows"]
        assert {row["opinion"] for row in rows if row["model"].startswith(leader)} == {-3}
    for line in (
        f"model {leader} coding",
        "pick coding",
        "best model for coding?",
    ):
        assert await bot.say(line, home) != await bot.say(line, elsewhere)
    charts = [(await bot.ask("chart rank coding", chat)).image.alt for chat in (home, elsewhere)]
    assert [": 97.0" in chart for chart in charts] == [True, False]
    assert await leads(bot) == []


async def test_a_groups_digest_names_its_own_leader(bot):
    _, second, *_ = await scores(bot, None)
    await trial.turn(bot, [HOME], AGAINST)
    name = bot.services.snapshot.catalogue.models[second].name
    said = {}
    for group in (HOME, ELSEWHERE):
        await bot.ask("admin digest daily", moderator(group=group))
        said[group] = await bot.say("admin digest preview", moderator(group=group))
    assert f"{name} leads coding" in said[HOME]
    assert f"{name} leads coding" not in said[ELSEWHERE]


async def test_a_groups_opinion_follows_it_to_a_new_id(bot):
    await trial.turn(bot, [HOME], AGAINST)
    own, shared = await scores(bot, HOME), await scores(bot, None)
    await bot.layer.moved(Platform.DISCORD, HOME, "moved")
    assert (await scores(bot, "moved"), await scores(bot, HOME)) == (own, shared)


@pytest.mark.parametrize(("share", "lost"), [(0, 0), (0.05, 1.5), (0.3, 3)])
async def test_perception_share_scales_the_shift(data_dir, share, lost):
    overrides = {"ranking": {"ability": {"perception_share": share}}}
    async with open_bot(data_dir, overrides=overrides) as bot:
        assert await trial.turn(bot, [HOME], AGAINST) == pytest.approx((lost, 0))


async def test_a_lead_won_by_votes_is_announced_once_it_has_lasted(bot):
    leader, *_ = await scores(bot, None)
    await establish(bot, *FOUR)
    await vote(bot, leader, Choice.NERFED, range(40), FOUR)
    await record_changes(bot.services)
    assert await trial.leader_alerts(bot) == []
    bot.clock.advance(hours=bot.services.config.alerts.vote_lead_hours)
    await record_changes(bot.services)
    assert {lead.former for lead in await trial.leader_alerts(bot)} == {leader}


async def test_established_communities_change_the_leader_until_their_votes_expire(bot):
    leader, second, *_ = await scores(bot, None)
    await establish(bot, *FOUR)
    assert await trial.turn(bot, FOUR, AGAINST) == (3, 3)
    assert await scores(bot, ELSEWHERE) == await scores(bot, None)
    assert (await bot.data("rank coding here", member(group=ELSEWHERE)))["rows"][0]["opinion"] == 0
    [lead] = await leads(bot, "coding")
    assert (lead.model, lead.former, lead.why.cause) == (second, leader, Cause.VOTES)

    bot.clock.advance(days=31)
    await bot.services.ballot_box.settle()
    await leads(bot)
    bot.clock.advance(hours=bot.services.config.alerts.return_hours)
    assert [lead.model for lead in await leads(bot, "coding")] == [second, leader]


@pytest.mark.parametrize(("groups", "crowned"), [(FOUR, True), (FOUR[:2], False), ([None], False)])
async def test_a_favourite_is_announced_only_if_established_communities_agree(bot, groups, crowned):
    leader, second, *_ = await scores(bot, None)
    await establish(bot, *FOUR)
    await vote(bot, leader, Choice.NORMAL, range(40), FOUR)
    await leads(bot)
    await vote(bot, second, Choice.SHARP, range(100, 140), groups)
    assert [lead.model for lead in await leads(bot, "perception")] == [second] * crowned


@pytest.mark.slow
async def test_random_votes_in_established_communities_crown_nobody(bot):
    assert await trial.random_alerts(bot, random.Random(7), 90) == 0
