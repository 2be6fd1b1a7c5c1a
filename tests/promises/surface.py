"""What a checkout offers to programs: commands, flags, config keys and JSON fields.

To record a release, run this file from a checkout of it:

    PYTHONPATH=. python PATH/TO/surface.py > PATH/TO/releases/COMMIT.json
"""

import asyncio
import json
import tempfile
from importlib import import_module
from pathlib import Path

import click
import msgspec

QUERIES = (
    "vote kimi k3 sharp",
    *(f"rank {board}" for board in ("coding", "math weighted", "value", "cost", "perception")),
    *(f"{name} kimi k3" for name in ("model", "why", "price", "nerfed", "vote")),
    *(f"why kimi k3 {words}" for words in ("math weighted", "coding zscore", "value")),
    *("pick coding", "compare kimi k3 vs claude opus 5", "benchmark", "benchmark gpqa diamond"),
    *("myvotes", "nerfed", "changes", "method", "method value", "sources", "sources arena"),
    *("rank coding 24gb", "fits kimi k3 24gb", "cost kimi k3 1m in 1m out", "status", "new"),
    *("ask best coding model under $2", "ask kimi k3 or claude opus 5", "admin held"),
    *("admin status", "admin unmatched", "admin alias", "admin backup"),
)


def flags():
    def walk(command, path):
        yield path
        for option in command.params:
            if isinstance(option, click.Option):
                yield from (f"{path} {flag}" for flag in option.opts)
                yield from [f"{path} ${option.envvar}"] if option.envvar else []
        for name, child in getattr(command, "commands", {}).items():
            yield from walk(child, f"{path} {name}")

    chat = (f"/{command.name}" for command in import_module("bot.commands.registry").COMMANDS)
    return sorted([*walk(import_module("bot.cli.main").cli, "sharprank"), *chat])


def fields(value, path=""):
    """Each path into a JSON value that is not null."""
    if isinstance(value, dict):
        for key, inner in value.items():
            yield f"{path}.{key}"
            yield from fields(inner, f"{path}.{key}")
    elif isinstance(value, list):
        for inner in value:
            yield from fields(inner, f"{path}[]")


async def json_fields(bot):
    origin = import_module("bot.adapters.terminal").terminal_origin()
    found = {}
    for line in QUERIES:
        data = msgspec.json.decode(msgspec.json.encode(await bot.data(line, origin)))
        found[line] = sorted(set(fields(data)))
    return found


async def _record():
    from bot.config.defaults import read_defaults
    from tests.support.harness import open_bot
    from tests.support.mirror import write_mirror

    with tempfile.TemporaryDirectory() as folder:
        async with open_bot(Path(folder, "data")) as bot:
            await bot.refresh(write_mirror(Path(folder, "mirror")))
            return {
                "flags": flags(),
                "json": await json_fields(bot),
                "config": read_defaults(),
            }


if __name__ == "__main__":
    print(json.dumps(asyncio.run(_record()), default=str, separators=(",", ":")))  # noqa: T201
