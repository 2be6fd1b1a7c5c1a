from datetime import timedelta

import pytest

from bot.charts.worker import drawn
from bot.errors import UserError
from scoring.ranking import boards, methods_of
from storage import history
from tests.support.harness import member, moderator, open_bot, text_of
from tests.support.voters import OPUS, USUAL, WORSE, number_of, vote_daily

pytestmark = pytest.mark.slow

KINDS = ["rank coding", "value", f"trend {OPUS}", "compare opus 5.5 gpt 5.6 sol"]


@pytest.fixture
def chart_of(bot, monkeypatch):
    """Runs /chart up to the point of drawing, and returns what would be drawn."""
    charts = []

    async def keep(chart, _data_dir):
        charts.append(chart)
        return b"png"

    monkeypatch.setattr(bot.services.charts, "draw", keep)

    async def chart_of(words, origin=None):
        await bot.data(f"chart {words}", origin)
        return charts.pop()

    return chart_of


async def test_a_rankings_button_gives_a_picture_with_alt_text_and_credit(bot):
    ranking = await bot.ask("rank coding")
    reply = await bot.press(ranking, "Chart")
    assert reply.image.png.startswith(b"\x89PNG")
    leader = ranking.data["rows"][0]
    assert f"1. {leader['name']}: {leader['score']:.1f}" in reply.image.alt
    assert "Epoch AI" in text_of(reply)


async def test_every_board_and_method_shows_the_rows_of_rank(bot, chart_of):
    await bot.ask(f"vote {OPUS} sharp")
    settings = bot.services.config.ranking
    for board in set(boards(settings)) - {"index"}:
        for method in methods_of(board, settings):
            words = f"{board} {method} legacy top 3"
            rows = (await bot.data(f"rank {words}"))["rows"]
            if not rows and board in settings.by_name_only:
                continue
            chart = await chart_of(f"rank {words}")
            assert [bar.value for bar in chart.bars] == [row["unrounded"] for row in rows]
            for bar, row in zip(chart.bars, rows, strict=True):
                place = f"{row['place']}." if row["place"] else "–"
                assert bar.label.startswith(f"{place} {row['name']}")


@pytest.mark.parametrize(
    ("words", "title"),
    [
        ("Coding RANK", "for coding"),
        ("maths", "for math"),
        ("rank value", "best value"),
        ("VALUE", "for the money"),
    ],
)
async def test_words_come_in_any_order_and_case(chart_of, words, title):
    assert (await chart_of(words)).frame.title.endswith(title)


async def test_the_frontier_is_exactly_the_models_that_nothing_beats(chart_of):
    points = (await chart_of("value legacy")).points
    for point in points:
        beaten = any(
            other.price <= point.price and other.intelligence >= point.intelligence
            for other in points
            if other != point
        )
        assert point.efficient != beaten
    frontier = [point for point in points if point.efficient]
    assert 1 < len(frontier) < len(points)
    assert [point for point in (await chart_of("value")).points if point.efficient] == frontier


async def test_a_trend_follows_votes_ranks_and_the_verdict(bot, chart_of):
    await vote_daily(bot, 10, USUAL, "123")
    await vote_daily(bot, 7, WORSE, "123")
    today = bot.clock.now().date()
    async with bot.services.database.transaction() as transaction:
        places = [(number_of(bot, OPUS), 9, 50.0)]
        await history.record_ranks(transaction, today - timedelta(5), "math", places, 100)
    chart = await chart_of(f"trend {OPUS} maths")
    scores = dict(chart.perception[0].points)
    assert (scores[today - timedelta(7)], scores[today]) == (70, 35)
    assert chart.marker == (today - timedelta(6), "likely nerfed")
    rows = (await bot.data("rank math"))["rows"]
    place = next(row["rank"] for row in rows if row["model"] == OPUS)
    assert chart.ranks[-2:] == [(today - timedelta(5), 9), (today, place)]


async def test_a_trend_without_history_shows_todays_rank(chart_of):
    chart = await chart_of(f"trend {OPUS}")
    assert chart.perception == []
    with drawn(chart) as figure:
        assert f"#{chart.ranks[-1][1]}" in [text.get_text() for text in figure.axes[-1].texts]


async def test_a_chat_that_hides_tallies_gets_a_trend_without_them(bot, chart_of):
    await vote_daily(bot, 2, USUAL, "1")
    await bot.ask("admin settings tallies hidden", moderator())
    chart = await chart_of(f"trend {OPUS}")
    assert (chart.perception, "vote" in chart.frame.subtitle) == ([], False)


async def test_a_comparison_keeps_the_models_in_the_order_given(bot, chart_of):
    chart = await chart_of("compare gpt 5.6 sol vs opus 5.5")
    assert [name for name, _ in chart.models] == ["GPT-5.6 Sol", "Claude Opus 5.5"]
    scores = {row["name"]: row["unrounded"] for row in (await bot.data("rank overall"))["rows"]}
    ability, measured = chart.sections
    assert [bar.value for bar in ability.groups[0].bars] == [scores[n] for n, _ in chart.models]
    assert all(bar.shown.endswith("%") for group in measured.groups for bar in group.bars)


@pytest.mark.parametrize("words", KINDS)
async def test_where_it_may_not_attach_it_sends_the_figures(bot, words):
    reply = await bot.ask(f"chart {words}", member(can_attach=False))
    assert (reply.image, reply.failed) == (None, False)
    assert "Claude Opus 5.5" in text_of(reply)
    assert len(reply.body) > 2


async def test_the_picture_itself_carries_credit_date_and_the_starter_notice(tmp_path, monkeypatch):
    async def notes_of(chart, _data_dir):
        return " ".join(chart.frame.notes).encode()

    async with open_bot(tmp_path) as bot:
        monkeypatch.setattr(bot.services.charts, "draw", notes_of)
        for words in KINDS:
            printed = (await bot.ask(f"chart {words}")).image.png.decode()
            for part in ("starter snapshot of", "2026", "Arena", "CC BY 4.0"):
                assert part in printed


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("", "Which chart"),
        ("pie", "not a kind of chart"),
        ("rank index", "nothing to draw.*Artificial Analysis"),
        ("rank perception", "nothing to draw.*votes"),
        ("value under $0.0001", "nothing to draw.*limits"),
        ("value coding", "Try /chart rank coding"),
        ("trend", "Which model"),
        ("trend no such thing", "No model is called"),
        ("compare opus 5.5", "two"),
    ],
)
async def test_a_mistake_names_its_cause(bot, words, message):
    with pytest.raises(UserError, match=message):
        await bot.data(f"chart {words}")
