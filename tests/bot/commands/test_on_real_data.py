"""What a member reads after a refresh from the latest real payloads."""

import re
import shutil

import pytest

from bot.adapters.layout import plain_text, table_text
from bot.chat.platforms import Platform
from bot.chat.reply import Menu, Table
from bot.declaration import Access
from scoring.catalogue.entries import later_releases
from scoring.ranking import boards
from tests.support.harness import member, refreshed, text_of
from tests.support.shared import UPSTREAM_WIDER, needs_shared

pytestmark = [needs_shared, pytest.mark.slow]

JARGON = re.compile(
    r"\b(?:ability|zscore|wtd|provisional|legacy|coverage|blended)\b|±", re.IGNORECASE
)
ROW = r"^(?:\d+\.|#\d+|–) (.+?) · "
LIMITS = ["", "open", "cheap", "free", "under $2", "24gb", "3060 32gb ram", "not openai tools"]
FAMILIES = ["claude", "opus", "chatgpt", "codex", "claude code", "gemini flash", "qwen", "deepseek"]


@pytest.fixture(scope="module")
def real_folder(tmp_path_factory):
    return refreshed(tmp_path_factory.mktemp("real"), UPSTREAM_WIDER)


@pytest.fixture
def data_dir(tmp_path, real_folder):
    return shutil.copytree(real_folder, tmp_path / "data")


def best(bot, count, board="overall"):
    models = bot.services.snapshot.catalogue.models
    return [models[row.model] for row in bot.services.rankings.get(board, "ability").rows[:count]]


def member_lines(bot):
    """Every example, every board with each kind of limit, and the leading models and families."""
    commands = [c for c in bot.layer.commands if c.access is Access.ANYONE and c.name != "chart"]
    yield from (line for c in commands for line in c.examples if not line.endswith(" all"))
    yield from (c.name for c in commands if not any(a.required for a in c.arguments))
    for board in boards(bot.services.config.ranking):
        yield f"method {board}"
        yield from (f"{verb} {board} {limit}" for verb in ("rank", "pick") for limit in LIMITS)
    names = [model.id for model in best(bot, 60)]
    for name in (*names, *FAMILIES):
        yield from (f"{verb} {name}" for verb in ("model", "price", "why", "nerfed", "status"))
        yield from (f"fits {name} 24gb", f"cost {name} 500 messages a day")
    for start in range(0, len(names) - 3, 2):
        yield f"compare {' vs '.join(names[start : start + 2 + start % 3])}"


def faults_of(line, reply):
    blocks = [table_text(b, 32) if isinstance(b, Table) else plain_text(b) for b in reply.body]
    text = "\n".join([reply.title, *blocks, *map(plain_text, reply.notes)]).strip()
    menus = sum(isinstance(row, Menu) for row in reply.buttons)
    buttons = sum(len(row) for row in reply.buttons if not isinstance(row, Menu))
    is_list = line.split()[0] in {"rank", "help"} or "/rank" in text.splitlines()[-1]
    most_lines, most_characters, most_buttons = (15, 800, 8) if is_list else (12, 650, 6)
    checks = {
        "lines": sum(bool(each.strip()) for each in text.splitlines()) > most_lines,
        "characters": len(text) > most_characters,
        "controls": menus > 1 or buttons > (12 if line == "vote" else most_buttons),
        "jargon": JARGON.search(text) and not JARGON.search(line),
        "refused": reply.failed,
    }
    return [(line, fault, text) for fault, found in checks.items() if found]


async def test_every_short_reply_fits_a_phone_and_uses_everyday_words(bot):
    faults = []
    for platform in (Platform.TELEGRAM, Platform.DISCORD):
        for line in member_lines(bot):
            faults += faults_of(line, await bot.ask(line, member(platform=platform)))
    assert not faults, "\n".join(map(str, faults))


async def test_lists_hold_only_what_a_person_can_use(bot):
    models = bot.services.snapshot.catalogue.models
    by_name = {model.name: model for model in models.values()}
    for board in bot.services.config.ranking.task_boards:
        rows = {row.model: row for row in bot.services.rankings.get(board, "ability").rows}
        for limit in ("", "open", "under $1"):
            text = await bot.say(f"rank {board} {limit}")
            shown = [by_name[name] for name in re.findall(ROW, text, re.MULTILINE)]
            assert len(shown) >= 3
            for model in shown:
                assert not model.retired
                assert rows[model.id].on_task != 0 or f"{model.name} · ~" in text
                assert not [m for m in later_releases(model, models) if m in shown and m.available]


