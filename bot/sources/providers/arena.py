"""Arena: a parquet file per board, holding all of its categories."""

import asyncio
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import partial
from http import HTTPStatus
from itertools import chain

from bot.config.model import Config
from bot.config.secrets import Secrets
from bot.sources import cells
from bot.sources.boards import PERCENT, UNIT_SCALES, Scale, ScoreBoard, SourceBoard, scale_of
from bot.sources.credits import CREDITS
from bot.sources.errors import SourceError, StatusError
from bot.sources.feeds import Feed
from bot.sources.fetcher import Fetcher
from bot.sources.parquet import ParquetError, read_rows
from scoring.records import Trust, Unit

SOURCE = "arena"
MOST_PARTS = 8
# With more rows than this for each model, several publications have been run together.
MOST_REPEATS = 3
PAGE = CREDITS[SOURCE].url
RATING = Scale(100, 5000)
SIGNED_FRACTION = Scale(-1, 1)
# The value, its 95% bounds and the votes behind it.
RATING_COLUMNS = ("rating", "rating_lower", "rating_upper", "vote_count")
AGENT_COLUMNS = ("score", "score_ci_lower", "score_ci_upper", "session_count")
KEY_COLUMNS = ("model_name", "category")
OTHER_COLUMNS = ("organization", "license", "leaderboard_publish_date")

Row = Mapping[str, object]


def feeds(config: Config, secrets: Secrets) -> list[Feed]:
    settings = config.sources.arena
    return [
        Feed(name, partial(_read, config, name, wanted))
        for name, categories in settings.boards.items()
        if (wanted := {category: key for category, key in categories.items() if key})
    ]


async def _read(
    config: Config, name: str, wanted: Mapping[str, str], fetcher: Fetcher
) -> list[SourceBoard]:
    """A part's name says how many there are, so each count is tried in turn."""
    for count in range(1, MOST_PARTS + 1):
        first, *others = (
            f"{config.sources.arena.url}/{name}/latest-{part:05}-of-{count:05}.parquet"
            for part in range(count)
        )
        try:
            parts = [await fetcher.get(first)]
        except StatusError as error:
            if error.status != HTTPStatus.NOT_FOUND:
                raise
        else:
            parts += [await fetcher.get(url) for url in others]
            return await asyncio.to_thread(parse, config, wanted, *parts)
    raise StatusError(HTTPStatus.NOT_FOUND.value)


def parse(config: Config, wanted: Mapping[str, str], *parts: bytes) -> list[SourceBoard]:
    found: dict[object, list[Row]] = defaultdict(list)
    columns = KEY_COLUMNS + RATING_COLUMNS + AGENT_COLUMNS + OTHER_COLUMNS
    megabytes = config.sources.http.unzipped_megabytes
    try:
        for row in chain.from_iterable(read_rows(part, columns, megabytes) for part in parts):
            if missing := [column for column in KEY_COLUMNS if column not in row]:
                raise SourceError(f"the format changed: no column {missing[0]!r}")
            if str(row["category"]) in wanted:
                found[row["category"]].append(row)
    except ParquetError as error:
        raise SourceError(str(error)) from None
    if not found:
        raise SourceError("the file has none of the configured categories")
    return [
        read_board(config, key, found[category])
        for category, key in wanted.items()
        if category in found
    ]


def read_board(config: Config, key: str, rows: Sequence[Row]) -> ScoreBoard:
    is_rating = scale_of(config.benchmarks, key, PERCENT) is UNIT_SCALES[Unit.RATING]
    score, low, high, votes = RATING_COLUMNS if is_rating else AGENT_COLUMNS
    board = ScoreBoard(SOURCE, key, RATING if is_rating else SIGNED_FRACTION, PAGE)
    if score not in rows[0]:
        board.fault = f"the format changed: no column {score!r}"
        return board
    board.saw_dates(cells.day(row.get("leaderboard_publish_date")) for row in rows)
    # Some publications repeat a model. The row with the most votes is the true one.
    by_votes = sorted(rows, key=lambda row: cells.count(row.get(votes)) or 0)
    truest = {str(row["model_name"]): row for row in by_votes}
    if len(rows) > MOST_REPEATS * len(truest):
        board.fault = f"it has {len(rows)} rows for {len(truest)} models"
        return board
    for row in rows:
        if truest[str(row["model_name"])] is row:
            licence = _licence(row.get("license"))
            board.add(
                row["model_name"],
                row[score],
                Trust.INDEPENDENT,
                maker=cells.text(row.get("organization")),
                open_weights="proprietary" not in licence.lower() if licence else None,
                licence=licence,
                margin=cells.half_width(row.get(low), row.get(high)),
                samples=cells.count(row.get(votes)),
            )
    return board


def _licence(cell: object) -> str | None:
    name = (cells.text(cell) or "").strip()
    return None if name.lower() in {"", "-", "unknown", "other"} else name
