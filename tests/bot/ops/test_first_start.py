import logging

from bot.ops.first_start import tell_operator
from tests.support.harness import open_bot


async def test_choices_are_told_once_and_a_missing_owner_at_every_start(data_dir, caplog):
    caplog.set_level(logging.INFO, "bot")
    async with open_bot(data_dir, overrides={"bot": {"owners": []}}) as bot:
        await tell_operator(bot.services)
        await tell_operator(bot.services)
    assert caplog.text.count("name an owner") == 2
    assert caplog.text.count("/admin setup") == 1
