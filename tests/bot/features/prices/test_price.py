"""Offers with conditions, from the feed to the reply."""

import json
import shutil

import pytest

from bot.config.loading import load_config
from tests.support.fixture_sources import MODELS, source_files
from tests.support.harness import refreshed
from tests.support.mirror import write_routes
from tests.support.payloads import json_bytes, models_dev_listing

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def priced_folder(tmp_path_factory):
    sources = load_config().sources
    files = source_files(sources, MODELS)
    providers = json.loads(files[sources.models_dev.url])

    def own(provider, model):
        return providers[provider]["models"][model]

    def resold(provider, model, *prices, **facts):
        listed = providers.setdefault(provider, {"doc": "https://example.com", "models": {}})
        listed["models"][model] = models_dev_listing(model, *prices) | facts

    long = {"limit": {"context": 1_000_000}}
    tiered = {"input": 1, "output": 8, "context_over_200k": {"input": 4, "output": 16}}
    own("google", "gemini-3.1-pro").update(long, cost=tiered)
    own("xai", "grok-4.5").update(long, cost={"input": 1.5, "output": 9})
    own("openai", "gpt-5.6-sol").update(status="deprecated")
    own("alibaba", "qwen3.8-max").update(cost={"input": 1, "output": 4, "cache_read": 0.1})
    own("anthropic", "claude-sonnet-5").update(
        tool_call=True,
        knowledge="2026-01",
        modalities={"input": ["text", "image"], "output": ["text"]},
    )
    own("deepseek", "deepseek-v4-pro").update(
        cost={"input": 0.7, "output": 2.2, "cache_read": 0.01}
    )
    resold("quantised", "zai-org/GLM-5.2-INT4", 0.5, 2)
    resold("closing", "glm-5.2", 0.45, 1.9, status="deprecated")
    resold("lopsided", "qwen3.8-max", 0.99, 12)
    resold("too-good", "claude-opus-5-5", 0.9, 4.5)
    files[sources.models_dev.url] = json_bytes(providers)
    del files[sources.openrouter.url]
    mirror = write_routes(tmp_path_factory.mktemp("priced_mirror"), files)
    return refreshed(tmp_path_factory.mktemp("priced"), mirror)


@pytest.fixture
def data_dir(tmp_path, priced_folder):
    return shutil.copytree(priced_folder, tmp_path / "data")


async def listed(bot, words):
    return [row["model"] for row in (await bot.data(f"rank overall {words}"))["rows"]]


async def test_a_long_context_limit_uses_the_rate_that_would_apply(bot):
    picked = await bot.data("pick overall 1m context under $2 input google xai")
    assert picked["best"]["model"] == "grok-4.5"
    assert (await listed(bot, "under $2 input google xai"))[0] == "gemini-3.1-pro"
    for command in ("price", "model"):
        assert "bove 200K tokens: $4 in · $16 out" in await bot.say(f"{command} gemini 3.1 pro")


async def test_the_cheapest_live_offer_is_quoted_with_its_number_format(bot):
    assert "$0.50/$2 at quantised (INT4)" in await bot.say("price glm-5.2")
    assert "closing" not in await bot.say("price glm-5.2 details")
    assert "at closing · set aside: deprecated" in await bot.say("price glm-5.2 all")


async def test_a_model_that_its_maker_stopped_selling_is_retired_and_never_picked(bot):
    assert "retired" in await bot.say("model gpt-5.6 sol")
    assert (await bot.data("model gpt-5.6 sol"))["retired"] is True
    assert "GPT-5.6 Sol" not in await bot.say("pick overall not anthropic")
    assert "GPT-5.6 Sol" not in await bot.say("rank overall")
    assert "gpt-5.6-sol" in await listed(bot, "")
    assert await listed(bot, "retired") == ["gpt-5.6-sol"]


async def test_a_lower_input_price_alone_is_not_called_cheapest(bot):
    text = await bot.say("price qwen3.8 max")
    assert "Lowest input price: $0.99/$12" in text
    assert "Cheapest" not in text


async def test_an_unbelievable_offer_is_only_in_the_full_list(bot):
    assert "too-good" not in await bot.say("price opus 5.5 details")
    assert "claude-opus-5.5" not in await listed(bot, "under $1")
    assert "too-good · set aside: too far under" in await bot.say("price opus 5.5 all")


async def test_a_limit_holds_for_the_input_price_unless_blended_is_typed(bot):
    assert "deepseek-v4-pro" not in await listed(bot, "under $0.5")
    assert "deepseek-v4-pro" in await listed(bot, "under $0.5 blended")


async def test_facts_are_on_the_card_and_work_as_limits(bot):
    card = await bot.data("model sonnet 5")
    facts = [card[key] for key in ("images", "tools", "knowledge", "api_id", "retired")]
    assert facts == [True, True, "2026-01", "claude-sonnet-5", False]
    for words in ("images", "with tool calling", "cut-off from 2026"):
        assert await listed(bot, words) == ["claude-sonnet-5"]
    assert not [model for model in await listed(bot, "not anthropic") if "claude" in model]


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("under €2", "Prices are in US dollars"),
        ("fast", "I have no figures for speed"),
        ("free", "Nobody lists one as free"),
    ],
)
async def test_a_limit_that_cannot_be_met_as_typed_says_so(bot, words, said):
    assert said in await bot.say(f"pick coding {words}")
