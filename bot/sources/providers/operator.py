"""The operator's own results. Repeated runs of one model on one benchmark become pass@1."""

import asyncio
import difflib
import math
import re
import unicodedata
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from statistics import fmean, stdev

from bot.config.model import Config
from bot.config.secrets import Secrets
from bot.errors import UserError
from bot.sources import cells
from bot.sources.boards import FRACTION, UNIT_SCALES, UNSTAMPED, SourceBoard
from bot.sources.errors import SourceError
from bot.sources.feeds import Feed
from bot.sources.fetcher import Fetcher
from bot.sources.operator_doubts import Score, doubts
from bot.sources.spreadsheet import read_number, read_sheet
from bot.text_files import read_text
from scoring.records import Benchmark, SourceRow, Trust, Unit

SOURCE = "operator"
MAX_BYTES = 10_000_000
MOST_FAULTS = 10
SLIP_SIMILARITY = 0.92
REQUIRED = ("model", "benchmark", "score")
HEADINGS = {
    "model": ("model", "models", "model_name", "model_id"),
    "benchmark": ("benchmark", "benchmarks", "benchmark_name", "benchmark_id", "test"),
    "score": ("score", "scores", "result", "accuracy", "pass_1"),
    "run": ("run", "run_id", "run_number", "run_no", "repeat", "trial"),
    "link": ("link", "url", "source_link", "source_url"),
}


@dataclass
class _Runs:
    model: str
    link: str | None = None
    scores: dict[str | int, float] = field(default_factory=dict)


def feeds(config: Config, secrets: Secrets) -> list[Feed]:
    async def read(fetcher: Fetcher) -> list[SourceBoard]:
        return [await asyncio.to_thread(_read_file, config)]

    # The operator's edits are meant, however many rows they remove.
    return [Feed("results", read, guarded=False)]


def _read_file(config: Config) -> SourceBoard:
    path = Path(config.sources.operator.file)
    try:
        board = parse(config, read_text(path, MAX_BYTES))
    except UserError as error:
        # Anyone can read a source's last error, so it names no folder.
        raise SourceError(str(error).replace(str(path), path.name)) from None
    board.known_date = cells.epoch_day(path.stat().st_mtime)
    return board


def parse(config: Config, content: str) -> SourceBoard:
    """One doubtful line refuses the file: to leave it out would change a result in silence."""
    board = SourceBoard(SOURCE, "results")
    known = {_as_typed(benchmark.name): key for key, benchmark in config.benchmarks.items()}
    known |= {_as_typed(key): key for key in config.benchmarks}
    configured = dict(known)
    results: dict[tuple[str, str], _Runs] = {}
    columns: dict[str, list[Score]] = defaultdict(list)
    faults: list[tuple[int, str]] = []
    for line, row in read_sheet(content, HEADINGS, REQUIRED):
        if cells.is_blank(row["score"]):
            board.reject(f"line {line}: the score is empty")
            continue
        try:
            _require_cells(row)
            typed = _as_typed(row["benchmark"])
            if typed not in known:
                known[typed] = _new_key(config, configured, row["benchmark"])
            key, model = known[typed], _slug(row["model"])
            benchmark = config.benchmarks.get(key) or board.discovered.setdefault(
                key, Benchmark(row["benchmark"], "A test run by this bot's operator.", url="")
            )
            score = _score(config, benchmark, row["score"])
            runs = results.setdefault((key, model), _Runs(row["model"]))
            run = row.get("run", "").casefold() or line
            if runs.scores.setdefault(run, score) != score:
                raise ValueError(f"run {cells.quoted(row['run'])} already has another score")
        except ValueError as error:
            faults.append((line, str(error)))
            if len(faults) > MOST_FAULTS:
                break
            continue
        runs.link = runs.link or cells.link(row.get("link"))
        is_declared = _has_percent_sign(row["score"]) or config.sources.operator.scale == "fraction"
        columns[key].append(Score(line, model, row["score"], score, is_declared))
    for key, column in columns.items():
        faults += doubts(config.benchmarks.get(key) or board.discovered[key], column)
    if faults:
        raise SourceError(_first_of(sorted(faults)))
    board.records += [_pass_at_1(key, runs) for (key, _), runs in results.items()]
    return board


