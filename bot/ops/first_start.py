"""What is left for the operator to do."""

import logging
from contextlib import suppress

from bot.services import Services
from storage import state
from storage.errors import StorageError

log = logging.getLogger(__name__)

_TOLD = "first_start.told"


async def tell_operator(services: Services) -> None:
    """The choices are told once. The lack of an owner is told at every start."""
    settings = services.config.bot
    if not settings.owners:
        log.warning(
            "To do: name an owner, or nobody hears of failing sources or members' questions. "
            "Send /admin status to the bot in private for your id, and put it in bot.owners."
        )
    with suppress(StorageError):
        if await state.get(services.database, _TOLD):
            return
        log.info("To do: add the bot to a chat and send /admin setup there.")
        log.info("To do: run `sharprank doctor` after the first refresh. It has the invite link.")
        if not settings.privacy_url:
            log.info("To do, for a public bot: link your privacy policy in bot.privacy_url.")
        if not services.secrets.aa_api_key:
            log.info("Optional: AA_API_KEY adds Artificial Analysis's index and speeds.")
        await state.put(services.database, _TOLD, "yes")
