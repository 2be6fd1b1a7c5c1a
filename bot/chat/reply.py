"""A platform-neutral reply. Every string in it is literal text: adapters do the escaping."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, Protocol

from bot.languages import Language, current_language
from scoring.advice.week import CheckInRound
from scoring.catalogue.entries import Model


@dataclass(frozen=True, slots=True)
class Bold:
    text: str


@dataclass(frozen=True, slots=True)
class Code:
    """Something to type."""

    text: str


@dataclass(frozen=True, slots=True)
class Link:
    text: str
    url: str


Span = str | Bold | Code | Link


@dataclass(frozen=True, slots=True, init=False)
class Text:
    """One entry, of one or more lines. A reply that is too long is cut between entries."""

    spans: tuple[Span, ...]

    def __init__(self, *spans: Span) -> None:
        object.__setattr__(self, "spans", spans)


@dataclass(frozen=True, slots=True)
class Table:
    """Monospaced columns: the first aligned left and shortened to fit a phone, the rest right."""

    header: Sequence[str]
    rows: Sequence[Sequence[str]]


Block = Text | Table
BLANK = Text()


class Printable(Protocol):
    def line(self, naming: Callable[[Model], str]) -> str: ...


# Opaque, and at most 64 bytes.
Token = str


@dataclass(frozen=True, slots=True)
class Button:
    """Answers a query for whoever presses it."""

    label: str
    # The layer replaces the query with a token before an adapter sees it.
    query: Printable | Token
    # For the person who asked, the answer replaces this message. Others get their own.
    in_place: bool = False
    selected: bool = False

    @property
    def token(self) -> Token:
        assert isinstance(self.query, str), "the reply was not sealed"
        return self.query


@dataclass(frozen=True, slots=True)
class LinkButton:
    label: str
    url: str


@dataclass(frozen=True, slots=True)
class Menu:
    """A whole row of choices: a drop-down on Discord, small keys on Telegram."""

    prompt: str
    options: Sequence[Button]
    # One short label per option, where the options' own labels are too long for keys.
    keys: Sequence[str] = ()


ButtonRow = Sequence[Button | LinkButton] | Menu


@dataclass(frozen=True, slots=True)
class Image:
    png: bytes
    filename: str
    alt: str


@dataclass(frozen=True, slots=True)
class Card:
    """Marks a message whose tally is kept up to date. On one model's, reactions are votes."""

    model: int
    detailed: bool = False  # /model's card rather than /vote's
    check_in: CheckInRound | None = None
    language: Language | None = None  # set on a private card, which has no chat to follow


class Audience(Enum):
    PUBLIC = auto()
    # Only the asker where the platform can do that, otherwise the chat.
    QUIET = auto()
    # Never the chat.
    PRIVATE = auto()


@dataclass(frozen=True, slots=True)
class Reply:
    title: str = ""
    body: Sequence[Block] = ()
    # Small print: weights, data age, credits. Never cut.
    notes: Sequence[Text] = ()
    buttons: Sequence[ButtonRow] = ()  # at most five rows of five
    image: Image | None = None
    audience: Audience = Audience.PUBLIC
    # The whole answer in one line of at most 200 characters. Enough for a button press.
    toast: str | None = None
    card: Card | None = None
    # Set by the layer: edit the message whose button was pressed, instead of sending a new one.
    replaces: bool = False
    failed: bool = False
    data: Mapping[str, Any] | None = None  # what the terminal's --json prints
    reading: Mapping[str, Any] | None = None  # how a question was read, as `ask --json` prints it
    query: Printable | None = None  # what it answers, set by the layer
    # For "the third one": the models of its rows, where its buttons do not name them all.
    listed: Sequence[Model] = ()
    rows_before: int = 0  # on earlier pages
    places: Sequence[int | None] = ()  # that those rows show
    # The words made no sense, as a command or as a question. They may be for another bot.
    baffled: bool = False
    # Refused for its pace or its channel, which a mention is not told.
    unwelcome: bool = False
    # For the few words that an adapter adds.
    language: Language = field(default_factory=current_language)


def notice(text: str, audience: Audience = Audience.QUIET, *, failed: bool = False) -> Reply:
    """A one-line answer."""
    toast = text if len(text) <= 200 else None
    return Reply(body=[Text(text)], toast=toast, audience=audience, failed=failed)
