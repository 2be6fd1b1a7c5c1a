"""A command is declared once. Slash commands, menus, the terminal and /help all come from here."""

from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, Generic, TypeVar

from bot.chat.origin import Origin
from bot.chat.reply import Audience, Button, Reply
from bot.language.errors import NoSenseError
from bot.language.text import nearest, plain, quoted
from bot.queries.about import HelpQuery
from bot.queries.query import Query
from bot.services import Services
from bot.wording.messages import say

Asked = TypeVar("Asked", bound=Query)


class Access(Enum):
    ANYONE = auto()
    MODERATOR = auto()
    OWNER = auto()


class Kind(Enum):
    """What an argument holds, which decides what is suggested for it."""

    WORDS = auto()
    MODEL = auto()
    BOARD = auto()
    BENCHMARK = auto()
    PERSON = auto()


@dataclass(frozen=True, slots=True)
class Argument:
    """On Discord an option. Its words are read with the others', as a typed line's are."""

    name: str
    help: str
    kind: Kind = Kind.WORDS
    required: bool = False
    choices: tuple[str, ...] = ()


MODEL = Argument("model", "A model's name, such as opus 5", Kind.MODEL, required=True)
BOARD = Argument("board", "coding, math, overall, value and more", Kind.BOARD)
METHOD = Argument("method", "How the board is scored", choices=("ability", "weighted", "zscore"))


@dataclass(frozen=True)
class Command(Generic[Asked]):
    query: type[Asked]
    summary: str  # at most 100 characters
    handler: Callable[[Services, Asked, Origin], Awaitable[Reply]]
    arguments: tuple[Argument, ...] = ()
    examples: tuple[str, ...] = ()
    access: Access = Access.ANYONE
    # Who sees the answer, for platforms that must decide before it is ready.
    audience: Audience = Audience.PUBLIC
    # Reached by buttons only, so it is in no menu.
    hidden: bool = False
    # Works even outside a chat's allowed channels.
    anywhere: bool = False
    # A moderators' command that the owners may run outside a group, on all chats.
    owners_in_private: bool = False

    @property
    def name(self) -> str:
        return self.query.command


class CommandTable:
    """In the order that menus and /help list them."""

    def __init__(self) -> None:
        self._by_name: dict[str, Command[Any]] = {}

    def __iter__(self) -> Iterator[Command[Any]]:
        return iter(self._by_name.values())

    def add(self, *commands: Command[Any]) -> None:
        self._by_name |= {command.name: command for command in commands}

    def of(self, query: Query) -> Command[Any]:
        return self._by_name[query.command]

    def resolve(self, line: str) -> tuple[Command[Any], str]:
        """The command that a line names, and the words after its name."""
        words = line.removeprefix("/").split()
        for length in (2, 1):
            name = " ".join(map(plain, words[:length]))
            if name in self._by_name:
                return self._by_name[name], " ".join(words[length:])
        if not words or list(map(plain, words)) == ["admin"]:
            return self._by_name["help"], " ".join(words)
        typed = quoted(" ".join(words[:2]) if plain(words[0]) == "admin" else words[0])
        problem = say("There is no command {typed}. See /help.", typed=typed)
        for near in nearest(typed[1:-1], (one.name for one in self if not one.hidden), limit=1):
            problem = say(
                "There is no command {typed}. Did you mean /{near}?", typed=typed, near=near
            )
        raise NoSenseError(problem, [Button(say("Help"), HelpQuery())])
