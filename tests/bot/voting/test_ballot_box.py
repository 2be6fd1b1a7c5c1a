import asyncio
import random
from collections import Counter

import pytest

from bot.voting.ballot_box import BallotBox
from scoring.identity.successor import Successor
from scoring.perception import Choice, Tally
from storage import bans, models, tallies, voiding, votes


@pytest.fixture
async def box(database, clock, config):
    async with database.transaction() as transaction:
        await models.register(transaction, {"a": "A", "b": "B", "c": "C"})
    opened = BallotBox(database, clock, config.perception)
    await opened.open()
    return opened


def tally_of(choices):
    counts = Counter(choices)
    return Tally(*(counts[choice] for choice in Choice))


async def daily(database):
    return await database.rows(
        "SELECT model, sharp, normal, nerfed FROM daily_votes WHERE model > 0 ORDER BY 1, day"
    )


async def test_votes_at_once_share_a_commit_and_the_last_word_stands(box, database, monkeypatch):
    batches, cast = [], votes.cast

    async def counting(transaction, ballots):
        batches.append(len(ballots))
        return await cast(transaction, ballots)

    monkeypatch.setattr(votes, "cast", counting)
    choices = [Choice.NERFED] * 49 + [Choice.NORMAL]
    await asyncio.gather(
        *(box.cast(1, 1, "x", choice) for choice in choices), box.cast(2, 1, "y", Choice.SHARP)
    )
    assert batches == [51]
    assert box.totals.of(1).votes == Tally(1, 1, 0)
    assert box.totals.of(1).score == 75


async def test_a_ban_refuses_one_ballot_of_a_batch_in_one_community(box, database):
    async with database.transaction() as transaction:
        await bans.ban_voter(transaction, 1, "x")
    counted = await asyncio.gather(
        box.cast(1, 1, "x", Choice.NERFED),
        box.cast(2, 1, "x", Choice.SHARP),
        box.cast(1, 2, "y", Choice.NERFED),
    )
    assert counted == [False, True, True]
    assert box.totals.of(1).votes == Tally(sharp=1)


async def test_voting_again_counts_once_a_day_and_restarts_the_window(box, database, clock):
    await box.cast(1, 1, "x", Choice.SHARP)
    await box.cast(1, 1, "y", Choice.NERFED)
    clock.advance(days=20)
    await box.cast(1, 1, "y", Choice.NORMAL)
    assert await daily(database) == [(1, 0, 0, 1), (1, 0, 1, 0)]
    clock.advance(days=29, hours=23)
    await box.settle()
    assert box.totals.of(1).votes == Tally(normal=1)
    clock.advance(hours=1)
    await box.settle()
    assert box.totals.of(1).score is None


async def test_expiry_deletes_the_person_and_keeps_the_daily_total(box, database, clock):
    await box.cast(1, 1, "x", Choice.SHARP)
    clock.advance(days=31)
    await box.settle()
    await votes.purge(database, int(box.window_start.timestamp()))
    assert await database.rows("SELECT voter FROM votes UNION SELECT voter FROM vote_days") == []
    assert await daily(database) == [(1, 1, 0, 0)]


async def test_votes_count_again_when_a_wrong_clock_is_put_right(box, clock):
    await box.cast(1, 1, "x", Choice.SHARP)
    clock.jump(days=400)
    await box.settle_if_overdue()
    assert box.totals.live_votes == 0
    clock.jump(days=-400)
    await box.settle_if_overdue()
    assert box.totals.live_votes == 1


async def test_merged_models_keep_each_person_s_later_vote(box, database, clock):
    await box.cast(1, 1, "x", Choice.SHARP)
    await box.cast(2, 2, "x", Choice.SHARP)
    clock.advance(minutes=1)
    await box.cast(1, 2, "x", Choice.NERFED)
    await box.cast(2, 1, "x", Choice.NORMAL)
    await box.cast(3, 1, "x", Choice.NORMAL)
    async with box.change() as transaction:
        await models.register(transaction, {}, {"a": Successor("b")})
    await box.cast(4, 1, "x", Choice.SHARP)
    assert box.totals.of(1).votes == Tally()
    assert box.totals.of(2).votes == Tally(1, 2, 1)
    assert await daily(database) == [(2, 1, 2, 1)]


async def test_totals_in_memory_always_match_a_recount(box, database, clock, config):
    chance, leaned = random.Random(1), []

    def ballot():
        voter, model = chance.randrange(150), chance.randint(1, 3)
        community = "wxyz"[voter % 4] if chance.random() < 0.8 else "x"
        [choice] = chance.choices(list(Choice), (1, 1, 20 if model == 1 else 1))
        return voter, model, community, choice

    for _ in range(40):
        await asyncio.gather(*(box.cast(*ballot()) for _ in range(25)))
        async with box.change() as transaction:
            await votes.withdraw(transaction, chance.randrange(150), chance.randint(1, 3))
            await votes.forget(transaction, chance.randrange(150))
            await voiding.void(transaction, voiding.Target(1, chance.randrange(150)))
        clock.advance(days=chance.choice([0, 1, 1, 9]))
        await box.settle()
        for model in (1, 2, 3):
            rows = await database.rows(
                "SELECT choice FROM votes WHERE model = ? AND cast_at > ?",
                (model, box.window_start.timestamp()),
            )
            assert box.totals.of(model).votes == tally_of(choice for (choice,) in rows)
        assert await database.rows("SELECT * FROM established_tallies") == await database.rows(
            """SELECT model, sharp, normal, nerfed, count(*) FROM tallies
            WHERE community IN established GROUP BY 1, 2, 3, 4 ORDER BY 1, 2, 3, 4"""
        )
        fresh = BallotBox(database, clock, config.perception)
        await fresh.reload()
        assert opinion_of(box) == opinion_of(fresh)
        terminal = BallotBox(database, clock, config.perception, with_groups=False)
        await terminal.reload()
        assert terminal.totals.shared_leans == box.totals.shared_leans
        assert terminal.totals.perceptions == box.totals.perceptions
        leaned.append(bool(box.totals.shared_leans))
    assert {*leaned} == {False, True}


def opinion_of(box):
    return box.established, box.totals.shared_leans, [box.totals.leans_in(key) for key in "wxyz"]


async def test_a_vote_does_not_wait_for_a_reload_and_is_not_lost_by_it(box, monkeypatch):
    load = tallies.load

    async def load_then_vote(*arguments, **named):
        rows = await load(*arguments, **named)
        await asyncio.wait_for(box.cast(1, 1, "here", Choice.NERFED), 10)
        return rows

    monkeypatch.setattr(tallies, "load", load_then_vote)
    await box.reload()
    assert box.totals.of(1).votes == Tally(0, 0, 1)
