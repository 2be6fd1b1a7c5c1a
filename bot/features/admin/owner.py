"""/admin refresh, status, unmatched, alias, reload and backup."""

import asyncio
import logging
from operator import attrgetter

from bot.chat.origin import Origin
from bot.chat.reply import BLANK, Block, Bold, Code, Reply, Text, notice
from bot.config.loading import load_config
from bot.config.model import Config
from bot.errors import UserError
from bot.features.admin.owner_queries import (
    AliasQuery,
    BackupQuery,
    RefreshQuery,
    ReloadQuery,
    UnmatchedQuery,
)
from bot.language.text import quoted
from bot.queries.admin import BotStatusQuery
from bot.scheduling.backups import back_up
from bot.scheduling.refreshing import refresh
from bot.services import Services
from bot.social.status import NetworkStatus, network_statuses
from bot.sources.integrity import damage_line
from bot.sources.status import SourceStatus, source_statuses, summarise
from bot.views.paging import page_for
from bot.wording import figures
from bot.wording.english import counted
from scoring.catalogue.unmatched import unmatched_names
from storage import communities, models
from storage.errors import StorageError

log = logging.getLogger(__name__)

LIST_PAGE_SIZE = 15
# These are read once, when logs, connections and servers are opened.
_NEED_RESTART = ("platforms", "ops.log_format", "ops.monitor_host", "ops.monitor_port")


async def refresh_now(services: Services, query: RefreshQuery, origin: Origin) -> Reply:
    if services.refreshing.locked():
        raise UserError("A refresh is already running. See /admin status.")
    accepted = await _accept(services, query.source, query.board) if query.source else []
    done: list[str] = []

    async def progress(line: str) -> None:
        done.append(line.partition(":")[0])
        if origin.progress:
            await origin.progress(f"Refreshing… done so far: {', '.join(done)}")

    report = await refresh(services, progress=progress)
    lines = [
        Text(Bold(figures.source_name(outcome.source)), f": {outcome.summary}")
        for outcome in report.outcomes
    ]
    title = "Refreshed" if report.any_succeeded else "No source answered; the last good data stays"
    return Reply(title, lines, [Text(f"Accepted: {', '.join(accepted)}")] if accepted else ())


async def _accept(services: Services, source: str, board: str | None) -> list[str]:
    # It brings in every provider and the HTTP client, which only a refresh needs.
    from bot.sources.refresh import accept_shrink

    now = services.clock.now()
    accepted = await accept_shrink(services.database, services.config, source, board, now)
    if not accepted:
        named = quoted(f"{source} {board}" if board else source)
        raise UserError(f"Nothing from {named} is waiting to be accepted.")
    return accepted


async def status(services: Services, query: BotStatusQuery, origin: Origin) -> Reply:
    database, config, secrets = services.database, services.config, services.secrets
    catalogue = services.snapshot.catalogue
    sizes = (
        counted(len(catalogue.models), "model"),
        counted(len(catalogue.by_benchmark), "benchmark"),
        counted(services.ballot_box.totals.live_votes, "live vote"),
        counted(await communities.count(database), "chat"),
    )
    body: list[Block] = [Text(figures.DOT.join(sizes))]
    if services.outlets:
        body.append(Text(f"Started {figures.ago(services.started_at, services.clock.now())}"))
    body += [
        Text(Bold(platform.title()), ": connected" if outlet.connected else ": reconnecting")
        for platform, outlet in services.outlets.items()
    ]
    if services.scoring_fault:
        body.append(Text(f"⚠ Scoring {services.scoring_fault}. The last scores are served."))
    sources = await source_statuses(database, config, secrets)
    networks = await network_statuses(database, config, secrets, services.clock)
    body += [BLANK, *(_source_line(services, source) for source in sources)]
    body += [BLANK, *(_network_line(services, network) for network in networks)]
    return Reply(
        "Status", body, [Text("A refresh is running.")] if services.refreshing.locked() else ()
    )


def _source_line(services: Services, source: SourceStatus) -> Text:
    state = "not fetched yet"
    if source.why_off:
        state = f"off, {source.why_off}"
    elif source.fetched_at:
        state = f"fetched {figures.ago(source.fetched_at, services.clock.now())}"
    problem = f"\n⚠ {source.last_error[:160]}" if source.last_error else ""
    if source.damaged:
        problem += f"\n⚠ {damage_line(source.damaged)}"
    if source.held:
        details = summarise([hold.detail for hold in source.held])
        problem += f"\n⏸ Held: {details[:160]}. See /admin held."
    return Text(Bold(source.id), f": {state}{problem}")


