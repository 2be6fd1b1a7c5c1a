"""Every chat command as a terminal command, made from its declaration."""

from pathlib import Path
from typing import Any

import click
import msgspec

from bot.adapters.terminal import LOCAL_USER, render, terminal_origin
from bot.chat.reply import Reply
from bot.cli.options import Options, with_services
from bot.commands.layer import CommandLayer
from bot.commands.registry import COMMANDS
from bot.declaration import Access, Command
from bot.errors import UserError
from storage.errors import StorageError

# Each flag stands for the chat word that it is formatted into.
_WORDS = {
    "method": "{}",
    "limit": "top {}",
    "open": "open",
    "legacy": "legacy",
    "all_efforts": "all-efforts",
    "details": "details",
}
_ALL_EFFORTS = click.Option(["--all-efforts"], is_flag=True, help="List each effort apart.")
_METHOD = click.Option(["--method"], metavar="M", help="ability, weighted or zscore.")
_RANKING = (
    _METHOD,
    click.Option(["--limit"], type=click.IntRange(1, 10**8), metavar="N", help="How many rows."),
    click.Option(["--open"], is_flag=True, help="Only models with open weights."),
    click.Option(["--legacy"], is_flag=True, help="Include collapsed legacy models."),
    _ALL_EFFORTS,
)
_USER = click.Option(["--user"], default=LOCAL_USER, metavar="ID", help="Who is voting.")
_OUT = click.Option(
    ["--out"],
    required=True,
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE.png",
    help="Where to save the picture.",
)
_JSON = click.Option(["--json", "as_json"], is_flag=True, help="Print JSON.")
_DETAILS = click.Option(["--details"], is_flag=True, help="The full reply, with its sources.")
_DETAILED = {"rank", "pick", "model", "why", "compare", "price", "benchmark", "method", "sources"}
_FLAGS = {
    "rank": _RANKING,
    "pick": _RANKING,
    "chart": (*_RANKING, _OUT),
    "why": (_METHOD,),
    "benchmark": (_ALL_EFFORTS,),
    "vote": (_USER,),
    "myvotes": (_USER,),
    "forget": (_USER,),
}


def terminal_commands() -> list[click.Command]:
    admin = click.Group("admin", help="The owners' commands.")
    commands: list[click.Command] = [admin]
    for command in COMMANDS:
        # Moderators' commands act on a chat, and the terminal is none.
        if command.hidden or (command.access is Access.MODERATOR and not command.owners_in_private):
            continue
        made = _terminal_command(command)
        if command.access is not Access.ANYONE:
            admin.add_command(made)
        if command.access is Access.ANYONE or made.name == "unmatched":
            commands.append(made)
    return commands


def _terminal_command(command: Command[Any]) -> click.Command:
    @click.pass_obj
    def run(options: Options, /, words: tuple[str, ...], as_json: bool, **flags: Any) -> None:
        user, out = flags.pop("user", LOCAL_USER).strip(), flags.pop("out", None)
        if not user:
            raise UserError("--user needs an id.")
        extra = [_WORDS[flag].format(value) for flag, value in flags.items() if value]
        line = " ".join([command.name, *words, *extra])
        reply = with_services(
            options.setup(),
            lambda services: CommandLayer(services).execute(line, terminal_origin(user)),
        )
        if reply.failed:
            raise StorageError(render(reply))
        if out:
            _save(reply, out)
        click.echo(_json(reply) if as_json else render(reply))

    arguments = " ".join(
        argument.name.upper() if argument.required else f"[{argument.name.upper()}]"
        for argument in command.arguments
    )
    return click.Command(
        command.name.split()[-1],
        callback=run,
        params=[
            click.Argument(["words"], nargs=-1, metavar=arguments),
            *_FLAGS.get(command.name, ()),
            *([_DETAILS] if command.name in _DETAILED else []),
            _JSON,
        ],
        help=f"{command.summary}.",
        short_help=f"{command.summary}.",
        epilog="\n\n".join(f"Example: sharprank {e}".replace("$", "") for e in command.examples),
    )


def _json(reply: Reply) -> str:
    data = reply.data if reply.data is not None else {"text": click.unstyle(render(reply))}
    return msgspec.json.format(msgspec.json.encode(data), indent=2).decode()


def _save(reply: Reply, path: Path) -> None:
    if reply.image is None:
        raise UserError(f"There is nothing to draw. {click.unstyle(render(reply))}")
    try:
        path.write_bytes(reply.image.png)
    except OSError as error:
        raise UserError(f"Cannot write {path}: {error.strerror}") from None
