"""The kinds of change. They are stored, so a field may be added but not renamed."""

from collections.abc import Callable, Hashable, Iterable
from datetime import date
from enum import StrEnum
from itertools import groupby
from typing import NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from scoring.incidents import Incident


class Cause(StrEnum):
    NEW_MODEL = "new_model"
    NEW_RIVAL = "new_rival"
    OWN_SCORE = "own_score"
    PRICE = "price"
    # Some boards list only the models whose makers' prices are known.
    FIRST_PRICE = "first_price"
    NO_PRICE = "no_price"
    VOTES = "votes"
    BOARD_ADDED = "board_added"
    BOARD_REMOVED = "board_removed"
    NEW_EDITION = "new_edition"
    RESCALED = "rescaled"
    SUPERSEDED = "superseded"
    DELISTED = "delisted"
    # Other models' results moved the scale that this one is measured on.
    REFIT = "refit"
    CONFIG = "config"
    # Nothing that is known to have changed pushed the model that way.
    UNCLEAR = "unclear"


class Why(Struct, frozen=True):
    cause: Cause
    # The model that the cause befell, which may be a rival of the one that moved.
    model: str = ""
    benchmarks: tuple[str, ...] = ()  # names, since a benchmark may be gone when this is read
    rivals: int = 0  # how many came in ahead of the model, or went from there


class Rates(NamedTuple):
    """USD per million tokens."""

    input: float
    output: float
    cache_read: float | None


class _Change(Struct, frozen=True, tag_field="kind"):
    """Each kind spells out its stored tag, so that renaming a class strands no stored event."""


class Arrival(_Change, frozen=True, tag="arrival"):
    model: str
    boards: tuple[str, ...]
    # False when a model that was announced lately reaches further boards.
    first: bool = True


class Lead(_Change, frozen=True, tag="lead"):
    model: str
    board: str
    former: str
    why: Why


class Move(_Change, frozen=True, tag="move"):
    model: str
    board: str
    old: int | None  # None: not on the board
    new: int | None
    why: Why


class Repricing(_Change, frozen=True, tag="repricing"):
    model: str
    old: Rates
    new: Rates


class VerdictChange(_Change, frozen=True, tag="verdict"):
    model: str
    nerfed: bool  # or else sharper
    shift: float | None  # in the vote score, out of 100; None for a chat that hides tallies
    votes: int
    since: date
    local: bool = False  # among one community's votes alone


class Retirement(_Change, frozen=True, tag="retirement"):
    model: str
    day: date
    replacement: str | None  # a model's id, or else as its maker wrote it
    is_reminder: bool = False


class Revision(_Change, frozen=True, tag="revision"):
    """The yardsticks changed, rather than any model."""

    cause: Cause
    benchmarks: tuple[str, ...] = ()
    boards: tuple[str, ...] = ()


class Correction(_Change, frozen=True, tag="correction"):
    """An alert rested on figures that their source has since taken back."""

    model: str
    alert: Arrival | Lead | Repricing
    rates: Rates | None = None  # the price now, where the alert was a cut


class Outage(_Change, frozen=True, tag="outage"):
    """An incident began, spread or, if it is resolved, ended. It is no change of a board."""

    incident: Incident
    earlier: tuple[Incident, ...] = ()  # as it was announced before, since titles get edited


Change = Arrival | Lead | Move | Repricing | VerdictChange | Retirement | Revision | Correction
Kind = TypeVar("Kind", bound=Change)


def of_kind(kind: type[Kind], changes: Iterable[Change]) -> list[Kind]:
    return [change for change in changes if isinstance(change, kind)]


def renamed(change: Change, current: Callable[[str], str]) -> Change:
    """The same change, under the ids that its models have now."""
    if isinstance(change, Revision):
        return change
    change = replace(change, model=current(change.model))
    if isinstance(change, Correction):
        return replace(change, alert=renamed(change.alert, current))
    if isinstance(change, Lead | Move):
        change = replace(change, why=replace(change.why, model=current(change.why.model)))
    return replace(change, former=current(change.former)) if isinstance(change, Lead) else change


def net(changes: Iterable[Change]) -> list[Change]:
    """One change for each subject, from its first state to its last. A round trip is no change."""
    runs: dict[Hashable, list[Change]] = {}
    for change in changes:
        untold = runs.get(_subject(change.alert), []) if isinstance(change, Correction) else []
        if isinstance(change, Correction) and change.alert in untold:
            untold.remove(change.alert)  # nobody needs an alert along with its correction
        else:
            runs.setdefault(_subject(change), []).append(change)
    return [total for run in runs.values() if run and (total := _total(run))]


def _subject(change: Change) -> Hashable:
    match change:
        case Lead():
            return Lead, change.board
        case Move():
            return Move, change.board, change.model
        case Revision():
            return Revision, change.cause
        case Correction():
            return Correction, _subject(change.alert)
        case VerdictChange():
            return VerdictChange, change.model, change.local
    return type(change), change.model


def _total(run: list[Change]) -> Change | None:
    match run[0], run[-1]:
        case Lead() as first, Lead() as last:
            return replace(last, former=first.former) if last.model != first.former else None
        case Move(), Move():
            steps = _under_one_set_of_rules(of_kind(Move, run))
            whole = replace(steps[-1], old=steps[0].old)
            # The step that did most to carry the model where it ended up.
            main = max(steps, key=lambda step: climb(step) * climb(whole))
            return replace(whole, why=main.why) if whole.old != whole.new else None
        case Repricing() as first, Repricing() as last:
            return replace(last, old=first.old) if first.old != last.new else None
        case Arrival() as first, _:
            return replace(first, boards=_union(a.boards for a in run if isinstance(a, Arrival)))
        case Revision() as first, _:
            parts = [part for part in run if isinstance(part, Revision)]
            names = _union(part.benchmarks for part in parts)
            return Revision(first.cause, names, _union(part.boards for part in parts))
    return run[-1]


def _under_one_set_of_rules(steps: list[Move]) -> list[Move]:
    """The latest such stretch. Places from before and after a change of rules do not compare."""
    runs = groupby(steps, lambda step: step.why.cause is Cause.CONFIG)
    return next(reversed([list(run) for is_config, run in runs if not is_config]), steps)


def climb(move: Move) -> int:
    """Places gained. Entering or leaving a board outweighs any move on it."""
    off_the_board = 100_000
    return (move.old or off_the_board) - (move.new or off_the_board)


def best_rank(move: Move) -> int:
    return min(rank for rank in (move.old, move.new) if rank)


def _union(groups: Iterable[tuple[str, ...]]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(item for group in groups for item in group))
