import asyncio
import subprocess
import sys

import httpx
import pytest

from bot.config.loading import load_config
from bot.config.secrets import Secrets
from bot.config.sources import SourceKind
from bot.errors import UserError
from bot.sources.credits import CREDITS
from bot.sources.evidence import evidence_fingerprint, load_evidence
from bot.sources.providers import FEEDS
from bot.sources.refresh import refresh_sources
from bot.sources.starter import STARTER_FILES, starter_evidence
from scripts import build_starter
from tests.support.mirror import refresh_from, write_routes
from tests.support.payloads import csv_bytes, epoch_run, zip_bytes

NO_KEY = Secrets()


async def refresh_live(database, config, clock, files, **options):
    def answer(request):
        body = files.get(str(request.url))
        return httpx.Response(200, content=body) if body else httpx.Response(404)

    async with httpx.AsyncClient(transport=httpx.MockTransport(answer)) as client:
        return await refresh_sources(database, config, NO_KEY, clock, client, **options)


async def test_the_starter_answers_until_each_sources_first_fetch(database, config, clock):
    assert await load_evidence(database, config, NO_KEY) == starter_evidence(config)
    one_row = zip_bytes({"gpqa_diamond.csv": csv_bytes([epoch_run("A", 0.5)])})
    await refresh_live(database, config, clock, {config.sources.epoch.url: one_row})
    evidence = await load_evidence(database, config, NO_KEY)
    assert [row.source_name for row in evidence.rows if row.source == "epoch"] == ["A"]
    assert {row.source for row in evidence.rows if row.starter} == {"arena"}
    assert len(evidence.offers) > 400


async def test_a_mirror_drops_the_starter_altogether(tmp_path, database, config, clock):
    await refresh_from(write_routes(tmp_path, {}), database, config, clock)
    evidence = await load_evidence(database, config, NO_KEY)
    assert (evidence.rows, evidence.offers) == ((), ())


async def test_a_source_that_is_off_gives_nothing_not_even_starter_rows(database):
    config = load_config(overrides={"sources": {"arena": {"enabled": False}}})
    assert {row.source for row in (await load_evidence(database, config, NO_KEY)).rows} == {"epoch"}


async def test_the_fingerprint_moves_with_the_evidence(database, config, clock, fixture_files):
    async def after(files):
        clock.advance(hours=1)
        report = await refresh_live(database, config, clock, files, kinds=[SourceKind.PRICES])
        assert [outcome.source for outcome in report.outcomes] == ["models_dev", "openrouter"]
        return await evidence_fingerprint(database, config, NO_KEY)

    start = await evidence_fingerprint(database, config, NO_KEY)
    assert await after({}) == start
    first, second = await after(fixture_files), await after(fixture_files)
    retagged = load_config(overrides={"benchmarks": {"hle": {"tasks": ["math"]}}})
    assert len({start, first, second, await evidence_fingerprint(database, retagged, NO_KEY)}) == 4
    offers = (await load_evidence(database, config, NO_KEY)).offers
    assert {offer.observed_at for offer in offers} == {clock.now()}


def test_reading_stored_data_imports_no_http_library():
    code = "import sys, bot.sources.status; sys.exit('httpx' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_the_starter_is_small_and_credited():
    credit = STARTER_FILES["epoch"].with_name("CREDITS.md").read_text()
    assert sum(file.stat().st_size for file in STARTER_FILES.values()) < 500_000
    assert all(file.name in credit for file in STARTER_FILES.values())


def test_the_starter_can_be_rebuilt_from_the_open_sources_alone(tmp_path, fixture_files):
    records = asyncio.run(build_starter.from_sources(write_routes(tmp_path, fixture_files)))
    assert {record.source for record in records} == set(STARTER_FILES)
    with pytest.raises(SystemExit, match="not changed"):
        asyncio.run(build_starter.from_sources(write_routes(tmp_path, {})))


def test_every_source_has_a_credit_and_every_configured_board_a_benchmark(config):
    sources = config.sources
    maps = [sources.llm_stats, sources.kaggle, sources.swe_bench, sources.artificial_analysis]
    keys = {key for settings in maps for key in settings.boards.values()}
    keys |= {key for categories in sources.arena.boards.values() for key in categories.values()}
    keys |= {table.id for table in sources.epoch.tables.values() if table.id}
    assert keys <= config.benchmarks.keys()
    assert FEEDS.keys() == CREDITS.keys()
    tasks = {task for benchmark in config.benchmarks.values() for task in benchmark.tasks}
    assert tasks == {*config.ranking.task_boards, *config.ranking.media}


def test_two_boards_of_one_source_cannot_be_the_same_benchmark():
    with pytest.raises(UserError, match="two boards are both gsm8k"):
        load_config(overrides={"sources": {"llm_stats": {"boards": {"mgsm": "gsm8k"}}}})
