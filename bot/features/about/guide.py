"""/help, and the welcome."""

from collections.abc import Iterable, Sequence
from typing import Any

from bot.chat.origin import Lack
from bot.chat.reply import BLANK, Block, Bold, Button, Code, Reply, Text
from bot.config.model import Config
from bot.declaration import Access, Command
from bot.languages import translated
from bot.leaderboards.snapshot import Snapshot
from bot.queries.about import HelpQuery
from bot.queries.news import NewQuery
from bot.queries.rankings import RankQuery
from bot.queries.votes import VoteQuery
from bot.questions.examples import example_questions
from bot.wording import figures
from bot.wording.lacks import lack_lines
from bot.wording.messages import line, say
from scoring.ranking import boards

WELCOME_QUESTIONS = 3


def welcome(snapshot: Snapshot, lacks: Sequence[Lack]) -> Reply:
    questions = list(example_questions(snapshot).items())[:WELCOME_QUESTIONS]
    return Reply(
        say("Hello! Ask me which AI model is best, what it costs, or if it was nerfed"),
        [line("Tap a question, mention me or use /ask."), *lack_lines(lacks)],
        [line("More: /help. Your data: /privacy. Moderators: /admin setup")],
        [[Button(translated(text), query)] for text, query in questions],
    )


def introduction(snapshot: Snapshot) -> Reply:
    tries = [
        Button(say("Best for coding"), RankQuery("coding")),
        Button(say("What's new"), NewQuery()),
        Button(say("Vote"), VoteQuery()),
    ]
    every = Button(say("All commands"), HelpQuery("all"), in_place=True)
    return Reply(
        say("Ask me which AI model is best, what it costs, or if it was nerfed"),
        _examples(snapshot),
        [line("Mention me, message me or use /ask. Your data: /privacy. Moderators: /admin setup")],
        [tries, [every, _moderators_button()]],
    )


def every_command(config: Config, commands: Sequence[Command[Any]]) -> Reply:
    return Reply(
        say("Every command"),
        _entries(commands, Access.ANYONE),
        [line("Boards: {boards}.", boards=", ".join(boards(config.ranking))), _more_on("rank")],
        [[Button(say("‹ Short"), HelpQuery(), in_place=True), _moderators_button()]],
    )


def for_moderators(commands: Sequence[Command[Any]]) -> Reply:
    owners = [Code(one.name.split()[1]) for one in commands if one.access is Access.OWNER]
    return Reply(
        say("For moderators"),
        [
            *_entries(commands, Access.MODERATOR),
            BLANK,
            Text(Bold(say("For the bot's owners")), "\n/admin ", *figures.joined(owners, ", ")),
        ],
        [_more_on("admin settings")],
    )


def one_command(command: Command[Any]) -> Reply:
    body: list[Block] = [line("{summary}.", summary=translated(command.summary))]
    for argument in command.arguments:
        choices = f" ({', '.join(argument.choices)})" if argument.choices else ""
        body.append(Text(Bold(argument.name.upper()), f": {translated(argument.help)}{choices}"))
    if command.examples:
        body += [BLANK, *(Text(Code(f"/{example}")) for example in command.examples)]
    return Reply(usage(command), body)


def usage(command: Command[Any]) -> str:
    words = [
        argument.name.upper() if argument.required else f"[{argument.name.upper()}]"
        for argument in command.arguments
    ]
    return " ".join([f"/{command.name}", *words])


def _examples(snapshot: Snapshot) -> list[Block]:
    return [
        Text(Bold(translated(question)), "\n", Code(f"/{query.line(snapshot.names.spelling)}"))
        for question, query in example_questions(snapshot).items()
    ]


def _entries(commands: Iterable[Command[Any]], access: Access) -> list[Block]:
    return [
        Text(
            Code(f"/{next(iter(command.examples), command.name)}"),
            f"\n{translated(command.summary)}",
        )
        for command in commands
        if command.access is access
    ]


def _more_on(command: str) -> Text:
    return line("More on one command: {example}", example=Code(f"/help {command}"))


def _moderators_button() -> Button:
    return Button(say("For moderators"), HelpQuery("admin"))
