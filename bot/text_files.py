"""Read a text file however an editor or a spreadsheet saved it."""

import io
import logging
from pathlib import Path

from bot.errors import UserError

# It takes an empty file for one that it could not decode.
logging.getLogger("bs4.dammit").setLevel(logging.ERROR)


def read_text(path: Path, max_bytes: int) -> str:
    try:
        with path.open("rb") as file:
            content = file.read(max_bytes + 1)
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}") from None
    if len(content) > max_bytes:
        raise UserError(f"{path} is over the limit of {max_bytes / 1_000_000:g} MB")
    return decode_text(content)


def decode_text(content: bytes) -> str:
    """With plain newlines, whatever the encoding and the line ending."""
    from bs4 import UnicodeDammit

    text = UnicodeDammit(
        content, user_encodings=["utf-8", "windows-1252", "latin-1"]
    ).unicode_markup
    return io.StringIO(text, newline=None).read()
