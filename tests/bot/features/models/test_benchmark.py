from tests.support.harness import text_of


async def test_benchmark_shows_one_board_in_order_with_what_it_measures(bot):
    reply = await bot.ask("benchmark SWE bench verified details")
    values = [row["value"] for row in reply.data["rows"]]
    assert len(values) == 12
    assert values == sorted(values, reverse=True)
    assert reply.data["measures"].rstrip(".") in text_of(reply)
    assert reply.data["url"] in text_of(reply)


async def test_an_unclear_benchmark_gets_choices(bot):
    assert "fits several" in await bot.say("benchmark arena")
    reply = await bot.ask("benchmark gpqa diamnd")
    assert (await bot.press(reply, "GPQA Diamond")).title.endswith("leads GPQA Diamond")
    assert " benchmarks. " in (await bot.ask("benchmark")).title
