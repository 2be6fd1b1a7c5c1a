"""The bot itself: help, its sources, and what it keeps."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar, Self

from bot.errors import UserError
from bot.language.terms import Terms
from bot.language.text import nearest, plain, quoted
from bot.language.vocabulary import is_in, sections
from bot.queries.query import Browsable, Part, Query
from bot.sources.credits import CREDITS
from bot.wording.messages import say
from scoring.families import squashed


@dataclass(frozen=True)
class HelpQuery(Query):
    command: ClassVar[str] = "help"

    topic: str = ""  # "admin", "all", a command's name, or one of the bot's own words

    @classmethod
    def read(cls, terms: Terms) -> Self:
        topic = plain(terms.take_rest().lstrip("/ "))
        return cls("all" if topic in {"commands", "details"} else topic)

    @property
    def is_storable(self) -> bool:
        return self.topic in {"", "all", "admin", *_own_topics()}

    @property
    def meaning(self) -> str | None:
        """The topic that explains these words, if they are the bot's own."""
        if self.topic in _own_topics():
            return self.topic
        return next((t for t in sections()["meanings"] if is_in("meanings", t, self.topic)), None)

    def parts(self) -> Iterable[Part]:
        return (self.topic,)


def _own_topics() -> set[str]:
    return {*sections()["courtesies"], *sections()["meanings"], "fairness", "nature"}


@dataclass(frozen=True)
class SourcesQuery(Browsable):
    command: ClassVar[str] = "sources"

    source: str | None = None  # its id

    @classmethod
    def read_own(cls, terms: Terms) -> Self:
        if not (typed := terms.take_rest()):
            return cls()
        for key, source in CREDITS.items():
            if squashed(typed) in {squashed(key), squashed(source.name)}:
                return cls(key)
        choices = ", ".join(nearest(typed, CREDITS) or CREDITS)
        raise UserError(
            say(
                "No source is called {typed}. Try: {choices}.", typed=quoted(typed), choices=choices
            )
        )

    def own_parts(self) -> Iterable[Part]:
        return (self.source,)


@dataclass(frozen=True)
class PrivacyQuery(Browsable):
    command: ClassVar[str] = "privacy"


@dataclass(frozen=True)
class ForgetQuery(Query):
    command: ClassVar[str] = "forget"

    confirmed: bool | None = None  # None: not asked yet

    @classmethod
    def read(cls, terms: Terms) -> Self:
        """Only the one word confirms, so "do not confirm" deletes nothing."""
        answers = {"confirm": True, "cancel": False}
        return cls(terms.take_one(answers, "answer") if len(terms.all) == 1 else None)

    def parts(self) -> Iterable[Part]:
        return ({True: "confirm", False: "cancel", None: None}[self.confirmed],)


@dataclass(frozen=True)
class TellQuery(Query):
    """Sends a question that missed to the owners. The question itself is only in memory."""

    command: ClassVar[str] = "tell"

    ticket: str = ""
    sends: bool = False  # or else shows what would be sent

    @classmethod
    def read(cls, terms: Terms) -> Self:
        ticket, _, action = terms.take_verbatim().partition(" ")
        return cls(ticket, action == "send")

    def parts(self) -> Iterable[Part]:
        return self.ticket, self.sends and "send"

    @property
    def is_storable(self) -> bool:
        return False
