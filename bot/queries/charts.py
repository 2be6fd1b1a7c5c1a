"""Pictures."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import ClassVar, Literal, Self

from bot.chat.reply import Button
from bot.errors import UserError
from bot.language.errors import NoSenseError, UnclearError
from bot.language.scanning import board_words
from bot.language.subjects import is_filler, missing, take_model
from bot.language.terms import Terms
from bot.language.text import nearest, quoted
from bot.queries.models import CompareQuery, ModelQuery
from bot.queries.query import Part, Query
from bot.queries.rankings import RankQuery, take_board
from bot.wording.messages import say
from scoring.methods.settings import OVERALL
from scoring.ranking import COLLAPSING_BOARDS

ChartKind = Literal["rank", "value", "trend", "compare"]
# "value" is a board too, so any other kind goes before it.
KINDS: tuple[ChartKind, ...] = ("rank", "trend", "compare", "value")


@dataclass(frozen=True)
class ChartQuery(Query):
    command: ClassVar[str] = "chart"
    strict: ClassVar[bool] = True

    kind: ChartKind
    of: RankQuery | ModelQuery | CompareQuery  # a ranking for "value", and a model for "trend"

    @classmethod
    def read(cls, terms: Terms) -> Self:
        """The kind may stand anywhere, and a board alone means its ranking."""
        boards = board_words(terms.snapshot.config.ranking)
        kind = next((kind for kind in KINDS if terms.says(kind)), None)
        if kind and kind in {"compare", "trend"}:
            of = CompareQuery.read(terms) if kind == "compare" else _trend_of(terms)
            # Beside a name, as in /model, a stray word is no mistake.
            terms.says(*(term.text for term in terms.unused() if is_filler(term)))
            return cls(kind, of)
        if kind == "value":
            query = RankQuery.read(terms)
            if terms.says(*boards) or query.board not in {None, OVERALL, *COLLAPSING_BOARDS}:
                raise UserError(
                    say(
                        "The value chart takes no board. Try /chart rank {board}.",
                        board=query.board,
                    )
                )
            return cls(kind, replace(query, board=None))
        if kind or any(term.text in boards for term in terms.all):
            return cls("rank", RankQuery.read(terms))
        raise _no_kind(terms)

    def parts(self) -> Iterable[Part]:
        return self.kind, *self.of.parts()


def _trend_of(terms: Terms) -> ModelQuery:
    board = take_board(terms)
    if not (model := take_model(terms)):
        raise missing(terms.snapshot, "chart trend")
    return ModelQuery(model, board)


def _no_kind(terms: Terms) -> UnclearError:
    usage = say("Try /chart rank coding, /chart value, /chart trend NAME or /chart compare A vs B.")
    usual = [
        Button(say("Ranking"), ChartQuery("rank", RankQuery())),
        Button(say("Value"), ChartQuery("value", RankQuery())),
    ]
    if not terms.all:
        return UnclearError(" ".join((say("Which chart?"), usage)), usual)
    first = terms.all[0]
    problem = " ".join((say("{typed} is not a kind of chart.", typed=quoted(first.text)), usage))
    for kind in nearest(first.text, KINDS, 1):
        first.text = kind
        return UnclearError(problem, [Button(kind, ChartQuery.read(terms))])
    return NoSenseError(problem)
