"""On real payloads, every reply gives a model the same place, and the advice holds."""

import re

import pytest

from scoring.ranking import boards
from tests.support.harness import text_of
from tests.support.shared import needs_shared
from tests.support.short_answers import assert_short

pytestmark = [pytest.mark.slow, needs_shared]
LIMITS = ("", "open", "under $1", "not anthropic", "200k context images", "24gb")


async def test_the_list_the_pick_the_card_and_the_comparison_agree(wider_bot):
    bot, catalogue = wider_bot, wider_bot.services.snapshot.catalogue
    settings = bot.services.config.ranking
    for board in ("overall", *settings.task_boards, "value"):
        whole = (await bot.data(f"rank {board} top 10"))["rows"]
        for limits in LIMITS:
            reply = await bot.ask(f"rank {board} {limits}")
            pick = (await bot.data(f"pick {board} {limits}"))["best"]
            if not reply.listed:
                assert pick is None
                continue
            first = reply.listed[0]
            assert pick.get("replaces", pick["model"]) == first.id, (board, limits)
            assert catalogue.models[pick["model"]].available
            assert pick["place"] == reply.places[0]
            shown = re.findall(r"^(?:#(\d+)|(\d+)\.|–) ", text_of(reply), re.MULTILINE)
            assert [int(a or b or 0) or None for a, b in shown] == list(reply.places)
            card = await bot.data(f"model {first.id}")
            on_card = {
                one["board"]: one["place"]
                for one in card["ranks"]
                if one["method"] in {"ability", "value"}
            }
            assert on_card[board] == reply.places[0]
            assert (await bot.data(f"why {first.id} {board}"))["place"] == reply.places[0]
        pair = await bot.data(f"compare {whole[0]['model']} vs {whole[1]['model']} {board}")
        assert [one["place"] for one in pair["models"]] == [one["place"] for one in whole[:2]]


async def test_lists_and_picks_keep_their_size(wider_bot):
    for board in boards(wider_bot.services.config.ranking):
        for limits in LIMITS:
            for command in ("rank", "pick"):
                assert_short(await wider_bot.ask(f"{command} {board} {limits}"), command)


async def test_picks_are_current_models(wider_bot):
    for board in ("math", "writing", "in-russian"):
        best = (await wider_bot.data(f"pick {board}"))["best"]
        assert best["model"] in wider_bot.services.snapshot.catalogue.current
    assert "older than it" in (await wider_bot.ask("pick writing")).title
    assert "only the weighted method's leader" in (await wider_bot.ask("pick math weighted")).title


async def test_a_model_that_nobody_sells_takes_no_place(wider_bot):
    rows = (await wider_bot.data("rank overall top 10"))["rows"]
    places = [row["place"] for row in rows if row["place"]]
    assert places == list(range(1, len(places) + 1))
    assert (await wider_bot.data("model claude mythos preview"))["place"] is None


async def test_chinese_means_the_makers_and_in_chinese_the_language(wider_bot):
    makers = await wider_bot.data("rank overall chinese")
    assert "Anthropic" not in {row["maker"] for row in makers["rows"]}
    language = await wider_bot.data("rank in-chinese")
    assert "Anthropic" in {row["maker"] for row in language["rows"]}
    assert language["rows"][0]["benchmarks"] == ("arena_chinese",)
    overall = (await wider_bot.data("rank overall top 10"))["rows"]
    assert not any("arena_chinese" in row["benchmarks"] for row in overall)


async def test_only_a_makers_date_that_is_still_to_come_retires_a_model(wider_bot):
    async def retires(name):
        card = await wider_bot.data(f"model {name}")
        return card["retires"] and card["retires"].isoformat(), card["retired"]

    assert await retires("gpt-5") == ("2026-12-11", False)
    assert await retires("gemini-2.5-pro") == (None, False)
    assert await retires("gpt-oss-120b") == (None, False)
    text = await wider_bot.say("facts gpt-5 retirement")
    assert text.startswith("GPT-5 is due to retire on 11 Dec 2026. OpenAI suggests GPT-5.6 Sol")
    assert "Azure stops serving GPT-5 on 6 Feb 2027" in text
