"""LLM Stats: one JSON file per benchmark, nearly all of it makers' own claims."""

from functools import partial
from urllib.parse import quote

import msgspec

from bot.config.model import Config
from bot.config.secrets import Secrets
from bot.sources import cells
from bot.sources.boards import (
    PERCENT,
    Scale,
    ScoreBoard,
    SourceBoard,
    scale_of,
)
from bot.sources.credits import CREDITS
from bot.sources.errors import SourceError
from bot.sources.feeds import Feed, file_feed
from bot.sources.payloads import decode_json, decode_rows
from scoring.records import Trust, Unit

SOURCE = "llm_stats"
# The route is reported to stop at this many rows, whatever is asked for.
CAP = 20


class _Payload(msgspec.Struct):
    entries: list[msgspec.Raw]
    total_models: object = None


class _Entry(msgspec.Struct):
    model_id: str
    benchmark_score: object
    model_name: object = None
    organization_name: object = None
    self_reported: object = None
    release_date: object = None
    announcement_date: object = None
    param_count: object = None


def feeds(config: Config, secrets: Secrets) -> list[Feed]:
    settings = config.sources.llm_stats
    return [
        file_feed(
            name, f"{settings.url}/{quote(name, safe='')}?top_n=500", partial(parse, config, name)
        )
        for name, key in settings.boards.items()
        if key
    ]


def parse(config: Config, name: str, body: bytes) -> list[SourceBoard]:
    key = config.sources.llm_stats.boards[name]
    page = f"{CREDITS[SOURCE].url}benchmarks/{quote(name, safe='')}"
    in_unit = scale_of(config.benchmarks, key, PERCENT)
    if config.benchmarks[key].unit not in {Unit.PERCENT, Unit.OUT_OF_TEN}:
        raise SourceError(f"benchmarks.{key} must be a percentage or out of ten")
    # Scores are fractions whatever `max_score` says.
    scale = Scale(in_unit.low / in_unit.high, 1, in_unit.high)
    board = ScoreBoard(SOURCE, key, scale, page)
    payload = decode_json(body, _Payload)
    given, total = len(payload.entries), cells.count(payload.total_models) or 0
    board.is_capped = given == CAP or 0 < given < total
    if 0 < given < total:
        board.reject(f"only the best {given} of its {total} rows were served")
    for entry in decode_rows(payload.entries, _Entry, board.reject):
        released = cells.day(entry.release_date)
        board.saw_dates([released or cells.day(entry.announcement_date)])
        board.add(
            entry.model_id,
            entry.benchmark_score,
            Trust.COPY if entry.self_reported is False else Trust.CLAIM,
            label=cells.text(entry.model_name),
            maker=cells.text(entry.organization_name),
            released=released,
            parameters=cells.count(entry.param_count),
        )
    return [board]
