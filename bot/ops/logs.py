"""Logs go to standard error. No secret, nobody's id and nobody's words reach them."""

import json
import logging
import re
import sys
import threading
import traceback
from collections.abc import Iterable
from datetime import UTC, datetime
from functools import cached_property
from typing import Any
from urllib.parse import quote, quote_plus

from bot.config.ops import LogFormat

OWN_PACKAGES = ("bot", "scoring", "storage")
# These handle what people type, which the message of an exception may quote.
_NEAR_TYPED_TEXT = ("bot.adapters", "bot.commands", "discord", "telegram")
# A shorter one, such as a user name, is only redacted where it stands as a word.
_LONG_SECRET = 8
# Secrets that are handed out while the bot runs, so that only their place gives them away.
_BY_PLACE = (
    r"(/(?:webhooks|interactions)/\d+/)[\w.-]+"
    r"|(\b(?:Bearer|Basic) )[\w.~+/%=-]{16,}"
    r"|(://)[^\s/@]+(?=@)"
)
# Libraries quote the ids of people and chats in their errors. Dates in names are left alone.
_ID = r"(?<![\w.])(?<![^\W\d]-)\d{7,}(?!\w)"


class Redactor:
    def __init__(self, secrets: Iterable[str]) -> None:
        self._secrets = list(secrets)

    def __call__(self, text: str) -> str:
        for pattern in self._patterns:
            text = pattern.sub("[redacted]", text)
        text = re.sub(_BY_PLACE, r"\1\2\3[redacted]", text)
        return re.sub(_ID, "[id]", text)

    @cached_property
    def _patterns(self) -> list[re.Pattern[str]]:
        forms = {form for secret in self._secrets for form in _forms(secret) if form}
        return [
            re.compile(
                re.escape(form) if len(form) >= _LONG_SECRET else rf"\b{re.escape(form)}\b",
                re.IGNORECASE,
            )
            for form in sorted(forms, key=len, reverse=True)
        ]


def _forms(secret: str) -> set[str]:
    """As it is, as URLs and reprs write it, and a token's private last part alone."""
    raw = secret.encode(errors="replace")
    forms = {secret, quote(raw), quote(raw, safe=""), quote_plus(raw)}
    forms |= {repr(secret)[1:-1], repr(raw)[2:-1], json.dumps(secret)[1:-1]}
    last_part = re.split("[:.]", secret)[-1]
    return forms | {last_part} if len(last_part) >= 2 * _LONG_SECRET else forms


class Formatter(logging.Formatter):
    """Only a real record starts at the left margin, whatever a message holds."""

    def __init__(self, secrets: Iterable[str], form: LogFormat) -> None:
        super().__init__()
        self._redact = Redactor(secrets)
        self._form = form

    def format(self, record: logging.LogRecord) -> str:
        time = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        message = self._redact(_message(record))
        trace = self._redact(self._trace(record))
        if self._form == "json":
            fields = {"time": time, "level": record.levelname, "logger": record.name}
            return json.dumps(fields | {"message": message} | ({"trace": trace} if trace else {}))
        lines = [f"{time} {record.levelname} {record.name}: {message}"]
        lines += [f"  | {line}" for line in trace.split("\n") if line]
        return "\n".join(map(_escaped, lines))

    def _trace(self, record: logging.LogRecord) -> str:
        if not record.exc_info:
            return record.exc_text or ""  # A child process sends its traceback as text.
        if record.name.startswith(_NEAR_TYPED_TEXT):
            return _without_messages(record.exc_info[1])
        return self.formatException(record.exc_info)


def _without_messages(error: BaseException | None) -> str:
    """Where an exception and its causes were raised, and their types."""
    chain: list[BaseException] = []
    while error is not None and error not in chain:
        chain.insert(0, error)
        error = error.__cause__ or error.__context__
    return "".join(
        f"Traceback (most recent call last):\n{''.join(traceback.format_tb(each.__traceback__))}"
        f"{type(each).__name__}\n"
        for each in chain
    )


def _message(record: logging.LogRecord) -> str:
    try:
        return record.getMessage()
    except Exception:  # noqa: BLE001 - logging's own report would print the arguments unredacted
        return f"{record.msg} (its arguments could not be formatted)"


def _escaped(line: str) -> str:
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in line)


def configure_logging(level: str, secrets: Iterable[str], form: LogFormat = "text") -> None:
    """Below WARNING only this project speaks: libraries would print people's messages."""
    handler = logging.StreamHandler()
    handler.setFormatter(Formatter(secrets, form))
    threshold = logging.getLevelNamesMapping()[level.upper()]
    logging.basicConfig(level=max(threshold, logging.WARNING), handlers=[handler], force=True)
    for package in OWN_PACKAGES:
        logging.getLogger(package).setLevel(threshold)
    # When the log itself cannot be written, logging would dump the record as it came.
    logging.raiseExceptions = False
    # Each of these would go straight to standard error. asyncio's reports use logging already.
    logging.captureWarnings(True)
    sys.excepthook = _log_uncaught
    threading.excepthook = sys.unraisablehook = _log_lost


def _log_uncaught(*exc_info: Any) -> None:
    logging.getLogger(__name__).error("Uncaught exception", exc_info=exc_info)


def _log_lost(lost: Any) -> None:
    _log_uncaught(lost.exc_type, lost.exc_value, lost.exc_traceback)
