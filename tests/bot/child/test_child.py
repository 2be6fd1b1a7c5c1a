"""The real child process: what it hands back, and each way in which it can end."""

import logging
import signal
import sys
from dataclasses import replace
from functools import partial

import psutil
import pytest

from bot.child.messages import ChildError
from bot.child.parent import run_in_child
from bot.leaderboards.all_efforts import score_all_efforts
from bot.ops.logs import Formatter
from bot.scheduling import refreshing
from bot.scheduling.owner_notices import notify_owners
from storage import source_boards
from storage.errors import DamagedError, StorageError
from tests.support import doom
from tests.support.alerts import Chats, altered, open_watched_bot, use_mirror
from tests.support.harness import open_bot, owner, text_of
from tests.support.process import Installation
from tests.support.waiting import until

pytestmark = pytest.mark.slow

TWO = ("epoch", "models_dev")
FATES = [
    (doom.crash, "crashed (Aborted)"),
    (doom.hang, "was stopped after 0.1 minutes"),
    (doom.exhaust_memory, "ran out of memory"),
    (doom.be_killed, "was killed, most likely for lack of memory"),
]
PROGRAM = """
import signal
import asyncio, logging, pathlib, sys
from bot.api import *
from tests.support import doom

print("started", flush=True)
logging.basicConfig()

async def main(folder, mirror, fate=""):
    clock = doom.DoomedClock(getattr(doom, fate, None))
    setup = Setup(pathlib.Path(folder), load_config(), clock=clock, mirror=pathlib.Path(mirror))
    async with open_services(setup) as services:
        print((await refresh(services)).any_succeeded)
    print(sorted({"numpy", "scipy", "bs4", "textblob", "bot.sources.providers"} & set(sys.modules)))

# A test run in the background starts with Ctrl-C ignored.
signal.signal(signal.SIGINT, signal.default_int_handler)
asyncio.run(main(*sys.argv[1:]))
"""


@pytest.fixture
async def bot(tmp_path):
    async with open_watched_bot(tmp_path, TWO, clock=doom.DoomedClock()) as opened:
        await opened.refresh(use_mirror(opened))
        opened.services.setup = replace(opened.services.setup, in_process=False)
        yield opened


def price(bot):
    return bot.services.snapshot.catalogue.models["kimi-k3"].official


def is_running(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def children():
    return [child for child in psutil.Process().children() if "bot.child" in child.cmdline()]


async def test_a_refresh_is_swapped_in_with_its_progress_and_the_parent_s_time(bot):
    lines = []

    async def progress(line):
        lines.append(line)

    use_mirror(bot, altered(model="kimi-k3", input=2))
    bot.clock.advance(hours=1)
    report = await refreshing.refresh(bot.services, progress=progress)
    assert [outcome.ok for outcome in report.outcomes] == [True, True]
    assert (price(bot).input, price(bot).observed_at, len(lines)) == (2, bot.clock.now(), 2)
    assert not children()


async def test_every_effort_is_scored_as_it_is_in_this_process(bot):
    snapshot = bot.services.snapshot
    apart = await score_all_efforts(snapshot, in_process=False)
    assert apart.catalogue == (await score_all_efforts(snapshot, in_process=True)).catalogue
    assert apart.standings.tables["overall"]["ability"].standings


@pytest.mark.parametrize(("fate", "cause"), FATES)
async def test_a_refresh_that_dies_is_reported_once_and_retried(
    bot, fate, cause, caplog, monkeypatch
):
    chats, before = Chats(bot), price(bot)
    use_mirror(bot, altered(model="kimi-k3", input=2))
    bot.clock.fate = fate
    with monkeypatch.context() as patch:
        patch.setattr(refreshing, "REFRESH_MINUTES", 0.1 if fate is doom.hang else 5)
        assert not (await refreshing.refresh(bot.services)).any_succeeded
    await notify_owners(bot.services)
    [(_, told)] = chats.posts
    for place in (caplog.text, text_of(told), await bot.say("admin status", owner())):
        assert cause in place
    assert (price(bot), children()) == (before, [])
    bot.clock.fate = None
    bot.clock.advance(minutes=15)
    await refreshing.retry_sources(bot.services)
    assert price(bot).input == 2
    assert not any(
        run.failures for run in (await source_boards.runs(bot.services.database)).values()
    )


async def test_scoring_that_dies_leaves_the_last_scores_until_a_later_try(bot):
    chats, before = Chats(bot), bot.services.snapshot
    bot.clock.fate = doom.crash
    assert (await bot.ask("admin alias moonshot thing = kimi k3", owner())).failed
    await notify_owners(bot.services)
    assert bot.services.snapshot is before
    assert "Scoring crashed" in text_of(chats.posts[0][1])
    assert "Scoring crashed" in await bot.say("admin status", owner())
    bot.clock.fate = None
    assert await bot.services.publish()
    assert bot.services.snapshot.catalogue.aliases == {"moonshot thing": "kimi-k3"}
    assert bot.services.scoring_fault is None
    assert not await bot.services.publish()


async def test_a_start_at_which_scoring_dies_serves_the_stored_scores(data_dir, tmp_path):
    async with open_bot(data_dir) as bot:
        before = bot.services.snapshot.catalogue
        await bot.services.database.write("UPDATE snapshot SET fingerprint = 'stale'")
    doomed = {"clock": doom.DoomedClock(doom.crash), "in_process": False}
    async with open_bot(data_dir, **doomed) as bot:
        assert (bot.services.snapshot.catalogue, bool(bot.services.scoring_fault)) == (before, True)
    with pytest.raises(StorageError, match="Scoring crashed"):
        async with open_bot(tmp_path / "new", **doomed):
            pass


async def test_errors_come_back_as_they_were_and_secrets_stay_out_of_sight(caplog):
    with pytest.raises(DamagedError) as caught:
        await run_in_child(partial(doom.find_damage, "a page"), 5)
    assert caught.value.fault == "a page"
    caplog.handler.setFormatter(Formatter(["hush-hush-secret"], "text"))
    with caplog.at_level(logging.WARNING), pytest.raises(ChildError, match="ValueError"):
        await run_in_child(partial(doom.blurt_out, "hush-hush-secret"), 5)
    assert "hush" not in caplog.text
    # Logged, printed and raised.
    assert caplog.text.count("[redacted]") == 3


@pytest.fixture
def program(tmp_path, data_dir):
    (tmp_path / "program.py").write_text(PROGRAM)
    return Installation(data_dir, program=(sys.executable, "program.py"))


async def test_a_program_needs_no_main_guard_and_loads_nothing_heavy(
    program, tmp_path, fixture_mirror
):
    process = await program.command(tmp_path / "new", fixture_mirror)
    assert process.stdout.split() == ["started", "True", "[]"]


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGTERM, signal.SIGINT])
async def test_a_hung_child_ends_with_its_parent(program, data_dir, fixture_mirror, number):
    async with program.started(data_dir, fixture_mirror, "hang") as process:
        await process.logs("Hanging")
        [child] = psutil.Process(process.pid).children()
        assert child.cmdline()[1:] == ["-P", "-m", "bot.child"]
        assert child.nice() > psutil.Process(process.pid).nice() or child.nice() == 19
        process.send_signal(number)
        await process.ended()
    await until(lambda: not is_running(child.pid))
