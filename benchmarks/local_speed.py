"""Estimated speeds against measured runs, split by card.

Usage: python -m benchmarks.local_speed FOLDER

FOLDER holds localmaxxing.csv and llmfit-community.csv. A case is the median of one card, model
and quantisation: on one card, with llama.cpp or a program built on it, with no speculation, and
wholly in the card's memory.
"""

import csv
import re
import sys
import zlib
from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from math import log
from pathlib import Path
from statistics import median
from typing import NamedTuple

from bot.config.loading import load_config
from bot.language.hardware import find_cards
from scoring.speed import DENSE, EXPERTS, Pace, Read, speed_of

ENGINES = {"llama.cpp", "llamacpp", "ollama", "lmstudio"}
BITS = load_config().local.memory.bits
SMALLEST_B = 1


class Case(NamedTuple):
    card: str
    peak: float
    bandwidth: float
    active_gb: float
    experts: bool


def _case(card, memory, total, active, quantisation) -> Case | None:
    named = next(find_cards(card.casefold()), None)
    name = quantisation.upper().removeprefix("UD-").replace("_XL", "_M")
    bits = BITS.get(name) or BITS.get(name.removesuffix("_M"))
    if not (named and named.card.bandwidth and bits and total >= SMALLEST_B):
        return None
    room = float(memory or named.card.sizes[-1]) * (0.7 if named.card.unified else 1)
    if total * bits / 8 + 1 > room:
        return None
    device, active_gb = named.card, (active or total) * bits / 8
    return Case(device.name, device.peak, device.bandwidth, active_gb, bool(active))


def _runs(folder: Path) -> Iterator[tuple[Case | None, str]]:
    with (folder / "localmaxxing.csv").open(encoding="utf-8") as file:
        for run in csv.DictReader(file):
            is_plain = "True" not in {run["speculative"], run["mtp"]} and run["batch"] in {"", "1"}
            is_sized = run["params_b"] and (run["is_moe"] != "True" or run["active_params_b"])
            if is_plain and is_sized and run["engine"] in ENGINES and run["gpu_count"] in {"", "1"}:
                active = float(run["active_params_b"]) if run["is_moe"] == "True" else 0
                card, memory = (
                    run["gpu_name"] or run["hardware"],
                    run["vram_gb"] or run["unified_gb"],
                )
                total = float(run["params_b"])
                yield _case(card, memory, total, active, run["quantisation"]), run["tokens_per_s"]
    with (folder / "llmfit-community.csv").open(encoding="utf-8") as file:
        for run in csv.DictReader(file):
            name = run["model"].casefold()
            total = re.search(r"(?<![a-z\d.])([\d.]+)b\b", name)
            active, quantisation = re.search(r"\ba([\d.]+)b", name), re.search(r"i?q\d_\w+", name)
            is_unsized = "gpt-oss" in name or "moe" in name
            if total and quantisation and run["engine"] in ENGINES and run["gpu_count"] == "1":
                sizes = float(total[1]), float(active[1]) if active else 0
                case = _case(run["hardware"], run["vram_gb"], *sizes, quantisation[0])
                yield None if is_unsized else case, run["tokens_per_s"]


def cases(folder: Path) -> dict[Case, float]:
    speeds = defaultdict(list)
    for case, speed in _runs(folder):
        # One that beats the peak bandwidth is a mixture of experts, or speculates, unlabelled.
        if case and float(speed) * case.active_gb <= case.peak:
            speeds[case].append(float(speed))
    return {case: median(measured) for case, measured in speeds.items()}


def is_set_aside(case: Case) -> bool:
    return zlib.crc32(case.card.encode()) % 2 == 1


def estimate(case: Case, pace: Pace):
    return speed_of([Read(case.active_gb, case.bandwidth, case.bandwidth)], pace)


def fitted(measured: dict[Case, float]) -> tuple[float, float]:
    """The efficiency and the overhead with the least error in ratios."""

    def error(figures):
        middles = ((estimate(case, Pace(*figures, 1)).low, real) for case, real in measured.items())
        return sum(abs(log(middle / real)) for middle, real in middles)

    grid = product((n / 20 for n in range(4, 21)), (n / 2000 for n in range(25)))
    return min(grid, key=error)


def share_inside(measured: dict[Case, float], pace: Pace) -> float:
    ranges = ((estimate(case, pace), real) for case, real in measured.items())
    return sum(speed.low <= real <= speed.high for speed, real in ranges) / len(measured)


def main() -> None:
    every = cases(Path(sys.argv[1]))
    for kind, pace in (("Dense", DENSE), ("Experts", EXPERTS)):
        own = {case: speed for case, speed in every.items() if case.experts == (pace is EXPERTS)}
        print(f"{kind}: in use are {pace}")
        for aside in (False, True):
            half = {case: speed for case, speed in own.items() if is_set_aside(case) == aside}
            label = "set aside" if aside else f"fitted {fitted(half)}"
            counts = f"{len(half)} cases on {len({case.card for case in half})} cards"
            print(f"  {label}: {counts}, {share_inside(half, pace):.0%} inside the range")


if __name__ == "__main__":
    main()
