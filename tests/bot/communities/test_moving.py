from bot.chat.platforms import Platform
from storage import chat_settings
from storage.chat_settings import ChatSettings


async def test_a_setting_chosen_before_the_move_is_known_keeps_the_older_ones(bot):
    database = bot.services.database
    async with database.transaction() as transaction:
        older = ChatSettings(board="math", hide_tallies=True)
        await chat_settings.save(transaction, "telegram:-1", older)
        await chat_settings.save(transaction, "telegram:-1001", ChatSettings(board="coding"))
    await bot.layer.moved(Platform.TELEGRAM, "-1", "-1001")
    kept = await chat_settings.load(database, "telegram:-1001")
    assert kept == ChatSettings(board="coding", hide_tallies=True)
