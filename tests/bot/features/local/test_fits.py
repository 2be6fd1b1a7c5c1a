import shutil

import pytest

from tests.support.alerts import open_watched_bot, refresh
from tests.support.fixture_sources import MODELS
from tests.support.harness import open_bot, refreshed
from tests.support.local_models import SMALL, write_local_mirror
from tests.support.short_answers import check_short_answer

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def local_folder(tmp_path_factory):
    folder, mirror = tmp_path_factory.mktemp("local"), tmp_path_factory.mktemp("local_mirror")
    return refreshed(folder, write_local_mirror(mirror))


@pytest.fixture
def data_dir(tmp_path, local_folder):
    return shutil.copytree(local_folder, tmp_path / "data")


FIRST_LINES = {
    "fits qwen3.8 27b 24gb": "Yes: Qwen3.8 27B fits 24 GB at Q5_K_M, in about 22.5 GB",
    "fits qwen3.8 27b 24": "Yes: Qwen3.8 27B fits 24 GB at Q5_K_M",
    "fits can i run Qwen3.8-27B on my RTX 4090?": "Yes: Qwen3.8 27B fits RTX 4090 at Q5_K_M",
    "fits qwen3.8 27b 24gb ram": "No: Qwen3.8 27B needs about 19.7 GB at Q4_K_M, too much for",
    "fits qwen3.8 27b 16gb": "No:",
    "fits qwen3.8 27b 16gb q2": "Probably: Qwen3.8 27B fits 16 GB at Q2_K",
    "fits qwen3.8 27b 24gb 64k context": "Probably not:",
    "fits qwen3.8 27b": "Qwen3.8 27B needs about 19.7 GB at Q4_K_M",
    "fits qwen3.8 4b m2": "Yes: Qwen3.8 4B fits Mac M2",
    "fits qwen 3060": "Yes: Qwen3.8 4B fits RTX 3060",
    "fits gpt-oss-20b 80gb": "Yes: gpt-oss-20b fits 80 GB at MXFP4",
    "fits opus 5 24gb": "No: the weights of Claude Opus 5 are closed",
    "fits glm-5.3-flash 24gb": "Cannot tell: no source gives the size of GLM-5.3-Flash",
    "fits kimi k3 3060 32gb ram": "No: Kimi K3 needs about 1,572 GB",
}


async def test_the_first_line_is_the_answer_and_every_button_works(bot):
    for line, start in FIRST_LINES.items():
        await check_short_answer(bot, line, start)


async def test_the_best_that_fits_heads_the_list_of_all_that_fit(bot):
    reply = await bot.ask("fits kimi k3 24gb")
    assert (await bot.press(reply, "All that fit")).data == (
        await bot.ask("rank overall 24gb")
    ).data
    assert reply.data["best_that_fits"] == (await bot.data("pick overall 24gb"))["best"]["model"]


async def test_a_no_names_the_best_that_fits(bot):
    text = await bot.say("fits kimi k3 24gb")
    assert "Best that fits: Qwen3.8 27B, Q5_K_M, 22.5 GB" in text
    assert "all are estimates" in text
    assert "8K context" in text


async def test_what_is_assumed_of_the_machine_is_said(bot):
    text = await bot.say("fits qwen3.8 27b 3060 32gb ram")
    assert "8 GB assumed" in text
    assert text.startswith("Yes, partly in RAM")
    assert "44.8 GB of 64 usable" in await bot.say("fits qwen3.8 27b m4 mac 64gb")


async def test_fits_as_json(bot):
    data = await bot.data("fits qwen3.8 27b rtx 4090")
    assert (data["parameters_b"], data["memory_gb"], data["context"]) == (27.8, 24, 8192)
    by_name = {one.pop("name"): one for one in data["quantisations"]}
    assert by_name["Q4_K_M"] == {
        "weights_gb": 16.99,
        "total_gb": 19.72,
        "fits": True,
        "cache_gb": 2.03,
        "tokens_per_s": None,
    }
    assert by_name["Q6_K"]["fits"] is False
    unsized = await bot.data("fits glm-5.3-flash")
    assert (unsized["parameters_b"], unsized["quantisations"]) == (None, [])
    assert unsized["weights_url"] == "https://huggingface.co/zai-org/GLM-5.3-Flash"


async def test_the_defaults_come_from_the_config(data_dir):
    overrides = {"local": {"memory": {"context": 4096}}}
    async with open_bot(data_dir, overrides=overrides) as bot:
        assert (await bot.data("fits qwen3.8 4b"))["context"] == 4096


async def test_a_mistake_gets_one_line(bot):
    for line, cause in {
        "fits": "Which model?",
        "fits 24gb": "Which model?",
        "fits qwen3.8 4b 0gb": "Memory must be",
        "fits qwen3.8 4b -8gb": "Memory must be",
        "fits qwen3.8 4b 8gb 999m context": "at most 100M",
    }.items():
        [text] = (await bot.say(line)).splitlines()
        assert cause in text, line


async def test_hardware_limits_a_ranking(bot):
    rows = (await bot.data("rank coding 24gb"))["rows"]
    assert {row["model"]: row["fit"]["quantisation"] for row in rows} == {
        "qwen3.8-27b": "Q5_K_M",
        "gpt-oss-20b": "MXFP4",
        "qwen3.8-4b": "Q8_0",
    }
    assert [row["model"] for row in (await bot.data("rank under 20b"))["rows"]] == ["qwen3.8-4b"]
    text = await bot.say("rank coding 3060 32gb ram")
    assert "Better, partly in RAM: " in text
    assert "1 better-ranked open model" in text


async def test_old_scores_are_marked_while_newer_ones_are_kept_back(tmp_path):
    async with open_watched_bot(tmp_path, ("epoch", "models_dev")) as bot:
        await refresh(bot, (*MODELS, *SMALL))
        assert "⏸" not in await bot.say("fits opus 5 24gb")
        await refresh(bot, MODELS[:2])
        for line in ("fits opus 5 24gb", "fits qwen3.8 27b"):
            assert "⏸" in await bot.say(line), line
