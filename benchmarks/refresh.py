"""Time and memory of `sharprank refresh --mirror`, as a whole process.

python -m benchmarks.refresh [MIRROR] [--released CHECKOUT] [--rounds N] [--no-growth]
"""

import argparse
import csv
import io
import json
import os
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
import zipfile
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple

from bot.services import DATABASE_FILE

ROOT = Path(__file__).parents[1]
DEFAULT_MIRROR = Path(__file__).parents[2] / "shared" / "upstream"
TIMES = 10
MAX_TO_RELEASED = 1.2
MAX_UNCHANGED_TO_FIRST = 0.25
MAX_SECONDS = 10
MAX_MEGABYTES = 400
# The fields that name a model, in any source.
NAME_FIELDS = {
    *("", "Model", "Models", "Model version", "Name", "model", "model_name", "model_repr"),
    *("id", "name", "slug", "model_id", "modelVersionName", "modelVersionSlug"),
}
ROW_LISTS = {"data", "entries", "results", "rows", "performances", "models"}


class Run(NamedTuple):
    rows: int
    seconds: float
    cpu_seconds: float
    megabytes: float


def measure(mirror: Path, data_dir: Path, checkout: Path = ROOT) -> Run:
    command = [sys.executable, "-m", "bot", "--data-dir", str(data_dir), "refresh"]
    started = time.perf_counter()
    process = subprocess.Popen(
        [*command, "--mirror", str(mirror)],
        cwd=checkout,
        # Any key turns on Artificial Analysis, the largest source. A mirror never sees it.
        env=os.environ | {"AA_API_KEY": "benchmark"},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - started
    if status:
        sys.exit(f"The refresh from {mirror} failed.")
    with closing(sqlite3.connect(data_dir / DATABASE_FILE)) as database:
        [(rows,)] = database.execute("SELECT sum(size) FROM source_boards")
    peak_bytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return Run(rows, seconds, usage.ru_utime + usage.ru_stime, peak_bytes / 1e6)


def enlarge(mirror: Path, target: Path) -> None:
    """Copy the mirror with every row repeated for new models, so that the catalogue grows too."""
    routes = json.loads((mirror / "routes.json").read_text())
    # Flat, since a route may lead out of its mirror's folder.
    copies = {name: name.replace("/", "_") for name in routes.values()}
    target.mkdir()
    for name, copy in copies.items():
        body = (mirror / name).read_bytes()
        (target / copy).write_bytes(body if "status" in name else _enlarged(name, body))
    (target / "routes.json").write_text(json.dumps({url: copies[n] for url, n in routes.items()}))


def _enlarged(name: str, body: bytes) -> bytes:
    match Path(name).suffix:
        case ".json":
            return json.dumps(_enlarged_json(json.loads(body))).encode()
        case ".csv" if "benchmark_metadata" not in name:
            return _enlarged_csv(body)
        case ".parquet":
            return _enlarged_parquet(body)
        case ".zip":
            return _enlarged_zip(body)
    return body


def _renamed(name: Any, copy: int) -> Any:
    """A made-up size word after the first word gives another model of the same maker."""
    if not (copy and name and isinstance(name, str)):
        return name
    start = max(name.rfind("/"), name.find(" + ") + 2, name.find(": ") + 1)
    breaks = (place for place in range(start + 2, len(name)) if name[place] in "- ")
    place = next(breaks, len(name))
    return f"{name[:place]}-zeta{'abcdefghij'[copy]}{name[place:]}"


def _copies(rows: list[dict[str, Any]]) -> list[dict[str, Any]]:
    return [
        {key: _renamed(value, copy) if key in NAME_FIELDS else value for key, value in row.items()}
        for copy in range(TIMES)
        for row in rows
    ]


def _enlarged_json(value: Any, key: str = "") -> Any:
    if isinstance(value, list):
        return _copies(value) if key in ROW_LISTS else [_enlarged_json(item) for item in value]
    if not isinstance(value, dict):
        return value
    if key == "models":
        return {row["id"]: row for row in _copies(list(value.values()))}
    return {name: _enlarged_json(item, name) for name, item in value.items()}


def _enlarged_csv(body: bytes) -> bytes:
    reader = csv.DictReader(io.StringIO(body.decode()))
    text = io.StringIO()
    writer = csv.DictWriter(text, reader.fieldnames or [], extrasaction="ignore")
    writer.writeheader()
    writer.writerows(_copies(list(reader)))
    return text.getvalue().encode()


def _enlarged_parquet(body: bytes) -> bytes:
    from arro3.core import Array, Table
    from arro3.io import read_parquet, write_parquet

    table = read_parquet(io.BytesIO(body)).read_all()
    columns: dict[str, Any] = {}
    for name in table.column_names:
        values = table[name].to_pylist()
        copies = range(TIMES) if name in NAME_FIELDS else [0] * TIMES
        columns[name] = Array([_renamed(v, c) for c in copies for v in values], table[name].type)
    content = io.BytesIO()
    write_parquet(Table.from_pydict(columns), content)
    return content.getvalue()


def _enlarged_zip(body: bytes) -> bytes:
    content = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(body)) as source,
        zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as target,
    ):
        for name in source.namelist():
            target.writestr(name, _enlarged(name, source.read(name)))
    return content.getvalue()


