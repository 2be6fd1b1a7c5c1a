import pytest

from bot.chat.reply import Table
from tests.support.harness import member, open_bot, text_of


async def compared(bot, text):
    return [model["model"] for model in (await bot.data(f"compare {text}"))["models"]]


@pytest.mark.parametrize(
    "typed",
    [
        "opus 5 gpt-5.6 sol kimi k3",
        "Claude Opus 5 GPT-5.6 Sol Kimi K3",
        "opus 5,gpt 5.6 sol, and kimi k3",
        "OPUS 5 VS. gpt-5.6-sol vs kimi-k3 for coding",
        "math opus 5 or gpt-5.6 sol or kimi k3?",
    ],
)
async def test_names_are_split_however_they_are_joined(bot, typed):
    assert await compared(bot, typed) == ["claude-opus-5", "gpt-5.6-sol", "kimi-k3"]


@pytest.mark.slow
async def test_a_name_that_begins_another_is_still_two_models(tmp_path):
    async with open_bot(tmp_path) as bot:
        assert await compared(bot, "gpt-5 gpt-5 mini") == ["gpt-5", "gpt-5-mini"]
        assert await compared(bot, "o3-mini o3") == ["o3-mini", "o3"]


async def test_a_clear_lead_is_called(bot):
    reply = await bot.ask("compare glm-5.2 vs opus 5.5 coding")
    assert reply.title == "Opus 5.5 is ahead on coding"
    assert reply.data["winner"] == "claude-opus-5.5"


async def test_the_chart_gives_the_same_verdict_on_the_same_task(bot):
    origin = member(can_attach=False)
    for words in ("", "math", "coding weighted", "cost"):
        reply = await bot.ask(f"compare glm-5.2 vs claude {words}", origin)
        assert (await bot.press(reply, "Chart", origin)).data["title"] == reply.title


async def test_scores_prices_perception_and_shared_benchmarks_are_side_by_side(bot):
    await bot.ask("vote kimi k3 sharp")
    reply = await bot.ask("compare opus 5.5 kimi k3 coding details")
    tables = [block for block in reply.body if isinstance(block, Table)]
    cells = {row[0]: list(row[1:]) for table in tables for row in table.rows}
    ranked = {row["model"]: row["score"] for row in (await bot.data("rank coding"))["rows"]}
    assert list(map(float, cells["Coding"])) == [ranked["claude-opus-5.5"], ranked["kimi-k3"]]
    assert cells["Input"] == ["$4", "$3"]
    assert cells["Perception"] == ["–", "100.0"]
    assert "–" not in cells["SWE-bench Verified"]


async def test_buttons_turn_pages_and_switch_boards(bot):
    reply = await bot.ask("compare opus 5.5 kimi k3 details")
    assert "Page 2" in text_of(await bot.press(reply, "Next ›"))
    assert "Kimi K3 is cheaper: $3/$15" in text_of(await bot.press(reply, "cost"))
    assert "No verdict" in text_of(await bot.press(reply, "index"))


async def test_an_unclear_name_keeps_the_others_in_its_choices(bot):
    reply = await bot.press(
        await bot.ask("compare kimi k3, opus 9, glm-5.2 math"), "Claude Opus 5.5"
    )
    assert [each["model"] for each in reply.data["models"]] == [
        "kimi-k3",
        "claude-opus-5.5",
        "glm-5.2",
    ]
    assert reply.data["board"] == "math"


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("", "two to four"),
        ("kimi k3 vs kimi-k3", "two to four different"),
        ("opus 5, opus 5.5, kimi k3, glm-5.2, grok 4.5", "At most 4"),
        ("zorp 5 vs kimi k3", "No model is called “zorp 5”"),
        ("blah " * 90, "No model is called “blah blah"),
    ],
)
async def test_a_mistake_is_named(bot, typed, expected):
    assert expected in await bot.say(f"compare {typed}")
