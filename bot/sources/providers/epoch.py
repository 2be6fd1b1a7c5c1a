"""Epoch AI: a zip with one CSV per benchmark, in its old or its current layout."""

import io
import re
import zipfile
import zlib
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from bot.config.model import Config
from bot.config.secrets import Secrets
from bot.config.sources import EpochTable
from bot.sources import cells
from bot.sources.boards import FRACTION, PERCENT, Scale, ScoreBoard, SourceBoard, scale_of
from bot.sources.credits import CREDITS
from bot.sources.errors import SourceError
from bot.sources.feeds import Feed, file_feed
from bot.sources.payloads import CsvTable
from scoring.records import Benchmark, Trust, Unit

SOURCE = "epoch"
PAGE = CREDITS[SOURCE].url
EXTERNAL = "_external"
OWN_RUN_SCORE = "Best score (across scorers)"
INDEX = "epoch_eci"
OLD_INDEX_FILE = "epoch_capabilities_index.csv"
INDEX_FILE = "epoch_capabilities_index/eci_scores.csv"
BENCHMARKS_FILE = "benchmark_metadata.csv"
MODELS_FILE = "model_metadata.csv"
MAX_MEMBERS = 2000

DATE_COLUMNS = ("Release date", "Started at", "Run date", "Date added", "Evaluation date")
EFFORT_COLUMNS = ("Reasoning effort", "Reasoning")
EFFORTS = {"minimal", "low", "medium", "high", "xhigh", "max"}
LINK_COLUMNS = ("Source link", "Source Link", "Source link (site from table)", "Source")
ERROR_COLUMNS = ("stderr", "Accuracy Standard Error", "Accuracy SE", "Average Standard error")
BOUND_COLUMNS = (
    ("95% CI Low", "95% CI High"),
    ("Overall 95% CI low", "Overall 95% CI high"),
    ("Pooled 95% CI low", "Pooled 95% CI high"),
)
MAKERS_PAPER = r"(?i)(system|model) card|technical report|announ?cement"
SOMEONES_BOARD = r"(?i)\bHELM\b|leaderboard"
COMMERCIAL_USE = {"Open weights (unrestricted)": True, "Open weights (non-commercial)": False}

Row = Mapping[str, str]
Access = Mapping[str, Any]  # fields of `SourceRow`


def feeds(config: Config, secrets: Secrets) -> list[Feed]:
    return [file_feed("zip", config.sources.epoch.url, partial(parse, config))]


def parse(config: Config, body: bytes) -> list[SourceBoard]:
    archive = _Archive(body, config.sources.http.unzipped_megabytes)
    listed = {row.get("source_file"): row for row in archive.optional_rows(BENCHMARKS_FILE)}
    # Only who may download a model is read here. Epoch's grouping of versions is not.
    access = {
        row.get("model_version") or row.get("Model version", ""): _access(row)
        for name in (MODELS_FILE, OLD_INDEX_FILE)
        for row in archive.optional_rows(name)
    }
    boards: list[SourceBoard] = []
    for file in archive.names:
        stem = file.removesuffix(".csv")
        table = config.sources.epoch.tables.get(stem)
        skipped = file in {BENCHMARKS_FILE, MODELS_FILE, OLD_INDEX_FILE} or "/" in file
        if stem != file and not skipped and (table is None or table.id):
            boards += _read_table(config, archive, stem, listed.get(file, {}), access)
    if not boards:
        raise SourceError("the format changed: the zip has no benchmark tables")
    return [*boards, *_read_index(archive)]


def _trust(stem: str, table: EpochTable, cited: str) -> Trust:
    if not stem.endswith(EXTERNAL):
        return Trust.INDEPENDENT
    from_paper = table.papers and not re.search(SOMEONES_BOARD, cited)
    return Trust.CLAIM if from_paper or re.search(MAKERS_PAPER, cited) else Trust.COPY


class _Archive:
    def __init__(self, body: bytes, megabytes: float) -> None:
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(body))
        except (zipfile.BadZipFile, ValueError, NotImplementedError):
            raise SourceError("the answer is not a zip, or is cut short") from None
        members = self._zip.infolist()
        if len(members) > MAX_MEMBERS or sum(m.file_size for m in members) > megabytes * 1e6:
            raise SourceError(f"the zip holds over {megabytes:g} MB or {MAX_MEMBERS} files")
        self.names = sorted({member.filename for member in members})

    def table(self, name: str) -> CsvTable:
        member = self._zip.getinfo(name)
        # zipfile bounds what it inflates only for these methods, and only if given a size.
        if member.compress_type not in {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}:
            raise SourceError("the file is compressed in an unknown way")
        try:
            with self._zip.open(member) as file:
                return CsvTable(file.read(member.file_size + 1))
        except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError):
            raise SourceError("the file is damaged") from None

    def optional_rows(self, name: str) -> list[dict[str, str]]:
        try:
            return list(self.table(name).rows(lambda _: None)) if name in self.names else []
        except SourceError:
            return []


