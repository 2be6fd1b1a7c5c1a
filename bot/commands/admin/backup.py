"""/admin backup"""

import logging

from bot.chat.reply import Audience, Code, Reply, Text, notice
from bot.commands.declaration import Access, Command, Request
from bot.scheduling.backups import back_up
from bot.services import Services
from bot.wording import figures
from storage.errors import StorageError

log = logging.getLogger(__name__)


async def backup(services: Services, request: Request) -> Reply:
    """The file holds the voter key, so it stays on the server, and no chat names its place."""
    try:
        path, contents = await back_up(services)
    except StorageError as error:
        log.error("A backup failed. %s", error)
        return notice("The backup failed. The bot's log says why.", failed=True)
    votes = figures.plural(contents.live_votes, "live vote")
    kept = figures.plural(services.config.ops.backup_keep_days, "day")
    return Reply(
        body=[Text("Saved ", Code(path.name), f" in the server's backup folder, with {votes}.")],
        notes=[Text(f"It is kept for {kept}.")],
        data={"file": str(path), "live_votes": contents.live_votes},
    )


COMMANDS = (
    Command(
        "admin backup",
        "Save a backup on the server (owners)",
        backup,
        access=Access.OWNER,
        audience=Audience.QUIET,
    ),
)
