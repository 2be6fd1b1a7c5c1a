"""Rankings, picks, and how they come about. A board or a method that was not said is None."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields, replace
from typing import ClassVar, Self

from bot.errors import UserError
from bot.language.filters import take_filters
from bot.language.printing import filter_phrases
from bot.language.scanning import board_words
from bot.language.subjects import missing, subject_of, take_subject
from bot.language.terms import Terms, Top
from bot.language.text import quoted
from bot.language.vocabulary import phrases
from bot.queries.query import Browsable, Part
from bot.wording.messages import any_of, say
from scoring.advice.alternatives import Aim, Yardstick
from scoring.advice.extremes import Extreme
from scoring.advice.filters import NO_FILTERS, Filters
from scoring.methods.settings import OVERALL
from scoring.names.scanner import Name, Subject

METHOD_WORDS = {
    "ability": "ability",
    "weighted": "weighted",
    "zscore": "zscore",
    "z-score": "zscore",
}
OPTION_WORDS = {*METHOD_WORDS, "here", "legacy", "all-efforts", "details", "open", "local", "tools"}


@dataclass(frozen=True)
class ListQuery(Browsable):
    """The models of a board, within limits."""

    strict: ClassVar[bool] = True

    board: str | None = None
    method: str | None = None
    filters: Filters = NO_FILTERS
    here: bool = False
    legacy: bool = False
    all_efforts: bool = False
    limit: int | None = None

    @classmethod
    def read_own(cls, terms: Terms) -> Self:
        top = terms.take(Top)
        if top and not top.rows:
            raise UserError(say("The limit must be at least 1."))
        for_coding = names_a_coding_product(terms)
        # Beside a task such as coding, "video" is something that the model must take in.
        settings = terms.snapshot.config.ranking
        tasks = {
            w for w, its in board_words(settings).items() if its in (OVERALL, *settings.task_boards)
        } - {"best"}
        has_task = any(term.text in tasks for term in terms.unused())
        media = None if has_task else _take_media_board(terms)
        board, filters = _take_task(terms, take_filters(terms))
        board = media or board
        return cls(
            board or ("coding" if for_coding else None),
            take_method(terms),
            filters,
            here=terms.says("here"),
            legacy=terms.says("legacy"),
            all_efforts=terms.says("all-efforts"),
            limit=top.rows if top else None,
        )

    def own_parts(self) -> Iterable[Part]:
        yield self.board
        yield self.method != self.board and self.method
        yield from filter_phrases(self.filters)
        yield self.all_efforts and "all-efforts"
        yield self.here and "here"
        yield self.legacy and "legacy"
        yield self.limit is not None and f"top {self.limit}"

    @classmethod
    def like(cls, other: "ListQuery") -> Self:
        """The same list, for another command."""
        return cls(**{field.name: getattr(other, field.name) for field in fields(ListQuery)})


@dataclass(frozen=True)
class RankQuery(ListQuery):
    command: ClassVar[str] = "rank"

    @classmethod
    def read_own(cls, terms: Terms) -> Self:
        query = super().read_own(terms)
        filters, cheapest = query.filters, board_words(terms.snapshot.config.ranking).get("cheap")
        if not query.board and filters.said_cheap and not filters.machine:
            return replace(query, board=cheapest, filters=replace(filters, max_price=None))
        return query


@dataclass(frozen=True)
class PickQuery(ListQuery):
    command: ClassVar[str] = "pick"

    yardstick: Yardstick | None = None  # the model to find alternatives to
    extreme: Extreme | None = None

    @classmethod
    def read_own(cls, terms: Terms) -> Self:
        yardstick, extreme = _take_yardstick(terms), _take_extreme(terms)
        return replace(super().read_own(terms), yardstick=yardstick, extreme=extreme)

    def own_parts(self) -> Iterable[Part]:
        if not self.yardstick:
            return self.extreme, *super().own_parts()
        board, *rest = super().own_parts()
        # A size would be read as part of the name.
        return board, "like", *self.yardstick, bool(self.filters.machine) and "on", *rest


@dataclass(frozen=True)
class WhyQuery(Browsable):
    command: ClassVar[str] = "why"

    subject: Subject
    board: str | None = None
    method: str | None = None

    @classmethod
    def read_own(cls, terms: Terms) -> Self:
        board, method = take_board(terms), take_method(terms)
        if not (subject := take_subject(terms)):
            raise missing(terms.snapshot, cls.command)
        return cls(subject, board, method)

    def own_parts(self) -> Iterable[Part]:
        return self.subject, self.board, self.method != self.board and self.method


@dataclass(frozen=True)
class MethodQuery(Browsable):
    command: ClassVar[str] = "method"
    strict: ClassVar[bool] = True

    board: str | None = None
    method: str | None = None

    @classmethod
    def read_own(cls, terms: Terms) -> Self:
        return cls(take_board(terms), take_method(terms))

    def own_parts(self) -> Iterable[Part]:
        return self.board, self.method != self.board and self.method


def _take_yardstick(terms: Terms) -> Yardstick | None:
    """ "like NAME", "than NAME" or "instead of NAME"."""
    joints = (term for term in terms.unused() if term.text in {"like", "than", "instead"})
    if not (joint := next(joints, None)):
        return None
    named = next((term for term in terms.of(Name) if term.start > joint.start), None)
    if not named:
        raise missing(terms.snapshot, "pick like")
    joint.used = named.used = True
    terms.says("of")
    return Yardstick(
        subject_of(terms, named), terms.take_one({aim.value: aim for aim in Aim}, "aim")
    )


def _take_extreme(terms: Terms) -> Extreme | None:
    for extreme in Extreme:
        if match := phrases("extremes", extreme.name.lower()).search(terms.text):
            for term in terms.unused():
                term.used = match.start() <= term.start < match.end()
            return extreme
    return None


def take_method(terms: Terms) -> str | None:
    return terms.take_one(METHOD_WORDS, "method")


def take_board(terms: Terms) -> str | None:
    """ "best" names a board only when no other word does."""
    names = board_words(terms.snapshot.config.ranking)
    tasks = {word: board for word, board in names.items() if word != "best"}
    media = _take_media_board(terms)
    return media or terms.take_one(tasks, "board") or terms.take_one(names, "board")


def _take_media_board(terms: Terms) -> str | None:
    """Several words may name it, in any order: "image to video", "photos image"."""
    settings = terms.snapshot.config.ranking
    names = {
        word: board for word, board in board_words(settings).items() if board in settings.media
    }
    left = [term for term in terms.unused() if isinstance(term.value, str)]
    for length in (3, 2, 1):
        for run in (left[at : at + length] for at in range(len(left) - length + 1)):
            if board := names.get("-".join(term.text for term in run)):
                for term in run:
                    term.used = True
                return _with_its_kind(terms, board, names)
    return None


def _with_its_kind(terms: Terms, board: str, names: Mapping[str, str]) -> str:
    settings = terms.snapshot.config.ranking
    kinds = {kind for kind in settings.media if settings.whole_of(kind) == board != kind}
    words = {word: kind for word, kind in names.items() if kind in kinds}
    words |= {kind.rpartition("-")[2]: kind for kind in kinds}
    terms.says(settings.whole_of(board))
    return terms.take_one(words, "board") or board


def names_a_coding_product(terms: Terms) -> bool:
    named = (term.value.words for term in terms.all if isinstance(term.value, Name))
    return any(map(phrases("words", "coding_products").fullmatch, named))


def _take_task(terms: Terms, filters: Filters) -> tuple[str | None, Filters]:
    """Beside another task, vision and long context are limits. Alone, a limit implies its task."""
    config = terms.snapshot.config
    names = board_words(config.ranking)
    named = terms.take_words({word: board for word, board in names.items() if word != "best"})
    if len(named) > 1 and named.pop("long-context", ""):
        filters = replace(filters, min_context=filters.min_context or config.advice.long_context)
    if len(named) > 1 and named.pop("vision", ""):
        filters = replace(filters, images=True)
    if len(named) > 1:
        raise UserError(
            say("Choose one board: {boards}.", boards=any_of([*map(quoted, named.values())]))
        )
    implied = names.get("agents" if filters.tools else "vision" if filters.images else "")
    return next(iter(named), None) or implied or take_board(terms), filters
