"""Changes grouped as they are told, and which of them matter most."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, zip_longest
from math import sqrt
from typing import NamedTuple, TypeVar

from scoring.advice.homes import home_board
from scoring.advice.shortlist import plain_shortlist
from scoring.advice.survey import Survey
from scoring.changes.causes import HOUSEKEEPING
from scoring.changes.events import (
    Arrival,
    Cause,
    Change,
    Correction,
    Kind,
    Lead,
    Move,
    Repricing,
    Retirement,
    Revision,
    VerdictChange,
    Why,
    best_rank,
    climb,
    of_kind,
)
from scoring.changes.prices import relative_change
from scoring.changes.topics import TOPIC_OF, Concern, Topic
from scoring.methods.settings import OVERALL, SINGLE_METHOD_BOARDS
from scoring.ranking import boards, methods_of

AboutOne = TypeVar("AboutOne", Arrival, Repricing, Retirement, VerdictChange)

MOST_OF_A_KIND = 5
MOST_NAMED = 3  # of many new or retiring models, in a short reply
_NOTABLE_PLACE = 10
_OWN_NEWS = {Cause.OWN_SCORE, Cause.VOTES}
_NOT_OWN_DOING = HOUSEKEEPING | {Cause.NEW_MODEL, Cause.SUPERSEDED}
# These befall one model, so moves that have them share a cause only if it is the same model.
_OF_ONE_MODEL = {Cause.NEW_MODEL, Cause.NEW_RIVAL, Cause.OWN_SCORE, Cause.VOTES, Cause.SUPERSEDED}
_OF_ONE_MODEL |= {Cause.PRICE, Cause.FIRST_PRICE, Cause.NO_PRICE, Cause.DELISTED}


class Foothold(NamedTuple):
    """Where a new model stands."""

    board: str
    rank: int
    provisional: bool


@dataclass(frozen=True, eq=False)
class Story:
    """Changes of one kind to one model, which are told as one."""

    changes: tuple[Change, ...]
    why: Why | None = None  # of leads and moves
    foothold: Foothold | None = None  # of an arrival
    share: float = 0  # of a repricing: -0.2 for a cut of a fifth


@dataclass(frozen=True)
class OtherModels:
    """Those whose news is left to their topic's own list."""

    topic: Topic
    models: tuple[str, ...]


@dataclass(frozen=True)
class OtherMoves:
    """Those that are left to their boards' own lists."""

    count: int
    boards: tuple[str, ...]
    are_all: bool


def headlines(survey: Survey, concern: Concern, changes: Sequence[Change]) -> list[list[Story]]:
    """For a short reply: by kind, in the order that they are listed. Corrections are the first."""
    desk = _Desk(survey, concern, changes)
    said = {(lead.model, lead.board) for lead in of_kind(Lead, changes)}
    new = {arrival.model for arrival in of_kind(Arrival, changes)}
    moves = [m for m in desk.moves() if (m.model, m.board) not in said]
    groups = _move_groups(move for move in moves if move.model not in new)
    groups.sort(key=lambda group: not _by_own_doing(group[0]))
    by_model = _grouped(chain(*groups), lambda move: (move.model, climb(move) > 0))
    ranks = list(map(_with_reason, by_model))
    # A deep cut on a good model comes before a trim on the best one.
    cuts = sorted(
        of_kind(Repricing, changes),
        key=lambda change: -abs(desk.story(change).share) / sqrt(desk.rank_of(change.model)),
    )
    verdicts, arrivals, endings, prices = (
        list(map(desk.story, found))
        for found in (
            desk.best_first(VerdictChange),
            desk.best_first(Arrival),
            desk.best_first(Retirement),
            cuts,
        )
    )
    leads = desk.leads()
    on_price = [] if concern.board else [story for story in leads if _is_on_price(story)]
    is_notable = any(one.foothold and one.foothold.rank <= _NOTABLE_PLACE for one in arrivals)
    news = [arrivals, prices, endings] if is_notable else [prices, endings, arrivals]
    middle = [ranks, verdicts, *news] if concern.board else [verdicts, *news, on_price, ranks]
    on_merit = [story for story in leads if story not in on_price]
    return [desk.corrections(), on_merit, *middle, desk.revisions()]


def _is_on_price(story: Story) -> bool:
    return all(lead.board in SINGLE_METHOD_BOARDS for lead in of_kind(Lead, story.changes))


def in_turns(kinds: Sequence[Sequence[Story]]) -> list[Story]:
    """By their claim to scarce room: all of the first kind, then a few of each other in turn."""
    corrections, *others = kinds
    few = (kind[:MOST_NAMED] if _comes_in_batches(kind) else kind for kind in others)
    return [*corrections, *filter(None, chain(*zip_longest(*few)))]


def _comes_in_batches(kind: Sequence[Story]) -> bool:
    is_batch = len(kind) > MOST_NAMED + 1
    return is_batch and all(
        of_kind(Arrival, s.changes) or of_kind(Retirement, s.changes) for s in kind
    )


def is_news(change: Change) -> bool:
    """Worth a post by itself, and no mere echo of another change or of a source's upkeep."""
    if isinstance(change, Move):
        return change.why.cause in _OWN_NEWS and change.why.model == change.model
    if isinstance(change, Lead):
        return change.why.cause not in HOUSEKEEPING
    return not isinstance(change, Revision)


