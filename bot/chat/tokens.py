"""A button's command as callback data, and back. The data alone carries all the state."""

import hashlib
import logging
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from bot.chat.reply import Button, ButtonRow, Menu, Reply, Token
from scoring.catalogue.entries import Model
from storage import long_buttons
from storage.database import Database
from storage.errors import StorageError

log = logging.getLogger(__name__)

MAX_TOKEN_BYTES = 64
TAG_LENGTH = 6
_IN_PLACE = "@"
STORED = "~"


class Press(NamedTuple):
    command: str | None  # None when the token is not one of ours
    owner: str | None  # the tag of the person for whom the answer replaces the message


async def seal(
    database: Database, reply: Reply, naming: Callable[[Model], str], owner: str = ""
) -> Reply:
    """Replace every button's query with its token. A line too long for one is stored."""
    too_long: dict[str, str] = {}

    def sealed(button: Button) -> Button:
        prefix = f"{_IN_PLACE}{owner}" if button.in_place else ""
        line = button.query if isinstance(button.query, str) else button.query.line(naming)
        if len((prefix + line).encode()) > MAX_TOKEN_BYTES:
            digest = hashlib.sha256(line.encode()).hexdigest()[:24]
            too_long[digest], line = line, STORED + digest
        return Button(button.label, Token(prefix + line), button.in_place, button.selected)

    reply = _map_buttons(reply, sealed)
    if too_long:
        try:
            await long_buttons.save(database, too_long)
        except StorageError as error:
            log.warning("Some buttons will not work. %s", error)
    return reply


async def unseal(database: Database, token: str) -> Press:
    owner = None
    if token.startswith(_IN_PLACE):
        owner, token = token[1 : 1 + TAG_LENGTH], token[1 + TAG_LENGTH :]
    if token.startswith(STORED):
        return Press(await long_buttons.load(database, token[1:]), owner)
    return Press(token, owner)


def _map_buttons(reply: Reply, change: Callable[[Button], Button]) -> Reply:
    def changed(row: ButtonRow) -> ButtonRow:
        if isinstance(row, Menu):
            return replace(row, options=[change(option) for option in row.options])
        return [change(button) if isinstance(button, Button) else button for button in row]

    return replace(reply, buttons=[changed(row) for row in reply.buttons if row])
