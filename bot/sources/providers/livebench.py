"""LiveBench 2, and its predecessor, which is a different test. The site's script lists releases."""

import asyncio
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date
from statistics import fmean
from urllib.parse import urljoin

import msgspec

from bot.config.model import Config
from bot.config.secrets import Secrets
from bot.sources import cells
from bot.sources.boards import PERCENT, ScoreBoard, SourceBoard
from bot.sources.credits import CREDITS
from bot.sources.errors import SourceError
from bot.sources.feeds import Feed
from bot.sources.fetcher import Fetcher
from bot.sources.payloads import CsvTable, decode_json
from scoring.records import Trust
from storage import state

SOURCE = "livebench"
PAGE = CREDITS[SOURCE].url
LAST_RELEASE = "sources.livebench.release"
WEIGHTS = "_overall_weights"
SCRIPT = rb"""src=["']?((?:\./|/)?static/js/main\.[0-9a-f]+\.js)"""
# A whole array of ids: an unpublished preview's id may stand alone elsewhere in the script.
RELEASES = rb"""\[\s*["']\d{8}["'](?:\s*,\s*["']\d{8}["'])*\s*\]"""


def feeds(config: Config, secrets: Secrets) -> list[Feed]:
    settings = config.sources.livebench
    site = settings.url.rstrip("/") + "/"

    async def read_v2(fetcher: Fetcher) -> list[SourceBoard]:
        last_good = await state.get(fetcher.database, LAST_RELEASE)
        try:
            release = await _discover(fetcher, site)
        except SourceError as error:
            release = last_good or settings.release
            fetcher.notes.append(f"no release found ({error}), so {release} was tried")
        categories = await fetcher.get(f"{site}data/{release}/categories.json")
        table = await fetcher.get(f"{site}data/{release}/table.csv")
        edition = Edition("livebench2", settings.categories, cells.day(release))
        boards = await asyncio.to_thread(parse, edition, categories, table)
        if release != last_good:
            await state.put(fetcher.database, LAST_RELEASE, release)
        return boards

    async def read_v1(fetcher: Fetcher) -> list[SourceBoard]:
        release = f"{settings.v1_release:%Y_%m_%d}"
        categories = await fetcher.get(f"{site}v1/categories_{release}.json")
        table = await fetcher.get(f"{site}v1/table_{release}.csv")
        edition = Edition("livebench1", settings.v1_categories, settings.v1_release, closed=True)
        return await asyncio.to_thread(parse, edition, categories, table)

    return [
        Feed(name, read, drops_missing=True)
        for name, read, wanted in (
            ("LiveBench 2", read_v2, settings.categories),
            ("LiveBench 1", read_v1, settings.v1_categories),
        )
        if wanted
    ]


@dataclass(frozen=True, slots=True)
class Edition:
    key: str  # the overall benchmark, and the prefix of each category's
    categories: Sequence[str]
    released: date | None
    closed: bool = False  # no longer run, so an edit does not make it newer


async def _discover(fetcher: Fetcher, site: str) -> str:
    script = re.search(SCRIPT, await fetcher.get(site))
    if not script:
        raise SourceError("the home page names no script")
    code = await fetcher.get(urljoin(site, script[1].decode()))
    return await asyncio.to_thread(newest_release, code)


def newest_release(script: bytes) -> str:
    arrays = b"".join(re.findall(RELEASES, script)).decode()
    releases: list[str] = [key for key in re.findall(r"20\d{6}", arrays) if cells.day(key)]
    if not releases:
        raise SourceError("the script lists no releases")
    return max(releases)


def parse(edition: Edition, categories_file: bytes, table_file: bytes) -> list[SourceBoard]:
    columns, weights = _categories(categories_file)
    table = CsvTable(table_file)
    table.require("model", *(column for group in columns.values() for column in group))
    overall = ScoreBoard(SOURCE, edition.key, PERCENT, PAGE)
    boards = {name: ScoreBoard(SOURCE, f"{edition.key}_{name}", PERCENT, PAGE) for name in columns}
    for row in table.rows(overall.reject):
        model, scores, whole = row["model"], {}, True
        for name, board in boards.items():
            given = [row[column] for column in columns[name] if not cells.is_blank(row[column])]
            tasks = [value for cell in given if (value := board.read(model, cell)) is not None]
            if len(tasks) < len(given):
                whole = False
            elif tasks:
                scores[name] = fmean(tasks)
                board.add(model, scores[name], Trust.INDEPENDENT)
        if not whole:
            overall.reject(f"{cells.quoted(model)}: a category's score cannot be read")
        elif scores:
            mean = fmean(scores.values(), [weights.get(name, 1) for name in scores])
            overall.add(model, mean, Trust.INDEPENDENT)
    known = [board for name, board in boards.items() if name in edition.categories]
    everything: list[SourceBoard] = [*known, overall]
    for each in everything:
        if columns.keys() != set(edition.categories):
            each.layout, each.odd_layout = " ".join(sorted(columns)), _change(edition, columns)
        each.known_date = edition.released
        each.saw_dates([edition.released] if edition.closed else [])
    return everything


def _change(edition: Edition, categories: Collection[str]) -> str:
    added = cells.quoted(sorted({*categories} - {*edition.categories}))
    gone = cells.quoted(sorted({*edition.categories} - {*categories}))
    return f"the categories changed (new: {added}, gone: {gone})"


def _categories(body: bytes) -> tuple[dict[str, list[str]], dict[str, float]]:
    listed = decode_json(body, dict[str, msgspec.Raw])
    columns = {
        cells.slug(label): decode_json(bytes(group), list[str])
        for label, group in listed.items()
        if not label.startswith("_")
    }
    if not columns:
        raise SourceError("the format changed: no categories")
    weights = decode_json(bytes(listed.get(WEIGHTS, b"{}")), dict[str, float])
    if not all(0 < weight < 1000 for weight in weights.values()):
        raise SourceError("the format changed: a category's weight is out of range")
    return columns, {cells.slug(label): weight for label, weight in weights.items()}
