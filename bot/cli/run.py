"""sharprank run"""

import asyncio
import select
import sys
import time
from collections.abc import Iterator
from contextlib import AsyncExitStack, suppress
from pathlib import Path

import click

from bot.adapters.layout import printable
from bot.adapters.terminal import OPENING_COMMAND, TerminalChat, render, terminal_origin
from bot.chat.platforms import tokens_set
from bot.cli.options import Options, with_services
from bot.cli.refresh import MIRROR
from bot.commands.layer import CommandLayer
from bot.errors import UserError
from bot.ops.key_check import note_key
from bot.ops.stop_signal import StopSignal
from bot.ops.tuning import keep_pauses_short
from bot.scheduling.refreshing import refresh
from bot.services import Services, Setup, open_services
from bot.text_files import decode_text

PIPE_SECONDS = 1.0
NO_TOKEN = "Set DISCORD_TOKEN or TELEGRAM_TOKEN to serve a chat: see .env.example."


@click.command(short_help="Serve every platform that has a token; with none, chat here.")
@click.option("--offline", is_flag=True, help="Fetch nothing, and serve what is stored.")
@MIRROR
@click.option(
    "--monitor-port",
    type=click.IntRange(0, 65535),
    metavar="PORT",
    envvar="SHARPRANK_MONITOR_PORT",
    help="Serve /healthz and /metrics here, whatever the config says.",
)
@click.option(
    "--hold",
    is_flag=True,
    help="After a mistake such as a rejected token, wait to be stopped instead of exiting. "
    "For supervisors that restart on every exit.",
)
@click.pass_obj
def run(
    options: Options, offline: bool, mirror: Path | None, monitor_port: int | None, hold: bool
) -> None:
    """Serve every platform that has a token. With none, chat in the terminal."""
    stop = StopSignal()
    try:
        _start(options, offline, mirror, monitor_port, stop)
    except UserError as error:
        if not hold:
            raise
        click.echo(f"sharprank: {printable(str(error))} Waiting to be restarted.", err=True)
    while hold and not stop.received:
        time.sleep(0.2)


def _start(
    options: Options, offline: bool, mirror: Path | None, monitor_port: int | None, stop: StopSignal
) -> None:
    if offline and mirror:
        raise UserError("Choose one of --offline and --mirror.")
    serving = bool(tokens_set(options.secrets()))
    # In the terminal chat, log lines would interrupt the conversation.
    setup = options.setup(offline=offline, mirror=mirror, log_level="info" if serving else "error")
    if not serving and not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        with_services(setup, _show_once)
        return
    from bot.ops.folder_lock import folder_lock

    port = setup.config.ops.monitor_port if monitor_port is None else monitor_port
    with folder_lock(setup.data_dir):
        asyncio.run(_run(setup, port, stop))


async def _run(setup: Setup, monitor_port: int, signalled: StopSignal) -> None:
    from bot.app import adapters_for, serve

    stop = signalled.event()
    async with AsyncExitStack() as stack:
        services = await stack.enter_async_context(open_services(setup))
        await note_key(services)
        layer = CommandLayer(services)
        adapters = adapters_for(services, layer)
        if adapters and monitor_port:
            from bot.ops.monitoring import monitoring

            await stack.enter_async_context(monitoring(services, layer, monitor_port))
        await services.prepare()
        await layer.prepare()
        keep_pauses_short()
        if stop.is_set():
            return
        if not adapters:
            chat = TerminalChat(layer, setup.data_dir / "charts")
            stack.push_async_callback(_cancel, asyncio.create_task(chat.run(stop)))
        await serve(services, adapters, stop)


async def _cancel(task: asyncio.Task[None]) -> None:
    task.cancel()
    with suppress(asyncio.CancelledError):
        await task


async def _show_once(services: Services) -> None:
    """Nobody is there to chat with, so answer what was piped in, or show what the bot would say."""
    if services.setup.mirror:
        await refresh(services)
    layer = CommandLayer(services)
    chat = TerminalChat(layer, services.setup.data_dir / "charts")
    if not await chat.answer_all(_piped_lines()):
        click.echo(render(await layer.execute(OPENING_COMMAND, terminal_origin())))
    click.echo(NO_TOKEN, err=True)


def _piped_lines() -> Iterator[str]:
    """A pipe that is open but silent, as a supervisor leaves it, counts as no input."""
    if (
        not sys.stdin
        or sys.stdin.isatty()
        or not select.select([sys.stdin], [], [], PIPE_SECONDS)[0]
    ):
        return
    piped = sys.stdin.buffer
    # A file is decoded whole. A pipe is answered line by line, as its lines arrive.
    for piece in [piped.read()] if piped.seekable() else piped:
        yield from decode_text(piece).split("\n")
