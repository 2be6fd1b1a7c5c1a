"""/help, and the welcome."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from bot import declaration
from bot.alerts.words import plain
from bot.chat.reply import BLANK, Audience, Block, Bold, Button, Code, Reply, Text
from bot.commands.declaration import Access, Argument, Command, Request
from bot.services import Services
from bot.wording import figures
from scoring.ranking import boards

# Each question, and the command that it is read as.
EXAMPLES = {
    "What's the best model for coding?": "rank coding",
    "Claude or ChatGPT for writing?": "compare Claude vs ChatGPT writing",
    "What can I run on 24 GB?": "pick overall 24 GB",
    "How much is Gemini Flash?": "price Gemini Flash",
    "Has Opus been nerfed?": "nerfed Opus",
}
_TRIES = {"Best for coding": "rank coding", "What's new": "new", "Vote": "vote"}


async def show_help(services: Services, request: Request) -> Reply:
    # The registry imports this module.
    from bot.commands.registry import COMMANDS

    listed = [command for command in COMMANDS if not command.hidden]
    topic = plain(request.text.removeprefix("/"))
    if topic == "admin":
        return _admin_help(listed)
    if topic in {"all", "commands", "details"}:
        return _every_command(services, listed)
    if topic:
        return _command_help(COMMANDS.resolve(topic)[0])
    return replace(
        welcome(),
        title="Ask me which AI model is best, what it costs, or if it was nerfed",
        body=_examples(),
    )


def welcome() -> Reply:
    tries = [Button(label, command) for label, command in _TRIES.items()]
    more = [
        Button("All commands", "help all", in_place=True),
        Button("For moderators", "help admin"),
    ]
    return Reply(
        "Hello, I am sharprank",
        [Text("I rank AI models from public leaderboards and your votes."), *_examples()],
        notes=[
            Text(
                "Mention me, message me or use /ask. Your data: /privacy. Moderators: /admin setup"
            )
        ],
        buttons=[tries, more],
    )


def _examples() -> list[Block]:
    return [
        Text(Bold(question), "\n", Code(f"/{command}")) for question, command in EXAMPLES.items()
    ]


def _every_command(services: Services, listed: list[declaration.Command[Any]]) -> Reply:
    return Reply(
        "Every command",
        _entries(listed, Access.ANYONE),
        notes=[
            Text(f"Boards: {', '.join(boards(services.config.ranking))}."),
            Text("More on one command: ", Code("/help rank")),
        ],
        buttons=[
            [Button("‹ Short", "help", in_place=True), Button("For moderators", "help admin")]
        ],
    )


def usage(command: declaration.Command[Any]) -> str:
    words = [
        argument.name.upper() if argument.required else f"[{argument.name.upper()}]"
        for argument in command.arguments
    ]
    return " ".join([f"/{command.name}", *words])


def _entries(commands: Iterable[declaration.Command[Any]], access: Access) -> list[Block]:
    return [
        Text(Code(f"/{next(iter(command.examples), command.name)}"), f"\n{command.summary}")
        for command in commands
        if command.access is access
    ]


def _admin_help(commands: list[declaration.Command[Any]]) -> Reply:
    owners = [
        Code(command.name.split()[1]) for command in commands if command.access is Access.OWNER
    ]
    return Reply(
        "For moderators",
        [
            *_entries(commands, Access.MODERATOR),
            BLANK,
            Text(Bold("For the bot's owners"), "\n/admin ", *figures.joined(owners, ", ")),
        ],
        notes=[Text("More on one command: ", Code("/help admin settings"))],
    )


def _command_help(command: declaration.Command[Any]) -> Reply:
    body: list[Block] = [Text(f"{command.summary}.")]
    for argument in command.arguments:
        choices = f" ({', '.join(argument.choices)})" if argument.choices else ""
        body.append(Text(Bold(argument.name.upper()), f": {argument.help}{choices}"))
    if command.examples:
        body += [BLANK, *(Text(Code(f"/{example}")) for example in command.examples)]
    return Reply(usage(command), body)


COMMANDS = (
    Command(
        "help",
        "What this bot can do, with examples",
        show_help,
        (Argument("command", "One command to explain, or admin"),),
        audience=Audience.QUIET,
        anywhere=True,
    ),
)
