import re

import pytest

from tests.support.alerts import altered
from tests.support.fixture_sources import source_files
from tests.support.harness import open_bot
from tests.support.mirror import write_mirror, write_routes

pytestmark = pytest.mark.slow


async def test_a_new_bot_says_which_sources_rest_on_the_starter(tmp_path):
    async with open_bot(tmp_path) as bot:
        assert "starter snapshot" in await bot.say("sources")
        first = await bot.press(await bot.ask("sources"), "Details")
        pages = "".join([await bot.say(f"sources page {page}") for page in (1, 2, 3)])
        assert pages.count("bundled starter snapshot") == 3
        assert "Off: needs AA_API_KEY" in pages
        assert (await bot.press(first, "Next ›")).replaces


async def test_a_board_fetched_today_shows_its_own_age_and_a_stale_mark(tmp_path):
    mirror = write_mirror(tmp_path / "mirror")
    async with open_bot(tmp_path / "data") as bot:
        await bot.refresh(mirror)
        assert "(6 days old) · fetched just now" in await bot.say("sources arena")
        bot.clock.advance(days=54)
        await bot.refresh(mirror)
        assert "(60 days old, stale) · fetched just now" in await bot.say("sources arena")
        data = await bot.data("sources Arena")
        assert (data["age_days"], data["stale"], data["licence"]) == (60, True, "CC BY 4.0")


async def test_the_last_error_is_shown_beside_the_data_that_was_kept(tmp_path):
    mirror = write_mirror(tmp_path / "mirror")
    async with open_bot(tmp_path / "data") as bot:
        await bot.refresh(mirror)
        (mirror / "routes.json").write_text("{}")
        await bot.refresh(mirror)
        assert "Not updated by the last fetch: Epoch AI, Arena and" in await bot.say("sources")
        assert "⚠ zip: HTTP 404" in await bot.say("sources details")
        detail = await bot.say("sources Epoch AI")
        assert "144 rows on 12 boards" in detail
        assert "⚠ zip: HTTP 404" in detail
        assert "Try: epoch" in await bot.say("sources epok")


async def test_the_short_reply_fits_a_phone_with_every_kind_of_trouble(bot, tmp_path):
    slip = altered(model="kimi-k3", input=0.003, output=0.015)
    files = source_files(bot.services.config.sources, slip)
    up = {url: body for url, body in files.items() if "models.dev" in url}
    await bot.services.database.write("DELETE FROM source_contents WHERE board = 'gpqa_diamond'")
    bot.clock.advance(days=400)
    await bot.refresh(write_routes(tmp_path / "troubled", up))
    text = await bot.say("sources")
    assert all(word in text for word in ("Held", "$0.003", "Damaged", "Not updated", "Stale"))
    assert len(re.sub(r" <http\S+>", "", text)) <= 650
    assert len(text.splitlines()) <= 12
