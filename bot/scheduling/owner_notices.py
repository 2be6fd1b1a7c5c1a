"""Tell the owners, once, of each thing that waits for their word and of each lasting failure."""

import json
import logging
from collections.abc import Callable, Collection, Mapping, Sequence
from datetime import timedelta

from bot.alerts.owners import tell_owners
from bot.chat.reply import Button, Reply, Text
from bot.queries.admin import BotStatusQuery, HeldQuery
from bot.services import Services
from bot.sources.status import held_changes, summarise
from bot.sources.switches import enabled_sources
from bot.wording import figures
from bot.wording.held import what_is_held
from storage import source_boards, state
from storage.source_boards import SourceRun, StoredBoard

log = logging.getLogger(__name__)

MOST_LINES = 5
# With the default waits, the third failure in a row comes 45 minutes after the first.
LASTING_FAILURES = 3
# For a board that is refused while the rest of its source is read, which is not retried early.
LASTING_GAP = timedelta(hours=20)
# Opens the problem of a source whose refresh died with its process. That is told at once.
CUT_SHORT = "the refresh"


async def notify_owners(services: Services) -> None:
    """Privately, as soon as one can be reached. What is held also goes to the log at once."""
    held = await _held(services)
    logged = await _recalled(services, "held.logged")
    if unlogged := [line for key, line in held.items() if key not in logged]:
        for line in unlogged:
            log.warning("Held: %s", line)
        await state.put(services.database, "held.logged", json.dumps(list(held)))
    await _tell_once(services, "held.told", held, held.keys(), _held_notice)
    await _tell_once(services, "failures.told", *await _failures(services), _failure_notice)


async def _tell_once(
    services: Services,
    record: str,
    lines: Mapping[str, str],
    unmended: Collection[str],
    notice: Callable[[list[Text]], Reply],
) -> None:
    """A key is told again only after it has been out of `unmended`."""
    before = await _recalled(services, record)
    told = before.intersection(unmended)
    new = [line for key, line in lines.items() if key not in told]
    if new and await tell_owners(services, notice(_first_few(new))):
        told.update(lines)
    if told != before:
        await state.put(services.database, record, json.dumps(sorted(told)))


async def _recalled(services: Services, record: str) -> set[str]:
    return set(json.loads(await state.get(services.database, record) or "[]"))


async def _held(services: Services) -> dict[str, str]:
    database, config, secrets = services.database, services.config, services.secrets
    holds = await held_changes(database, config, secrets)
    waiting = {str(hold.number): what_is_held(hold) for hold in holds}
    enabled = enabled_sources(config, secrets)
    for board in await source_boards.boards(database):
        if board.refused_size is not None and board.source in enabled:
            # The time of the last good copy tells one spell of refusals from the next.
            waiting[f"{board.source} {board.name} {board.fetched_at}"] = (
                f"{figures.source_name(board.source)}, {board.name}: {board.refusal}"
            )
    return waiting


async def _failures(services: Services) -> tuple[dict[str, str], set[str]]:
    """A line for each failure that has lasted, and the keys of all that fails now."""
    enabled = enabled_sources(services.config, services.secrets)
    boards = await source_boards.boards(services.database)
    lasting, failing = {}, set()
    for source, run in (await source_boards.runs(services.database)).items():
        own = [board for board in boards if board.source == source]
        told_as_held = {f"{b.name}: {b.refusal}" for b in own if b.refused_size is not None}
        problems = [problem for problem in run.problems if problem not in told_as_held]
        if source not in enabled or not problems or not (run.failures or _lag(run, own)):
            continue
        failing.add(source)
        is_cut_short = problems[0].startswith(CUT_SHORT)
        if is_cut_short or run.failures >= LASTING_FAILURES or _is_long_refused(run, own):
            lasting[source] = f"{figures.source_name(source)}: {summarise(problems)[:160]}"
    if fault := services.scoring_fault:
        lasting["scoring"] = f"Scoring {fault}."
        failing.add("scoring")
    return lasting, failing


def _lag(run: SourceRun, boards: Sequence[StoredBoard]) -> timedelta:
    """How far the stalest board is behind the last attempt."""
    lags = (run.attempted_at - board.fetched_at for board in boards if board.refused_size is None)
    return max(lags, default=timedelta())


def _is_long_refused(run: SourceRun, boards: Sequence[StoredBoard]) -> bool:
    return not run.failures and _lag(run, boards) > LASTING_GAP


def _first_few(lines: list[str]) -> list[Text]:
    more = [f"… and {len(lines) - MOST_LINES} more"] if len(lines) > MOST_LINES else []
    return [Text(line) for line in lines[:MOST_LINES] + more]


def _held_notice(lines: list[Text]) -> Reply:
    return Reply(
        "Held: new data that is hard to believe",
        lines,
        notes=[Text("The last good figures stay. To confirm the new ones: /admin held")],
        buttons=[[Button("Review", HeldQuery())]],
    )


def _failure_notice(lines: list[Text]) -> Reply:
    return Reply(
        "Some figures cannot be updated",
        lines,
        notes=[Text("The last good figures stay, and the bot keeps trying.")],
        buttons=[[Button("Status", BotStatusQuery())]],
    )
