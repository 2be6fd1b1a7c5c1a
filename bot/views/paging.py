"""Long lists, a page at a time."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from bot.chat.origin import Origin
from bot.chat.platforms import Platform
from bot.chat.reply import Button, ButtonRow, Text
from bot.queries.query import Browsable
from bot.wording.messages import line, say

Item = TypeVar("Item")


@dataclass(frozen=True)
class Page(Generic[Item]):
    items: Sequence[Item]
    number: int
    last: int
    start: int  # the position of the first item in the whole list, from 0

    def turners(self, query: Browsable) -> list[Button]:
        """Buttons that ask the same for the neighbouring pages."""
        neighbours = ((say("‹ Back"), self.number - 1), (say("Next ›"), self.number + 1))
        return [
            Button(label, replace(query, page=number), in_place=True)
            for label, number in neighbours
            if 1 <= number <= self.last
        ]

    def buttons(self, query: Browsable) -> list[ButtonRow]:
        return [self.turners(query)] if self.last > 1 else []

    def notes(self) -> list[Text]:
        note = line("Page {number} of {last}.", number=self.number, last=self.last)
        return [note] if self.last > 1 else []


def page_of(items: Sequence[Item], number: int | None, size: int) -> Page[Item]:
    """A number past either end gives the nearest page, since lists shrink under old buttons."""
    last = max(1, math.ceil(len(items) / size))
    number = min(max(number or 1, 1), last)
    start = (number - 1) * size
    return Page(items[start : start + size], number, last, start)


def page_for(origin: Origin, items: Sequence[Item], number: int | None, size: int) -> Page[Item]:
    """One page in a chat; everything in the terminal, which can scroll."""
    if origin.platform is Platform.TERMINAL and number is None:
        size = max(len(items), 1)
    return page_of(items, number, size)
