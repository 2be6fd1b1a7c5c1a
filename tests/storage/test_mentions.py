from datetime import UTC, date, datetime, timedelta, timezone

import pytest

from scoring.identity.successor import Successor
from scoring.perception import Choice, Tally
from storage import mentions, models, paid_posts
from storage.mentions import LabelledPost, Mention

NOON = datetime(2026, 12, 1, 12, tzinfo=UTC)
DAY = timedelta(days=1)


@pytest.fixture(autouse=True)
async def two_models(database):
    await database.write("INSERT INTO models (id, name) VALUES ('a', 'A'), ('b', 'B')")


async def add(database, name, model=1, choice=Choice.SHARP, at=NOON, network="x"):
    post = LabelledPost(name.encode(), at, [Mention(model, choice, None)])
    await mentions.add(database, network, [post], author_cap=1)


async def test_totals_are_by_model_network_and_utc_day(database):
    await add(database, "old", at=NOON - 2 * DAY)
    await add(database, "late", at=datetime(2026, 12, 2, 1, tzinfo=timezone(timedelta(hours=5))))
    await add(database, "cross", choice=Choice.NERFED, network="reddit")
    await add(database, "other", model=2, choice=Choice.NORMAL)
    assert await mentions.tallies(database, NOON - DAY) == {1: Tally(1, 0, 1), 2: Tally(0, 1, 0)}
    assert await mentions.by_network(database, 1, NOON) == {
        "reddit": Tally(0, 0, 1),
        "x": Tally(1, 0, 0),
    }
    assert await mentions.daily(database, date(2026, 11, 1), 1) == [
        (1, date(2026, 11, 29), "x", Tally(1, 0, 0)),
        (1, date(2026, 12, 1), "reddit", Tally(0, 0, 1)),
        (1, date(2026, 12, 1), "x", Tally(1, 0, 0)),
    ]


async def test_a_merge_adds_up_and_counts_no_post_again(database):
    await add(database, "one")
    await add(database, "two", model=2)
    async with database.transaction() as transaction:
        await models.register(transaction, {}, {"a": Successor("b")})
    await add(database, "one", model=2)
    assert await mentions.tallies(database, NOON) == {2: Tally(2, 0, 0)}
    assert await mentions.daily(database, NOON.date(), 2) == [(2, NOON.date(), "x", Tally(2, 0, 0))]
    async with database.transaction() as transaction:
        await models.register(transaction, {"a": "A"})
    assert await mentions.tallies(database, NOON) == {1: Tally(1, 0, 0), 2: Tally(1, 0, 0)}


async def test_expiry_drops_digests_and_keeps_totals(database):
    await add(database, "old", at=NOON - 40 * DAY)
    await add(database, "new")
    await mentions.expire(database, NOON - 30 * DAY)
    assert await database.rows("SELECT digest FROM mention_digests") == [(b"new",)]
    assert len(await mentions.daily(database, date(2026, 1, 1))) == 2


async def test_a_booking_never_passes_the_limit(database):
    day = NOON.date()
    booked = [await paid_posts.reserve(database, day, posts, 25) for posts in (30, 20, 10, 5)]
    assert booked == [False, True, False, True]
    await paid_posts.release(database, day, 7)
    assert await paid_posts.count(database, day) == 18
