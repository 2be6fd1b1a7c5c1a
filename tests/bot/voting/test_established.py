import pytest

from storage import votes
from tests.support.communities import establish, regulars_of
from tests.support.harness import open_bot
from tests.support.voters import vote_now

FIVE = range(1, 6)


async def test_it_takes_five_regulars_and_two_weeks_and_outlasts_a_restart(tmp_path):
    async with open_bot(tmp_path) as bot:
        numbers = await establish(bot, "10", "11")
        assert bot.services.ballot_box.established == numbers
    async with open_bot(tmp_path, clock=bot.clock) as bot:
        assert bot.services.ballot_box.established == numbers
        bot.clock.advance(days=31)
        await bot.services.ballot_box.settle()
        assert not bot.services.ballot_box.established


@pytest.mark.parametrize(
    ("early", "days", "late", "group", "expected"),
    [
        (FIVE, 14, FIVE, "10", 1),
        (FIVE, 14, range(6, 11), "10", 1),
        (FIVE, 13, FIVE, "10", 0),
        (range(4), 14, range(4), "10", 0),
        ([1], 20, range(200), "10", 0),
        (range(200), 20, [1], "10", 0),
        (FIVE, 14, FIVE, None, 0),
    ],
)
async def test_five_people_are_needed_at_both_ends(bot, early, days, late, group, expected):
    await vote_now(bot, "normal", early, group)
    bot.clock.advance(days=days)
    await vote_now(bot, "normal", late, group)
    assert len(bot.services.ballot_box.established) == expected


async def test_the_same_people_establish_one_group_at_most(bot):
    models = list(bot.services.snapshot.catalogue.models)
    for _ in range(2):
        for group, model in zip("1112", models, strict=False):
            await vote_now(bot, "normal", FIVE, group, model)
        bot.clock.advance(days=14)
    [first] = bot.services.ballot_box.established

    for model in models[4:9]:
        await vote_now(bot, "normal", FIVE, "2", model)
    [second] = bot.services.ballot_box.established
    assert second != first


async def test_it_ends_with_the_votes_that_made_it(bot):
    await establish(bot, "10")
    async with bot.services.ballot_box.change() as transaction:
        await votes.forget(transaction, regulars_of("10")[0])
    assert not bot.services.ballot_box.established
    assert not await bot.services.database.rows("SELECT * FROM established_tallies")
