"""Rewrite the tables in docs/commands.md from the commands' declarations.

python -m scripts.command_reference
"""

import re
from pathlib import Path

from bot.commands.registry import COMMANDS
from bot.declaration import Access, Command
from bot.features.about.guide import usage

PAGE = Path(__file__).parents[1] / "docs" / "commands.md"
_GENERATED = re.compile(r"<!-- commands: (\w+) -->\n.*?<!-- end -->", re.DOTALL)


def refreshed(page: str) -> str:
    return _GENERATED.sub(
        lambda match: (
            f"<!-- commands: {match[1]} -->\n{_table(Access[match[1].upper()])}<!-- end -->"
        ),
        page,
    )


def _table(access: Access) -> str:
    listed = [command for command in COMMANDS if command.access is access and not command.hidden]
    return "| Command | What it does |\n|---|---|\n" + "".join(map(_row, listed))


def _row(command: Command) -> str:
    examples = ", ".join(f"`/{example}`" for example in command.examples if example != command.name)
    summary = command.summary.removesuffix(" (owners)")
    return f"| `{usage(command)}` | {summary}{f': {examples}' if examples else ''} |\n"


if __name__ == "__main__":
    PAGE.write_text(refreshed(PAGE.read_text(encoding="utf-8")), encoding="utf-8")