def full_account(
    survey: Survey, concern: Concern, changes: Sequence[Change]
) -> list[Story | OtherModels | OtherMoves]:
    """What the concern names is given in full, and of everything else the best."""
    desk = _Desk(survey, concern, changes)

    def the_best(kind: type[AboutOne]) -> list[Story | OtherModels]:
        found: list[AboutOne] = desk.best_first(kind)
        if concern.topics or len(found) <= MOST_OF_A_KIND + 1:
            return list(map(desk.story, found))
        rest = tuple(change.model for change in found[MOST_OF_A_KIND:])
        return [*map(desk.story, found[:MOST_OF_A_KIND]), OtherModels(TOPIC_OF[kind], rest)]

    news = [*the_best(VerdictChange), *the_best(Arrival), *the_best(Repricing)]
    news += [*the_best(Retirement), *desk.revisions()]
    first, ranks = [*desk.corrections(), *desk.leads()], _all_moves(desk, concern)
    return [*first, *ranks, *news] if concern.board else [*first, *news, *ranks]


class _Desk:
    """Weighs changes by today's boards."""

    def __init__(self, survey: Survey, concern: Concern, changes: Sequence[Change]) -> None:
        self._survey, self._changes = survey, changes
        self._board = concern.board or OVERALL
        ranking = survey.boards.get(self._board, methods_of(self._board, survey.ranking)[0])
        self._rows = {row.model: row for row in ranking.rows}
        media = [board for board in survey.ranking.media if board != self._board]
        # An image model's place on its own board counts for a third of a language model's.
        self._elsewhere = {
            row.model: 3 * row.rank
            for board in reversed(media)
            if board not in survey.ranking.by_name_only
            for row in survey.boards.get(board, "ability").rows
        }
        self.order = {board: place for place, board in enumerate(boards(survey.ranking))}

    def rank_of(self, model: str) -> int:
        if model in self._rows:
            return self._rows[model].rank
        return self._elsewhere.get(model, len(self._rows) + 1)

    def best_first(self, kind: type[AboutOne]) -> list[AboutOne]:
        found: list[AboutOne] = of_kind(kind, self._changes)
        return sorted(found, key=lambda change: (self.rank_of(change.model), change.model))

    def moves(self) -> list[Move]:
        """By board, without those on a board that is no more."""
        known = (move for move in of_kind(Move, self._changes) if move.board in self.order)
        return sorted(known, key=lambda move: self.order[move.board])

    def story(self, change: Change) -> Story:
        if isinstance(change, Repricing):
            return Story((change,), share=relative_change(change, self._survey.ranking.cost.blend))
        if isinstance(change, Arrival) and change.model in self._survey.catalogue.models:
            return Story((change,), foothold=self._foothold(change.model))
        return Story((change,))

    def _foothold(self, model: str) -> Foothold | None:
        survey = self._survey
        board = home_board(survey, [survey.catalogue.models[model]], self._board)
        short = plain_shortlist(survey, board)
        row = short.row_of(survey.catalogue.models[model])
        place = short.place_of(row) if row else None
        return Foothold(board, place, row.provisional) if row and place else None

    def corrections(self) -> list[Story]:
        def about(each: Correction) -> Hashable:
            alert = each.alert
            return each.model, alert.former if isinstance(alert, Lead) else type(alert)

        groups = _grouped(of_kind(Correction, self._changes), about)
        return [Story(tuple(group)) for group in groups]

    def leads(self) -> list[Story]:
        leads = of_kind(Lead, self._changes)
        leads.sort(key=lambda lead: self.order.get(lead.board, len(self.order)))
        groups = _grouped(leads, lambda lead: (lead.model, lead.former, lead.why.cause))
        return list(map(_with_reason, groups))

    def revisions(self) -> list[Story]:
        return list(map(self.story, of_kind(Revision, self._changes)))


def _all_moves(desk: _Desk, concern: Concern) -> list[Story | OtherMoves]:
    moves = sorted(
        desk.moves(),
        key=lambda move: (desk.order[move.board], move.new is None, move.new or 0, move.old or 0),
    )
    if concern.model or concern.board:
        return [_with_reason([move]) for move in moves]
    shown = _move_groups(filter(_by_own_doing, moves))[:MOST_OF_A_KIND]
    told = set(chain(*shown))
    rest = Counter(move.board for move in moves if move not in told)
    others = [OtherMoves(rest.total(), tuple(rest), are_all=not shown)] if rest else []
    return [*map(_with_reason, shown), *others]


def _move_groups(moves: Iterable[Move]) -> list[list[Move]]:
    """Each model's moves in one direction for one kind of reason. The highest come first."""
    groups = _grouped(moves, lambda move: (move.model, climb(move) > 0, move.why.cause))
    return sorted(groups, key=lambda group: min(map(best_rank, group)))


def _grouped(changes: Iterable[Kind], key: Callable[[Kind], Hashable]) -> list[list[Kind]]:
    groups: dict[Hashable, list[Kind]] = {}
    for change in changes:
        groups.setdefault(key(change), []).append(change)
    return list(groups.values())


def _by_own_doing(move: Move) -> bool:
    """The rest were pushed along, or are listed as new."""
    return move.why.model == move.model and move.why.cause not in _NOT_OWN_DOING


def _with_reason(changes: Sequence[Lead] | Sequence[Move]) -> Story:
    return Story(tuple(changes), _shared([change.why for change in changes]))


def _shared(whys: Sequence[Why]) -> Why:
    """What is true of changes on several boards."""
    first = whys[0]
    if all(why == first for why in whys):
        return first
    if any(why.cause is not first.cause for why in whys):
        return Why(Cause.UNCLEAR)
    if first.cause not in _OF_ONE_MODEL:
        return Why(first.cause)
    if any(why.model != first.model for why in whys):
        return Why(Cause.UNCLEAR)
    tests = dict.fromkeys(test for why in whys for test in why.benchmarks[:1])
    return Why(first.cause, first.model, tuple(tests), min(why.rivals for why in whys))
