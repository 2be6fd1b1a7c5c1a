"""Parameter counts and models' designs, which ship with the program. See CREDITS.md."""

import csv
from functools import cache
from pathlib import Path

import msgspec

from scoring.architecture import Shape

SHAPES_FILE = Path(__file__).with_name("shapes.csv")


@cache
def epoch_counts() -> tuple[tuple[str, int], ...]:
    """Each model's name as Epoch writes it, and its total."""
    with Path(__file__).with_name("epoch.csv").open(encoding="utf-8", newline="") as file:
        return tuple((row["model"], int(row["parameters"])) for row in csv.DictReader(file))


@cache
def bundled_shapes() -> dict[str, Shape]:
    """By model id."""
    with SHAPES_FILE.open(encoding="utf-8", newline="") as file:
        rows = [{key: cell for key, cell in row.items() if cell} for row in csv.DictReader(file)]
    return {row["model"]: msgspec.convert(row, Shape, strict=False) for row in rows}
