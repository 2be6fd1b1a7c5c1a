"""Compare the rankings with the last look at them, and store what changed."""

import hashlib
import logging
import zlib
from dataclasses import replace
from datetime import datetime, timedelta

import msgspec

from bot.alerts.nerfs import record_verdicts
from bot.computing import compute
from bot.config.sources import SourceKind
from bot.leaderboards.rankings import Rankings
from bot.leaderboards.snapshot import Snapshot
from bot.services import Services
from bot.sources.credits import CREDITS
from bot.sources.switches import enabled_sources
from scoring.advice.places import Places
from scoring.changes.detection import Findings, Look, Memory, detect
from scoring.changes.leads import opinion_doubts
from scoring.changes.observation import ShownBoard, observe
from scoring.methods.settings import PERCEPTION
from scoring.ranking import NO_VOTES, Heard, boards, methods_of
from storage import changes, history, models, source_boards, state
from storage.database import Transaction
from storage.errors import StorageError

log = logging.getLogger(__name__)

OPINION_INTERVAL = timedelta(minutes=10)
# Raise this in a release that makes other ranks or prices of the same data, so that chats are
# not told of the difference. A change of the config or of an alias is noticed without it.
RULES_VERSION = 4
_LAST_RULES = "alerts.rules"

LastLook = tuple[int, bytes | None]  # its version, and its stored form


async def publish_since_last_look(services: Services) -> LastLook:
    # In this order, so that the snapshot is never older than the memory that it is compared with.
    last_look = await changes.load_memory(services.database)
    await services.publish()
    return last_look


async def record_changes(services: Services, last_look: LastLook | None = None) -> None:
    """Safe beside another process. What cannot be stored now is found again next time."""
    try:
        while not await _compare(services, *(last_look or await publish_since_last_look(services))):
            log.debug("Another process recorded changes first; comparing again")
            last_look = None
    except StorageError as error:
        log.warning("Could not record what changed. %s", error)


async def take_in_new_rules(services: Services) -> None:
    """Before a fetch. What new rules change is no news, and would hide what the fetch changes."""
    database = services.database
    rules = _rules(services.snapshot, await models.aliases(database))
    if await state.get(database, _LAST_RULES) != rules and await source_boards.boards(database):
        await record_changes(services)


async def record_opinion(services: Services) -> None:
    """Between refreshes: what votes moved, new verdicts, and alerts that were held back."""
    # Half a refresh would make two messages of one piece of news.
    if not services.refreshing.locked():
        await record_changes(services)
    regrouped = await models.regrouped(services.database)
    for number in regrouped:
        await services.verdicts.of(number)  # or one from before the change might be taken
    await record_verdicts(services)
    for number in regrouped:
        await models.mark_judged(services.database, number)


async def _compare(services: Services, version: int, stored: bytes | None) -> bool:
    database = services.database
    snapshot, rankings = services.snapshot, services.rankings
    heard = rankings.heard()
    rules = _rules(snapshot, await models.aliases(database))
    kinds, now = await _kinds_fetched(services), services.clock.now()
    price_lists = {source for source, kind in kinds.items() if kind is SourceKind.PRICES}
    look = await compute(_look, snapshot, rankings, heard, rules, price_lists, now)
    look = replace(look, knows_endings=SourceKind.RETIREMENTS in kinds.values())
    findings, content = await compute(_detect, stored, look, snapshot)
    if not snapshot.fingerprint:
        return True  # its new models have no numbers yet
    async with database.transaction() as transaction:
        if not await changes.replace_memory(transaction, version, content):
            return False
        await state.put_within(transaction, _LAST_RULES, rules)
        await changes.log(transaction, now, findings.listed)
        await changes.announce(transaction, now, findings.alerts)
        await _record_history(transaction, snapshot, look, findings)
    return True


def _rules(snapshot: Snapshot, aliases: dict[str, str]) -> str:
    sections = snapshot.config.model_dump_json(
        include={"catalogue", "ranking", "benchmarks", "perception"}
    )
    return hashlib.sha256(repr((sections, aliases, RULES_VERSION)).encode()).hexdigest()


async def _kinds_fetched(services: Services) -> dict[str, SourceKind]:
    fetched = {board.source for board in await source_boards.boards(services.database)}
    enabled = enabled_sources(services.config, services.secrets)
    return {source: CREDITS[source].kind for source in enabled if source in fetched}


def _look(
    snapshot: Snapshot,
    rankings: Rankings,
    heard: Heard,
    rules: str,
    price_lists: set[str],
    now: datetime,
) -> Look:
    settings, catalogue = snapshot.config.ranking, snapshot.catalogue
    shown = []
    for board in (board for board in boards(settings) if board not in settings.by_name_only):
        method = methods_of(board, settings)[0]
        ranking = rankings.under(heard, board, method)
        rows = Places(catalogue, ranking).rows
        if board == PERCEPTION:
            # One vote would otherwise make a leader.
            rows = tuple(row for row in rows if not row.provisional)
        ranking = replace(ranking, rows=tuple(rows))
        doubts = opinion_doubts(ranking, heard.perceptions, settings)
        unvoted = rankings.under(NO_VOTES, board, method)
        shown.append(ShownBoard(ranking, unvoted, doubts, heard.leans))
    successors = {
        former: model.id
        for former, number in snapshot.numbers.items()
        if former not in catalogue.models and (model := snapshot.model(number))
        if model.id != former
    }
    observation = observe(catalogue, shown, rules, price_lists, now.date())
    return Look(observation, catalogue, shown, successors, now)


def _detect(stored: bytes | None, look: Look, snapshot: Snapshot) -> tuple[Findings, bytes]:
    config, findings = snapshot.config, Findings()
    if memory := _recall(stored):
        findings = detect(memory, look, config.alerts, config.ranking.cost.blend)
    else:
        memory = Memory.starting_from(look)
    return findings, zlib.compress(msgspec.msgpack.encode(memory), 1)


def _recall(stored: bytes | None) -> Memory | None:
    """What another version of the bot wrote may not fit; the comparison then starts afresh."""
    try:
        return msgspec.msgpack.decode(zlib.decompress(stored), type=Memory) if stored else None
    except (msgspec.DecodeError, zlib.error):
        return None


async def _record_history(
    transaction: Transaction, snapshot: Snapshot, look: Look, findings: Findings
) -> None:
    numbers, today = snapshot.numbers, look.now.date()
    moves = [(numbers[move.model], *move[1:]) for move in findings.result_moves]
    await history.record_benchmark_moves(transaction, today, moves)
    for board, places in look.observation.places.items():
        digits = 4 if board == "cost" else 1
        points = (
            (numbers[model], place.rank, round(place.score, digits))
            for model, place in places.items()
        )
        daily_to = snapshot.config.alerts.tracked_ranks
        await history.record_ranks(transaction, today, board, points, daily_to)
