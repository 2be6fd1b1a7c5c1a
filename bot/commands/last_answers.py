"""In a private chat, "and for math?" follows the last answer without replying to it."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from bot.chat.origin import Origin
from bot.chat.reply import Button, Menu, Reply
from bot.clock import Clock

KEPT = timedelta(minutes=10)
MOST_PEOPLE = 1000


class LastAnswers:
    """Only the tokens of an answer's buttons are kept, in memory. The question is not."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._by_person: dict[str, tuple[datetime, list[str]]] = {}

    def note(self, origin: Origin, reply: Reply) -> None:
        if origin.group or not origin.person or reply.baffled:
            return
        now, kept = self._clock.now(), self._by_person
        rows = (row for row in reply.buttons if not isinstance(row, Menu))
        kept.pop(origin.person, None)
        kept[origin.person] = now, [b.token for row in rows for b in row if isinstance(b, Button)]
        while len(kept) > MOST_PEOPLE or now - next(iter(kept.values()))[0] > KEPT:
            del kept[next(iter(kept))]

    def of(self, origin: Origin) -> Sequence[str]:
        last = None if origin.group else self._by_person.get(origin.person or "")
        return last[1] if last and self._clock.now() - last[0] <= KEPT else ()