async def test_no_closed_model_is_quoted_under_half_of_its_makers_price(bot):
    sold = [m for m in best(bot, 100) if m.official and not m.open_weights]
    assert len(sold) > 30
    assert [m.id for m in sold if m.cheapest.input < m.official.input / 2] == []
    assert "$0.62" not in await bot.say("price gpt-6 astra details")
    pages = [await bot.say(f"price gpt-6 astra all page {page}") for page in range(1, 10)]
    assert re.search(r"\$0.62.*set aside", "\n".join(pages))


async def test_a_rolling_id_prices_only_the_release_that_it_serves(bot):
    rolling = await bot.data("price deepseek-flash")
    assert rolling["model"] == "deepseek-v4.1-flash-1017"
    assert rolling["price"]["official"].provider == "deepseek"
    for older in ("deepseek v4.1 flash", "deepseek v4 flash"):
        assert (await bot.data(f"price {older}"))["price"]["official"] is None


@pytest.mark.parametrize(
    ("pasted", "model"),
    [
        ("eu.anthropic.claude-sonnet-5", "claude-sonnet-5"),
        ("jp.anthropic.claude-sonnet-5-v1:0", "claude-sonnet-5"),
        ("claude-opus-4-5@20251101", "claude-opus-4.5"),
        ("https://huggingface.co/unsloth/Qwen3.8-27B-GGUF", "qwen3.8-27b"),
        ("gpt-oss:20b", "gpt-oss-20b"),
        ("openrouter/z-ai/glm-5.2:free", "glm-5.2"),
        ("accounts/fireworks/models/kimi-k3", "kimi-k3"),
        ("devstral-small-2507", "devstral-small-2507"),
    ],
)
async def test_a_pasted_id_finds_its_model(bot, pasted, model):
    assert (await bot.data(f"price {pasted}"))["model"] == model


async def test_products_and_bare_versions_mean_current_models(bot):
    both = await bot.ask("compare claude vs chatgpt")
    assert [m["model"] for m in both.data["models"]] == ["claude-fable-5.2", "gpt-6.2-astra"]
    assert "the best current model of each" in text_of(both)
    grok = await bot.data("compare grok 4.7 vs 4.6")
    assert [m["model"] for m in grok["models"]] == ["grok-4.7", "grok-4.6"]


async def test_the_boards_that_people_ask_for_list_only_models_measured_on_them(bot):
    for board in ("writing", "role-play", "vision", "long context", "frontend"):
        ranking = await bot.data(f"rank {board}")
        assert ranking["board"] in bot.services.config.ranking.narrow
        assert all(
            row.on_task for row in bot.services.rankings.get(ranking["board"], "ability").rows
        )


@pytest.mark.parametrize(
    ("words", "runs"),
    [
        ("gpt-oss-20b 24gb 128k", "gpu"),
        ("qwen3.8 27b 4090 32k", "gpu"),
        ("phi-3.5-mini 8gb 32k", "no"),
        ("gpt-oss-120b 4090 64gb ram", "offload"),
    ],
)
async def test_a_models_design_decides_whether_it_runs(bot, words, runs):
    assert (await bot.data(f"fits {words}"))["runs"] == runs


async def test_hardware_and_bills_keep_all_that_was_typed(bot):
    for cards, memory in {"mobile 4090": 16, "4080 max-q": 12, "3090, 3060 12gb": 36}.items():
        assert (await bot.data(f"fits qwen3.8 27b {cards}"))["memory_gb"] == memory
    bills = {
        "1m input 1m output 5m cache writes": 49,
        "10m input 1m output batch": 30,
        "1m input 100k output 2m reasoning tokens": 46,
    }
    for usage, usd in bills.items():
        assert (await bot.data(f"cost opus 5.5 {usage}"))["rows"][0]["usd"] == pytest.approx(usd)
    low, high = (await bot.data("cost opus 5.5 8 hours of coding a day"))["rows"][0]["usd_range"]
    assert 0 < low < high
