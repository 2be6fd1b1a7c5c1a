"""Finding a board and a method among words that also name models."""

from collections.abc import Callable
from typing import NamedTuple

from bot.alerts.words import board_words, plain, take
from bot.chat.origin import Origin
from bot.commands.declaration import Argument, Kind
from bot.commands.reading.rank_query import METHOD_WORDS, read_query
from bot.services import Services

METHOD = Argument("method", "How the board is scored", choices=("ability", "weighted", "zscore"))
BOARD = Argument("board", "coding, math, overall, value and more", Kind.BOARD)
_LINKS = {"at", "for", "in", "on"}


class BoardChoice(NamedTuple):
    """None where the words did not say."""

    board: str | None
    method: str | None
    names: str

    def words(self) -> str:
        return " ".join(filter(None, (self.board, self.method)))


def take_choice(services: Services, text: str, understood: Callable[[str], bool]) -> BoardChoice:
    """A board's word may be part of a name (Grok Code Fast), so it is taken only if need be."""
    method, text = take(text, METHOD_WORDS, "method")
    boards, words = board_words(services.config.ranking), text.split()
    choices = [
        BoardChoice(boards[plain(word)], method, _without(words, place))
        for place, word in reversed(list(enumerate(words)))
        if plain(word) in boards
    ]
    # A board's own name at the end is never doubted, since buttons write it there.
    if choices and plain(words[-1]) == choices[0].board:
        return choices[0]
    if not choices or understood(text):
        return BoardChoice(None, method, text)
    return next((choice for choice in choices if understood(choice.names)), choices[0])


async def settle(
    services: Services, words: str, origin: Origin, command: str = "rank"
) -> tuple[str, str]:
    """The board and method, with /rank's defaults for whichever `words` leaves out."""
    query = await read_query(services, words, origin, command)
    return query.board, query.method


def _without(words: list[str], place: int) -> str:
    start = place - 1 if place and plain(words[place - 1]) in _LINKS else place
    return " ".join(words[:start] + words[place + 1 :])
