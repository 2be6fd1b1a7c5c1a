import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.social.names.finder import MentionFinder
from bot.social.names.vocabulary import scanner_for
from scoring.catalogue.entries import Catalogue
from tests.support.social import model

PLAIN = """
Claude Opus 5, Claude Opus 4.5, Claude Opus 4.6, Claude Sonnet 4, Claude Sonnet 4.5
Claude Sonnet 4.6, Claude 3.7 Sonnet, GPT-5, GPT-5 mini, GPT-5.3 Codex, gpt-oss-120b
Gemini 3 Pro, Gemini 3 Flash, Kimi K2.5, DeepSeek-V4-Pro, DeepSeek-V4-Pro-0813, Grok 4
Qwen3.5 27B, Qwen3.5 397B A17B, Qwen3.5 Plus, Llama 4 Scout 17B 16E, Mistral Large, Mistral Large 3
"""
MODELS = [
    *(model(name.strip()) for name in PLAIN.strip().replace("\n", ",").split(",")),
    model("GPT-5.6 Sol", price=30),
    model("GPT-5.6 Terra", price=15),
    model("GPT-5.6 Luna", price=6),
    model("GPT-4o (May 2024)", released="2024-05-13"),
    model("GPT-4o (Nov 2024)", released="2024-11-20"),
    model("o3", "OpenAI"),
    model("o3-mini", "OpenAI"),
    model("Step 3", "StepFun"),
    model("Command A", "Cohere"),
    model("Command A+", "Cohere"),
]


def finder_of(models, config):
    return MentionFinder(scanner_for(Catalogue({m.id: m for m in models}), config.catalogue))


@pytest.fixture(scope="module")
def finder(config):
    return finder_of(MODELS, config)


@pytest.mark.parametrize(
    ("expected", "texts"),
    [
        ("claude-opus-5", "opus 5|Opus5.|OPUS-5.0|**Opus 5**'s|Opus 5 max|Opus 5 Pro plan|#opus5"),
        ("claude-opus-4.5", "4.5 Opus|claude-opus-4-5-20251101|Claude 4.5 Opus (thinking)"),
        ("claude-sonnet-4.6", "Sonnet 4,6|sonnet\u00a04.6|sonnet_4_6|Sonnet 4.6 and 4.5 hours"),
        ("claude-3.7-sonnet", "Claude 3.7|Sonnet 3.7"),
        ("gpt-5", "gpt5|GPT\u20115|ＧＰＴ－５|ChatGPT 5|gpt-5-high|GPT-5 Is Here And It Rocks"),
        ("gpt-5-mini", "GPT-5 mini|gpt5mini|GPT 5 Mini"),
        ("gpt-5.3-codex", "Codex 5.3|5.3-codex"),
        ("gpt-5.6-sol", "gpt-5.6-sol|5.6 Sol|GPT5.6|gpt 5,6"),
        ("gpt-5.6-luna", "GPT5.6 Luna|luna 5.6"),
        ("gpt-4o-nov-2024", "gpt4o|I miss the 4o model"),
        ("gemini-3-pro", "Gemini 3|gemini-3.0-pro-preview"),
        ("kimi-k2.5", "Kimi 2.5|Kimi's K2.5"),
        ("deepseek-v4-pro", "DeepSeek V4|deepseek 4 pro"),
        ("deepseek-v4-pro-0813", "DeepSeek V4 Pro 0813"),
        ("qwen3.5-397b-a17b", "Qwen 3.5 397B|Qwen3.5-397B-A17B-GGUF"),
        ("llama-4-scout-17b-16e", "Llama 4 Scout"),
        ("o3", "o3 is great|O3 by OpenAI|GPT-o3"),
        ("o3-mini", "o3-mini-high"),
        ("step-3", "StepFun's Step 3|the Step-3 model"),
        ("command-a+", "Cohere Command A+"),
    ],
)
def test_a_name_is_found_as_people_write_it(finder, expected, texts):
    for text in texts.split("|"):
        assert list(finder.find(text)) == [expected], text


@pytest.mark.parametrize(
    "texts",
    [
        pytest.param("Claude|Opus|ChatGPT|Gemini Pro|Mistral Large|Claude Code 2.0", id="family"),
        pytest.param("Opus 5.5|opus 5,5|Opus 50|Opus 4.5.1|GPT-5.7|GPT-6 Sol", id="version"),
        pytest.param(
            "GPT-5 nano|GPT-5.6 mini|GPT-5-Zeta|I like GPT-5.6 Nova a lot|Gemini 3 Flash-Lite"
            "|Qwen3.5 9B|o3-pro|GPT-5.3|GPT-5 Sol",
            id="variant",
        ),
        pytest.param("Claude 4.5|Qwen 3.5", id="vague"),
        pytest.param(
            "I asked Grok 4 times|Opus 5-hour limit|ran 4 Sonnet agents|Opus 5x", id="amount"
        ),
        pytest.param(
            "compile the model with -O3|O3 levels are high|Shakespeare's Sonnet 4|NASA's Gemini 3"
            "|Step 3: ask the LLM|press Command A in the AI app|the Pixel 3 Pro",
            id="other-meaning",
        ),
        pytest.param("> Opus 5 rocks|https://a.example/gpt-5|```\ngpt-5\n```", id="not-own-words"),
    ],
)
def test_no_model_is_credited_in_doubt(finder, texts):
    for text in texts.split("|"):
        assert finder.find(text) == {}, text


@pytest.mark.parametrize(
    "text", ["Opus 4.6 is worse than 4.5", "Opus 4.6/4.5", "Opus 4.6 Opus 4.5"]
)
def test_a_second_version_continues_the_name(finder, text):
    assert list(finder.find(text)) == ["claude-opus-4.6", "claude-opus-4.5"]


def test_a_threads_title_gives_the_topic_but_no_mention(finder):
    assert list(finder.find("O3 did it", context="Is the GPT-5 model out?")) == ["o3"]


def test_a_plain_model_keeps_its_name_from_the_flagship(config):
    finder = finder_of([*MODELS, model("GPT-5.6")], config)
    assert list(finder.find("GPT5.6")) == ["gpt-5.6"]


def test_searches_cover_variants_and_avoid_everyday_words(finder):
    searches = finder.searches(["gpt-5.6-luna", "unlisted", "claude-opus-5", "step-3"])
    assert [search[1:] for search in searches] == [
        ("gpt", "gpt 5.6"),
        ("opus", "opus 5"),
        (None, "step 3"),
    ]


PIECES = ["opus", "gpt", "5", "4.5", "o3", "mini", "than", "-", " ", ",", "\n", "+", "İ", "٣", "²"]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=30))
def test_any_text_gives_only_listed_models(finder, pieces):
    assert finder.find("".join(pieces)).keys() <= {one.id for one in MODELS}
