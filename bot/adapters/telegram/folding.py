"""Telegram has no drop-downs, so a long menu is one key that shows its options in place.

That key names the whole keyboard, which is stored without the tag of the person who asked.
"""

import hashlib
import logging
from collections.abc import Sequence
from typing import NamedTuple

import msgspec

from bot.adapters.lifecycle import Handlers
from bot.adapters.recent import Recent
from bot.adapters.telegram.rendering import fits_one_row, keys_of
from bot.chat.reply import Button, ButtonRow, LinkButton, Menu
from bot.chat.tokens import TAG_LENGTH
from bot.wording.messages import say
from storage import long_buttons
from storage.database import Database
from storage.errors import StorageError

log = logging.getLogger(__name__)

KEEP_MOST = 200
_MARK = "^"
_CLOSED = "-"


class _Row(msgspec.Struct, array_like=True):
    # Label, token or URL, whether that follows the asker's tag, and whether it is a URL.
    keys: list[tuple[str, str, bool, bool]]
    prompt: str | None = None  # of a folded menu


_decode = msgspec.json.Decoder(list[_Row]).decode


class Unfolded(NamedTuple):
    """What a menu's key leads to."""

    prompt: str
    options: Sequence[ButtonRow]
    back: Sequence[ButtonRow] = ()


def is_menu_key(token: str) -> bool:
    return token.startswith(_MARK)


class Menus:
    def __init__(self, database: Database, tasks: Handlers) -> None:
        self._database = database
        self._tasks = tasks
        self._recent: Recent[str, str] = Recent(KEEP_MOST)

    def folded(self, rows: Sequence[ButtonRow]) -> Sequence[ButtonRow]:
        long = [isinstance(row, Menu) and not fits_one_row(row) for row in rows]
        if not any(long):
            return rows
        buttons = (each for row in rows for each in keys_of(row) if isinstance(each, Button))
        tag = next((each.token[: 1 + TAG_LENGTH] for each in buttons if each.in_place), "")
        kept = [_kept(row, tag, fold) for row, fold in zip(rows, long, strict=True)]
        return _closed(kept, self._keep(msgspec.json.encode(kept).decode()), tag)

    async def pressed(self, token: str) -> Unfolded | None:
        """None if the keyboard is not known."""
        place, digest, tag = _parts(token)
        kept = await self._load(digest)
        if place == _CLOSED:
            return Unfolded("", _closed(kept, digest, tag)) if kept else None
        for number, row in enumerate(kept):
            if str(number) == place and row.prompt is not None:
                back = Button(say("◂ Back"), _token(_CLOSED, digest, tag))
                return Unfolded(row.prompt, [_buttons(row, tag)], [[back]])
        return None

    async def tokens(self, shown: Sequence[str]) -> Sequence[str]:
        """Of every button on a message, folded away or not, given those of its keys."""
        if key := next(filter(is_menu_key, shown), None):
            _, digest, tag = _parts(key)
            buttons = [each for row in await self._load(digest) for each in _buttons(row, tag)]
            if buttons:
                return [each.token for each in buttons if isinstance(each, Button)]
        return [token for token in shown if not is_menu_key(token)]

    def _keep(self, keyboard: str) -> str:
        digest = hashlib.sha256(keyboard.encode()).hexdigest()[:24]
        if self._recent.get(digest) is None:
            self._tasks.start(self._save(digest, keyboard))  # No reply waits for the disk.
        self._recent.put(digest, keyboard)
        return digest

    async def _save(self, digest: str, keyboard: str) -> None:
        try:
            await long_buttons.save(self._database, {_MARK + digest: keyboard})
        except StorageError as error:
            log.warning("A menu will not open after a restart. %s", error)

    async def _load(self, digest: str) -> list[_Row]:
        try:
            found = self._recent.get(digest)
            return _decode(found or await long_buttons.load(self._database, _MARK + digest) or "[]")
        except (StorageError, msgspec.DecodeError) as error:
            log.warning("Could not read a menu. %s", error)
            return []


def _token(place: str, digest: str, tag: str) -> str:
    return f"{_MARK}{place} {digest} {tag}".rstrip()


def _parts(token: str) -> tuple[str, str, str]:
    place, digest, tag, *_ = [*token.removeprefix(_MARK).split(" ", 2), "", ""]
    return place, digest, tag


def _kept(row: ButtonRow, tag: str, fold: bool) -> _Row:
    kept = _Row([], row.prompt if fold and isinstance(row, Menu) else None)
    for key in keys_of(row):
        if isinstance(key, LinkButton):
            kept.keys.append((key.label, key.url, False, True))
        else:
            token = key.token.removeprefix(tag)
            kept.keys.append((key.label, token, token != key.token, False))
    return kept


def _buttons(row: _Row, tag: str) -> list[Button | LinkButton]:
    return [
        LinkButton(label, value) if is_url else Button(label, tag + value if tagged else value)
        for label, value, tagged, is_url in row.keys
    ]


def _closed(kept: Sequence[_Row], digest: str, tag: str) -> list[ButtonRow]:
    return [
        _buttons(row, tag)
        if row.prompt is None
        else [Button(f"{row.prompt} ▾", _token(str(number), digest, tag))]
        for number, row in enumerate(kept)
    ]
