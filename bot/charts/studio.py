"""Turns charts into PNGs, one at a time and each only once.

Each is drawn by a process of its own. Matplotlib then never holds the bot's GIL, and its memory
goes back to the system.
"""

import asyncio
import logging
import os
import sys
from collections import OrderedDict
from contextlib import suppress
from pathlib import Path

import msgspec

from bot.charts.specs import Chart
from bot.errors import UserError
from bot.languages import Language, current_language, translated

log = logging.getLogger(__name__)

MAX_WAITING = 8
MAX_KEPT = 32
TIMEOUT_SECONDS = 60
FONT_CACHE = "font-cache"


class ChartStudio:
    def __init__(self) -> None:
        self._kept: OrderedDict[bytes, bytes] = OrderedDict()
        self._waiting: dict[bytes, asyncio.Task[bytes]] = {}
        self._turn = asyncio.Lock()
        self._has_chinese: bool | None = None

    async def can_write(self, language: Language, data_dir: Path) -> bool:
        """Matplotlib brings a font for every language but Chinese."""
        if language is Language.CHINESE and self._has_chinese is None:
            async with self._turn:
                self._has_chinese = bool(await _run_worker(b"", data_dir / FONT_CACHE))
        return language is not Language.CHINESE or bool(self._has_chinese)

    async def draw(self, chart: Chart, data_dir: Path) -> bytes:
        """Matplotlib keeps its list of fonts in `data_dir`, since home may be read-only."""
        content = msgspec.msgpack.encode((current_language(), chart))
        if content in self._kept:
            self._kept.move_to_end(content)
            return self._kept[content]
        if content not in self._waiting:
            if len(self._waiting) >= MAX_WAITING:
                raise UserError(
                    translated("Too many charts are being drawn. Try again in a few seconds.")
                )
            self._waiting[content] = asyncio.create_task(self._draw_and_keep(content, data_dir))
        # Others may be waiting for the same picture.
        return await asyncio.shield(self._waiting[content])

    async def _draw_and_keep(self, content: bytes, data_dir: Path) -> bytes:
        try:
            async with self._turn:
                png = self._kept[content] = await _run_worker(content, data_dir / FONT_CACHE)
        finally:
            del self._waiting[content]
        if len(self._kept) > MAX_KEPT:
            self._kept.popitem(last=False)
        return png


async def _run_worker(content: bytes, font_cache: Path) -> bytes:
    environment = os.environ | {
        "MPLCONFIGDIR": str(font_cache),
        "MPLBACKEND": "agg",
        "OPENBLAS_NUM_THREADS": "1",
        "PYTHONPATH": os.pathsep.join(sys.path),
    }
    pipe = asyncio.subprocess.PIPE
    worker = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", "bot.charts.worker"),
        stdin=pipe,
        stdout=pipe,
        stderr=pipe,
        env=environment,
    )
    try:
        png, complaints = await asyncio.wait_for(worker.communicate(content), TIMEOUT_SECONDS)
    except TimeoutError:
        raise UserError(translated("That chart took too long to draw. Try again later.")) from None
    finally:
        if worker.returncode is None:
            with suppress(ProcessLookupError):
                worker.kill()
            await worker.wait()
    said = complaints.decode(errors="replace").strip()
    if worker.returncode:
        raise RuntimeError(f"The chart worker exited with {worker.returncode}. {said}")
    if said:
        log.debug("The chart worker said: %s", said)
    return png
