"""Reading words against the starter snapshot, with no bot around it."""

import asyncio
import tempfile
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from functools import cache
from pathlib import Path

from bot.language.scanning import scan
from tests.support.harness import open_bot

TODAY = date(2026, 11, 20)


@cache
def starter_snapshot():
    async def load():
        with tempfile.TemporaryDirectory() as folder:
            async with open_bot(Path(folder)) as bot:
                return bot.services.snapshot

    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, load()).result()


def taking(take):
    """`take` on text: gives its value, and the words that it left."""

    def on_text(text, **options):
        terms = scan(starter_snapshot(), text, TODAY)
        return take(terms, **options), terms.take_rest()

    return on_text
