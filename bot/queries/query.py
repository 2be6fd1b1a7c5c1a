"""What every query can do: be read from terms, and print itself as a line that reads back equal."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import ClassVar, Self

from bot.language.terms import PageNumber, Terms
from bot.languages import Language, speaking
from scoring.catalogue.entries import Model
from scoring.families import Family
from scoring.records import Medium

# None, False and "" are left out.
Part = str | Model | Family | bool | None


@dataclass(frozen=True)
class Query:
    command: ClassVar[str]  # "rank", or "admin ban" for a subcommand
    # Whether a word that it has no use for is a mistake. Else only amounts and limits are.
    strict: ClassVar[bool] = False

    @classmethod
    def read(cls, terms: Terms) -> Self:
        """Takes the terms that it uses."""
        return cls()

    def parts(self) -> Iterable[Part]:
        """What follows the command's name."""
        return ()

    @property
    def is_private(self) -> bool:
        """Whether its answer is for the asker alone, though its command's is not."""
        return False

    @property
    def is_storable(self) -> bool:
        """Whether its line holds no free text and names no person."""
        return True

    def meant(self) -> "Query":
        """What is answered: itself, unless it is another command's question."""
        return self

    def line(self, naming: Callable[[Model], str]) -> str:
        """As it could be typed, without the slash."""
        return " ".join([word if isinstance(word, str) else naming(word) for word in self._words])

    @cached_property
    def _words(self) -> tuple[str | Model, ...]:
        """Kept, since a menu's buttons are reused and printed for every reply."""
        words: list[str | Model] = [self.command]
        follows_a_name = False
        with speaking(Language.ENGLISH):
            parts = list(self.parts())
        for part in parts:
            if not part or isinstance(part, bool):
                continue
            # "Qwen image" would be read as one name.
            words += ["for"] if follows_a_name and part in tuple(Medium) else []
            words.append(part.name if isinstance(part, Family) else part)
            follows_a_name = not isinstance(part, str)
        return tuple(words)


@dataclass(frozen=True, kw_only=True)
class Browsable(Query):
    """Its answer has a short form and a full one, and may have pages."""

    details: bool = False
    page: int | None = None

    @classmethod
    def read(cls, terms: Terms) -> Self:
        details, page = terms.says("details", "detail"), terms.take(PageNumber)
        return replace(cls.read_own(terms), details=details, page=page.number if page else None)

    @classmethod
    def read_own(cls, terms: Terms) -> Self:
        return cls()

    def parts(self) -> Iterable[Part]:
        return (
            *self.own_parts(),
            self.details and "details",
            self.page is not None and f"p:{self.page}",
        )

    def own_parts(self) -> Iterable[Part]:
        return ()

    def in_full(self) -> Self:
        return replace(self, details=True, page=None)

    def in_short(self) -> Self:
        return replace(self, details=False, page=None)


def joined(subjects: Iterable[Part], joint: str = "vs") -> Iterator[Part]:
    for place, subject in enumerate(subjects):
        yield place > 0 and joint
        yield subject
