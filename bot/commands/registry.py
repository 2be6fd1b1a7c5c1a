"""Every command, in the order that menus and /help list them."""

from bot.chat.reply import Button
from bot.commands.admin import (
    backup,
    ban,
    check_in,
    communities,
    digest,
    moderation,
    owner,
    reports,
    settings,
    setup,
    void,
    watch,
)
from bot.commands.declaration import Command
from bot.commands.member import (
    ask,
    benchmark,
    changes,
    chart,
    compare,
    cost,
    fits,
    follow,
    guide,
    method,
    model,
    myvotes,
    nerfed,
    new,
    pick,
    price,
    privacy,
    rank,
    sources,
    status,
    vote,
    week,
    why,
)
from bot.text.words import NoSenseError, nearest, plain, quoted

_MODULES = (
    *(ask, rank, pick, model, why, compare, price, cost, fits, benchmark, chart),
    *(vote, myvotes, nerfed, week, follow, status, new, changes, method, sources, guide, privacy),
    *(setup, settings, watch, digest, check_in, moderation, ban, void, reports),
    *(owner, communities, backup),
)
COMMANDS: tuple[Command, ...] = tuple(command for module in _MODULES for command in module.COMMANDS)
_BY_NAME = {command.name: command for command in COMMANDS}


def resolve(line: str) -> tuple[Command, str]:
    """The command that a line names, and the words after its name."""
    words = line.removeprefix("/").split()
    for length in (2, 1):
        name = " ".join(map(plain, words[:length]))
        if name in _BY_NAME:
            return _BY_NAME[name], " ".join(words[length:])
    if not words or list(map(plain, words)) == ["admin"]:
        return _BY_NAME["help"], " ".join(words)
    typed = " ".join(words[:2]) if plain(words[0]) == "admin" else words[0]
    near = nearest(typed, (command.name for command in COMMANDS if not command.hidden), limit=1)
    hint = f"Did you mean /{near[0]}?" if near else "See /help."
    raise NoSenseError(f"There is no command {quoted(typed)}. {hint}", [Button("Help", "help")])
