import pytest

from bot.chat.reply import Table
from bot.config.secrets import Secrets
from scoring.ranking import boards, methods_of
from tests.support.harness import open_bot


def added_up(reply):
    """The sum of the table's parts, and its total line."""
    [table] = [block for block in reply.body if isinstance(block, Table)]
    *parts, total = (float(row[-1]) for row in table.rows)
    return round(sum(parts), 3), total


@pytest.mark.slow
async def test_the_parts_add_up_to_what_rank_shows_on_every_board(tmp_path, fixture_mirror):
    async with open_bot(tmp_path, secrets=Secrets(aa_api_key="key")) as bot:
        await bot.refresh(fixture_mirror)
        await bot.ask("vote kimi k3 nerfed")
        settings = bot.services.config.ranking
        for board in boards(settings):
            for method in methods_of(board, settings):
                words = board if method == board else f"{board} {method}"
                rows = (await bot.data(f"rank {words} legacy"))["rows"]
                if not rows:
                    continue
                model = rows[-1]["model"] if board in settings.media else "kimi-k3"
                [shown] = [row["score"] for row in rows if row["model"] == model]
                reply = await bot.ask(f"why {model} {words} details")
                assert added_up(reply) == pytest.approx((shown, shown)), words


async def test_each_page_adds_up_and_shows_other_results(bot):
    first = await bot.ask("why opus 5.5 overall details")
    second = await bot.press(first, "Next ›")
    assert added_up(second) == added_up(first)
    assert second.title == first.title
    assert second.body[-1] not in first.body


async def test_estimates_are_kept_apart_from_measured_results_and_their_sources(bot):
    estimates, measured = (await bot.say("why opus 5.5 coding details")).split("Measured results")
    assert "Level is an estimate" in estimates
    assert "Uncertainty" in estimates
    assert "https://" in measured
    assert "independent · effort max" in measured


async def test_weighted_names_what_is_missing(bot):
    assert "left out of the weights: perception." in await bot.say("why kimi k3 weighted details")


@pytest.mark.parametrize(
    "typed", ["why Maths KIMI K3 z-score", "why zscore kimi-k3 in math", "why kimi k3 math zscore?"]
)
async def test_words_come_in_any_order(bot, typed):
    assert (await bot.press(await bot.ask(typed), "Details")).title == "Kimi K3 · math · zscore"


@pytest.mark.slow
async def test_a_boards_word_inside_a_name_belongs_to_the_name(tmp_path):
    async with open_bot(tmp_path) as bot:
        assert (await bot.data("why grok code fast"))["model"].startswith("grok-code-fast")
        assert (await bot.data("why grok code fast general"))["board"] == "overall"


async def test_buttons_switch_method_and_board(bot):
    reply = await bot.press(await bot.ask("why kimi k3 details"), "weighted")
    assert reply.title == "Kimi K3 · coding · weighted"
    assert (await bot.press(reply, "value")).title == "Kimi K3 · value"


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("why", "Which model?"),
        ("why kimi k3 index", "AA_API_KEY"),
        ("why kimi k3 agents weighted", "has no weighted method"),
        ("why kimi k3 perception", "That needs a vote"),
    ],
)
async def test_what_cannot_be_explained_says_why(bot, typed, expected):
    await bot.ask("vote opus 5.5 sharp")
    assert expected in await bot.say(typed)


async def test_an_unknown_version_keeps_the_board_in_its_choices(bot):
    reply = await bot.press(await bot.ask("why opus 9 math"), "Claude Opus 5.5")
    assert (reply.data["model"], reply.data["board"]) == ("claude-opus-5.5", "math")