def _read_table(
    config: Config, archive: _Archive, stem: str, listing: Row, access: Mapping[str, Access]
) -> list[SourceBoard]:
    table = config.sources.epoch.tables.get(stem)
    key = table.id if table else cells.slug(stem.removesuffix(EXTERNAL))
    board = ScoreBoard(SOURCE, key, FRACTION, PAGE)
    try:
        content = archive.table(f"{stem}.csv")
        if table:
            board.scale = scale_of(config.benchmarks, key, PERCENT if table.percent else FRACTION)
        elif "Model version" in content.columns or listing or key in config.benchmarks:
            table = _discover(config, board, stem, listing, content.columns)
        else:
            return []
        choices = [table.score] if isinstance(table.score, str) else table.score
        score = next((name for name in choices if name in content.columns), choices[0])
        content.require("Model version", score, *filter(None, [table.scaffold]))
        for row in content.rows(board.reject):
            _add(board, row, stem, table, score, access)
    except SourceError as error:
        board.fault = str(error)
    return [board]


def _discover(
    config: Config, board: ScoreBoard, stem: str, listing: Row, columns: Sequence[str]
) -> EpochTable:
    """A table that the config does not list is read as Epoch's own metadata describes it."""
    to_fraction = cells.positive(listing.get("scale"))
    score = listing.get("score_column")
    if score and to_fraction:
        board.scale = Scale(0, 1 / to_fraction, 100 * to_fraction)
    elif OWN_RUN_SCORE in columns:
        score = OWN_RUN_SCORE
    else:
        raise SourceError("its score column is unknown: add it to sources.epoch.tables")
    known = config.benchmarks.get(board.name)
    taken = {table.id for table in config.sources.epoch.tables.values()}
    if board.name in taken or (known and known.unit is not Unit.PERCENT):
        board.name, known = f"epoch_{cells.slug(stem)}", None
    if not known:
        chance = cells.positive(listing.get("random_baseline"), 100) or 0
        board.discovered[board.name] = Benchmark(
            name=cells.text(listing.get("benchmark")) or board.name.replace("_", " ").title(),
            measures="A newer table in Epoch AI's benchmarking hub.",
            url=PAGE,
            chance=chance if chance < 100 else 0,
        )
    agent = next((name for name in ("Agent", "Scaffold", "Harness") if name in columns), None)
    return EpochTable(id=board.name, score=score, scaffold=agent)


def _add(
    board: ScoreBoard,
    row: Row,
    stem: str,
    table: EpochTable,
    score: str,
    access: Mapping[str, Access],
) -> None:
    model = row["Model version"]
    # Epoch leaves the version blank for systems, and where it cannot tell the release.
    if not model.strip():
        return
    # Where the Name column holds the agent, it is no spelling of the model.
    name = None if table.scaffold == "Name" else cells.text(row.get("Name"))
    board.saw_dates(cells.day(row.get(column)) for column in DATE_COLUMNS)
    board.add(
        model,
        row[score],
        _trust(stem, table, row.get("Source", "")),
        url=next(filter(None, (cells.link(row.get(column)) for column in LINK_COLUMNS)), None),
        label=_with_effort(name, row),
        maker=cells.text(row.get("Organization")),
        released=cells.day(row.get("Release date")),
        margin=_margin(row, board.scale.factor),
        scaffold=_scaffold(row, table),
        **access.get(model, {}),
    )


def _with_effort(name: str | None, row: Row) -> str | None:
    efforts = (row.get(column, "").strip().lower() for column in EFFORT_COLUMNS)
    effort = next((effort for effort in efforts if effort in EFFORTS), None)
    return f"{name} ({effort})" if name and effort and "(" not in name else name


def _margin(row: Row, factor: float) -> float | None:
    margins = (
        *(cells.positive(row.get(column), cells.Z_95 * factor) for column in ERROR_COLUMNS),
        *(cells.half_width(row.get(low), row.get(high), factor) for low, high in BOUND_COLUMNS),
        cells.positive(row.get("95% CI half-width"), factor),
    )
    return next(filter(None, margins), None)


def _scaffold(row: Row, table: EpochTable) -> str | None:
    agent = row[table.scaffold].strip() if table.scaffold else ""
    if not agent or (table.reference and table.reference.fullmatch(agent)):
        return None
    return table.scaffold if agent == "True" else agent[: cells.MAX_TEXT]


def _access(row: Row) -> Access:
    access = row.get("accessibility") or row.get("Model accessibility")
    if not access or access == "Unknown":
        return {}
    return {
        "open_weights": access.startswith("Open weights"),
        "commercial_use": COMMERCIAL_USE.get(access),
    }


def _read_index(archive: _Archive) -> list[SourceBoard]:
    """The current layout has a row per model, the old one a row per version."""
    if INDEX_FILE in archive.names:
        file, model, score, released = INDEX_FILE, "Model", "eci", "date"
    elif OLD_INDEX_FILE in archive.names:
        file, model, score, released = OLD_INDEX_FILE, "Model version", "ECI Score", "Release date"
    else:
        return []
    board = ScoreBoard(SOURCE, INDEX, Scale(0, 1000), PAGE, layout=file)
    try:
        table = archive.table(file)
        table.require(model, score)
        for row in table.rows(board.reject):
            board.saw_dates([cells.day(row.get(released))])
            board.add(
                row[model],
                row[score],
                Trust.INDEPENDENT,
                maker=cells.text(row.get("Organization")),
                released=cells.day(row.get(released)),
                margin=cells.half_width(row.get("eci_ci_low"), row.get("eci_ci_high")),
                **_access(row),
            )
    except SourceError as error:
        board.fault = str(error)
    return [board]
