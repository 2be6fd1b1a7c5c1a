import asyncio
import sqlite3

import pytest

from bot.config.loading import load_config
from bot.config.secrets import Secrets
from bot.errors import UserError
from bot.sources.evidence import load_evidence
from bot.sources.refresh import accept_shrink
from storage import state
from storage.database import Database
from tests.support import payloads
from tests.support.mirror import refresh_from, write_routes
from tests.support.payloads import csv_bytes, epoch_run, zip_bytes


def board(size, score=0.5, column="Overall"):
    return csv_bytes(
        [{"Models": f"m{n}", column: score, "Data Source": "TIGER-Lab"} for n in range(size)]
    )


@pytest.fixture
async def mmlu(trial):
    source = trial("mmlu_pro")
    await source.refresh(board(10))
    return source


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        (b"\n<!doctype html><h1>Bad gateway</h1>", "a web page"),
        (b'{"error": "busy"}', "no column"),
        (b"", "empty"),
        (board(10, 0.6)[:-13], "cut short"),
        (board(10, 0.6, column="Total"), "no column 'Overall'"),
        (board(10, 60), "off the scale"),
        (board(10, 0.006), "off the scale"),
        (board(10, "sixty"), "cannot be read"),
        (board(4, 0.6), "shrank from 10 rows to 4"),
    ],
)
async def test_a_bad_copy_keeps_the_old_data_and_records_why(mmlu, clock, body, reason):
    before = await mmlu.evidence()
    clock.advance(hours=12)
    outcome = await mmlu.refresh(body)
    status = await mmlu.status()
    assert not outcome.ok
    assert await mmlu.evidence() == before
    assert reason in status.last_error
    assert status.fetched_at < status.attempted_at


async def test_half_the_rows_pass_and_clear_the_error(mmlu):
    await mmlu.refresh(board(1))
    assert (await mmlu.refresh(board(5))).ok
    status = await mmlu.status()
    assert (status.rows, status.last_error, status.refused) == (5, None, {})


async def test_an_owner_accepts_one_shrink_of_about_the_size_that_was_seen(mmlu, database):
    assert await accept_shrink(database, mmlu.config, "mmlu_pro", None) == []
    await mmlu.refresh(board(4))
    assert await accept_shrink(database, mmlu.config, "mmlu_pro", "other") == []
    assert await accept_shrink(database, mmlu.config, "MMLU_Pro", None) == ["mmlu_pro"]
    assert not (await mmlu.refresh(board(1))).ok
    assert (await mmlu.refresh(board(4))).ok
    assert not (await mmlu.refresh(board(1))).ok
    with pytest.raises(UserError, match="Unknown source"):
        await accept_shrink(database, mmlu.config, "mmlu", None)


async def test_a_board_that_vanishes_stays_until_an_owner_lets_it_go(trial, database):
    epoch = trial("epoch")
    table = csv_bytes([epoch_run("A", 0.5)])
    await epoch.refresh(zip_bytes({"gpqa_diamond.csv": table, "frontiermath.csv": table}))
    smaller = zip_bytes({"gpqa_diamond.csv": table})
    outcome = await epoch.refresh(smaller)
    assert outcome.problems == ["frontiermath: the source no longer has it"]
    assert await epoch.values("frontiermath") == {"A": 50}
    await accept_shrink(database, epoch.config, "epoch", "frontiermath")
    assert (await epoch.refresh(smaller)).problems == []
    assert await epoch.values("frontiermath") == {}


async def test_a_shrink_that_lasts_is_taken_and_the_rows_are_marked_old_meanwhile(mmlu, clock):
    for body in (board(4), b"<html>Busy</html>", board(3)):
        await mmlu.refresh(body)
        rows = (await mmlu.evidence()).rows
        assert [row.outdated for row in rows] == [True] * 10
        clock.advance(hours=24)
    assert (await mmlu.refresh(board(4))).ok
    assert [row.outdated for row in (await mmlu.evidence()).rows] == [False] * 4


async def test_a_further_shrink_starts_the_wait_again(mmlu, clock):
    await mmlu.refresh(board(4))
    clock.advance(hours=72)
    assert not (await mmlu.refresh(board(1))).ok


@pytest.mark.parametrize("body", [board(10, 0.005), board(2, 0.05), board(10, 60), b""])
async def test_time_takes_no_copy_that_cannot_be_real(mmlu, clock, body):
    for _ in range(3):
        await mmlu.refresh(body)
        clock.advance(days=30)
    assert list((await mmlu.values("mmlu_pro")).values()) == [50] * 10
    assert (await mmlu.refresh(board(10))).ok
    assert not any(row.outdated for row in (await mmlu.evidence()).rows)


