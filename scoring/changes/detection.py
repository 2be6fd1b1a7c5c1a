"""From the last look and this one to what is listed and what is announced."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta

import msgspec
from msgspec import Struct

from scoring.catalogue.entries import Catalogue
from scoring.changes.arrivals import lookalikes, new_models
from scoring.changes.benchmarks import BenchmarkChanges, ResultMove, compare_benchmarks
from scoring.changes.causes import HOUSEKEEPING, Causes
from scoring.changes.corrections import Told, correction, still_open, worth_remembering
from scoring.changes.damping import Damper
from scoring.changes.events import (
    Arrival,
    Cause,
    Change,
    Correction,
    Lead,
    Move,
    Repricing,
    Retirement,
    Revision,
    climb,
)
from scoring.changes.leads import has_taken_over
from scoring.changes.observation import Observation, ShownBoard
from scoring.changes.prices import relative_change, repricings
from scoring.changes.retirements import KnownEnding, retirements
from scoring.changes.settings import ChangeSettings
from scoring.methods.settings import PERCEPTION, Blend
from scoring.ranking import COUNT_EVERY_VOTE


class Debut(Struct):
    at: datetime
    boards: frozenset[str]


class Memory(Struct):
    """What one comparison hands to the next."""

    last: Observation
    seen: set[str]  # every model so far, so that one that comes and goes is new once
    debuts: dict[str, Debut]
    damper: Damper
    told: list[Told] = msgspec.field(default_factory=list)
    # By board: the model that still counts as the leader, since chance may have put another first.
    incumbents: dict[str, str] = msgspec.field(default_factory=dict)
    # None until a list of retirements has been read, since all that it first holds is old.
    endings: dict[str, KnownEnding] | None = None

    @classmethod
    def starting_from(cls, look: "Look") -> "Memory":
        memory = cls(look.observation, set(look.observation.results), {}, Damper())
        if look.knows_endings:
            _retirements(memory, look, same_rules=True)
        return memory


@dataclass
class Findings:
    listed: list[Change] = field(default_factory=list)
    alerts: list[Change] = field(default_factory=list)
    result_moves: list[ResultMove] = field(default_factory=list)


@dataclass(frozen=True)
class Look:
    """The present."""

    observation: Observation
    catalogue: Catalogue
    boards: Sequence[ShownBoard]
    successors: Mapping[str, str]  # former ids of models, to their present ones
    now: datetime
    knows_endings: bool = False


def detect(memory: Memory, look: Look, settings: ChangeSettings, blend: Blend) -> Findings:
    """Brings `memory` up to date."""
    after = look.observation
    before = memory.last.renamed(look.successors)
    alike = lookalikes(before, after)
    before = before.renamed(alike)
    memory.told = still_open(memory.told, {**look.successors, **alike}, look.now, settings)
    memory.seen |= {look.successors.get(model, model) for model in memory.seen} | {*before.results}
    benchmarks = compare_benchmarks(before, after, look.catalogue)
    arrivals = new_models(before, after, look.catalogue, memory.seen, settings)
    prices = repricings(before, after)

    found = Findings(result_moves=benchmarks.moves)
    found.listed += [Arrival(model, _boards_of(model, after)) for model in arrivals]
    further = list(_further_boards(memory, look, arrivals, settings))
    # New rules can list a recent model on more boards, though nothing happened to it.
    found.alerts += [*found.listed, *(further if before.rules == after.rules else ())]
    found.listed += prices
    for change in prices:
        states = repr(change.old), repr(change.new)
        memory.damper.offer(f"price {change.model}", states, change, look.now, settings)

    starting = _is_starting(before, after)
    if not starting:
        found.listed += _revisions(before, look, benchmarks)
    repriced = {change.model for change in prices}
    for board in look.boards:
        name = board.ranking.board
        held = memory.incumbents.pop(name, "")
        held = look.successors.get(held, held)
        former = alike.get(held, held) or before.leader(name) or ""
        leader, lead = after.leader(name) or "", None
        if before.places.get(name) and after.places[name] and not starting:
            causes = Causes(before, after, board, look.catalogue, benchmarks, arrivals, repriced)
            is_open = _awaits_results(look.catalogue, board, former)
            is_open = is_open or not _is_settled(board, after, former, settings)
            if before.rules == after.rules and is_open:
                leader = memory.incumbents[name] = former
            lead = _lead(before, name, (former, leader), causes)
            moves = _moves(before, after, name, causes, settings)
            found.listed += filter(None, [lead, *(m for m in moves if _is_news(m, board))])
        _offer_lead(memory.damper, look.now, name, (former, leader), lead, settings)

    if before.rules == after.rules and _sources(before) == _sources(after):
        found.alerts += _corrections(memory, look, settings, blend)
    else:
        # What the bot's own set-up changes proves no alert wrong.
        memory.told = [t for t in memory.told if not correction(t, after, settings, blend)]
    found.alerts += [
        change
        for change in memory.damper.release(look.now, settings)
        if not isinstance(change, Repricing)
        or round(relative_change(change, blend), 9) <= -settings.least_price_cut
    ]
    memory.told += worth_remembering(found.alerts, before, after, look.now)
    if look.knows_endings:
        ending = _retirements(memory, look, same_rules=before.rules == after.rules)
        found.listed += [change for change in ending if not change.is_reminder]
        found.alerts += ending
    if before.starter != after.starter:
        memory.seen.clear()  # the starter's models were never news, nor seen at any source
    memory.seen |= after.results.keys()
    memory.last = after
    return found


def _retirements(memory: Memory, look: Look, *, same_rules: bool) -> list[Retirement]:
    are_news = same_rules and memory.endings is not None
    known = (memory.endings or {}).items()
    memory.endings = {look.successors.get(model, model): ending for model, ending in known}
    return retirements(memory.endings, look.catalogue, look.now.date(), dates_are_news=are_news)


def _sources(observation: Observation) -> set[str]:
    return {*observation.feeds, *observation.price_sources}


def _corrections(
    memory: Memory, look: Look, settings: ChangeSettings, blend: Blend
) -> Iterator[Correction]:
    """Each stands in for the alert that the change back would have been."""
    for told in list(memory.told):
        if found := correction(told, look.observation, settings, blend):
            memory.told.remove(told)
            if isinstance(found.alert, Lead):
                memory.damper.settle(f"lead {found.alert.board}", look.now)
            elif isinstance(found.alert, Repricing):
                memory.damper.settle(f"price {found.model}", look.now)
            yield found


def _is_starting(before: Observation, after: Observation) -> bool:
    """While the first real data arrives, every rank moves and none of it means anything."""
    return (
        before.starter != after.starter
        or bool(before.feeds) != bool(after.feeds)
        or bool(before.price_sources) != bool(after.price_sources)
    )


def _boards_of(model: str, observation: Observation) -> tuple[str, ...]:
    """Any ten votes put a model on the perception board, which is no news."""
    places = observation.places
    return tuple(board for board in places if model in places[board] and board != PERCEPTION)


def _further_boards(
    memory: Memory, look: Look, arrivals: Sequence[str], settings: ChangeSettings
) -> Iterator[Arrival]:
    """A model often has a price first and results days later, when a board's watchers want it."""
    oldest = look.now - timedelta(days=settings.memory_days)
    memory.debuts = {
        look.successors.get(model, model): debut
        for model, debut in memory.debuts.items()
        if debut.at > oldest
    }
    for model, debut in memory.debuts.items():
        boards = tuple(b for b in _boards_of(model, look.observation) if b not in debut.boards)
        if boards:
            debut.boards |= frozenset(boards)
            yield Arrival(model, boards, first=False)
    for model in arrivals:
        memory.debuts[model] = Debut(look.now, frozenset(_boards_of(model, look.observation)))


