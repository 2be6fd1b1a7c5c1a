"""Models that were merged and parted hold what they would hold if they had never been."""

import random
from contextlib import AsyncExitStack

import pytest

from scoring.changes.topics import Topic
from scoring.identity.successor import Successor
from scoring.perception import Choice
from storage import communities, follows, models, voiding, votes, watches
from storage.database import Database
from storage.votes import SECONDS_PER_DAY, Ballot
from storage.watches import Destination

IDS = "abcd"
A, B, C, D = 1, 2, 3, 4
CHAT = Destination("telegram:1", "1", "")


async def merge(transaction, **successors):
    """Exactly these are merged afterwards."""
    listed = {model: model for model in IDS if model not in successors}
    found = {old: Successor(new, by_alias=True) for old, new in successors.items()}
    await models.register(transaction, listed, found)


@pytest.fixture
async def pair(tmp_path):
    """One database to merge in, and one that is left alone."""
    async with AsyncExitStack() as stack:
        both = [await stack.enter_async_context(Database.open(tmp_path / name)) for name in "xy"]
        for database in both:
            async with database.transaction() as transaction:
                await merge(transaction)
                for key in ("one", "two"):
                    await communities.register(transaction, key)
        yield both


async def stored(database):
    tables = ("votes", "vote_days", "daily_votes", "tallies")
    return {table: await database.rows(f"SELECT * FROM {table}") for table in tables}


