import pytest

from benchmarks import gguf_sizes
from bot.sources.payloads import decode_json
from bot.sources.providers import artificial_analysis
from bot.sources.sizes.bundled import epoch_counts
from scoring import memory
from scoring.catalogue.entries import Catalogue, Model, Result
from scoring.sizes import Size, repositories, sizes_of
from tests.support.catalogue_inputs import catalogue_of, row
from tests.support.payloads import aa_model, aa_page
from tests.support.shared import SHARED, needs_shared


def size(name, *, reported=None, epoch=(), hub=None, hub_ids=(), is_open=True):
    model = Model(name, name, open_weights=is_open, hub_ids=hub_ids)
    results = (Result(row(name, source="llm_stats", parameters=reported), name),)
    return sizes_of(Catalogue({name: model}, results=results), epoch, hub or {}).get(name)


def test_sources_are_trusted_in_order():
    known = {"epoch": [("Fox 30B", 31 * 10**9)], "hub": {"lab/fox": 33 * 10**9}}
    known["hub_ids"] = ("lab/fox",)
    assert size("fox-30b", reported=32 * 10**9, **known) == Size(32, None, "llm_stats", 30)
    assert size("fox-30b", **known) == Size(31, None, "epoch", 30)
    assert size("fox-2-30b", **known) == Size(30, None, "name", 30)
    assert size("fox", **known) == Size(33, None, "huggingface")


@pytest.mark.parametrize(
    ("name", "total", "active"),
    [("qwen3.5-397b-a17b", 397, 17), ("ring-2.6-1t", 1000, None), ("granite-3b-a800m", 3, 0.8)],
)
def test_a_name_gives_the_total_and_the_active_count(name, total, active):
    assert size(name) == Size(total, active, "name", total)
    assert size("fox", hub_ids=(f"lab/{name.upper()}",)).total_b == total


@pytest.mark.parametrize(
    "name", ["mixtral-8x7b", "scout-17b-16e", "gemma-4-e4b", "hunyuan-a13b", "glm-5.3", "fox-0b"]
)
def test_a_name_that_gives_no_total_is_not_guessed_from(name):
    assert size(name) is None


def test_epoch_names_must_match_exactly():
    epoch = [("Fox 3.8", 10**10), ("Owl", 10**10), ("OWL", 10**11)]
    assert [name for name in ("fox-3.8", "fox-38", "fox", "owl") if size(name, epoch=epoch)] == [
        "fox-3.8"
    ]


def test_unbelievable_counts_and_closed_models_are_passed_over():
    assert size("fox-30b-a3b", reported=3 * 10**9).source == "name"
    assert size("fox", reported=27) is None
    assert size("fox-30b", is_open=False) is None


def test_only_original_weights_with_a_plain_id_are_asked_for():
    hub_ids = ("lab/Fox-FP8", "other/Fox-GGUF", "../x", "lab/fox?a=1", "lab/a/b", "lab/Fox")
    assert repositories(Model("fox", "Fox", hub_ids=hub_ids)) == ["lab/Fox"]


def test_epochs_counts_are_bundled():
    assert ("GLM-5.2", 744 * 10**9) in epoch_counts()


def test_speed_is_the_middle_of_the_timed_efforts():
    rows = [row("gpt-5", benchmark=f"b{speed}", speed=speed) for speed in (50, None, 90, 200)]
    assert catalogue_of(*rows).models["gpt-5"].speed == 90


def test_experts_count_in_full_and_only_the_cache_follows_the_active_count(config):
    settings = config.local.memory
    dense, sparse = (
        memory.needs(Size(122, active, "name"), "Q4_K_M", 8192, settings) for active in (None, 10)
    )
    assert dense.weights_gb == sparse.weights_gb == 74.57
    assert (dense.total_gb, sparse.total_gb) == (77.98, 76.49)


@pytest.mark.parametrize(
    ("asked", "name"),
    [(None, "Q4_K_M"), ("Q2", "Q2_K"), ("Q1", "IQ1_S"), ("IQ3", "IQ3_XXS"), ("Q5_0", "Q5_K_M")],
)
def test_a_loose_name_stands_for_a_real_quantisation(config, asked, name):
    assert memory.lowest_quantisation(asked, config.local.memory) == name


@needs_shared
def test_estimates_are_close_to_real_files():
    file = SHARED / "local" / "gguf-sizes.csv"
    assert gguf_sizes.report(gguf_sizes.errors_by_group(file, lambda r: float(r["total_params_b"])))


def test_speed_is_read_from_artificial_analysis():
    timed = aa_model("Fox", 50, 10) | {"performance": {"median_output_tokens_per_second": 109.5}}
    page = decode_json(aa_page([timed, aa_model("Owl", 40, 10)]), artificial_analysis.Page)
    index = artificial_analysis.parse_indices([page])[0]
    assert [record.speed for record in index.records] == [109.5, None]
