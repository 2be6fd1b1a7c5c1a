import asyncio
import signal
from contextlib import suppress

import pytest

from bot.services import LOCK_FILE
from tests.support import stored
from tests.support.bot_api import Person
from tests.support.process import Installation, ask_until

pytestmark = pytest.mark.slow

EXIT_SECONDS = 30


async def assert_stops_cleanly(process, data_dir, number=signal.SIGTERM):
    process.send_signal(number)
    assert await process.ended(EXIT_SECONDS) == 0, process.stderr
    assert " ERROR " not in process.stderr
    assert "Traceback" not in process.stderr
    assert stored.unsoundness(data_dir) is None


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
async def test_a_stop_lets_a_vote_under_way_be_confirmed(installation, api, data_dir, number):
    async with installation.serving() as process:
        api.delays["sendMessage"] = 1
        vote = asyncio.create_task(Person(api, 1).ask("/vote kimi k3 sharp"))
        await process.until(lambda: api.called("sendMessage"))
        await assert_stops_cleanly(process, data_dir, number)
    assert "Your vote on Kimi K3" in vote.result().text
    assert stored.voters(data_dir) == stored.telegram_voters(data_dir, [1])


async def test_sigterm_in_the_middle_of_a_refresh(installation, api, data_dir, fixture_mirror):
    installation.config = {"schedule": {"scores_hours": 0.01 / 3600}}
    async with installation.serving("--mirror", fixture_mirror) as process:
        await ask_until(api, "/admin status", "A refresh is running")
        await assert_stops_cleanly(process, data_dir)
    assert "Claude Opus 5.5" in (await installation.command("rank", "coding")).stdout


async def test_sigterm_while_the_first_start_is_scoring(api, tmp_path):
    data_dir = tmp_path / "new"
    async with Installation(data_dir, api).started("run", "--offline") as process:
        await process.until((data_dir / LOCK_FILE).exists)
        await assert_stops_cleanly(process, data_dir)
    assert not api.calls


async def test_sigterm_while_the_platform_is_down(installation, api, data_dir):
    await api.down()
    async with installation.started("run", "--offline") as process:
        await process.logs("unreachable")
        await assert_stops_cleanly(process, data_dir)


async def test_repeated_signals_do_not_spoil_the_exit(installation):
    async with installation.serving() as process:
        while process.status is None:
            with suppress(ProcessLookupError):
                process.send_signal(signal.SIGTERM)
            await asyncio.sleep(0.02)
        assert await process.ended() == 0
