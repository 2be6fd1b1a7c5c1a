"""Laying out tables for a phone, and fitting a reply into a platform's size limit."""

import re
from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import zip_longest
from urllib.parse import quote, urlsplit

from rich.cells import cell_len, set_cell_size

from bot.chat.reply import Block, Reply, Span, Table, Text
from bot.languages import speaking
from bot.wording.messages import say

MAX_URL_LENGTH = 512
_LEAST_NAME_WIDTH = 8
# Control characters, halves of surrogate pairs, and marks that reverse the text after them.
_UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    return _UNPRINTABLE.sub(" ", text)


def length(text: str) -> int:
    """In UTF-16 units, the strictest way in which a platform may count."""
    return len(text.encode("utf-16-le")) // 2


def one_line(text: str, limit: int) -> str:
    """A label of at most `limit` units."""
    text = " ".join(printable(text).split())
    if length(text) <= limit:
        return text
    return text.encode("utf-16-le")[: 2 * (limit - 1)].decode("utf-16-le", "ignore") + "…"


def web_url(url: str) -> str | None:
    """The URL with nothing in it that could end a link early, or None unless it is http(s)."""
    try:
        parts = urlsplit(url)
        safe = quote(url, safe="%/:?#@!$&+,;=")
    except ValueError:
        return None
    usable = parts.scheme in {"http", "https"} and re.fullmatch(r"[\w.-]+(:\d+)?", parts.netloc)
    return safe if usable and len(safe) <= MAX_URL_LENGTH else None


def span_text(span: Span) -> str:
    return span if isinstance(span, str) else span.text


def table_text(table: Table, width: int) -> str:
    lines = [table.header, *table.rows] if any(table.header) else table.rows
    rows = [[printable(cell).replace("\n", " ") for cell in line] for line in lines if line]
    if not rows:
        return ""
    names, *figures = (max(map(cell_len, column)) for column in zip_longest(*rows, fillvalue=""))
    names = min(names, max(width - sum(figures) - len(figures), _LEAST_NAME_WIDTH))
    return "\n".join(_table_line(row, names, figures) for row in rows)


def _table_line(row: Sequence[str], names: int, figures: Sequence[int]) -> str:
    name, *cells = row
    if cell_len(name) > names:
        name = set_cell_size(name, names - 1).rstrip() + "…"
    padded = (
        " " * (size - cell_len(cell)) + cell for cell, size in zip(cells, figures, strict=False)
    )
    return " ".join([set_cell_size(name, names), *padded]).rstrip()


def without_image(reply: Reply) -> Reply:
    """For a chat that takes no pictures: the alt text stands in."""
    if reply.image is None:
        return reply
    return replace(reply, image=None, body=[*reply.body, Text(reply.image.alt)])


def fit(reply: Reply, render: Callable[[Reply], str], fits: Callable[[str], bool]) -> str:
    """Render as many whole entries as fit beside the notes, and say how many were left out."""
    whole = render(reply)
    if fits(whole):
        return whole

    def entries(count: int) -> str:
        with speaking(reply.language):
            return render(replace(reply, body=_first_entries(reply.body, count)))

    if count := _most(sum(map(_entries, reply.body)), entries, fits):
        return entries(count)

    # Not even one entry fits, so cut inside the text, and give up the notes only if they must go.
    words = "\n".join(map(plain_text, reply.body))
    notes = reply.notes
    if not fits(render(replace(reply, body=[Text("…")]))):
        words, notes = "\n".join([words, *map(plain_text, notes)]), ()

    def characters(count: int) -> str:
        return render(replace(reply, body=[Text(words[:count] + "…")], notes=notes))

    return characters(_most(len(words), characters, fits))


def _most(limit: int, render: Callable[[int], str], fits: Callable[[str], bool]) -> int:
    return bisect_left(range(1, limit), True, key=lambda count: not fits(render(count)))


def _entries(block: Block) -> int:
    return len(block.rows) if isinstance(block, Table) else int(bool(block.spans))


def _first_entries(body: Sequence[Block], count: int) -> list[Block]:
    left_out = sum(map(_entries, body)) - count
    kept: list[Block] = []
    for block in body:
        if count <= 0:
            break
        kept.append(replace(block, rows=block.rows[:count]) if isinstance(block, Table) else block)
        count -= _entries(block)
    return [*kept, Text(say("… and {count} more", count=left_out))]


def plain_text(block: Block) -> str:
    if isinstance(block, Table):
        return "\n".join(" ".join(row) for row in block.rows)
    return "".join(map(span_text, block.spans))
