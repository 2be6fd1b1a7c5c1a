"""A reply as Telegram's HTML and inline keyboard."""

import html
import json
import math
import re
from collections.abc import Sequence

from telegram import InlineKeyboardMarkup
from telegram.constants import InlineKeyboardMarkupLimit, MessageLimit

from bot.adapters.layout import fit, length, one_line, printable, table_text, web_url
from bot.chat.reply import (
    Block,
    Bold,
    Button,
    ButtonRow,
    Code,
    Link,
    LinkButton,
    Menu,
    Reply,
    Span,
    Table,
    Text,
)

MAX_TITLE = 256
MAX_LABEL = 48
SHORT_KEYS_PER_ROW = 5
# About what a phone shows across one row of keys before it clips their labels.
ROW_CHARACTERS = 40
_WORD_JOINER = "\u2060"
_TAG = re.compile(r"<[^>]*>")
_INLINE_ENTITY = re.compile(r"<(b|code|a)\b[^>]*>([^<]*)</\1>")


def html_of(reply: Reply, table_width: int) -> str:
    """The message's text, or the photo's caption."""
    limit = MessageLimit.CAPTION_LENGTH if reply.image else MessageLimit.MAX_TEXT_LENGTH
    return fit(
        reply,
        lambda cut: _html(cut, table_width),
        lambda text: length(html.unescape(_TAG.sub("", text))) <= limit,
    )


def _html(reply: Reply, table_width: int) -> str:
    lines = [_span(Bold(one_line(reply.title, MAX_TITLE)))] if reply.title else []
    lines += [_block(block, table_width) for block in reply.body]
    body = "\n".join(lines).strip()
    notes = "\n".join(map(_text, reply.notes)).strip()
    if not notes:
        return _within_entities(body, MessageLimit.MESSAGE_ENTITIES)
    gap = "\n" if body.endswith("</pre>") else "\n\n"
    body = _within_entities(body, MessageLimit.MESSAGE_ENTITIES - 1 - notes.count("</"))
    return f"{body}{gap}<i>{notes}</i>".lstrip()


def _within_entities(text: str, limit: int) -> str:
    """Telegram ignores formatting past its limit, so the last links and bold words go plain."""
    excess = text.count("</") - limit
    if excess > 0:
        for entity in reversed(list(_INLINE_ENTITY.finditer(text))[-excess:]):
            text = text[: entity.start()] + entity[2] + text[entity.end() :]
    return text


def _block(block: Block, table_width: int) -> str:
    if not isinstance(block, Table):
        return _text(block)
    table = table_text(block, table_width)
    return f"<pre>{html.escape(table, quote=False)}</pre>" if table else ""


def _text(text: Text) -> str:
    return "".join(map(_span, text.spans))


def _span(span: Span) -> str:
    match span:
        case str():
            return _escape(span)
        case Bold():
            return f"<b>{_escape(span.text)}</b>"
        case Code():
            return f"<code>{html.escape(printable(span.text), quote=False)}</code>"
        case Link() if url := web_url(span.url):
            return f'<a href="{html.escape(url)}">{_escape(span.text)}</a>'
    return _escape(span.text)


def _escape(text: str) -> str:
    # Telegram finds @names in plain text and notifies their owners.
    return html.escape(printable(text), quote=False).replace("@", "@" + _WORD_JOINER)


def keyboard_of(rows: Sequence[ButtonRow]) -> InlineKeyboardMarkup | None:
    keyboard = _keyboard(rows)
    return InlineKeyboardMarkup.de_json({"inline_keyboard": keyboard}) if keyboard else None


def keyboard_json(rows: Sequence[ButtonRow]) -> str | None:
    """For a raw call. The library's objects take longer to build than the rest of a message."""
    keyboard = _keyboard(rows)
    return json.dumps({"inline_keyboard": keyboard}) if keyboard else None


def _keyboard(rows: Sequence[ButtonRow]) -> list[list[dict[str, str]]]:
    keyboard: list[list[dict[str, str]]] = []
    for row in rows:
        keys = [key for key in map(_key, keys_of(row)) if key]
        size = _row_size([key["text"] for key in keys])
        keyboard += [keys[start : start + size] for start in range(0, len(keys), size)]
    while sum(map(len, keyboard)) > InlineKeyboardMarkupLimit.TOTAL_BUTTON_NUMBER:
        keyboard.pop()
    return keyboard


def keys_of(row: ButtonRow) -> list[Button | LinkButton]:
    """Each with the label that its key shows."""
    buttons = row.options if isinstance(row, Menu) else row
    labels = (row.keys if isinstance(row, Menu) else ()) or [each.label for each in buttons]
    return [
        LinkButton(label, each.url)
        if isinstance(each, LinkButton)
        else Button(f"• {label}" if each.selected else label, each.token, each.in_place)
        for each, label in zip(buttons, labels, strict=True)
    ]


def fits_one_row(row: ButtonRow) -> bool:
    labels = [key.label for key in keys_of(row)]
    return len(labels) <= _row_size(labels)


def _key(button: Button | LinkButton) -> dict[str, str] | None:
    label = one_line(button.label, MAX_LABEL)
    if isinstance(button, LinkButton):
        url = web_url(button.url)
        return {"text": label, "url": url} if url else None
    return {"text": label, "callback_data": button.token}


def _row_size(labels: Sequence[str]) -> int:
    """Keys share a row's width equally, so the longest label decides how many fit."""
    if not labels:
        return 1
    most = max(1, min(SHORT_KEYS_PER_ROW, ROW_CHARACTERS // max(1, *map(len, labels))))
    return math.ceil(len(labels) / math.ceil(len(labels) / most))
