from datetime import date

import pytest

from scoring.records import Trust
from tests.support import payloads
from tests.support.payloads import arena_row, csv_bytes, json_bytes, parquet_bytes


def arena_url(arena, name):
    return f"{arena.settings.url}/{name}/latest-00000-of-00001.parquet"


async def test_arena_splits_categories_and_keeps_a_repeated_name_with_most_votes(trial):
    arena = trial("arena")
    rows = [
        arena_row("m", 1300, category="exclude_ties"),
        arena_row("m", 1400, vote_count=10),
        arena_row("m", 1450, vote_count=900, license="Apache 2.0"),
        arena_row("m", 1420, vote_count=20),
        arena_row("m", 1500, category="coding"),
    ]
    outcome = await arena.refresh({arena_url(arena, "text_style_control"): parquet_bytes(rows)})
    found = {row.benchmark: row for row in (await arena.evidence()).rows}
    assert {key: row.value for key, row in found.items()} == {
        "arena_text": 1450,
        "arena_coding": 1500,
    }
    text = found["arena_text"]
    assert (text.margin, text.samples, text.open_weights) == (6, 900, True)
    assert outcome.ok
    assert "document: HTTP 404" in outcome.problems


async def test_an_arena_file_in_several_parts_is_read_whole_or_not_at_all(trial):
    arena = trial("arena")
    url = f"{arena.settings.url}/text/latest-0000%d-of-00002.parquet"
    parts = {url % n: parquet_bytes([arena_row(f"m{n}", 1400 + n)]) for n in range(2)}
    assert not (await arena.refresh({url % 0: parts[url % 0]})).ok
    await arena.refresh(parts)
    assert await arena.values("arena_text_raw") == {"m0": 1400, "m1": 1401}


async def test_arena_agent_scores_are_signed_fractions(trial):
    arena = trial("arena")
    rows = [{"model_name": "M (Max)", "score": -0.1, "category": "overall"}]
    await arena.refresh({arena_url(arena, "agent"): parquet_bytes(rows)})
    assert await arena.values("arena_agent") == {"M (Max)": -0.1}


async def test_a_parquet_file_that_crashes_its_reader_costs_only_that_board(trial):
    arena = trial("arena")
    sound = parquet_bytes([arena_row("m", 1400)])
    damaged = sound[:12] + b"\x00" + sound[13:]
    outcome = await arena.refresh(
        {arena_url(arena, "text"): damaged, arena_url(arena, "vision"): sound}
    )
    assert "text: the answer is not a parquet file, or is cut short or damaged" in outcome.problems
    assert await arena.values("arena_vision") == {"m": 1400}


async def test_a_parquet_file_is_capped_by_its_unpacked_size(trial):
    arena = trial("arena", http={"unzipped_megabytes": 0.1})
    rows = [arena_row("m" * 200, 1400)] * 1000
    outcome = await arena.refresh({arena_url(arena, "text"): parquet_bytes(rows)})
    assert "text: the file holds over 0.1 MB" in outcome.summary


async def test_an_unchanged_board_shows_its_own_age(trial, clock):
    arena = trial("arena")
    files = {arena_url(arena, "text"): parquet_bytes([arena_row("m", 1400)])}
    await arena.refresh(files)
    clock.advance(days=54)
    await arena.refresh(files)
    row = (await arena.rows("arena_text_raw"))["m"]
    assert (row.fetched_at.date() - row.as_of).days == 60
    assert row.fetched_at == clock.now()


def livebench_files(release, table, categories, *, discoverable=True):
    site = "https://livebench.ai/"
    files = {
        f"{site}data/{release}/categories.json": json_bytes(categories),
        f"{site}data/{release}/table.csv": table,
    }
    if discoverable:
        files[site] = b'<script defer="defer" src="./static/js/main.00c0ffee.js"></script>'
        script = f'p="20261231",a=["20261014","{release}"],n=["16777216"],b=["2026-06-25"]'
        files[f"{site}static/js/main.00c0ffee.js"] = script.encode()
    return files


