from scoring.perception import Choice
from storage import mentions
from tests.support.harness import text_of


async def test_model_shows_ranks_tiers_votes_and_each_score_with_its_link(bot):
    await bot.ask("vote kimi k3 sharp")
    card = await bot.ask("model Kimi-K3 details")
    text = text_of(card)
    for expected in (
        "Moonshot AI",
        "open weights",
        "$3/$15 official",
        "zscore",
        "Value ",
        "🔥 Sharp 1",
    ):
        assert expected in text
    sheet, listed = await bot.press(card, "All scores"), 0
    while True:
        listed += text_of(sheet).count("<https://")
        if "Next ›" not in str(sheet.buttons):
            break
        sheet = await bot.press(sheet, "Next ›")
    assert listed == len(card.data["scores"]) > 10


async def test_model_counts_mentions_by_network_and_label(bot):
    number = bot.services.snapshot.numbers["kimi-k3"]
    praise = mentions.Mention(number, Choice.SHARP, None)
    post = mentions.LabelledPost(b"digest", bot.clock.now(), [praise])
    await mentions.add(bot.services.database, "hackernews", [post], author_cap=1)
    await bot.services.ballot_box.reload()
    assert "Hacker News: 1 positive, 0 neutral, 0 negative" in await bot.say(
        "model kimi k3 details"
    )
    await bot.ask("vote kimi k3 nerfed")
    assert (await bot.data("model kimi k3"))["perception"] == 40
