"""/admin refresh, status, unmatched, alias and reload."""

import asyncio
from functools import partial
from operator import attrgetter

from bot.alerts.words import UnclearError, find_model, plain, quoted
from bot.chat.reply import BLANK, Audience, Block, Bold, Code, Reply, Text, notice
from bot.commands.admin.held import review_held
from bot.commands.declaration import Access, Argument, Command, Request
from bot.config.loading import load_config
from bot.config.model import Config
from bot.errors import UserError
from bot.scheduling.refreshing import refresh
from bot.services import Services
from bot.social.status import NetworkStatus, network_statuses
from bot.sources.integrity import damage_line
from bot.sources.status import SourceStatus, source_statuses, summarise
from bot.views.paging import page_for, take_page
from bot.wording import figures
from scoring.catalogue.unmatched import unmatched_names
from storage import communities, models

LIST_PAGE_SIZE = 15
# These are read once, when logs, connections and servers are opened.
_NEED_RESTART = ("platforms", "ops.log_format", "ops.monitor_host", "ops.monitor_port")


async def refresh_now(services: Services, request: Request) -> Reply:
    if services.refreshing.locked():
        raise UserError("A refresh is already running. See /admin status.")
    accepted = await _accept(services, request.text) if request.text else []
    done: list[str] = []

    async def progress(line: str) -> None:
        done.append(line.partition(":")[0])
        if request.origin.progress:
            await request.origin.progress(f"Refreshing… done so far: {', '.join(done)}")

    report = await refresh(services, progress=progress)
    lines = [
        Text(Bold(figures.source_name(outcome.source)), f": {outcome.summary}")
        for outcome in report.outcomes
    ]
    title = "Refreshed" if report.any_succeeded else "No source answered; the last good data stays"
    return Reply(title, lines, [Text(f"Accepted: {', '.join(accepted)}")] if accepted else ())


async def _accept(services: Services, text: str) -> list[str]:
    from bot.sources.refresh import accept_shrink

    action, *names = text.split()
    if plain(action) != "accept" or len(names) not in {1, 2}:
        raise UserError("To take a board that was refused: /admin refresh accept SOURCE [BOARD]")
    source, board = names[0], next(iter(names[1:]), None)
    now = services.clock.now()
    accepted = await accept_shrink(services.database, services.config, source, board, now)
    if not accepted:
        raise UserError(f"Nothing from {quoted(' '.join(names))} is waiting to be accepted.")
    return accepted


async def status(services: Services, request: Request) -> Reply:
    database, config, secrets = services.database, services.config, services.secrets
    catalogue = services.snapshot.catalogue
    sizes = (
        figures.plural(len(catalogue.models), "model"),
        figures.plural(len(catalogue.by_benchmark), "benchmark"),
        figures.plural(services.ballot_box.totals.live_votes, "live vote"),
        figures.plural(await communities.count(database), "chat"),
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


async def unmatched(services: Services, request: Request) -> Reply:
    number, wanted = take_page(request.text)
    names = [
        name
        for name in unmatched_names(services.snapshot.catalogue)
        if wanted.casefold() in f"{name.name} {name.source}".casefold()
    ]
    page = page_for(request.origin, names, number, LIST_PAGE_SIZE)
    lines = [
        Text(Bold(name.name), f"\n{name.source}, {figures.plural(name.rows, 'row')}: {name.reason}")
        for name in page.items
    ]
    hint = Text("Place one with ", Code("/admin alias NAME = MODEL"))
    return Reply(
        f"{figures.plural(len(names), 'name')} left out",
        lines or [Text("None.")],
        notes=[hint, *page.notes()] if names else [],
        buttons=page.buttons(f"admin unmatched {wanted}"),
        data={"unmatched": names},
    )


async def alias(services: Services, request: Request) -> Reply:
    number, text = take_page(request.text)
    if not text:
        return await _list_aliases(services, request, number)
    name, equals, target = (part.strip(' "“”') for part in text.rpartition("="))
    action, _, removed = text.partition(" ")
    if not equals and plain(action) == "remove":
        if not await models.remove_alias(services.database, removed):
            raise UserError(f"No owner has added an alias {quoted(removed)}.")
        await _score_again(services)
        return notice(f"Removed the alias {quoted(removed)}. What it merged is parted again.")
    if not name or not target:
        raise UserError("Write /admin alias NAME = MODEL, or /admin alias remove NAME.")
    model = find_model(services.snapshot, target, f"admin alias {name} =")
    if model.id not in services.snapshot.catalogue.models:
        raise UnclearError(f"No source lists {model.name} any more.")
    before = _rows_of(services, model.id)
    await models.add_alias(services.database, name, model.id)
    await _score_again(services)
    gained = figures.plural(_rows_of(services, model.id) - before, "row")
    return notice(f"{quoted(name)} now means {model.name}, which gained {gained}.")


async def _score_again(services: Services, config: Config | None = None) -> None:
    await services.publish(config)
    if fault := services.scoring_fault:
        raise UserError(f"Scoring {fault}, so the change takes effect once a later try succeeds.")


def _rows_of(services: Services, model: str) -> int:
    return sum(result.model == model for result in services.snapshot.catalogue.results)


async def _list_aliases(services: Services, request: Request, number: int | None) -> Reply:
    aliases = await models.aliases(services.database)
    page = page_for(request.origin, list(aliases.items()), number, LIST_PAGE_SIZE)
    return Reply(
        "Aliases added by owners",
        [Text(Bold(name), f" = {model}") for name, model in page.items] or [Text("None.")],
        notes=page.notes(),
        buttons=page.buttons("admin alias"),
        data={"aliases": aliases},
    )


async def reload(services: Services, request: Request) -> Reply:
    before = services.config
    try:
        config = await asyncio.to_thread(load_config, services.setup.config_path)
    except UserError as error:
        raise UserError(f"The old config stays in force. {error}") from None
    await _score_again(services, config)
    waiting = [key for key in _NEED_RESTART if attrgetter(key)(config) != attrgetter(key)(before)]
    later = f" Changes to {', '.join(waiting)} need a restart." if waiting else ""
    return notice(f"Reloaded the config.{later}")


_owners = partial(Command, access=Access.OWNER, audience=Audience.QUIET)

COMMANDS = (
    _owners(
        "admin refresh",
        "Fetch every source now (owners)",
        refresh_now,
        (Argument("accept", "To take what was refused or held: accept SOURCE [BOARD]"),),
    ),
    _owners(
        "admin held",
        "New data that waits to be confirmed (owners)",
        review_held,
        (Argument("accept", "To confirm it: accept NUMBER, or accept all"),),
    ),
    _owners("admin status", "Connections, sources and sizes (owners)", status),
    _owners(
        "admin unmatched",
        "Names in the sources that match no model (owners)",
        unmatched,
        (Argument("containing", "Only names or sources with this text"),),
    ),
    _owners(
        "admin alias",
        "Say which model a source's name means (owners)",
        alias,
        (Argument("alias", "NAME = MODEL, or remove NAME. Leave out to list them"),),
    ),
    _owners("admin reload", "Read the config again (owners)", reload),
)