CATEGORIES = {"Coding": ["c"], "Browser": ["b"], "_overall_weights": {"Coding": 3}}


@pytest.fixture
def livebench(trial):
    return trial("livebench", categories=["coding", "browser"], v1_categories=[])


async def test_livebench_takes_the_newest_listed_release_and_weighs_what_has_a_score(livebench):
    table = b"model,c,b\nfull,80,40\nblind,80,0.0\npart,80,n/a\nbad,80,400\n"
    await livebench.refresh(livebench_files("20261120", table, CATEGORIES))
    assert await livebench.values("livebench2") == {"full": 70, "blind": 60, "part": 80}
    assert await livebench.values("livebench2_browser") == {"full": 40, "blind": 0}
    assert (await livebench.status()).as_of == date(2026, 11, 20)


async def test_a_new_livebench_release_has_its_own_date(livebench):
    await livebench.refresh(livebench_files("20261106", b"model,c,b\nm,80,40\n", CATEGORIES))
    await livebench.refresh(livebench_files("20261120", b"model,c,b\nm,70,40\n", CATEGORIES))
    assert (await livebench.status()).as_of == date(2026, 11, 20)


async def test_livebench_falls_back_on_the_last_good_release(livebench):
    await livebench.refresh(livebench_files("20261120", b"model,c,b\nm,80,40\n", CATEGORIES))
    files = livebench_files("20261120", b"model,c,b\nm,81,40\n", CATEGORIES, discoverable=False)
    outcome = await livebench.refresh(files)
    assert await livebench.values("livebench2_coding") == {"m": 81}
    assert "20261120 was tried" in outcome.summary


async def test_changed_livebench_categories_are_taken_once_they_have_lasted(livebench, clock):
    await livebench.refresh(livebench_files("20261120", b"model,c,b\nm,80,40\n", CATEGORIES))
    changed = {"Coding": ["c"], "Music": ["b"]}
    await livebench.refresh(livebench_files("20261125", b"model,c,b\nm,10,10\n", changed))
    assert await livebench.values("livebench2_coding") == {"m": 80}
    assert "new: ['music'], gone: ['browser']" in (await livebench.status()).last_error
    clock.advance(hours=72)
    for score in (10, 11):
        table = b"model,c,b\nm,%d,10\n" % score
        await livebench.refresh(livebench_files("20261125", table, changed))
        assert await livebench.values("livebench2_coding") == {"m": score}
        assert await livebench.values("livebench2_browser") == {}


@pytest.mark.parametrize(("total", "is_named"), [(60, True), (20, False)])
async def test_a_capped_llm_stats_board_keeps_the_rows_under_the_cap(trial, clock, total, is_named):
    stats = trial("llm_stats")
    url = f"{stats.settings.url}/gpqa"
    entries = [payloads.llm_stats_entry(f"m{n}", 0.9 - n / 100) for n in range(60)]
    await stats.refresh({url: payloads.llm_stats_bytes(entries)})
    best = [payloads.llm_stats_entry("new", 0.95), *entries[:19]]
    for _ in range(2):
        clock.advance(days=5)
        outcome = await stats.refresh({url: json_bytes({"total_models": total, "entries": best})})
        assert len(await stats.values("gpqa_diamond")) == 61
    assert any("best 20 of its 60" in note for note in outcome.notes) is is_named


async def test_a_price_list_that_has_stopped_changing_is_dated_by_its_last_change(trial, clock):
    prices = trial("models_dev")

    async def dates(output):
        listing = {"id": "m", "cost": {"input": 1, "output": output}, "last_updated": "2026-11-30"}
        await prices.refresh(json_bytes({"maker": {"models": {"m": listing}}}))
        [offer] = (await prices.evidence()).offers
        return (await prices.status()).as_of, offer.observed_at.date()

    assert await dates(4) == (date(2026, 11, 30), date(2026, 12, 1))
    clock.advance(days=60)
    assert await dates(4) == (date(2026, 11, 30), date(2026, 11, 30))
    assert await dates(3) == (clock.now().date(), clock.now().date())