def _network_line(services: Services, network: NetworkStatus) -> Text:
    state = "not read yet"
    if network.off_reason:
        state = f"off, {network.off_reason}"
    elif network.last_success:
        state = f"read {figures.ago(network.last_success, services.clock.now())}"
    if network.on and network.daily_cap_usd is not None:
        state += (
            f", ${network.spent_today_usd or 0:.2f} of ${network.daily_cap_usd:.2f} spent today"
        )
    problem = f"\n⚠ {network.last_error[:160]}" if network.last_error else ""
    return Text(Bold(network.name), f": {state}{problem}")


async def unmatched(services: Services, query: UnmatchedQuery, origin: Origin) -> Reply:
    names = [
        name
        for name in unmatched_names(services.snapshot.catalogue)
        if query.containing.casefold() in f"{name.name} {name.source}".casefold()
    ]
    page = page_for(origin, names, query.page, LIST_PAGE_SIZE)
    lines = [
        Text(Bold(name.name), f"\n{name.source}, {counted(name.rows, 'row')}: {name.reason}")
        for name in page.items
    ]
    notes = [Text("Place one with ", Code("/admin alias NAME = MODEL")), *page.notes()]
    # No button may hold the typed text.
    if query.containing and page.number < page.last:
        following = f"/{query.command} {query.containing} page {page.number + 1}"
        notes.append(Text("Next: ", Code(following)))
    return Reply(
        f"{counted(len(names), 'name')} left out",
        lines or [Text("None.")],
        notes=notes if names else [],
        buttons=[] if query.containing else page.buttons(query),
        data={"unmatched": names},
    )


async def alias(services: Services, query: AliasQuery, origin: Origin) -> Reply:
    name, model = query.name, query.model
    if not name:
        return await _list_aliases(services, query, origin)
    if not model:
        if not await models.remove_alias(services.database, name):
            raise UserError(f"No owner has added an alias {quoted(name)}.")
        await _score_again(services)
        return notice(f"Removed the alias {quoted(name)}. What it merged is parted again.")
    if model.id not in services.snapshot.catalogue.models:
        raise UserError(f"No source lists {model.name} any more.")
    before = _rows_of(services, model.id)
    await models.add_alias(services.database, name, model.id)
    await _score_again(services)
    gained = counted(_rows_of(services, model.id) - before, "row")
    return notice(f"{quoted(name)} now means {model.name}, which gained {gained}.")


async def _score_again(services: Services, config: Config | None = None) -> None:
    await services.publish(config)
    if fault := services.scoring_fault:
        raise UserError(f"Scoring {fault}, so the change takes effect once a later try succeeds.")


def _rows_of(services: Services, model: str) -> int:
    return sum(result.model == model for result in services.snapshot.catalogue.results)


async def _list_aliases(services: Services, query: AliasQuery, origin: Origin) -> Reply:
    aliases = await models.aliases(services.database)
    page = page_for(origin, list(aliases.items()), query.page, LIST_PAGE_SIZE)
    return Reply(
        "Aliases added by owners",
        [Text(Bold(name), f" = {model}") for name, model in page.items] or [Text("None.")],
        notes=page.notes(),
        buttons=page.buttons(query),
        data={"aliases": aliases},
    )


async def reload(services: Services, query: ReloadQuery, origin: Origin) -> Reply:
    before = services.config
    try:
        config = await asyncio.to_thread(load_config, services.setup.config_path)
    except UserError as error:
        raise UserError(f"The old config stays in force. {error}") from None
    await _score_again(services, config)
    waiting = [key for key in _NEED_RESTART if attrgetter(key)(config) != attrgetter(key)(before)]
    later = f" Changes to {', '.join(waiting)} need a restart." if waiting else ""
    return notice(f"Reloaded the config.{later}")


async def backup(services: Services, query: BackupQuery, origin: Origin) -> Reply:
    """The file holds the voter key, so it stays on the server, and no chat names its place."""
    try:
        path, contents = await back_up(services)
    except StorageError as error:
        log.error("A backup failed. %s", error)
        return notice("The backup failed. The bot's log says why.", failed=True)
    votes = counted(contents.live_votes, "live vote")
    kept = counted(services.config.ops.backup_keep_days, "day")
    return Reply(
        body=[Text("Saved ", Code(path.name), f" in the server's backup folder, with {votes}.")],
        notes=[Text(f"It is kept for {kept}.")],
        data={"file": str(path), "live_votes": contents.live_votes},
    )
