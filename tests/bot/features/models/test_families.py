"""Family and product names, and the short lists that they lead to."""

import pytest

from tests.support.fixture_sources import MODELS, source_files
from tests.support.harness import buttons_of, member, open_bot, text_of
from tests.support.mirror import write_mirror, write_routes


@pytest.mark.parametrize("line", ["model claude", "price Claude", "model claude code"])
async def test_a_family_lists_its_current_models(bot, line):
    text = await bot.say(line)
    assert "Claude Opus 5.5 ·" in text
    assert "Claude Sonnet 5 ·" in text
    assert "Claude Opus 5 ·" not in text


@pytest.mark.slow
async def test_a_new_release_joins_its_family_with_no_change_to_the_config(bot, tmp_path):
    newer = MODELS[0]._replace(id="claude-opus-6", name="Claude Opus 6", released="2026-11-20")
    await bot.refresh(write_mirror(tmp_path / "newer", (newer, *MODELS)))
    compared = await bot.data("compare opus vs chatgpt")
    assert [model["model"] for model in compared["models"]] == ["claude-opus-6", "gpt-5.6-sol"]
    assert "Replaced by Claude Opus 6" in await bot.say("price opus 5")
    assert (await bot.data("new"))["models"][0]["model"] == "claude-opus-6"


@pytest.mark.slow
async def test_an_untested_flagship_does_not_make_a_lesser_model_the_familys_best(bot, tmp_path):
    newer = MODELS[1]._replace(id="gpt-6-sol", name="GPT-6 Sol", released="2026-11-20")
    sources = bot.services.config.sources
    files, priced = source_files(sources), source_files(sources, (newer, *MODELS))
    files |= {url: priced[url] for url in files if "models.dev" in url}
    await bot.refresh(write_routes(tmp_path / "launch-day", files))
    assert "The best ChatGPT model overall is GPT-5.6 Sol" in await bot.say("model chatgpt")
    compared = await bot.data("compare opus vs chatgpt")
    assert [model["model"] for model in compared["models"]] == ["claude-opus-5.5", "gpt-5.6-sol"]
    assert (await bot.data("why chatgpt"))["model"] == "gpt-5.6-sol"
    assert (await bot.ask("cost chatgpt 1m in")).title.startswith("GPT-6 Sol costs")


async def test_a_bare_version_belongs_to_the_name_before_it(bot):
    compared = await bot.data("compare opus 5.5 vs 5")
    assert [model["model"] for model in compared["models"]] == ["claude-opus-5.5", "claude-opus-5"]


async def test_an_unknown_version_names_the_newest(bot):
    assert "The newest is Claude Opus 5.5" in await bot.say("model opus 9")


async def test_stray_words_do_not_spoil_a_name(bot):
    assert (await bot.data("model kimi k3 today"))["model"] == "kimi-k3"
    await bot.ask("vote kimi k3 nerfed because it is slow")
    assert (await bot.data("model kimi k3"))["votes"]["nerfed"] == 1


async def test_a_vote_on_a_family_is_never_guessed(bot):
    reply = await bot.ask("vote opus nerfed")
    assert bot.services.ballot_box.totals.live_votes == 0
    assert list(buttons_of(reply)) == ["Claude Opus 5.5", "Claude Opus 5"]
    await bot.press(reply, "Claude Opus 5")
    assert (await bot.data("model opus 5"))["votes"]["nerfed"] == 1


@pytest.mark.slow
async def test_a_replaced_model_is_folded_only_where_its_successor_is_listed(bot, tmp_path):
    assert "Claude Opus 5 ·" not in await bot.say("rank coding")
    assert "Claude Opus 5 ·" in await bot.say("rank coding details")
    dearer = [m._replace(input=9) if m.id == "claude-opus-5-5" else m for m in MODELS]
    await bot.refresh(write_mirror(tmp_path / "dearer", dearer))
    assert "$5/$25 †" in await bot.say("rank coding under $5 input")


async def test_equal_scores_share_a_place_but_not_a_rank_in_json(bot):
    for name, choice in (("kimi k3", "sharp"), ("grok 4.5", "sharp"), ("glm-5.2", "normal")):
        await bot.ask(f"vote {name} {choice}")
    reply = await bot.ask("rank perception")
    assert [line[:2] for line in text_of(reply).splitlines() if "1 vote" in line] == [
        "1.",
        "1.",
        "3.",
    ]
    assert [row["rank"] for row in reply.data["rows"]] == [1, 2, 3]


async def test_many_poor_votes_do_not_make_a_favourite(bot):
    for voter in range(12):
        await bot.ask("vote kimi k3 nerfed", member(str(voter)))
    await bot.ask("vote grok 4.5 sharp")
    reply = await bot.ask("rank perception")
    assert reply.title == "No clear favourite yet"
    assert reply.data["rows"][0]["model"] == "grok-4.5"


@pytest.mark.slow
async def test_a_new_install_lists_releases_by_date(tmp_path):
    async with open_bot(tmp_path) as bot:
        dates = [model["released"] for model in (await bot.data("new"))["models"]]
    assert len(dates) > 5
    assert dates == sorted(dates, reverse=True)


async def test_a_config_with_writing_as_an_alias_still_loads(data_dir):
    old = {"ranking": {"board_aliases": {"writing": "conversation"}}}
    async with open_bot(data_dir, overrides=old) as bot:
        assert (await bot.data("rank writing"))["board"] == "writing"