async def test_swe_bench_reads_single_attempts_in_the_fixed_scaffold(trial):
    result = payloads.swe_bench_result
    results = [
        result("mini-SWE-agent + A (high)", 70, checked=None, tags=["Model: a-2026"]),
        result("B", 60, agent="mini-swe-agent", reasoning_effort="max"),
        result("mini-SWE-agent + C", 65, checked="false (see the README)"),
        result("mini-SWE-agent + D", 90, tags=["System: Attempts - 2+"]),
        result("mini-SWE-agent + E and F", 90, tags=["Model: e", "Model: f"]),
        result("Tuned + A", 95, date="2508-22-"),
    ]
    boards = [{"name": name, "results": results} for name in ("bash-only", "Verified", "Lite")]
    swe = trial("swe_bench")
    await swe.refresh(json_bytes({"leaderboards": boards}))
    assert [(r.source_name, r.label, r.trust) for r in (await swe.evidence()).rows] == [
        ("A (high)", "a-2026", Trust.INDEPENDENT),
        ("B", "B (max)", Trust.INDEPENDENT),
        ("C", None, Trust.CLAIM),
    ]


async def test_livecodebench_averages_the_stated_range_of_problems(trial):
    early, late = 1_690_000_000_000, 1_740_000_000_000
    results = [("A", 1, early, 0), ("A", 2, late, 100), ("A", 3, late, 50), ("Part", 2, late, 100)]
    keys = ("model", "question_id", "date", "pass@1")
    payload = {
        "performances": [dict(zip(keys, result, strict=True)) for result in results],
        "models": [{"model_repr": "A", "model_name": "a-chat"}],
    }
    lcb = trial("livecodebench")
    outcome = await lcb.refresh(json_bytes(payload))
    [row] = (await lcb.evidence()).rows
    assert (row.value, row.samples, row.label, row.as_of) == (75, 2, None, date(2025, 2, 19))
    assert "'Part': only 1 of 2 problems" in outcome.summary


async def test_mmlu_pro_tells_runs_from_claims_despite_misspellings(trial):
    mmlu = trial("mmlu_pro")
    await mmlu.refresh(
        b"Models,Data Source,Overall,Law\nA,TIGER-LAb,0.7,-\nShort,Self-Reported,0.6\n"
        b"B,Sefl-Reported,0.8,0.5"
    )
    assert {
        name: (row.value, row.trust) for name, row in (await mmlu.rows("mmlu_pro")).items()
    } == {
        "A": (70, Trust.INDEPENDENT),
        "Short": (60, Trust.CLAIM),
        "B": (80, Trust.CLAIM),
    }


async def test_alpaca_eval_leaves_out_community_rows_and_prompt_variants(trial):
    alpaca = trial("alpaca_eval")
    await alpaca.refresh(
        b",win_rate,mode,length_controlled_winrate\nNullModel,76,community,86\n"
        b"a,51,minimal,57\na_verbose,64,verified,51\n"
    )
    assert await alpaca.values("alpaca_eval_2") == {"a": 57}


async def test_mt_bench_reads_a_heading_with_a_line_break_and_ragged_rows(trial):
    mt = trial("mt_bench")
    await mt.refresh(b'Model,Elo,"MT-bench\n(multi-turn)"\nshort,1260\na,,9.18\n,')
    assert await mt.values("mt_bench") == {"a": 9.18}


