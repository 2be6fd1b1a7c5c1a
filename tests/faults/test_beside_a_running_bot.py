import asyncio
import json

import pytest

from tests.support import stored
from tests.support.bot_api import Person
from tests.support.fixture_sources import MODELS
from tests.support.mirror import write_mirror
from tests.support.process import Installation, ask_until

pytestmark = pytest.mark.slow


async def test_a_second_run_and_a_restore_are_refused_until_the_first_is_killed(
    installation, api, tmp_path
):
    async with installation.serving() as first:
        await installation.command("backup", tmp_path / "copy")
        for arguments in (["run", "--offline"], ["restore", tmp_path / "copy", "--force"]):
            [line] = (await installation.command(*arguments, status=2)).stderr.splitlines()
            assert "Another sharprank is running" in line
        assert "a bot is running" in (await installation.command("doctor")).stdout
        assert "Sharp 1" in (await Person(api, 1).ask("/vote kimi k3 sharp")).text
        await first.kill()
    async with installation.serving():
        assert "Sharp 2" in (await Person(api, 2).ask("/vote kimi k3 sharp")).text


async def test_terminal_votes_and_refreshes_show_up(installation, api, tmp_path):
    cheaper = [model._replace(input=2.37) if model.id == "kimi-k3" else model for model in MODELS]
    async with installation.serving():
        await Person(api, 1).ask("/vote kimi k3 sharp")
        await installation.command("vote", "kimi k3", "nerfed")
        await ask_until(api, "/model kimi k3", "Nerfed 1")
        card = json.loads((await installation.command("model", "kimi k3", "--json")).stdout)
        assert card["votes"] == {"sharp": 1, "normal": 0, "nerfed": 1}
        await installation.command("refresh", "--mirror", write_mirror(tmp_path / "new", cheaper))
        await ask_until(api, "/price kimi k3", "$2.37")


async def test_a_backup_taken_during_voting_restores_every_earlier_vote(
    installation, api, tmp_path
):
    confirmed, enough = [], asyncio.Event()

    async def vote(user):
        while not enough.is_set():
            await Person(api, user := user + 4).ask("/vote kimi k3 sharp")
            confirmed.append(user)

    async with installation.serving() as process, asyncio.TaskGroup() as group:
        for first in range(1000, 1004):
            group.create_task(vote(first))
        await process.until(lambda: len(confirmed) >= 20)
        earlier = list(confirmed)
        await installation.command("backup", tmp_path / "copy")
        assert len(confirmed) > len(earlier)
        enough.set()
    restored = tmp_path / "restored"
    await Installation(restored).command("restore", tmp_path / "copy")
    assert stored.telegram_voters(restored, earlier) <= stored.voters(restored)
    assert stored.unsoundness(restored) is None
