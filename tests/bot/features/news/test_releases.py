import pytest

from tests.support.harness import open_bot


@pytest.mark.slow
async def test_a_machine_limits_the_releases(tmp_path):
    async with open_bot(tmp_path) as bot:
        fitting = await bot.data("ask new models that fit 24gb")
        assert 0 < fitting["total"] < (await bot.data("new open"))["total"]
        for model in fitting["models"]:
            reply = await bot.ask(f"fits {model['model']} 24gb")
            assert reply.title.startswith(("Yes", "Probably")), reply.title
