import random

import pytest

from bot.chat.reply import Audience
from scoring.ranking import NO_VOTES
from tests.support.fixture_sources import MODELS
from tests.support.harness import buttons_of, member, moderator, open_bot, text_of


async def ids(bot, line, origin=None):
    return [row["model"] for row in (await bot.data(line, origin))["rows"]]


async def score(bot, line, model="kimi-k3", origin=None):
    rows = (await bot.data(line, origin))["rows"]
    return next(row["unrounded"] for row in rows if row["model"] == model)


async def test_a_ranking_shows_ten_with_score_coverage_price_weights_and_age(bot):
    text = await bot.say("rank coding weighted details")
    assert "1. Claude Opus 5.5 · " in text
    assert text.count("% coverage") == 10
    assert "80% coverage · $4/$20" in text
    assert "SWE-bench Verified 50, LiveCodeBench 30, perception 20" in text
    assert "Data age: SWE-bench " in text
    assert "starter" not in text


@pytest.mark.slow
async def test_the_first_answer_comes_from_the_starter_and_says_so(tmp_path):
    async with open_bot(tmp_path) as bot:
        text = await bot.say("rank coding")
    assert "\n10. " in text
    assert "starter snapshot" in text


@pytest.mark.slow
async def test_old_data_is_marked_stale_however_recently_it_was_fetched(bot, fixture_mirror):
    assert "stale" not in await bot.say("rank value")
    bot.clock.advance(days=90)
    await bot.refresh(fixture_mirror)
    assert "(stale)" in await bot.say("rank value")
    assert "Arena 96 days (stale)" in await bot.say("rank value details")


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("rank", "rank coding"),
        ("/RANK  Code ", "rank coding"),
        ("rank Weighted MATHS", "rank math weighted"),
        ("rank chat", "rank conversation"),
        ("rank best models for “coding”?", "rank coding"),
        ("rank \uff43\uff4f\uff44\uff49\uff4e\uff47\u200b", "rank coding"),
        ("rank coding —open", "rank coding open"),
        ("rank open-source coding", "rank coding open"),
        ("rank coding open weights", "rank coding open"),
        ("rank coding by Open AI", "rank coding openai"),
        ("rank coding claude", "rank coding anthropic"),
        ("rank coding <2$", "rank coding under $2"),
        ("rank coding below 1,5 USD", "rank coding under $1.50"),
        ("rank under 50 cents coding", "rank coding under $0.5"),
        ("rank coding under $2/M", "rank coding under $2"),
        ("rank coding, context 200,000", "rank coding 200k context"),
        ("rank coding 1M+", "rank coding context 1000k"),
    ],
)
async def test_words_work_as_people_type_them(bot, typed, clean):
    reply = await bot.ask(typed)
    assert not reply.failed
    assert text_of(reply) == await bot.say(clean)


async def test_filters_narrow_and_renumber(bot):
    rows = (await bot.data("rank coding open"))["rows"]
    assert [row["rank"] for row in rows] == list(range(1, len(rows) + 1))
    assert rows[0]["model"] == "kimi-k3"
    assert all(row["open_weights"] for row in rows)
    assert await ids(bot, "rank coding anthropic under $4 input") == [
        "claude-opus-5.5",
        "claude-sonnet-5",
    ]
    assert "fits those limits" in await bot.say("rank coding 900m context")


async def test_legacy_models_are_collapsed_on_value_and_marked_elsewhere(bot):
    reply = await bot.ask("rank intelligence details")
    assert "Claude Opus 5 ·" not in text_of(reply)
    assert "1 legacy model not shown, led by Claude Opus 5 (" in text_of(reply)
    assert "Claude Opus 5 ·" in text_of(await bot.press(reply, "Show legacy"))
    assert "$5/$25 · replaced" in await bot.say("rank coding details")


async def test_a_mistyped_task_is_understood_with_the_other_words(bot):
    reply = await bot.ask("rank codng open")
    assert reply.data == await bot.data("rank coding open")
    assert text_of(reply).endswith("/rank coding open weights")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("rank coding math", "Choose one board"),
        ("rank agents weighted", "no weighted method"),
        ("rank coding top 0", "at least 1"),
        ("rank coding under $1,000", "1,000"),
        ("rank zzzzzz", "Boards: coding"),
        ("rnak coding", "Did you mean /rank?"),
        ("rank " + "x" * 500, "500 characters"),
    ],
)
async def test_bad_input_names_its_cause(bot, line, cause):
    reply = await bot.ask(line)
    assert reply.failed
    assert cause in text_of(reply)


