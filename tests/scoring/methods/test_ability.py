import pytest

from benchmarks.ranking_quality.simulation import coverage
from scoring.records import Trust, Unit
from tests.support.boards import catalogue, ladder, result, rows, scores, tagged


def overall(*arguments, **options):
    return rows(catalogue(*arguments, **options), "overall", "ability")


def width(row):
    return row.interval[1] - row.interval[0]


def test_the_best_ability_is_100_on_every_board():
    board = catalogue(ladder(("swe_bench_verified", "aime_2025", "c")))
    for task in ("coding", "math", "agents", "overall"):
        found = scores(board, task, "ability")
        assert list(found) == [f"m{n}" for n in range(7, -1, -1)]
        assert found["m7"] == 100


def test_easy_benchmarks_do_not_flatter_a_model():
    table = {name: {f"m{n}": 60 + 5 * n for n in range(8)} for name in ("easy1", "easy2", "easy3")}
    table |= {name: {f"m{n}": 5 + 5 * n for n in range(8)} for name in ("hard1", "hard2", "hard3")}
    for name, board in table.items():
        board.update({"weak": 70} if name.startswith("easy") else {"strong": 35})
    found = overall(table)
    assert found["strong"].rank < found["m4"].rank < found["weak"].rank


def test_one_high_result_is_provisional_and_ranks_under_five_good_ones():
    table = {name: {"b": 70, "c": 55, "d": 40} for name in "vwxyz"}
    table["v"]["a"] = 85
    found = overall(table)
    assert list(found)[:2] == ["b", "a"]
    assert [(found[m].independent, found[m].provisional) for m in "ab"] == [(1, True), (5, False)]
    assert width(found["a"]) > width(found["b"])


def test_lone_results_never_lead_but_keep_their_order():
    table = ladder() | {"arena_text": {f"m{n}": 1300 + 20 * n for n in range(8)}}
    table["arena_text"] |= {"a": 1550, "z": 1600}
    assert list(overall(table))[:3] == ["m7", "z", "a"]


def test_sub_boards_share_one_weight():
    def newcomer(family):
        names = [f"sub{n}" for n in range(6)]
        table = ladder(("a", "b", *names), models=10)
        for name, board in table.items():
            board["new"] = board["m8" if name in names else "m2"]
        return overall(table, benchmarks=dict.fromkeys(names, tagged(family=family)))["new"]

    related, unrelated = newcomer("one"), newcomer("")
    assert related.score < unrelated.score - 5
    assert (related.independent, unrelated.independent) == (3, 8)


def test_a_makers_claim_counts_less_than_an_independent_run():
    table = ladder()
    table["a"] |= {"claimed": 40, "tested": 40}
    results = [result("b", "claimed", 65, trust=Trust.CLAIM), result("b", "tested", 65)]
    found = overall(table, results=results)
    assert found["claimed"].score < found["tested"].score


def test_claims_made_under_kinder_rules_gain_nothing():
    table = ladder(models=10)
    for board in table.values():
        board |= {f"twin{n}": board[f"m{n}"] for n in range(10)}
    table["x"] = {f"m{n}": 10 + 5 * n for n in range(10)}
    claims = [result("x", f"twin{n}", 35 + 6 * n, trust=Trust.CLAIM) for n in range(10)]
    found = overall(table, results=claims)
    assert found["m4"].score < found["twin5"].score <= found["m5"].score


def test_composite_indices_are_not_evidence():
    index = {"epoch_eci": {f"m{n}": 200 - n for n in range(9)}}
    assert overall(ladder() | index) == overall(ladder())


def test_a_task_follows_its_own_results_and_leans_on_the_rest():
    table = ladder(("swe_bench_verified", "gso", "aime_2025", "proofbench"))
    for name, board in table.items():
        up = 8 if name in {"swe_bench_verified", "gso"} else -8
        board |= {"coder": board["m4"] + up, "prover": board["m4"] - up}
    for name in ("aime_2025", "proofbench"):
        table[name]["untested"] = table[name]["m6"]
    table["aime_2025"]["single"] = 50
    coding, math = (rows(catalogue(table), task, "ability") for task in ("coding", "math"))
    assert coding["coder"].rank < coding["prover"].rank
    assert math["prover"].rank < math["coder"].rank
    assert coding["untested"].rank < coding["m4"].rank
    assert (coding["untested"].on_task, coding["untested"].provisional) == (0, True)
    assert "single" in math
    assert "single" not in coding


@pytest.mark.parametrize(
    ("facts", "values"),
    [
        ({"unit": Unit.NUMBER, "lower_is_better": True}, [0.3, 0.2, 0.1]),
        ({"lower_is_better": True}, [30, 20, 10]),
        ({"unit": Unit.MINUTES}, [0, 30, 1000]),
        ({"unit": Unit.DOLLARS}, [-30, 500, 9000]),
        ({"unit": Unit.OUT_OF_TEN}, [0, 5, 10]),
    ],
)
def test_every_unit_is_read_the_right_way_up(facts, values):
    table = {"x": dict(zip("abc", values, strict=True))}
    assert list(overall(table, benchmarks={"x": tagged(**facts)})) == ["c", "b", "a"]


def test_opinion_shifts_a_score_by_three_points_at_most():
    board = catalogue(ladder())
    before = scores(board, "coding", "ability")
    after = rows(board, "coding", "ability", leans={"m7": 1, "m6": -0.5})
    assert [(row.score, row.opinion) for row in after.values()][:3] == [
        (103, 3),
        (before["m6"] - 1.5, -1.5),
        (before["m5"], 0),
    ]


def test_the_rank_range_is_where_the_intervals_ends_would_place():
    table = {name: board | {"near": board["m4"] + 0.5} for name, board in ladder().items()}
    found = overall(table).values()
    for row in found:
        others = [other.score for other in found if other is not row]
        low, high = row.interval
        assert row.rank_range == (
            1 + sum(s > high for s in others),
            1 + sum(s >= low for s in others),
        )
    assert any(row.rank_range != (row.rank, row.rank) for row in found)


@pytest.mark.slow
def test_intervals_hold_the_truth_about_nine_times_in_ten(config):
    assert 0.85 <= coverage(config.ranking, noise=1, worlds=3).every_row <= 0.95
