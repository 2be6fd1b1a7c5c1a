"""sharprank refresh"""

from pathlib import Path

import click

from bot.adapters.terminal import terminal_origin
from bot.cli.options import Options, with_services
from bot.scheduling import refreshing
from bot.scheduling.retention import delete_expired
from bot.scheduling.status_checks import check_status
from bot.services import Services
from bot.wording.english import counted

MIRROR = click.option(
    "--mirror",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    metavar="DIR",
    help="Answer every request from this folder instead of the network.",
)


@click.command()
@MIRROR
@click.option(
    "--record",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Save the responses in this folder, as a mirror.",
)
@click.option(
    "--accept",
    multiple=True,
    metavar="SOURCE[:BOARD]",
    help="Confirm what is held of a source, and take a board that was refused because it shrank.",
)
@click.pass_obj
def refresh(
    options: Options, mirror: Path | None, record: Path | None, accept: tuple[str, ...]
) -> int:
    """Fetch all sources now. Exits 1 if none succeeded, or one could not be saved."""

    async def fetch(services: Services) -> int:
        from bot.sources.refresh import accept_shrink

        for source, _, board in (name.partition(":") for name in accept):
            await accept_shrink(services.database, services.config, source, board or None)
        report = await refreshing.refresh(services, progress=terminal_origin().progress)
        if report.storage_fault:
            raise report.storage_fault
        if services.config.status.enabled:
            click.echo(await check_status(services), err=True)
        await delete_expired(services)
        if not report.any_succeeded:
            click.echo("sharprank: no source succeeded; the last good data stays.", err=True)
            return 1
        catalogue = services.snapshot.catalogue
        models = counted(len(catalogue.models), "model")
        click.echo(f"{models} on {counted(len(catalogue.by_benchmark), 'benchmark')}.")
        return 0

    return with_services(options.setup(offline=False, mirror=mirror, record=record), fetch)
