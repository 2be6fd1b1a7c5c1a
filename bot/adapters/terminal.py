"""Replies as text, and a chat in the terminal."""

import asyncio
import os
import sys
import threading
from collections.abc import Iterable, Sequence
from pathlib import Path

import click

from bot.adapters.layout import printable, span_text, table_text
from bot.chat.origin import Origin
from bot.chat.platforms import Platform
from bot.chat.reply import Block, Bold, Button, Code, Link, LinkButton, Menu, Reply, Span, Table
from bot.commands.asking import READ_ONLY
from bot.commands.gateway import Gateway
from bot.wording.figures import INDENT
from storage import private_files

TABLE_WIDTH = 78
LOCAL_USER = "local"
OPENING_COMMAND = "rank coding"
_LEAVE = {"quit", "exit", "q"}


def terminal_origin(user: str = LOCAL_USER) -> Origin:
    async def progress(line: str) -> None:
        click.echo(printable(line), err=True)

    return Origin(Platform.TERMINAL, user, progress=progress)


def render(reply: Reply) -> str:
    """With styles, which `click.echo` drops when the output is not a terminal."""
    links = [
        printable(f"{button.label}: {button.url}")
        for row in reply.buttons
        if not isinstance(row, Menu)
        for button in row
        if isinstance(button, LinkButton)
    ]
    notes = ("".join(printable(span_text(span)) for span in note.spans) for note in reply.notes)
    sections = [
        click.style(printable(reply.title), bold=True, underline=True) if reply.title else "",
        "\n".join(map(_block, reply.body)),
        "\n".join(links),
        "\n".join(click.style(note, dim=True) for note in notes),
    ]
    return "\n\n".join(filter(None, sections))


def _block(block: Block) -> str:
    if isinstance(block, Table):
        return table_text(block, TABLE_WIDTH)
    return "".join(map(_span, block.spans)).replace(INDENT, "\n").replace("\n", "\n    ")


def _span(span: Span) -> str:
    text = printable(span_text(span))
    if isinstance(span, Link):
        return f"{text} {click.style(f'<{printable(span.url)}>', dim=True)}"
    if isinstance(span, Code):
        return click.style(text, fg="cyan")
    return click.style(text, bold=True) if isinstance(span, Bold) else text


class TerminalChat:
    """Commands as in any chat. A button is pressed by typing its label."""

    def __init__(self, gateway: Gateway, pictures: Path) -> None:
        self._gateway = gateway
        self._pictures = pictures
        self._origin = terminal_origin()
        self._buttons: Sequence[Button] = ()

    async def run(self, stop: asyncio.Event) -> None:
        try:
            click.echo(
                "No token is set, so this is a terminal chat. Ask anything, or /quit to leave.\n"
            )
            await self.answer(OPENING_COMMAND)
            lines = _typed_lines()
            while True:
                click.echo("\n> ", nl=False)
                line = await lines.get()
                if line is None or _is_leaving(line):
                    return
                if line.strip():
                    await self.answer(line.strip())
        finally:
            stop.set()

    async def answer(self, line: str) -> None:
        typed = line.casefold()
        pressed = next((b for b in self._buttons if _key(b).casefold() == typed), None)
        if pressed:
            reply = await self._gateway.press(pressed.token, self._origin)
        elif self._is_command(line):
            reply = await self._gateway.run(line, self._origin)
        else:
            reply = await self._gateway.ask(line, self._origin)
        click.echo(render(reply))
        if reply.image:
            await asyncio.to_thread(self._save, reply.image.filename, reply.image.png)
        rows = (row.options if isinstance(row, Menu) else row for row in reply.buttons)
        if buttons := [button for row in rows for button in row if isinstance(button, Button)]:
            self._buttons = buttons
            keys = " ".join(f"[{printable(_key(button))}]" for button in buttons)
            click.echo(f"\nType a button's label: {click.style(keys, fg='cyan')}")

    def _is_command(self, line: str) -> bool:
        """Commands need no slash here. Any other first word begins a question."""
        first = line.split()[0].casefold() if line.strip() else "/"
        names = {command.name.split()[0] for command in self._gateway.commands}
        return first.startswith("/") or first in names - READ_ONLY

    async def answer_all(self, lines: Iterable[str]) -> bool:
        """False if there was nothing to answer."""
        answered = False
        for line in filter(None, map(str.strip, lines)):
            if _is_leaving(line):
                break
            click.echo(f"{chr(10) * answered}> {printable(line)[:200]}")
            await self.answer(line)
            answered = True
        return answered

    def _save(self, filename: str, png: bytes) -> None:
        path = self._pictures / filename
        try:
            private_files.create(path)
            path.write_bytes(png)
            click.echo(f"Saved {path}")
        except OSError as error:
            click.echo(f"Cannot save {path}: {error.strerror}")


def _is_leaving(line: str) -> bool:
    return line.strip().lstrip("/").casefold() in _LEAVE


def _key(button: Button) -> str:
    """The label without its emoji and arrows."""
    words = [word for word in button.label.split() if any(map(str.isalnum, word))]
    return " ".join(words).rstrip("?")


def _typed_lines() -> asyncio.Queue[str | None]:
    """Each line, then None at the end of input."""
    loop = asyncio.get_running_loop()
    lines: asyncio.Queue[str | None] = asyncio.Queue()

    def read() -> None:
        # Unbuffered: a thread that holds the lock of sys.stdin would abort the interpreter's exit.
        with os.fdopen(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as typed:
            for line in typed:
                loop.call_soon_threadsafe(lines.put_nowait, line.decode(errors="replace"))
        loop.call_soon_threadsafe(lines.put_nowait, None)

    threading.Thread(target=read, daemon=True).start()
    return lines
