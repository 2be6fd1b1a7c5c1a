"""Rebuild the bundled starter snapshot from openly licensed figures.

python -m scripts.build_starter --live          from Epoch, Arena and models.dev
python -m scripts.build_starter --tables DIR    from epoch.csv, arena.csv and prices.csv
    --prices FILE                               with a saved api.json in place of prices.csv
    --media DIR                                 and Arena's saved CONFIG.latest.parquet files
"""

import argparse
import asyncio
import csv
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import UTC, date, datetime, time
from pathlib import Path

from bot.clock import Clock
from bot.config.loading import load_config
from bot.config.model import Config
from bot.config.secrets import Secrets
from bot.sources import cells
from bot.sources.boards import FRACTION, UNIT_SCALES, PriceList, Scale, ScoreBoard, SourceBoard
from bot.sources.credits import CREDITS
from bot.sources.evidence import load_evidence
from bot.sources.http import open_client
from bot.sources.packing import pack
from bot.sources.providers import arena, epoch, models_dev
from bot.sources.refresh import refresh_sources
from bot.sources.starter import STARTER_FILES
from scoring.records import Offer, SourceRow, Trust, Unit
from storage.database import Database

MAX_BYTES = 500_000
# The days on which the tables were read, which they do not hold themselves.
TABLE_DATES = {
    "epoch": date(2026, 8, 9),
    "arena": date(2026, 10, 5),
    "models_dev": date(2026, 10, 26),
}
SAVED_PRICES_DATE = date(2026, 11, 17)
# Boards on which every run uses the same agent.
ONE_SCAFFOLD = {"deepswe_external", "gso_external"}

Records = Sequence[SourceRow | Offer]


def from_tables(config: Config, folder: Path, prices: Path | None = None) -> Records:
    """`prices` is a saved copy of models.dev's feed."""
    boards = [
        *_epoch_boards(config, _read(folder / "epoch.csv")),
        *_arena_boards(config, _read(folder / "arena.csv")),
    ]
    dated = [(board, TABLE_DATES[board.source]) for board in boards]
    if prices:
        dated += [(board, SAVED_PRICES_DATE) for board in models_dev.parse(prices.read_bytes())]
    else:
        dated.append((_price_list(_read(folder / "prices.csv")), TABLE_DATES["models_dev"]))
    return [record for board, read_on in dated for record in _stamped(board, read_on)]


def from_media_files(config: Config, folder: Path) -> Records:
    """The image and video boards, each with the day of its publication."""
    return [
        _rounded(record)
        for name, wanted in config.sources.arena.boards.items()
        if any(config.benchmarks[key].medium for key in wanted.values())
        for board in arena.parse(config, wanted, (folder / f"{name}.latest.parquet").read_bytes())
        for record in _stamped(board, max(board.dates))
    ]


def _rounded(row: SourceRow) -> SourceRow:
    """Ratings come with ten decimals, which do not compress."""
    return replace(row, value=round(row.value, 2), margin=row.margin and round(row.margin, 2))


async def from_sources(mirror: Path | None = None) -> Records:
    closed = {source: {"enabled": False} for source in CREDITS if source not in STARTER_FILES}
    config = load_config(overrides={"sources": closed})
    with tempfile.TemporaryDirectory() as folder:
        async with (
            Database.open(Path(folder, "starter.sqlite3")) as database,
            open_client(config, mirror=mirror) as client,
        ):
            report = await refresh_sources(database, config, Secrets(), Clock(), client)
            evidence = await load_evidence(database, config, Secrets())
    for outcome in report.outcomes:
        print(f"{outcome.source}: {outcome.summary}")
    if not all(outcome.ok for outcome in report.outcomes):
        sys.exit("A source failed, so the snapshot was not changed.")
    return [*evidence.rows, *evidence.offers]


def packed(records: Records) -> dict[str, bytes]:
    return {
        source: pack((replace(r, starter=True) for r in records if r.source == source), level=9)
        for source in STARTER_FILES
    }


def _read(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def _epoch_boards(config: Config, rows: list[dict[str, str]]) -> Iterator[SourceBoard]:
    by_file = defaultdict(list)
    for row in rows:
        by_file[row["epoch_file"]].append(row)
    for stem, results in by_file.items():
        table = config.sources.epoch.tables[stem]
        # Left out: another column than the live source reads, and runs whose agent is not told.
        other_column = results[0]["score_column"] not in {table.score, "mean_score"}
        if other_column or (table.scaffold and stem not in ONE_SCAFFOLD):
            continue
        # Every score is on 0 to 1 here, whatever the table's own scale.
        unit = config.benchmarks[table.id].unit
        scale = Scale(0, 1, UNIT_SCALES[unit].high) if unit is Unit.OUT_OF_TEN else FRACTION
        board = ScoreBoard(epoch.SOURCE, table.id, scale, epoch.PAGE)
        for row in results:
            trust = Trust.INDEPENDENT if row["evaluated_by"] == "epoch" else Trust.COPY
            board.add(
                row["model_version"],
                row["score"],
                Trust.CLAIM if row["evaluated_by"] == "lab_reported" else trust,
                url=cells.link(row["source_url"]),
                released=cells.day(row["model_release_date"]),
            )
        yield board


def _arena_boards(config: Config, rows: list[dict[str, str]]) -> Iterator[SourceBoard]:
    by_key = defaultdict(list)
    for row in rows:
        # The site's default view of text is the one with style control.
        name = "text_style_control" if row["board"] == "text" else row["board"]
        by_key[config.sources.arena.boards[name][row["category"]]].append(row)
    return (arena.read_board(config, key, results) for key, results in by_key.items())


def _price_list(rows: list[dict[str, str]]) -> SourceBoard:
    prices = PriceList("models_dev")
    for row in rows:
        figures = (row["input"], row["output"], row["cache_read"])
        prices.add(row["provider"], row["model_id"], figures, url=CREDITS["models_dev"].url)
    return prices


def _stamped(board: SourceBoard, read_on: date) -> Records:
    moment = datetime.combine(read_on, time(), UTC)
    return [
        replace(record, observed_at=moment)
        if isinstance(record, Offer)
        else replace(record, fetched_at=moment, as_of=read_on)
        for record in board.records
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description="Rebuild the bundled starter snapshot.")
    origin = parser.add_mutually_exclusive_group(required=True)
    origin.add_argument("--live", action="store_true", help="fetch Epoch, Arena and models.dev")
    origin.add_argument("--tables", type=Path, metavar="DIR", help="read three CSV tables")
    parser.add_argument("--prices", type=Path, metavar="FILE", help="with --tables: an api.json")
    parser.add_argument("--media", type=Path, metavar="DIR", help="with --tables: parquet files")
    given = parser.parse_args()
    if given.tables:
        config = load_config()
        media = from_media_files(config, given.media) if given.media else []
        files = packed([*from_tables(config, given.tables, given.prices), *media])
    else:
        files = packed(asyncio.run(from_sources()))
    size = sum(map(len, files.values()))
    if size > MAX_BYTES:
        sys.exit(f"The snapshot would be {size:,} bytes, over the limit of {MAX_BYTES:,}.")
    for source, content in files.items():
        STARTER_FILES[source].write_bytes(content)
    print(f"Wrote {size:,} bytes. Update the dates in CREDITS.md beside the files.")


if __name__ == "__main__":
    main()