def in_turns(mirror: Path, scratch: Path, rounds: int, released: Path | None) -> dict[str, Run]:
    """Medians. The kinds take turns, so that a busy spell slows them alike."""
    runs: dict[str, list[Run]] = {}
    for number in range(rounds):
        for kind in ("first", "unchanged"):
            runs.setdefault(kind, []).append(measure(mirror, scratch / str(number)))
        if released:
            run = measure(mirror, scratch / f"released-{number}", released)
            runs.setdefault("released", []).append(run)
    return {
        kind: Run(*map(statistics.median_low, zip(*own, strict=True))) for kind, own in runs.items()
    }


def targets(runs: dict[str, Run]) -> dict[str, bool]:
    """Ratios are of CPU time, which other work on the machine disturbs least."""
    first = runs["first"]
    unchanged = runs["unchanged"].cpu_seconds / first.cpu_seconds
    found = {
        f"at most {MAX_SECONDS} s": first.seconds <= MAX_SECONDS,
        f"at most {MAX_MEGABYTES} MB": first.megabytes <= MAX_MEGABYTES,
    }
    target = f"unchanged, at most {MAX_UNCHANGED_TO_FIRST} of a first: {unchanged:.2f}"
    found[target] = unchanged <= MAX_UNCHANGED_TO_FIRST
    if released := runs.get("released"):
        ratio = first.cpu_seconds / released.cpu_seconds
        found[f"at most {MAX_TO_RELEASED} x the release's: {ratio:.2f}"] = ratio <= MAX_TO_RELEASED
    if large := runs.get("enlarged"):
        rows, _, seconds, memory = (b / a for a, b in zip(first, large, strict=True))
        growth = f"{rows:.1f} x the rows took {seconds:.1f} x the time, {memory:.1f} x the memory"
        found[f"at most linear: {growth}"] = max(seconds, memory) <= rows
    return found


def main() -> int:
    parser = argparse.ArgumentParser("python -m benchmarks.refresh")
    parser.add_argument("mirror", nargs="?", type=Path, default=DEFAULT_MIRROR)
    parser.add_argument("--released", type=Path, metavar="CHECKOUT", help="code to compare with")
    parser.add_argument("--rounds", type=int, choices=range(1, 100), metavar="N", default=3)
    parser.add_argument("--no-growth", action="store_true", help=f"skip {TIMES} times the rows")
    options = parser.parse_args()
    mirror = options.mirror.absolute()
    if not (mirror / "routes.json").exists():
        print(f"Skipped: {mirror} is no mirror. Make one with `sharprank refresh --record DIR`.")
        return 0
    if options.released and not (options.released / "bot" / "__main__.py").exists():
        parser.error(f"{options.released} is no checkout of sharprank")
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        runs = in_turns(mirror, scratch, options.rounds, options.released)
        if not options.no_growth:
            # In a process of its own: a child's peak memory starts from its parent's.
            with ProcessPoolExecutor(1) as worker:
                worker.submit(enlarge, mirror, scratch / "mirror").result()
            runs["enlarged"] = measure(scratch / "mirror", scratch / "large")
    for kind, run in runs.items():
        print(
            f"{kind:<10}{run.rows:>8,} rows  {run.seconds:5.1f} s  "
            f"{run.cpu_seconds:5.1f} s of CPU  {run.megabytes:5.0f} MB"
        )
    verdicts = targets(runs)
    for target, met in verdicts.items():
        print("met   " if met else "MISSED", target)
    return 0 if all(verdicts.values()) else 1


if __name__ == "__main__":
    sys.exit(main())