async def test_newcomers_that_dwarf_a_board_are_taken_in_time(trial, clock):
    mmlu = trial("mmlu_pro")
    await mmlu.refresh(board(3, 0.01))
    grown = board(3, 0.01) + b"".join(b"new%d,0.6,TIGER-Lab\n" % n for n in range(5))
    assert not (await mmlu.refresh(grown)).ok
    clock.advance(hours=72)
    await mmlu.refresh(grown)
    assert len(await mmlu.values("mmlu_pro")) == 8


async def test_a_board_that_stays_gone_is_dropped(trial, clock):
    epoch = trial("epoch")
    table = csv_bytes([epoch_run("A", 0.5)])
    await epoch.refresh(zip_bytes({"gpqa_diamond.csv": table, "frontiermath.csv": table}))
    for kept in ({"A": 50}, {}):
        await epoch.refresh(zip_bytes({"gpqa_diamond.csv": table}))
        assert await epoch.values("frontiermath") == kept
        clock.advance(hours=72)


async def test_a_board_taken_out_of_the_config_is_dropped(trial):
    stats = trial("llm_stats")
    body = payloads.llm_stats_bytes([payloads.llm_stats_entry("a", 0.5)])
    files = {f"{stats.settings.url}/{name}": body for name in ("gpqa", "gsm8k")}
    await stats.refresh(files)
    fewer = trial("llm_stats", boards={"gsm8k": ""})
    await fewer.refresh(files)
    assert [row.benchmark for row in (await fewer.evidence()).rows] == ["gpqa_diamond"]


async def test_prices_that_change_their_unit_are_refused(trial):
    def prices(figure):
        return payloads.json_bytes({"data": [payloads.openrouter_listing("x/a", figure, figure)]})

    router = trial("openrouter")
    await router.refresh(prices("0.0000025"))
    assert "off the scale" in (await router.refresh(prices("2.5"))).summary
    assert [offer.input for offer in (await router.evidence()).offers] == [2.5]


async def test_a_date_in_the_future_does_not_make_a_board_fresh(trial):
    epoch = trial("epoch")
    rows = [epoch_run("A", 0.5), epoch_run("B", 0.5, **{"Started at": "2508-01-22"})]
    await epoch.refresh(zip_bytes({"gpqa_diamond.csv": csv_bytes(rows)}))
    assert str((await epoch.status()).as_of) == "2026-11-20"


@pytest.mark.slow
async def test_every_source_keeps_its_data_through_error_pages_and_cut_files(
    tmp_path, database, config, clock, fixture_files
):
    async def refresh(change):
        files = {url: change(body) for url, body in fixture_files.items()}
        report = await refresh_from(write_routes(tmp_path, files), database, config, clock, "key")
        return report, await load_evidence(database, config, Secrets(aa_api_key="key"))

    report, good = await refresh(lambda body: body)
    assert {tuple(outcome.problems) for outcome in report.outcomes} == {()}
    clock.advance(hours=12)
    for change in (lambda _: b"<html>Sign in</html>", lambda body: body[: len(body) // 3]):
        report, evidence = await refresh(change)
        assert not report.any_succeeded
        assert not any("unexpected" in outcome.summary for outcome in report.outcomes)
        assert evidence == good


async def test_writes_beside_a_refresh_wait_their_turn(tmp_path, database, clock, fixture_files):
    mirror = write_routes(tmp_path / "mirror", fixture_files)
    refresh = asyncio.create_task(refresh_from(mirror, database, load_config(), clock))
    written = 0
    async with Database.open(database.path) as other_process:
        while not refresh.done():
            written += 1
            await state.put(other_process, "written", str(written))
            await asyncio.sleep(0.02)
    assert all(outcome.ok for outcome in refresh.result().outcomes)
    assert await state.get(database, "written") == str(written)


@pytest.mark.slow
async def test_a_locked_database_is_reported_for_each_source(
    tmp_path, config, clock, fixture_files
):
    mirror = write_routes(tmp_path / "mirror", fixture_files)
    async with Database.open(tmp_path / "locked.sqlite3", busy_timeout=0.01) as database:
        holder = sqlite3.connect(database.path)
        holder.execute("BEGIN IMMEDIATE")
        report = await refresh_from(mirror, database, config, clock)
        holder.close()
    assert not report.any_succeeded
    assert all("locked" in outcome.summary for outcome in report.outcomes)
