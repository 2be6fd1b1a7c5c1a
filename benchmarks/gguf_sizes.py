"""Estimated sizes of weights against real GGUF files.

Usage: python -m benchmarks.gguf_sizes FILE.csv

The columns are model, total_params_b, quantisation and size_gb.
"""

import argparse
import csv
import sys
from collections import defaultdict
from collections.abc import Callable, Mapping
from pathlib import Path
from statistics import median

from bot.config.loading import load_config
from scoring import memory

TOLERANCE, TARGET = 0.05, 0.9
# llama.cpp's bits per weight were measured on this model, so its rows prove little.
REFERENCE = "Llama-3.1-8B"
STANDARD = "standard files"


def errors_by_group(
    file: Path, total_b: Callable[[Mapping[str, str]], float | None]
) -> dict[str, list[float]]:
    """Each estimate's error as a share of the real size. Rows with no `total_b` are left out."""
    settings = load_config().local.memory
    groups = defaultdict(list)
    with file.open(encoding="utf-8", newline="") as lines:
        for row in csv.DictReader(lines):
            if not (total := total_b(row)):
                continue
            typed = row["quantisation"]
            lowest = memory.lowest_quantisation(typed.removeprefix("UD-"), settings)
            name = memory.only_format(row["model"].casefold(), settings) or lowest
            error = memory.weights_gb(total, name, settings) / float(row["size_gb"]) - 1
            if row["model"].startswith("gpt-oss"):
                groups[f"gpt-oss, {'widened to F32' if typed == 'F32' else 'as released'}"].append(
                    error
                )
            elif typed.startswith("UD-"):
                groups["Unsloth's UD- files"].append(error)
            else:
                groups[STANDARD].append(error)
                if row["model"] != REFERENCE:
                    groups[f"{STANDARD} without {REFERENCE}"].append(error)
    return groups


def report(groups: Mapping[str, list[float]]) -> bool:
    """True if the target is met."""
    close = {name: sum(abs(e) <= TOLERANCE for e in errors) for name, errors in groups.items()}
    for name, errors in sorted(groups.items()):
        print(
            f"{name}: {close[name]} of {len(errors)} within {TOLERANCE:.0%}; median error "
            f"{median(map(abs, errors)):.1%}, from {min(errors):+.1%} to {max(errors):+.1%}"
        )
    return STANDARD in groups and close[STANDARD] >= TARGET * len(groups[STANDARD])


def main() -> int:
    parser = argparse.ArgumentParser("python -m benchmarks.gguf_sizes", description=__doc__)
    parser.add_argument("file", type=Path)
    file = parser.parse_args().file
    if not file.is_file():
        parser.error(f"there is no {file}")
    return int(not report(errors_by_group(file, lambda row: float(row["total_params_b"]))))


if __name__ == "__main__":
    sys.exit(main())
