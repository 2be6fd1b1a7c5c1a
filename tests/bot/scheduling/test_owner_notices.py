"""Owners hear once of a failure that lasts, and never of one that passes."""

import pytest

from bot.scheduling.owner_notices import notify_owners
from bot.sources.switches import enabled_sources
from storage import source_boards
from storage.source_boards import SourceRun
from tests.support.alerts import Chats
from tests.support.harness import text_of


@pytest.fixture
def chats(bot):
    return Chats(bot)


async def attempt(bot, failures, problems=("index: HTTP 503",), source="epoch", minutes=15):
    bot.clock.advance(minutes=minutes)
    run = SourceRun(source, bot.clock.now(), None, problems, (), failures)
    async with bot.services.database.transaction() as transaction:
        await source_boards.save_run(transaction, run)
    await notify_owners(bot.services)


async def test_each_lasting_failure_is_told_once(bot, chats):
    counts = []
    for failures in (1, 0, 1, 2, 3, 4, 5, 0, 1, 2, 3):
        await attempt(bot, failures, ["index: HTTP 503"] if failures else [])
        counts.append(len(chats.posts))
    assert counts == [0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 2]
    address, reply = chats.posts[0]
    assert address.to_person
    assert "Epoch AI: index: HTTP 503" in text_of(reply)


async def test_a_board_that_stays_refused_beside_good_ones_is_told_after_a_day(bot, chats):
    refused = ["gpqa_diamond: it lacks a column"]
    await attempt(bot, 0, refused, minutes=12 * 60)
    assert not chats.posts
    for _ in range(2):
        await attempt(bot, 0, refused, minutes=12 * 60)
        assert len(chats.posts) == 1


async def test_an_owner_who_was_out_of_reach_is_told_later(bot, chats):
    chats.connected = False
    await attempt(bot, 3)
    chats.connected = True
    await notify_owners(bot.services)
    assert len(chats.posts) == 1


async def test_a_source_that_is_off_is_no_failure(bot, chats):
    assert "artificial_analysis" not in enabled_sources(bot.services.config, bot.services.secrets)
    await attempt(bot, 3, source="artificial_analysis")
    assert not chats.posts
