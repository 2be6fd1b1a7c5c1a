import pytest

from bot.config.loading import load_config
from scoring.records import Trust

CLEAN = "model,benchmark,score\nKimi K3,gpqa_diamond,85.5\nGLM-5.2,vending_bench_2,5123.75\n"


@pytest.fixture
def load(trial, tmp_path):
    async def refreshed(content, **settings):
        path = tmp_path / "results.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        operator = trial("operator", file=str(path), **settings)
        return await operator.refresh({}), await operator.evidence()

    return refreshed


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
        (
            "sep=;\nMODEL;Benchmark;Score (%)\nKimi K3;GPQA Diamond;85,5 %\n"
            "GLM-5.2;Vending-Bench 2;5.123,75"
        ),
        (
            "Our results, May,,\n,,\n Score , Model ,Benchmark,\n85.5%,Kimi K3,gpqa diamond,\n,,,\n"
            '"$5,123.75",GLM-5.2\u00a0,vending bench 2.0,\n'
        ),
    ],
)
async def test_a_file_reads_the_same_however_it_was_saved(load, content):
    outcome, evidence = await load(content)
    assert outcome.summary == "2 rows"
    assert [(row.source_name, row.benchmark, row.value, row.trust) for row in evidence.rows] == [
        ("Kimi K3", "gpqa_diamond", 85.5, Trust.OPERATOR),
        ("GLM-5.2", "vending_bench_2", 5123.75, Trust.OPERATOR),
    ]


async def test_repeated_runs_give_their_mean_and_students_interval(load):
    _, evidence = await load(
        "model,benchmark,score,run,link\nM,hle,40,1,\nm,HLE,42,2,https://example.com/log\n"
        "M,Humanity’s Last Exam,44,3,\nM,hle,44,3,\nN,hle,30,,javascript:alert(1)\n"
    )
    repeated, single = evidence.rows
    assert (repeated.value, repeated.samples, repeated.url) == (42, 3, "https://example.com/log")
    assert repeated.margin == pytest.approx(4.303 * 2 / 3**0.5, abs=0.001)
    assert (single.margin, single.samples, single.url) == (None, 1, "")


async def test_runs_join_however_the_models_name_is_punctuated(load):
    _, evidence = await load("model,benchmark,score\nKimi K3,hle,40\n**kimi-k3**,hle,44\n")
    assert [(row.source_name, row.value) for row in evidence.rows] == [("Kimi K3", 42)]


async def test_other_benchmarks_are_discovered_and_editions_stay_apart(load):
    _, evidence = await load(
        "model,benchmark,score\nA,Support Desk,50\nB,support-desk,60\n"
        "A,Terminal Bench 2,10\nA,terminal-bench 2.1,20\nA,Terminal-Bench 21,30\n"
    )
    assert [row.benchmark for row in evidence.rows] == [
        *("support_desk", "support_desk"),
        *("terminal_bench_2_0", "terminal_bench_2_1", "terminal_bench_21"),
    ]
    assert evidence.benchmarks["support_desk"].name == "Support Desk"


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("B,hle,#DIV/0!,1", "'#DIV/0!' is not a number"),
        ("B,hle,140,1", "'140' is off the scale"),
        ("B,hle,85,5,1", "more cells than headings"),
        (",hle,40,1", "the model is empty"),
        ('B,vending_bench_2,"5,123",1', "'5,123' is ambiguous"),
        ("B,arena_text,85%,1", "Arena Text is not scored in percent"),
        ("A,hle,41,1", "run '1' already has another score"),
        ("B,hle,0.93,1", "'0.93' could mean 93% or 0.93%"),
        ("B,hle,1,1", "'1' could mean 100% or 1%"),
        ("B,gsm8k,0.93,1", "'0.93' could mean 93% or 0.93%"),
        ("B,hle,9.3,1", "'9.3' beside 91% could mean 93% or 9.3%"),
        ("B,hle,$40,1", "Humanity's Last Exam is not scored in dollars"),
        ("B,arena_text,1.45,1", "'1.45' is too small for Arena Text"),
        ("B,mt_bench,0.93,1", "'0.93' is off the scale of 1 to 10"),
        ("B,GPQA Diamnd,80,1", "'GPQA Diamnd' may be a slip for GPQA Diamond"),
    ],
)
async def test_a_doubtful_line_is_named_and_the_last_results_stay(load, line, reason):
    _, before = await load(CLEAN)
    header = "Title\nmodel,benchmark,score,run\n"
    outcome, after = await load(f"{header}A,hle,91%,1\n\n{line}\n")
    assert f"line 5: {reason}" in outcome.summary
    assert after == before


@pytest.mark.parametrize(
    ("scores", "scale", "values"),
    [
        ("91 0.93", "percent", []),
        ("2 91 0.93", "percent", []),
        ("0.91 0.93", "percent", []),
        ("91 0.93", "fraction", []),
        ("91% 0.93", "fraction", [91, 93]),
        ("91 0.93% 0", "percent", [91, 0.93, 0]),
        ("60 55 8", "percent", [60, 55, 8]),
        ("0.6 2.1 12", "percent", [0.6, 2.1, 12]),
        ("60 n/a 40", "percent", [60, 40]),
    ],
)
async def test_a_small_score_is_read_only_where_its_scale_is_plain(load, scores, scale, values):
    lines = "".join(f"m{n},hle,{score}\n" for n, score in enumerate(scores.split()))
    _, evidence = await load(f"model,benchmark,score\n{lines}", scale=scale)
    assert [row.value for row in evidence.rows] == values


async def test_a_run_that_may_be_out_of_ten_is_not_averaged_in(load):
    outcome, _ = await load("model,benchmark,score\nA,hle,91\nA,hle,9.3\n")
    assert "line 3: '9.3' beside 91%" in outcome.summary


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        ("Title\nmodel,score\nA,1\n", "line 2: the header has no column named benchmark"),
        ("model,benchmark,score,Score\nA,hle,1,2\n", "line 1: two columns are named score"),
        ('model,benchmark,score\n"A,hle,1\nB,hle,2\nC,hle,3\n', "line 2: a quotation mark"),
        ("PK\x03\x04", "save it as CSV"),
        ("x" * 10_000_001, "results: results.csv is over the limit of 10 MB"),
    ],
    ids=range(5),
)
async def test_an_unreadable_file_keeps_the_last_results(load, content, reason):
    _, before = await load(CLEAN)
    outcome, after = await load(content)
    assert reason in outcome.summary
    assert after == before


async def test_the_operator_may_remove_most_rows(load):
    await load("model,benchmark,score\n" + "".join(f"m{n},hle,40\n" for n in range(9)))
    _, evidence = await load("model,benchmark,score\nA,gsm8k,90\n")
    assert [row.source_name for row in evidence.rows] == ["A"]


def test_the_path_is_relative_to_the_config_file(tmp_path):
    (tmp_path / "bot.toml").write_text('[sources.operator]\nfile = "runs/own.csv"\n')
    config = load_config(tmp_path / "bot.toml")
    assert config.sources.operator.file == str(tmp_path / "runs" / "own.csv")
