"""Load benchmarks. Exits 1 if a target is missed.

python -m benchmarks.load [NAME ...]
"""

import argparse
import os
import platform
import sqlite3
import sys
import tempfile
from pathlib import Path

from benchmarks.load.isolation import apart, build, measure
from benchmarks.load.world import World
from benchmarks.refresh import DEFAULT_MIRROR

NAMES = (
    "rank",
    "telegram_rank",
    "durable_votes",
    "refresh_votes",
    "stalls",
    "memory",
    "discord_cache",
    "start_up",
    "commands",
    "nerfed",
)


def main() -> int:
    parser = argparse.ArgumentParser("python -m benchmarks.load", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(NAMES))
    parser.add_argument("--mirror", type=Path, default=DEFAULT_MIRROR)
    parser.add_argument("--votes", type=int, default=1_000_000)
    parser.add_argument("--communities", type=int, default=5_000)
    parser.add_argument("--refreshes", type=int, default=24, help="length of the memory soak")
    parser.add_argument(
        "--keep", type=Path, metavar="DIR", help="build the data here, and reuse it"
    )
    parser.add_argument(
        "--baseline", type=Path, metavar="CHECKOUT", help="an earlier release, to compare with"
    )
    options = parser.parse_args()
    if unknown := set(options.names) - set(NAMES):
        parser.error(f"no measurement is called {min(unknown)}")
    if min(options.votes // 100, options.communities, options.refreshes) < 1:
        parser.error("give at least 100 votes, 1 community and 1 refresh")
    baseline = options.baseline and options.baseline.absolute()
    if baseline and not (baseline / "bot" / "__main__.py").exists():
        parser.error(f"{baseline} is no checkout of sharprank")
    mirror = options.mirror.absolute()
    if not (mirror / "routes.json").exists():
        print(f"Skipped: {mirror} is no mirror. Make one with `sharprank refresh --record DIR`.")
        return 0
    print(
        f"{options.votes:,} votes from {options.communities:,} communities. "
        f"{os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}, "
        f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}.",
        flush=True,
    )
    missed = False
    with tempfile.TemporaryDirectory() as scratch:
        folder = (options.keep or Path(scratch)).absolute()
        folder.mkdir(parents=True, exist_ok=True)
        world = World(
            folder, mirror, options.votes, options.communities, options.refreshes, baseline
        )
        build(world)
        for name in options.names or NAMES:
            figures = apart(measure, name, world)
            print(name, *figures, sep="\n", flush=True)
            missed |= any(figure.missed for figure in figures)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
