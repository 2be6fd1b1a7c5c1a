"""What a data folder may hold at a start, and must not: it may be old, copied or restored."""

import asyncio
import json
import logging
from functools import partial
from pathlib import Path

from bot.chat import tokens
from bot.commands.registry import COMMANDS
from bot.errors import UserError
from bot.queries.reading import reads_whole
from bot.scheduling.backups import backup_folder, backups_in, set_aside_in
from bot.services import DATABASE_FILE, LOCK_FILE, Services
from bot.voting.voter_key import KEY_FILE
from storage import backup, follows, forgets, long_buttons, private_files, state
from storage.errors import DamagedError, StorageError

log = logging.getLogger(__name__)

# Set once the lines that older releases stored have been checked. An old backup lacks it.
_LINES_CHECKED = "long_buttons_checked"
_MENU_MARK = "^"


async def clean_up(services: Services, *, serving: bool) -> None:
    """A step that fails is tried again at the next start."""
    _restrict_files(services)
    steps = [_purge_typed_text, _apply_missed_forgets]
    # A terminal command may merely lack the bot's SHARPRANK_VOTER_KEY.
    for step in [*steps, _drop_unknown_followers] if serving else steps:
        try:
            await step(services)
        except StorageError as error:
            log.warning("Some data that should go is kept until the next start. %s", error)


def _restrict_files(services: Services) -> None:
    """The bot's own, by name: the folder may be shared, and is its operator's to set."""
    data_dir = services.setup.data_dir
    own = (LOCK_FILE, KEY_FILE, "charts", forgets.FOLDER)
    tops = [*(data_dir / name for name in own), *_backups(services), *_set_aside(services)]
    if (backups := backup_folder(data_dir, services.config.ops)).parent == data_dir:
        private_files.restrict(backups)
    private_files.restrict(*tops, *(file for top in tops for file in top.glob("*")))


async def _purge_typed_text(services: Services) -> None:
    database = services.database
    if await state.get(database, _LINES_CHECKED):
        return
    keep = partial(_may_stay, services)
    await long_buttons.purge(database, keep)
    await database.empty_journal()
    for file in [*_backups(services), *(old / DATABASE_FILE for old in _set_aside(services))]:
        await asyncio.to_thread(_purge_copy, file, keep)
    await state.put(database, _LINES_CHECKED, "yes")


def _purge_copy(file: Path, keep: long_buttons.Keep) -> None:
    try:
        if file.exists():
            backup.purge_long_buttons(file, keep)
    except DamagedError:
        log.warning("%s is damaged, so it is left as it is until it expires.", file)


def _may_stay(services: Services, digest: str, stored: str) -> bool:
    """A row is a button's line, or a Telegram keyboard: rows of label, token and two flags."""
    if not digest.startswith(_MENU_MARK):
        return is_only_a_command(services, stored)
    try:
        lines = [line for keys, *_ in json.loads(stored) for _, line, _, url in keys if not url]
    except (ValueError, TypeError):
        return False
    return all(
        line.startswith(tokens.STORED) or is_only_a_command(services, line) for line in lines
    )


def is_only_a_command(services: Services, line: str) -> bool:
    """An older release's "Did you mean" button could repeat what someone typed."""
    try:
        command, words = COMMANDS.resolve(line)
    except UserError:
        return False
    return reads_whole(command.query, services.snapshot, words, services.clock.now().date())


async def _apply_missed_forgets(services: Services) -> None:
    """An older database may have been put in place by hand."""
    if missed := await forgets.missed(services.database, services.setup.data_dir):
        async with services.ballot_box.change() as transaction:
            for request in missed:
                await forgets.apply_again(transaction, request)
        await services.database.empty_journal()


async def _drop_unknown_followers(services: Services) -> None:
    """Under another voter key, their /forget would not find their id."""
    unknown = [
        follower.voter
        for follower in await follows.followers(services.database)
        if follower.voter != services.voter_key.voter(follower.person)
    ]
    if unknown:
        async with services.database.transaction() as transaction:
            await follows.forget(transaction, *unknown)
        await services.database.empty_journal()
        log.warning("Deleted %d followers who were stored under another voter key.", len(unknown))


def _backups(services: Services) -> list[Path]:
    folder = backup_folder(services.setup.data_dir, services.config.ops)
    return [path for _, path in backups_in(folder)]


def _set_aside(services: Services) -> list[Path]:
    return [path for _, path in set_aside_in(services.setup.data_dir)]
