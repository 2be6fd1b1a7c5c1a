"""What owners ask of the bot itself. `HeldQuery` and `BotStatusQuery` are shared."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar, Self

from bot.errors import UserError
from bot.features.admin.chat_queries import models_in
from bot.language.subjects import Doubt
from bot.language.terms import Terms
from bot.language.text import plain
from bot.queries.admin import Paged
from bot.queries.query import Part, Query
from scoring.catalogue.entries import Model


@dataclass(frozen=True)
class RefreshQuery(Query):
    command: ClassVar[str] = "admin refresh"

    # Whose refused boards to take, as typed.
    source: str | None = None
    board: str | None = None

    @classmethod
    def read(cls, terms: Terms) -> Self:
        if not (words := terms.take_verbatim().split()):
            return cls()
        if plain(words[0]) != "accept" or len(words) not in {2, 3}:
            raise UserError(
                "To take a board that was refused: /admin refresh accept SOURCE [BOARD]"
            )
        return cls(*words[1:])

    def parts(self) -> Iterable[Part]:
        return self.source and "accept", self.source, self.board

    @property
    def is_storable(self) -> bool:
        return self.source is None


@dataclass(frozen=True)
class UnmatchedQuery(Paged):
    command: ClassVar[str] = "admin unmatched"

    containing: str = ""

    @classmethod
    def read_own(cls, terms: Terms) -> Self:
        return cls(terms.take_verbatim())

    def own_parts(self) -> Iterable[Part]:
        return (self.containing,)

    @property
    def is_storable(self) -> bool:
        return not self.containing


@dataclass(frozen=True)
class AliasQuery(Paged):
    command: ClassVar[str] = "admin alias"

    name: str = ""  # empty: list them
    model: Model | None = None  # None: remove it

    @classmethod
    def read_own(cls, terms: Terms) -> Self:
        if not (text := terms.take_verbatim()):
            return cls()
        name, equals, target = (part.strip(' "“”') for part in text.rpartition("="))
        action, _, removed = text.partition(" ")
        if removed and not equals and plain(action) == "remove":
            return cls(removed)
        if not name or not target:
            raise UserError("Write /admin alias NAME = MODEL, or /admin alias remove NAME.")
        model, *others = models_in(terms, target)
        if others:
            raise UserError("A name can mean only one model.")
        if isinstance(model, Doubt):  # A button for each choice would hold the typed name.
            raise UserError(model.problem)
        return cls(name, model)

    def own_parts(self) -> Iterable[Part]:
        return (self.name, "=", self.model) if self.model else (self.name and "remove", self.name)

    @property
    def is_storable(self) -> bool:
        return not self.name


@dataclass(frozen=True)
class ReloadQuery(Query):
    command: ClassVar[str] = "admin reload"


@dataclass(frozen=True)
class BackupQuery(Query):
    command: ClassVar[str] = "admin backup"


@dataclass(frozen=True)
class QuestionsQuery(Paged):
    command: ClassVar[str] = "admin questions"
