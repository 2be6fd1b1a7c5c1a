"""How much a short reply may hold, to be read on one phone screen."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from bot.chat.reply import Reply, Text
from bot.languages import Language

_LONGER_TRANSLATED = 1.2


class Room(NamedTuple):
    """Each leaves space for the line that says how a question was read."""

    lines: int
    characters: int

    def holds(self, reply: Reply) -> bool:
        texts = [words_of(text) for text in (*reply.body, *reply.notes) if isinstance(text, Text)]
        whole = "\n".join([reply.title, *texts])
        lines = sum(map(bool, whole.splitlines()))
        share = 1 if reply.language is Language.ENGLISH else _LONGER_TRANSLATED
        return lines <= self.lines and len(whole) <= self.characters * share


LIST, ANSWER = Room(15, 760), Room(11, 600)


def with_room_for(reply: Reply, extras: Iterable[Text | None], room: Room = ANSWER) -> Reply:
    """With as many more lines as fit, in the order given."""
    for extra in filter(None, extras):
        if room.holds(longer := replace(reply, body=[*reply.body, extra])):
            reply = longer
    return reply


def words_of(text: Text) -> str:
    return "".join(span if isinstance(span, str) else span.text for span in text.spans)
