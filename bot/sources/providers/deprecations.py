"""deprecations.info: the days on which providers stop serving their models."""

from collections.abc import Sequence

import msgspec

from bot.config.model import Config
from bot.config.secrets import Secrets
from bot.sources import cells
from bot.sources.boards import UNSTAMPED, SourceBoard
from bot.sources.feeds import Feed, file_feed
from bot.sources.payloads import decode_json, decode_rows
from scoring.records import Shutdown

SOURCE = "deprecations"


class _Wrapped(msgspec.Struct):
    items: list[msgspec.Raw]


class _Record(msgspec.Struct):
    provider: str
    model_id: str
    shutdown_date: object = None
    replacement_models: Sequence[str] | None = None
    url: object = None


def feeds(config: Config, secrets: Secrets) -> list[Feed]:
    return [file_feed("retirements", config.sources.deprecations.url, parse)]


def parse(body: bytes) -> list[SourceBoard]:
    """No date in the file dates the file, so it is as old as its last change."""
    board = SourceBoard(SOURCE, "retirements")
    content: list[msgspec.Raw] | _Wrapped = decode_json(body, list[msgspec.Raw] | _Wrapped)  # type: ignore[arg-type]
    rows = content.items if isinstance(content, _Wrapped) else content
    for record in decode_rows(rows, _Record, board.reject):
        if cells.is_blank(record.shutdown_date):
            continue
        provider, name = cells.text(record.provider), cells.text(record.model_id)
        if not (provider and name and (day := cells.day(record.shutdown_date))):
            board.reject(f"{cells.quoted(record.model_id)}: the date or a name cannot be read")
            continue
        board.records.append(
            Shutdown(
                source=SOURCE,
                provider=provider,
                source_name=name,
                observed_at=UNSTAMPED,
                day=day,
                replacements=tuple(filter(None, map(cells.text, record.replacement_models or ()))),
                url=cells.link(record.url) or "",
            )
        )
    return [board]
