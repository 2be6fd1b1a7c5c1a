"""A command is declared once. Slash commands, menus, the terminal and /help all come from here."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from bot.chat.origin import Origin
from bot.chat.reply import Audience, Reply
from bot.services import Services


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
    """On Discord an option. Everywhere, the values reach the handler as one line of words."""

    name: str
    help: str
    kind: Kind = Kind.WORDS
    required: bool = False
    choices: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Request:
    text: str  # the words after the command's name
    origin: Origin
    earlier: Sequence[str] = ()  # the commands of the buttons on the answer that this follows


@dataclass(frozen=True, slots=True)
class Command:
    name: str  # "rank", or "admin ban" for a subcommand
    summary: str  # at most 100 characters
    handler: Callable[[Services, Request], Awaitable[Reply]]
    arguments: tuple[Argument, ...] = ()
    examples: tuple[str, ...] = ()
    access: Access = Access.ANYONE
    # A moderators' command that the owners may run outside a group, on all chats.
    owners_in_private: bool = False
    # Who sees the answer, for platforms that must decide before it is ready.
    audience: Audience = Audience.PUBLIC
    # Reached by buttons only, so it is in no menu.
    hidden: bool = False
    # Works even outside a chat's allowed channels.
    anywhere: bool = False