async def act(transaction, action, voter, model, community, choice, now):
    if action == "cast":
        await votes.cast(transaction, [Ballot(voter, model, community, choice, now)])
    elif action == "cast and undo":
        await votes.cast(transaction, [Ballot(voter, model, community, choice, now)])
        assert await votes.undo(transaction, voter, model, choice, now // SECONDS_PER_DAY)
    elif action == "forget":
        await votes.forget(transaction, voter)
    elif action == "void":
        await voiding.void(transaction, voiding.Target(voter=voter))
    elif action == "expire":
        for table in ("votes", "vote_days"):
            await transaction.execute(
                f"DELETE FROM {table} WHERE cast_at <= ?", (now - 2 * SECONDS_PER_DAY,)
            )


def some_merges(chance):
    order = chance.sample(IDS, len(IDS))
    return {
        old: chance.choice(order[place + 1 :])
        for place, old in enumerate(order[:-1])
        if chance.random() < 0.6
    }


@pytest.mark.parametrize("seed", range(8))
async def test_any_run_of_merges_and_votes_leaves_no_trace_once_parted(pair, seed):
    chance, now, merged = random.Random(seed), 0, {}
    actions = {"cast": 30, "cast and undo": 6, "forget": 1, "void": 1, "expire": 3}
    async with pair[0].transaction() as tried, pair[1].transaction() as plain:
        for _ in range(100):
            now += chance.randrange(1, SECONDS_PER_DAY // 6)
            if chance.random() < 0.15:
                await merge(tried, **(merged := some_merges(chance)))
            model = chance.choice([n for n, name in enumerate(IDS, 1) if name not in merged])
            [action] = chance.choices([*actions], actions.values())
            words = chance.randrange(3), model, chance.choice(["one", "two"])
            choice = chance.choice([*Choice])
            for transaction in (tried, plain):
                await act(transaction, action, *words, choice, now)
        await merge(tried)
    assert await stored(pair[0]) == await stored(pair[1])
    assert await pair[0].rows("SELECT * FROM votes")


async def vote_on_both(database, day_of_second=0):
    """Then `a` is merged into `b`."""
    async with database.transaction() as transaction:
        later = day_of_second * SECONDS_PER_DAY + 20
        ballots = [Ballot(7, B, "one", Choice.NERFED, 10), Ballot(7, A, "two", Choice.SHARP, later)]
        await votes.cast(transaction, ballots)
    await votes.give_reason(database, 7, B, "slow")
    before = await stored(database)
    async with database.transaction() as transaction:
        await merge(transaction, a="b")
    return before


async def said(database):
    return [(vote.model, vote.choice) for vote in await votes.cast_by(database, 7)]


@pytest.mark.parametrize("day", [0, 1])
async def test_the_later_vote_stands_until_both_are_back_with_their_reasons(pair, day):
    database, _ = pair
    before = await vote_on_both(database, day)
    assert await said(database) == [(B, Choice.SHARP)]
    assert await votes.days_voted(database, 7, None) == {B: day + 1}
    async with database.transaction() as transaction:
        await merge(transaction)
    assert await stored(database) == before


@pytest.mark.parametrize("day", [0, 1])
async def test_a_withdrawal_takes_both_votes_for_good(pair, day):
    database, untouched = pair
    await vote_on_both(database, day)
    async with database.transaction() as transaction:
        assert await votes.withdraw(transaction, 7, B)
        await merge(transaction)
    assert await stored(database) == await stored(untouched)


async def test_undoing_the_later_vote_brings_out_the_earlier(pair):
    database, _ = pair
    await vote_on_both(database)
    async with database.transaction() as transaction:
        assert await votes.undo(transaction, 7, B, Choice.SHARP, 0)
    assert await said(database) == [(B, Choice.NERFED)]


@pytest.mark.parametrize("expired", [False, True])
async def test_a_void_reaches_what_waits_for_a_parting(pair, expired):
    database, _ = pair
    await vote_on_both(database)
    async with database.transaction() as transaction:
        if expired:
            await act(transaction, "expire", 0, 0, "", None, 40 * SECONDS_PER_DAY)
        await voiding.void(transaction, voiding.Target(community=1))
        await merge(transaction)
    assert await said(database) == ([] if expired else [(A, Choice.SHARP)])
    assert await database.rows("SELECT model, sharp, nerfed FROM daily_votes") == [(A, 1, 0)]


async def test_a_renamed_model_goes_with_its_successor_when_that_is_parted(pair):
    database, _ = pair
    async with database.transaction() as transaction:
        await votes.cast(transaction, [Ballot(7, A, "one", Choice.SHARP, 10)])
        await models.register(transaction, {}, {"a": Successor("b")})
        await models.register(transaction, {}, {"b": Successor("c", by_alias=True)})
    assert await said(database) == [(C, Choice.SHARP)]
    async with database.transaction() as transaction:
        await models.register(transaction, {"b": "b"})
    assert await said(database) == [(B, Choice.SHARP)]


async def watched(database):
    return [watch.model for watch in await watches.of_chat(database, CHAT.community)]


async def test_watches_that_a_merge_makes_equal_act_as_one(pair):
    database, _ = pair
    async with database.transaction() as transaction:
        for model in (A, C):
            await watches.add(transaction, CHAT, Topic.NERFS, "", model)
        await merge(transaction, a="b", c="d")
        assert not await watches.add(transaction, CHAT, Topic.NERFS, "", B)
        await transaction.execute("INSERT INTO alerts (at, content) VALUES (0, '')")
    assert await watched(database) == [B, D]
    shown = await watches.of_chat(database, CHAT.community)
    await watches.mark_told(database, [(watch.id, 1) for watch in shown])
    assert await watches.behind(database, "telegram") == []
    async with database.transaction() as transaction:
        await watches.remove(transaction, shown[1].id)
        await merge(transaction)
    assert await watched(database) == [A, B]


async def test_unfollowing_a_model_ends_the_follows_of_those_merged_into_it(pair):
    database, key = pair[0], follows.key_of("telegram", 7)
    async with database.transaction() as transaction:
        for model in (A, B, C):
            await follows.add(transaction, key, "7", model)
        await merge(transaction, a="b")
        assert await follows.remove(transaction, key, B)
        await merge(transaction)
    assert await follows.followed(database, key) == [C]
