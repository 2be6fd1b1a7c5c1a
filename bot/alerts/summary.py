"""The changes over a span of time, and their full list, the important ones first."""

import asyncio
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from functools import partial
from typing import TypeVar

from bot.alerts.interests import Interest, Matcher, current_id
from bot.alerts.wording import Wording, board_name, listing
from bot.chat.reply import Code, Text
from bot.services import Services
from bot.sources.credits import CREDITS
from bot.wording import figures
from scoring.catalogue.entries import Price
from scoring.changes.causes import HOUSEKEEPING
from scoring.changes.events import (
    Arrival,
    Cause,
    Change,
    Correction,
    Lead,
    Move,
    Repricing,
    Revision,
    VerdictChange,
    climb,
    net,
    renamed,
)
from scoring.ranking import boards
from storage import changes as change_log

Kind = TypeVar("Kind", bound=Change)
AboutOne = TypeVar("AboutOne", Arrival, Repricing, VerdictChange)

# In a summary: the lines for each kind of change.
MOST_OF_A_KIND = 5
_NOT_OWN_DOING = HOUSEKEEPING | {Cause.NEW_MODEL, Cause.SUPERSEDED}


async def changes_in(
    services: Services, community: str, span: tuple[datetime, datetime], interest: Interest
) -> list[Change]:
    """The net changes over a span of time."""
    snapshot, top = services.snapshot, services.config.alerts.listed_ranks
    model = snapshot.numbers.get(interest.model)
    logged = await change_log.logged(services.database, community, span, top, model)
    wanted = partial(Matcher(services).wants, interest)

    def total() -> list[Change]:
        found = as_of_now(services, logged)
        # Revisions are sifted first, since their total no longer says which board each was on.
        return net(change for change in found if not isinstance(change, Revision) or wanted(change))

    return [
        change
        for change in filter(wanted, await asyncio.to_thread(total))
        if not isinstance(change, Move) or model or min(_ranks(change)) <= top
    ]


def as_of_now(services: Services, changes: Iterable[Change]) -> list[Change]:
    """Under today's ids, and as far as the reader may see them."""
    snapshot, visible = services.snapshot, services.votes.changes(changes)
    return [renamed(change, lambda model: current_id(snapshot, model)) for change in visible]


def summarise(services: Services, changes: Sequence[Change], interest: Interest) -> list[Text]:
    """What the interest names is given in full, and everything else in brief."""
    wording = Wording(services, interest.board)
    most = len(changes) if interest.subjects else MOST_OF_A_KIND

    def lines(kind: type[AboutOne], line: Callable[[AboutOne], Text], word: str) -> list[Text]:
        found: list[AboutOne] = of_kind(kind, changes)
        found.sort(key=lambda change: wording.prominence(change.model))
        if len(found) <= most + 1:
            return [line(change) for change in found]
        rest = listing([wording.model(change.model).name for change in found[most:]], 3)
        command = Code(" ".join(filter(None, ["/changes", word, interest.board, "details"])))
        return [*map(line, found[:most]), Text(f"… also {rest}: ", command)]

    order = {board: place for place, board in enumerate(boards(services.config.ranking))}
    moves = sorted(
        (move for move in of_kind(Move, changes) if move.board in order),
        key=lambda move: (order[move.board], move.new is None, _ranks(move)),
    )
    news = [
        *lines(VerdictChange, wording.verdict, "nerfs"),
        *lines(Arrival, wording.arrival, "models"),
        *lines(Repricing, wording.repricing, "prices"),
        *map(wording.revision, of_kind(Revision, changes)),
    ]
    first = [
        *map(wording.corrections, correction_groups(changes)),
        *map(wording.leads, lead_groups(changes)),
    ]
    ranks = _moves(wording, moves, interest)
    return [*first, *ranks, *news] if interest.board else [*first, *news, *ranks]


def small_print(services: Services, changes: Sequence[Change]) -> list[Text]:
    """How to read these changes, and credit for the figures behind them."""
    notes = [Text(figures.CONFIRM_PRICES)] if shows_prices(services, changes) else []
    if of_kind(VerdictChange, changes):
        notes.append(Text("A verdict is how voters feel, not a measurement: see /nerfed."))
    return [*notes, *credit(services, changes)]


def shows_prices(services: Services, changes: Sequence[Change]) -> bool:
    return bool(_prices(services, changes))


def credit(services: Services, changes: Sequence[Change]) -> list[Text]:
    results = services.snapshot.catalogue.by_model
    ranked = {change.model for change in changes if isinstance(change, Arrival | Lead | Move)}
    sources = {result.row.source for model in ranked for result in results.get(model, {}).values()}
    sources |= {price.source for price in _prices(services, changes)}
    used = [figures.linked(c.name, c.url) for source, c in CREDITS.items() if source in sources]
    return [Text("Data: ", *figures.joined(used))] if used else []


def _prices(services: Services, changes: Sequence[Change]) -> list[Price]:
    models = services.snapshot.catalogue.models
    priced = {change.model for change in changes if isinstance(change, Arrival | Repricing)}
    return list(filter(None, (figures.listed_price(models[m]) for m in priced & models.keys())))


def of_kind(kind: type[Kind], changes: Iterable[Change]) -> list[Kind]:
    return [change for change in changes if isinstance(change, kind)]


def _ranks(move: Move) -> list[int]:
    return [rank for rank in (move.new, move.old) if rank]


def correction_groups(changes: Iterable[Change]) -> list[list[Correction]]:
    groups: dict[tuple[str, object], list[Correction]] = {}
    for each in of_kind(Correction, changes):
        about = each.alert.former if isinstance(each.alert, Lead) else type(each.alert)
        groups.setdefault((each.model, about), []).append(each)
    return list(groups.values())


def lead_groups(changes: Iterable[Change]) -> list[list[Lead]]:
    groups: dict[tuple[str, str, str], list[Lead]] = {}
    for lead in of_kind(Lead, changes):
        groups.setdefault((lead.model, lead.former, lead.why.cause), []).append(lead)
    return list(groups.values())


def move_groups(moves: Iterable[Move]) -> list[list[Move]]:
    """Each model's moves in one direction for one kind of reason. The highest come first."""
    groups: dict[tuple[str, bool, Cause], list[Move]] = {}
    for move in moves:
        groups.setdefault((move.model, climb(move) > 0, move.why.cause), []).append(move)
    return sorted(groups.values(), key=lambda group: min(min(_ranks(m)) for m in group))


def by_own_doing(move: Move) -> bool:
    """The rest were pushed along, or are listed as new."""
    return move.why.model == move.model and move.why.cause not in _NOT_OWN_DOING


def _moves(wording: Wording, moves: Sequence[Move], interest: Interest) -> list[Text]:
    if interest.model:
        return [wording.move(move, board_name(move.board).capitalize()) for move in moves]
    if interest.board:
        return [wording.move(move) for move in moves]
    shown = move_groups(filter(by_own_doing, moves))[:MOST_OF_A_KIND]
    lines = [wording.moves(group) for group in shown]
    told = {move for group in shown for move in group}
    if rest := Counter(move.board for move in moves if move not in told):
        names = listing([board_name(board) for board in rest], 3)
        count = figures.plural(rest.total(), "more move" if lines else "move")
        command = Code(f"/changes {next(iter(rest))} details")
        lines.append(Text(f"{count} in {names}. See each: ", command))
    return lines
