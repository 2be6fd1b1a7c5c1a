from dataclasses import replace

from bot.languages import Language
from tests.support.harness import member
from tests.support.voters import vote_now


async def test_a_ranking_is_worded_again_when_votes_move_it(bot):
    here, elsewhere = member(group="10"), member(group="20")
    before = await bot.say("rank overall", here)
    await vote_now(bot, "nerfed", range(40))
    assert "votes add or take" not in before
    assert "votes add or take" in await bot.say("rank overall", here)
    assert await bot.say("rank overall", elsewhere) == before


async def test_a_ranking_is_worded_again_as_its_figures_age(bot):
    assert "stale" not in await bot.say("rank overall")
    bot.clock.advance(days=400)
    assert "stale" in await bot.say("rank overall")


async def test_a_ranking_is_worded_again_for_each_language(bot):
    english = member(group=None)
    assert "Best" in await bot.say("rank overall", english)
    assert "Best" not in await bot.say("rank overall", replace(english, language=Language.SPANISH))
