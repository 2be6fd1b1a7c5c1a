"""Read model-written, model-labelled questions, and time the reading.

    python -m benchmarks.questions MIRROR [--misses FILE]

The reader's rules were grown on working.jsonl. set-aside.jsonl is only ever scored, so its
mistakes are never printed.
"""

import argparse
import asyncio
import json
import statistics
import tempfile
import time
from collections import Counter
from datetime import UTC, datetime
from pathlib import Path

from bot.language.vocabulary import compile_all
from bot.questions.reader import read_question
from tests.support.harness import open_bot

HERE = Path(__file__).parent
NOW = datetime(2026, 11, 20, tzinfo=UTC)


def reader_of(snapshot):
    return lambda text: read_question(snapshot, text, NOW.date()).data(snapshot.names.spelling, NOW)


def is_right(label, read):
    """Intent, task and limits together. Only the labelled fields count."""
    limits = label.get("limits", {})
    return (
        read["intent"] == label["intent"]
        and read["task"] == label.get("task", read["task"])
        and all(read["limits"][key] == value for key, value in limits.items())
    )


def score(reader, path, *, show_misses=False):
    right, total, seconds = Counter(), Counter(), []
    for label in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
        began = time.perf_counter()
        read = reader(label["text"])
        seconds.append(time.perf_counter() - began)
        topic = "off-topic declined" if label["intent"] == "unknown" else "on-topic read right"
        for group in (topic, f"{topic}, {label.get('kind', 'chat')}"):
            total[group] += 1
            right[group] += is_right(label, read)
        if show_misses and not is_right(label, read):
            print(f"  {label}\n    {read['intent']} {read['command']}")
    print(path.name)
    for group in sorted(total):
        print(f"  {group}: {right[group]} of {total[group]} ({right[group] / total[group]:.1%})")
    cuts = statistics.quantiles(seconds, n=100)
    print(f"  median {1000 * cuts[49]:.2f} ms, 99th percentile {1000 * cuts[98]:.2f} ms")


def growth(reader):
    """The worst ratio of the time for 500 characters to that for 125. Linear is 4."""

    def fastest(text):
        return min(_timed(reader, text) for _ in range(5))

    units = ["a ", "best ", "opus 5 vs ", "1", "9 ", "$1 ", "is it ", "(", "why is ", "24gb ", "-"]
    worst = max(fastest((unit * 500)[:500]) / fastest((unit * 125)[:125]) for unit in units)
    print(f"4 times the text takes at most {worst:.1f} times as long")


def _timed(reader, text):
    began = time.perf_counter()
    reader(text)
    return time.perf_counter() - began


async def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mirror", type=Path)
    parser.add_argument("--misses", type=Path, nargs="+", help="score these, and print mistakes")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        async with open_bot(Path(folder)) as bot:
            await bot.refresh(options.mirror)
            await bot.services.prepare()
            reader = reader_of(bot.services.snapshot)
    compile_all()
    for path in options.misses or (HERE / "working.jsonl", HERE / "set-aside.jsonl"):
        score(reader, path, show_misses=bool(options.misses))
    growth(reader)


if __name__ == "__main__":
    asyncio.run(main())
