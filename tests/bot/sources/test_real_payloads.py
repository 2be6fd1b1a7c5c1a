from collections import Counter
from dataclasses import replace

import pytest

from bot.config.secrets import Secrets
from bot.sources.boards import FRACTION, ScoreBoard
from bot.sources.evidence import load_evidence
from bot.sources.holds.screening import Screening
from bot.sources.holds.serving import records_in
from bot.sources.packing import unpack
from bot.sources.starter import starter_evidence
from bot.sources.status import held_changes
from scoring.records import Offer, SourceRow
from scripts import build_starter
from storage import source_boards, source_holds
from storage.source_boards import boards
from storage.source_holds import HoldKind
from tests.support.mirror import evidence_from, refresh_from
from tests.support.shared import (
    SHARED,
    UPSTREAM,
    UPSTREAM_EARLIER,
    UPSTREAM_LATER,
    UPSTREAM_WIDER,
    needs_shared,
)

pytestmark = [needs_shared, pytest.mark.slow]


@pytest.fixture(scope="module")
def evidence():
    return evidence_from(UPSTREAM, aa_key="key")


def test_over_ninety_families_of_benchmarks_need_no_key(evidence):
    keys = {
        r.benchmark for r in evidence.rows if r.source != "artificial_analysis" and not r.scaffold
    }
    counted = {key: evidence.benchmarks[key] for key in keys}
    assert len({b.family or key for key, b in counted.items() if not b.composite}) >= 90


def test_row_counts_match_the_boards_own(evidence):
    sizes = Counter((row.source, row.benchmark) for row in evidence.rows)
    assert sizes["arena", "arena_text"] == 395
    assert sizes["swe_bench", "swe_bench_verified"] == 31
    assert sizes["mt_bench", "mt_bench"] == 33
    assert sizes["epoch", "epoch_eci"] == 222
    assert sizes["artificial_analysis", "aa_index_v4_1"] == 624 - 13
    assert sum(source == "epoch" for source, _ in sizes) == 73 + 1


def test_livebench_overall_matches_the_site(evidence):
    overall = {row.source_name: row.value for row in evidence.rows if row.benchmark == "livebench2"}
    published = {"gemini-4-neon": 87.44, "claude-fable-5.2": 84.88, "gpt-6.2-astra": 84.87}
    assert {name: round(overall[name], 2) for name in published} == published


async def test_months_of_real_change_trip_no_guard(database, config, clock):
    await refresh_from(UPSTREAM_EARLIER, database, config, clock, "key")
    report = await refresh_from(UPSTREAM, database, config, clock, "key")
    problems = [problem for outcome in report.outcomes for problem in outcome.problems]
    assert problems
    assert [problem for problem in problems if not problem.endswith("HTTP 404")] == []
    assert clock.now().date() not in {
        board.as_of for board in await boards(database) if board.name != "prices"
    }


def test_the_bundled_starter_is_what_the_script_builds(config):
    prices = UPSTREAM_LATER / "models-dev" / "api.json"
    tables = build_starter.from_tables(config, SHARED / "starter", prices)
    media = build_starter.from_media_files(config, UPSTREAM_WIDER / "arena")
    built = build_starter.packed([*tables, *media])
    starter = starter_evidence(config)
    assert list(starter.rows) == unpack(built["epoch"], SourceRow) + unpack(
        built["arena"], SourceRow
    )
    assert list(starter.offers) == unpack(built["models_dev"], Offer)


def test_the_starter_is_on_the_same_scales_as_the_live_tables(config, evidence):
    def best(rows):
        in_order = sorted((row for row in rows if row.source == "epoch"), key=lambda row: row.value)
        return {row.benchmark: row.value for row in in_order}

    live = best(evidence.rows)
    for benchmark, value in best(starter_evidence(config).rows).items():
        assert value == pytest.approx(live[benchmark], rel=0.3), benchmark


async def test_months_of_real_change_are_not_held(database, config, clock):
    def figures(evidence):
        listed = [offer for offer in evidence.offers if not offer.vanished]
        return (
            {(r.source, r.benchmark, r.source_name, r.value) for r in evidence.rows},
            {(o.source, o.provider, o.source_name, o.input, o.output) for o in listed},
        )

    secrets = Secrets(aa_api_key="key")
    for mirror in (UPSTREAM_EARLIER, UPSTREAM, UPSTREAM_LATER):
        clock.advance(hours=1)
        await refresh_from(mirror, database, config, clock, "key")
        assert await held_changes(database, config, secrets) == []
        assert not any(board.refusal for board in await source_boards.boards(database))
    # With no history, nothing can be held. Only what has vanished lingers, and not for long.
    results, prices = figures(evidence_from(UPSTREAM_LATER, "key"))
    served_results, served_prices = figures(await load_evidence(database, config, secrets))
    assert served_prices == prices
    assert served_results >= results
    clock.advance(hours=config.sources.holds.offer_hours)
    await refresh_from(UPSTREAM_LATER, database, config, clock, "key")
    assert await source_holds.in_force(database) == []


async def test_every_real_board_is_held_if_divided_by_ten_or_robbed_of_its_leader(
    database, config, clock
):
    def holds(stored, content, rows):
        board = ScoreBoard(stored.source, stored.name, FRACTION, "")
        board.records.extend(rows)
        found = Screening(board, (stored, content), [], config, clock.now()).holds()
        return [hold.kind for hold in found if hold.detail]

    await refresh_from(UPSTREAM_LATER, database, config, clock, "key")
    tried = 0
    for stored, content in await source_boards.contents(database):
        rows = records_in(content.records, stored.source)
        if stored.name == "prices" or len({row.source_name for row in rows if row.value}) < 3:
            continue
        tried += 1
        divided = [replace(row, value=row.value / 10) for row in rows]
        assert holds(stored, content, divided) == [HoldKind.JUMP], stored.name
        benchmark = config.benchmarks.get(stored.name)
        best = min if benchmark and benchmark.lower_is_better else max
        leader = best(rows, key=lambda row: row.value).source_name
        robbed = [row for row in rows if row.source_name != leader]
        assert holds(stored, content, robbed) == [HoldKind.MISSING], stored.name
        renamed = [replace(r, source_name="x") if r.source_name == leader else r for r in rows]
        assert holds(stored, content, renamed) == [HoldKind.RENAME], stored.name
    assert tried > 150
