import re

from scoring.ranking import boards
from tests.support.harness import open_bot


async def test_weights_and_thresholds_come_from_the_config_in_force(data_dir):
    changes = {
        "tasks": {"coding": {"swe_bench_verified": 25, "perception": 45}},
        "zscore": {"cap": 3},
        "value": {"tiers": {"top": 71}},
    }
    async with open_bot(data_dir, overrides={"ranking": changes}) as bot:
        coding, value = await bot.say("method code details"), await bot.say("method value details")
    assert re.search(r"SWE-bench Verified +25\n", coding)
    assert re.search(r"Perception +45\n", coding)
    assert "capped at ±3" in coding
    assert "top from 71" in value


async def test_the_overview_leads_to_every_board(bot):
    overview = await bot.ask("method")
    settings = bot.services.config.ranking
    for board in boards(settings):
        by_name = board in settings.by_name_only
        short = await (bot.ask(f"method {board}") if by_name else bot.press(overview, board))
        details = await bot.press(short, "Details")
        assert details.title == f"How {board} is scored" or board in settings.media


async def test_a_named_method_is_shown_alone(bot):
    text = await bot.say("method Weighted math")
    assert "AIME 2025" in text
    assert "LLMs Tiger" not in text


async def test_a_misspelt_board_gets_a_button_that_mends_it(bot):
    reply = await bot.press(await bot.ask("method codng"), "coding")
    assert reply.title.startswith("Coding scores come from")