async def test_paging_edits_the_asker_s_message_and_nobody_else_s(bot):
    first = await bot.ask("rank coding", member("1"))
    own = await bot.press(first, "Next ›", member("1"))
    other = await bot.press(first, "Next ›", member("2"))
    assert own.replaces
    assert (other.replaces, other.audience) == (False, Audience.QUIET)
    assert "11. " in text_of(own)
    assert text_of(own) == text_of(other)
    assert (await bot.press(other, "Back", member("2"))).replaces


async def test_switching_board_or_method_keeps_the_filters_even_after_a_restart(data_dir):
    words = "open under $12.50 output 100k context moonshot deepseek"
    async with open_bot(data_dir) as bot:
        reply = await bot.ask(f"rank coding {words}")
    assert all(len(button.token.encode()) <= 64 for button in buttons_of(reply).values())
    async with open_bot(data_dir) as bot:
        assert text_of(await bot.press(reply, "math")) == await bot.say(f"rank math {words}")
        zscore = await bot.press(await bot.press(reply, "Details"), "zscore")
        assert text_of(zscore) == await bot.say(f"rank zscore details {words}")


async def test_one_tap_opens_a_card_and_a_second_votes(bot):
    card = await bot.press(await bot.ask("rank coding"), "Kimi K3")
    assert card.title.startswith("Kimi K3 is #")
    assert "Kimi K3: 👎 Nerfed" in (await bot.press(card, "Nerfed")).toast


async def test_a_vote_shows_in_the_next_ranking_by_the_published_formula(bot):
    before = await score(bot, "rank coding weighted")
    default = await score(bot, "rank coding")
    await bot.ask("vote kimi k3 nerfed")
    assert await score(bot, "rank coding weighted") == pytest.approx(before * 0.8)
    assert await score(bot, "rank coding") == default
    for user in range(2, 11):
        await bot.ask("vote kimi k3 nerfed", member(user))
    assert 0 < default - await score(bot, "rank coding") < 1


async def test_here_uses_only_this_community_s_votes(bot):
    untouched = await score(bot, "rank coding")
    for user in range(1, 16):
        await bot.ask("vote kimi k3 nerfed", member(user, group="20"))
    assert await score(bot, "rank coding here") == untouched
    assert await score(bot, "rank coding here", origin=member(group="20")) < untouched
    assert await ids(bot, "rank perception here") == []
    assert "15 votes" in await bot.say("rank perception")


async def test_a_chat_that_hides_tallies_shows_no_perception_board(bot):
    await bot.ask("vote kimi k3 nerfed")
    await bot.ask("admin settings tallies hidden", moderator())
    for line in ("rank perception", "chart rank perception here", "why kimi k3 perception"):
        assert "hides tallies" in await bot.say(line)


async def test_pick_names_the_best_within_limits(bot):
    picked = await bot.data("pick coding under $2 open")
    assert picked["best"]["model"] == (await ids(bot, "rank coding under $2 open"))[0]
    assert "fits those limits" in await bot.say("pick coding under $0.001")


async def test_an_affiliate_link_is_labelled_and_changes_no_rank(data_dir):
    link = {
        "label": "Try",
        "url": "https://example.com/{model}",
        "affiliate": True,
        "models": ["kimi-k3"],
    }
    lines = [f"rank {board}" for board in ("coding", "coding weighted", "value", "cost")]
    async with open_bot(data_dir) as bot:
        before = [await bot.data(line) for line in lines]
    async with open_bot(data_dir, overrides={"bot": {"links": [link]}}) as bot:
        assert [await bot.data(line) for line in lines] == before
        assert "Try (affiliate): https://example.com/kimi-k3" in await bot.say("price kimi k3")
        assert "example.com/claude" not in await bot.say("model opus 5")


async def test_a_board_kept_up_vote_by_vote_equals_one_ranked_afresh(bot):
    rankings = (await bot.services.seen_from(member().community)).rankings
    draw, moved = random.Random(1), False
    first = rankings.get("coding", "ability")
    as_it_was = list(rankings.under(NO_VOTES, "coding", "ability").rows)
    for step in range(300):
        model, user = draw.choice(MODELS[3:7]).id, member(draw.randrange(40))
        choice = draw.choice(
            ["sharp", "nerfed"] if step > 150 or model != MODELS[3].id else ["nerfed"]
        )
        await bot.ask(
            f"myvotes withdraw {model}" if step % 9 == 0 else f"vote {model} {choice}", user
        )
        if step % 7 == 0:
            kept = rankings.get("coding", "ability")
            assert kept == rankings.under(await rankings.heard_here(), "coding", "ability")
            moved |= kept.moved_by_opinion
    assert moved
    assert as_it_was == list(first.rows)
