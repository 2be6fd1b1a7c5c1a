"""Judge the answers to model-written, model-labelled questions, and score and time the reading.

    python -m benchmarks.questions MIRROR [--data-dir DIR] [--misses] [--only PART ...]

The answers hold for the mirror `upstream-wider`. Every set has two halves. The rules are grown on
the working half. The other is only ever scored, so its mistakes are never printed.
"""

import argparse
import asyncio
import shutil
import tempfile
from datetime import UTC, datetime
from pathlib import Path

from benchmarks.questions import answers, reading
from benchmarks.questions.models import Models
from tests.support.clock import FakeClock
from tests.support.harness import open_bot, refreshed

HERE = Path(__file__).parent
NOW = datetime(2026, 11, 25, 12, tzinfo=UTC)
OTHER_LANGUAGES = ("ru", "es", "zh")
PARTS = ("answers", *OTHER_LANGUAGES, "titles", "labels", "growth")


async def measure(bot, options):
    reader = reading.reader_of(bot)
    models = Models(bot.services.snapshot, options.mirror)
    titles = options.mirror.parent / "questions" / "titles.jsonl"
    for number, half in enumerate(("working", "set-aside")):
        show = options.misses and half == "working"
        if "answers" in options.only:
            await answers.score(bot, models, HERE / f"answers-{half}.jsonl", show_misses=show)
        for language in sorted({*options.only} & {*OTHER_LANGUAGES}):
            path = HERE / f"answers-{language}-{half}.jsonl"
            await answers.score(bot, models, path, show_misses=show)
        if "titles" in options.only and titles.exists():
            labels = reading.titles(titles, number)
            reading.score(reader, f"{titles.name}, {half}", labels, show_misses=show)
        if "labels" in options.only:
            path = HERE / f"{half}.jsonl"
            reading.score(reader, path.name, reading.labelled(path), show_misses=show)
    if "growth" in options.only:
        reading.growth(reader)


async def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("mirror", type=Path)
    parser.add_argument("--data-dir", type=Path, help="keeps the refresh, for the next run to use")
    parser.add_argument("--misses", action="store_true", help="print the working half's mistakes")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        kept = options.data_dir or Path(scratch, "refreshed")
        if not any(kept.glob("*.sqlite3")):
            refreshed(kept, options.mirror)
        # A copy, so that no run sees what another left behind.
        folder = shutil.copytree(kept, Path(scratch, "data"))
        async with open_bot(folder, clock=FakeClock(NOW)) as bot:
            await bot.services.prepare()
            await bot.layer.prepare()
            await measure(bot, options)


if __name__ == "__main__":
    asyncio.run(main())