async def test_kaggle_reads_flags_and_the_overall_task(trial):
    task = payloads.kaggle_task
    unflagged = {"benchmarkTaskName": "mmlu_pro_task", "result": {"numericResult": {"value": 0.7}}}
    rows = [
        {"modelVersionName": "A", "taskResults": [task(0.1, "law"), task(0.9, "mmlu_pro_task")]},
        {
            "modelVersionName": "B",
            "taskResults": [task(0, "mmlu_pro_task", hasNumericResult=False)],
        },
        {"modelVersionName": "C", "taskResults": [task(0.8, "mmlu_pro_task")], "agentName": "X"},
        {"modelVersionName": "D", "taskResults": [unflagged]},
    ]
    kaggle = trial("kaggle")
    url = f"{kaggle.settings.url}/open-benchmarks/mmlu-pro/leaderboard"
    await kaggle.refresh({url: json_bytes({"rows": rows})})
    found = await kaggle.rows("mmlu_pro")
    assert {name: (row.value, row.margin, row.scaffold) for name, row in found.items()} == {
        "A": (90, 0.5, None),
        "C": (80, 0.5, "X"),
        "D": (70, None, None),
    }


async def test_llm_stats_claims_are_claims_and_its_unit_errors_are_rejected(trial):
    entry = payloads.llm_stats_entry
    entries = [entry("a", 0.9), entry("b", 0.8, self_reported=False), entry("c", 8.99)]
    stats = trial("llm_stats")
    outcome = await stats.refresh(
        {
            f"{stats.settings.url}/mt-bench": payloads.llm_stats_bytes(
                [*entries, entry("d", 0.09)]
            ),
            f"{stats.settings.url}/humanity%27s-last-exam": payloads.llm_stats_bytes(entries),
        }
    )
    assert await stats.values("mt_bench") == {"a": 9, "b": 8}
    assert [row.trust for row in (await stats.rows("hle")).values()] == [Trust.CLAIM, Trust.COPY]
    assert len(outcome.notes) == 3


async def test_a_bad_json_row_loses_only_itself(trial):
    entry = payloads.llm_stats_entry
    good = [entry(name, 0.5, release_date=7) for name in "abcde"]
    bad = [None, {"model_id": 3}, entry("x", "high"), entry(" ", 0.5), entry("y", "nan")]
    stats = trial("llm_stats")
    await stats.refresh({f"{stats.settings.url}/gpqa": payloads.llm_stats_bytes(bad + good)})
    assert list(await stats.values("gpqa_diamond")) == list("abcde")


async def test_both_price_lists_come_out_per_million_tokens(trial):
    router = trial("openrouter")
    listing = payloads.openrouter_listing
    first = {"data": [listing("x/a", "0.0000025", "0.00001")], "links": {"next": "?offset=1"}}
    image = listing("x/image", "1", "1", architecture={"output_modalities": ["image"]})
    second = {"data": [listing("x/b", "0.000000044", "0"), listing("~x/latest", "1", "1"), image]}
    url = router.settings.url
    await router.refresh({url: json_bytes(first), f"{url}?offset=1": json_bytes(second)})
    offers = (await router.evidence()).offers
    assert [(o.source_name, o.input, o.output) for o in offers] == [
        ("x/a", 2.5, 10),
        ("x/b", 0.044, 0),
    ]

    dev = trial("models_dev")
    listing = payloads.models_dev_listing
    models = [
        listing("a", 2.5, 10, release_date="2026-07", canonical_model_id="x/a"),
        listing("unpriced", 1, 1, cost=None),
        listing("text-embedding-9", 0.1, 0),
        listing("painter", 1, 1, modalities={"input": ["text"], "output": ["image"]}),
    ]
    await dev.refresh(json_bytes({"x": {"models": {model["id"]: model for model in models}}}))
    [offer] = (await dev.evidence()).offers
    assert (offer.provider, offer.input, offer.output, offer.context) == ("x", 2.5, 10, 400_000)
    assert (offer.canonical, offer.released) == ("x/a", None)


async def test_an_undated_board_is_as_old_as_its_last_change(trial, clock):
    def table(score):
        return csv_bytes([{"": "a", "mode": "verified", "length_controlled_winrate": score}])

    alpaca = trial("alpaca_eval")
    await alpaca.refresh(table(50))
    assert (await alpaca.status()).as_of == alpaca.settings.known_date
    await alpaca.refresh(table(51))
    changed = clock.now().date()
    clock.advance(days=60)
    await alpaca.refresh(table(51))
    assert (await alpaca.status()).as_of == changed