def _first_of(faults: Sequence[tuple[int, str]]) -> str:
    (line, reason), *others = faults
    if not others:
        return f"line {line}: {reason}"
    lines = ", ".join(str(number) for number, _ in others[:MOST_FAULTS])
    return f"line {line}: {reason} (more lines to check: {lines})"


def _new_key(config: Config, configured: Mapping[str, str], name: str) -> str:
    """For a benchmark of the operator's own, unless its name looks like a slip of the keys."""
    if not (key := _slug(name)):
        raise ValueError(f"{cells.quoted(name)} is not a benchmark's name")
    typed = _as_typed(name)
    for near in difflib.get_close_matches(typed, configured, cutoff=SLIP_SIMILARITY):
        if re.findall(r"\d+|\+", near) == re.findall(r"\d+|\+", typed):
            meant = config.benchmarks[configured[near]].name
            raise ValueError(
                f"{cells.quoted(name)} may be a slip for {meant}: "
                "correct it, or list it in the config's [benchmarks]"
            )
    return key


def _require_cells(row: Mapping[str, str]) -> None:
    for column in REQUIRED:
        if not row[column]:
            raise ValueError(f"the {column} is empty")
        if len(row[column]) > cells.MAX_TEXT:
            raise ValueError(f"the {column} is over {cells.MAX_TEXT} characters")


def _has_percent_sign(cell: str) -> bool:
    return "%" in unicodedata.normalize("NFKC", cell)


def _slug(name: str) -> str:
    return cells.slug(name.replace("+", " plus"))


@lru_cache(maxsize=1024)
def _as_typed(name: str) -> str:
    """The same for "SWE-bench Verified" and swe_bench_verified, but not for 2.1 and 21."""
    words = re.findall(r"[^\W\d_]+|\d+|\+", re.sub(r"(?<=\d)[._]0\b", "", name.casefold()))
    return "".join(f"{word}." if word.isdigit() else word for word in words)


def _score(config: Config, benchmark: Benchmark, cell: str) -> float:
    scale = UNIT_SCALES[benchmark.unit]
    cell = unicodedata.normalize("NFKC", cell)
    figure = cell.strip("%$ ")
    if benchmark.unit is Unit.PERCENT:
        if "%" not in cell and config.sources.operator.scale == "fraction":
            scale = FRACTION
    elif "%" in cell:
        raise ValueError(f"{benchmark.name} is not scored in percent")
    if "$" in cell and benchmark.unit is not Unit.DOLLARS:
        raise ValueError(f"{benchmark.name} is not scored in dollars")
    value = read_number(figure, may_have_thousands=scale.high >= 1000)
    if not scale.low <= value <= scale.high:
        raise ValueError(
            f"{cells.quoted(cell)} is off the scale of {scale.low:g} to {scale.high:g}"
        )
    return round(value * scale.factor, 10)


def _pass_at_1(benchmark: str, runs: _Runs) -> SourceRow:
    scores = list(runs.scores.values())
    return SourceRow(
        SOURCE,
        benchmark,
        runs.model,
        round(fmean(scores), 10),
        Trust.OPERATOR,
        runs.link or "",
        UNSTAMPED,
        margin=_margin(scores) if len(scores) > 1 else None,
        samples=len(scores),
    )


def _margin(scores: Sequence[float]) -> float:
    """Half of Student's 95% interval for the mean."""
    from scipy.special import stdtrit

    return float(stdtrit(len(scores) - 1, 0.975)) * stdev(scores) / math.sqrt(len(scores))
