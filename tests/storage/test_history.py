from datetime import UTC, date, datetime

from scoring.identity.successor import Successor
from storage import history, models

START = date(2026, 1, 1)


def day(number):
    return date(2026, 1, number)


async def record(database, number, *places):
    async with database.transaction() as transaction:
        await history.record_ranks(transaction, day(number), "coding", places, daily_to=100)


async def points(database, model=1, since=START):
    return [(p.day.day, p.rank) for p in await history.ranks(database, model, "coding", since)]


async def test_only_the_last_rank_of_a_day_that_changed_it_is_kept(database):
    for number, rank in ((1, 5), (2, 5), (3, 4), (3, 2), (4, 2)):
        await record(database, number, (1, rank, 70.1))
    assert await points(database) == [(1, 5), (3, 2)]
    assert await points(database, since=day(2)) == [(2, 5), (3, 2)]


async def test_low_ranks_are_kept_weekly(database):
    for number in range(1, 17):
        await record(database, number, (1, 200 + number, 40.0))
    assert await points(database) == [(1, 201), (8, 208), (15, 215)]


async def test_purging_keeps_the_rank_in_force(database):
    for number in (1, 2, 9):
        await record(database, number, (1, number, 70.0))
    await history.purge(database, datetime(2026, 1, 5, tzinfo=UTC))
    assert await points(database) == [(2, 2), (9, 9)]


async def test_a_merged_model_supplies_the_earlier_history(database):
    await record(database, 1, (1, 7, 70.0))
    await record(database, 2, (1, 8, 70.0), (2, 3, 80.0))
    await record(database, 3, (1, 9, 70.0))
    async with database.transaction() as transaction:
        await history.record_benchmark_moves(transaction, day(1), [(1, "gpqa", 80, 70)])
        await models.register(transaction, {"a": "A", "b": "B"})
        await models.register(transaction, {}, {"a": Successor("b")})
    assert await points(database, 2) == [(1, 7), (2, 3)]
    assert await points(database, 2, since=day(3)) == [(3, 3)]
    assert await history.benchmark_moves(database, 2, START) == [("gpqa", 80, 70, day(1))]
    async with database.transaction() as transaction:
        await models.register(transaction, {"a": "A"})
    assert await points(database, 1) == [(1, 7), (2, 8), (3, 9)]
    assert await points(database, 2) == [(2, 3)]
    assert await history.benchmark_moves(database, 2, START) == []


async def test_a_result_put_back_the_same_day_is_no_move(database):
    async with database.transaction() as transaction:
        moves = [(1, "gpqa", 80, 70), (1, "gpqa", 70, 80)]
        await history.record_benchmark_moves(transaction, day(1), moves)
    assert await history.benchmark_moves(database, 1, START) == []
