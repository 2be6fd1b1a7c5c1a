"""Every benchmark, each in its own process. Exits 1 if one fails or misses a target.

python -m benchmarks [NAME ...] [--mirror DIR] [--posts FILE]
"""

import argparse
import subprocess
import sys
import time
from pathlib import Path

from benchmarks.refresh import DEFAULT_MIRROR


def arguments_by_name(mirror: Path, posts: Path) -> dict[str, list[str | Path]]:
    """A benchmark is skipped if one of its paths does not exist."""
    eci = mirror / "epoch" / "eci_benchmarks.csv"
    earlier = mirror.with_name("upstream-earlier")
    gguf = mirror.with_name("local") / "gguf-sizes.csv"
    return {
        "identity": [mirror],
        "incident_links": [mirror.with_name("upstream-later")],
        "ranking_quality": [
            *("--mirror", mirror),
            *(["--eci", eci] if eci.exists() else []),
            *(["--earlier", earlier] if earlier.exists() else []),
        ],
        "sentiment": [posts, "--part", "set-aside"],
        "questions": [mirror.with_name("upstream-wider")],
        "nerf_detection": [],
        "early_sign": [],
        "strangers": [],
        "opinion_leads": [mirror],
        "gguf_sizes": [gguf],
        "local_speed": [gguf.with_name("speed")],
        "hardware_filter": [mirror.with_name("upstream-later"), "--gguf", gguf],
        "refresh": [mirror],
        "busy_group": [],
        "load": ["--mirror", mirror],
    }


def run(name: str, arguments: list[str | Path]) -> str:
    if absent := [path for path in arguments if isinstance(path, Path) and not path.exists()]:
        return f"skipped: there is no {absent[0]}"
    command = ["-m", f"benchmarks.{name}", *map(str, arguments)]
    print("\n$ python", *command, flush=True)
    began = time.monotonic()
    status = subprocess.run([sys.executable, *command], check=False).returncode
    return f"{'FAILED' if status else 'ran'} in {time.monotonic() - began:.0f} s"


def main() -> int:
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME")
    parser.add_argument("--mirror", type=Path, default=DEFAULT_MIRROR, help="see refresh --record")
    posts = DEFAULT_MIRROR.with_name("social") / "sentiment-dev.jsonl"
    parser.add_argument("--posts", type=Path, default=posts, help="labelled posts, as JSON Lines")
    options = parser.parse_args()
    benchmarks = arguments_by_name(options.mirror, options.posts)
    if set(options.names) - benchmarks.keys():
        parser.error(f"the benchmarks are {', '.join(benchmarks)}")
    outcomes = {name: run(name, benchmarks[name]) for name in options.names or benchmarks}
    print("", *(f"{name}: {outcome}" for name, outcome in outcomes.items()), sep="\n")
    return int(any(outcome.startswith("FAILED") for outcome in outcomes.values()))


if __name__ == "__main__":
    sys.exit(main())
