"""In a private chat, "and for math?" follows the last answers without replying to them."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from bot.chat.origin import Origin
from bot.clock import Clock

KEPT = timedelta(minutes=10)
MOST_PEOPLE = 1000
MOST_TURNS = 4


class LastAnswers:
    """Only the commands that answered are kept, in memory. The questions are not."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._by_person: dict[str, tuple[datetime, list[str]]] = {}

    def note(self, origin: Origin, line: str) -> None:
        if origin.group or not origin.person:
            return
        now, kept = self._clock.now(), self._by_person
        lines = [line, *self.of(origin)][:MOST_TURNS]
        kept.pop(origin.person, None)
        kept[origin.person] = now, lines
        while len(kept) > MOST_PEOPLE or now - next(iter(kept.values()))[0] > KEPT:
            del kept[next(iter(kept))]

    def of(self, origin: Origin) -> Sequence[str]:
        """The latest first."""
        last = None if origin.group else self._by_person.get(origin.person or "")
        return last[1] if last and self._clock.now() - last[0] <= KEPT else ()