def _revisions(before: Observation, look: Look, changes: BenchmarkChanges) -> Iterator[Revision]:
    after = look.observation
    if before.rules != after.rules:
        if _orders(before) != _orders(after):
            yield Revision(Cause.CONFIG)
        return
    names = before.benchmarks | after.benchmarks
    arrived = after.benchmarks.keys() - before.benchmarks.keys()
    eligible = {
        Cause.NEW_EDITION: arrived,
        Cause.RESCALED: after.benchmarks.keys(),
        Cause.BOARD_ADDED: arrived,
        Cause.BOARD_REMOVED: before.benchmarks.keys() - after.benchmarks.keys(),
    }
    inputs = {
        board.ranking.board: {key for row in board.ranking.rows for key in row.inputs}
        for board in look.boards
    }
    sizes = {key: len(results) for key, results in look.catalogue.by_benchmark.items()}
    for cause, allowed in eligible.items():
        keys = {key for (_, key), why in changes.feeds.items() if why is cause and key in allowed}
        for key in sorted(keys, key=lambda key: (-sizes.get(key, 0), key)):
            boards = tuple(board for board, used in inputs.items() if key in used)
            yield Revision(cause, (names[key],), boards)


def _orders(observation: Observation) -> dict[str, list[str]]:
    return {board: list(places) for board, places in observation.places.items()}


def _moves(
    before: Observation, after: Observation, board: str, causes: Causes, settings: ChangeSettings
) -> Iterator[Move]:
    old = {model: place.rank for model, place in before.places[board].items()}
    new = {model: place.rank for model, place in after.places[board].items()}
    for model in new | old:
        ranks = old.get(model), new.get(model)
        if ranks[0] != ranks[1] and min(filter(None, ranks)) <= settings.tracked_ranks:
            yield Move(model, board, *ranks, causes.explain(model))


def _is_news(move: Move, board: ShownBoard) -> bool:
    """Anyone can move a model where every vote counts, so established communities must agree."""
    if board.ranking.method not in COUNT_EVERY_VOTE or move.why.cause is not Cause.VOTES:
        return True
    return climb(move) * board.leans.get(move.model, 0) > 0


def _awaits_results(catalogue: Catalogue, board: ShownBoard, former: str) -> bool:
    """A leader that gives way to an untested release has not been overtaken by the next in line."""
    heirs = {heir.id for heir in catalogue.heirs(former)} if former in catalogue.models else set()
    listed = {row.model for row in board.unvoted.rows}
    return bool(heirs) and former in listed and heirs.isdisjoint(listed)


def _is_settled(
    board: ShownBoard, after: Observation, former: str, settings: ChangeSettings
) -> bool:
    name = board.ranking.board
    return after.leader(name) == former or has_taken_over(
        board, after.places[name], former, settings
    )


def _lead(before: Observation, board: str, states: tuple[str, str], causes: Causes) -> Lead | None:
    former, leader = states
    if former == leader:
        return None
    explain = causes.overtaking if former == before.leader(board) else causes.confirmed_lead
    return Lead(leader, board, former, explain(leader, former))


def _offer_lead(
    damper: Damper,
    now: datetime,
    board: str,
    states: tuple[str, str],
    lead: Lead | None,
    settings: ChangeSettings,
) -> None:
    if states[0] != states[1]:
        news = lead if lead and lead.why.cause not in HOUSEKEEPING else None
        wait = settings.vote_lead_hours if news and news.why.cause is Cause.VOTES else 0
        damper.offer(f"lead {board}", states, news, now, settings, wait)
