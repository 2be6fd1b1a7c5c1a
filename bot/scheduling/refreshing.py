"""Fetch, then publish, then note what changed."""

import logging
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from functools import partial

from bot.alerts.tracking import publish_since_last_look, record_changes, take_in_new_rules
from bot.child.messages import ChildError
from bot.child.parent import Reporter, run_in_child
from bot.config.sources import SOURCES, SourceKind
from bot.errors import UserError
from bot.scheduling.owner_notices import CUT_SHORT, notify_owners
from bot.services import Services, Setup, open_services
from bot.sources.report import Outcome, RefreshReport
from bot.sources.status import summarise
from bot.sources.switches import enabled_sources
from storage import source_boards
from storage.errors import StorageError
from storage.source_boards import SourceRun

log = logging.getLogger(__name__)

# Twice what a refresh takes when every server times out.
REFRESH_MINUTES = 30.0


async def refresh(
    services: Services,
    kinds: Collection[SourceKind] = tuple(SourceKind),
    progress: Reporter | None = None,
    only: Collection[str] = SOURCES,
) -> RefreshReport:
    if services.setup.offline:
        raise UserError("This process is offline, so it fetches nothing. Run: sharprank refresh")
    async with services.refreshing:
        enabled = enabled_sources(services.config, services.secrets)
        sources = [key for key in enabled if SOURCES[key].kind in kinds and key in only]
        run = _refresh_here if services.setup.in_process else _refresh_in_child
        report = await run(services, sources, progress)
        with suppress(StorageError):  # the timed job reports it later
            await notify_owners(services)
    return report


async def _refresh_in_child(
    services: Services, sources: list[str], progress: Reporter | None
) -> RefreshReport:
    work = partial(_open_and_refresh, services.setup.for_child(services.config), sources)
    before = await source_boards.runs(services.database)
    try:
        report = await run_in_child(work, REFRESH_MINUTES, progress)
    except ChildError as error:
        log.error("A refresh %s. The last good data stays.", error)
        report = await _note_cut_short(services, sources, before, error)
    await services.catch_up()
    return report


async def _open_and_refresh(setup: Setup, sources: list[str], progress: Reporter) -> RefreshReport:
    async with open_services(setup) as services:
        return await _refresh_here(services, sources, progress)


async def _refresh_here(
    services: Services, sources: list[str], progress: Reporter | None
) -> RefreshReport:
    from bot.scheduling.sizing import fill_in_sizes
    from bot.sources.http import open_client
    from bot.sources.refresh import refresh_sources

    await take_in_new_rules(services)
    setup, config = services.setup, services.config
    async with open_client(config, mirror=setup.mirror, record=setup.record) as client:
        report = await refresh_sources(
            services.database,
            config,
            services.secrets,
            services.clock,
            client,
            from_mirror=setup.mirror is not None,
            progress=progress,
            only=sources,
        )
        await record_changes(services, await publish_since_last_look(services))
        # The price feeds name the repositories.
        if any(one.ok and SOURCES[one.source].kind is SourceKind.PRICES for one in report.outcomes):
            await fill_in_sizes(services, client)
    return report


async def _note_cut_short(
    services: Services, sources: list[str], before: dict[str, SourceRun], error: ChildError
) -> RefreshReport:
    """Each source that the child did not finish has failed, and is shown and retried as such."""
    runs, now = await source_boards.runs(services.database), services.clock.now()
    problem, outcomes = f"{CUT_SHORT} {error}", []
    async with services.database.transaction() as transaction:
        for source in sources:
            run = runs.get(source)
            if run and run != before.get(source):
                stored = run.succeeded_at == run.attempted_at
                summary = "stored" if stored else f"failed: {summarise(run.problems)}"
                outcomes.append(Outcome(source, stored, summary, run.problems, run.notes))
                continue
            run = run or SourceRun(source, now, None, (), ())
            run = replace(run, attempted_at=now, problems=[problem], failures=run.failures + 1)
            await source_boards.save_run(transaction, run)
            outcomes.append(Outcome(source, False, f"failed: {problem}", run.problems))
    return RefreshReport(outcomes)


async def refresh_on_schedule(
    services: Services, kinds: Collection[SourceKind], only: Collection[str] = SOURCES
) -> bool:
    report = await refresh(services, kinds, only=only)
    for outcome in report.outcomes:
        level = logging.WARNING if outcome.problems else logging.INFO
        log.log(level, "Refreshed %s: %s", outcome.source, outcome.summary)
    if report.storage_fault:
        log.error("%s", report.storage_fault)
    return report.any_succeeded or not report.outcomes


async def retry_sources(services: Services) -> None:
    """Fetch the sources that failed or are damaged, each after a wait of its own that doubles."""
    if services.refreshing.locked():
        return
    database, now = services.database, services.clock.now()
    damaged = {board.source for board in await source_boards.boards(database) if board.damaged}
    first_wait = timedelta(minutes=services.config.schedule.retry_minutes)
    enabled = enabled_sources(services.config, services.secrets)
    due = []
    for source, run in (await source_boards.runs(database)).items():
        waited = abs(now - run.attempted_at) / first_wait
        is_due = waited >= 2 ** (run.failures - 1) if run.failures else source in damaged
        if is_due and source in enabled:
            due.append(source)
    if due:
        await refresh_on_schedule(services, tuple(SourceKind), due)


async def collect_mentions(services: Services) -> None:
    from bot.social import collect
    from bot.sources.http import open_client

    snapshot = services.snapshot
    best_first = [row.model for row in services.rankings.get("overall", "ability").rows]
    async with open_client(snapshot.config) as client:
        await collect.collect_mentions(
            services.database,
            snapshot.config,
            services.secrets,
            services.clock,
            client,
            snapshot.catalogue.language,
            snapshot.numbers,
            services.voter_key.digest,
            best_first,
        )
    await services.ballot_box.reload()
