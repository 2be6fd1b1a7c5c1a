"""Many changes on one phone screen: the main one as the first line, then some of each kind."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, zip_longest
from math import sqrt

from bot.alerts.interests import Interest
from bot.alerts.summary import (
    AboutOne,
    by_own_doing,
    correction_groups,
    credit,
    lead_groups,
    move_groups,
    of_kind,
    shows_prices,
)
from bot.alerts.wording import Wording
from bot.chat.reply import Reply, Span, Text
from bot.services import Services
from bot.wording import figures
from scoring.changes.events import (
    Arrival,
    Change,
    Lead,
    Move,
    Repricing,
    Revision,
    VerdictChange,
    climb,
)
from scoring.ranking import boards

# Of 12 lines and 650 characters, this leaves room for the line that says how a question was read.
MOST_LINES, MOST_CHARACTERS = 11, 600
# A long list reads worse than a count, even where it would fit.
MOST_ENTRIES = 8


@dataclass(frozen=True, eq=False)
class _Entry:
    fact: Text
    reason: str  # a second line, for when there is room
    changes: Sequence[Change]


def in_brief(
    services: Services,
    changes: Sequence[Change],
    interest: Interest,
    *,
    lead_in: str = "",
    extra: Sequence[Text] = (),
    notes: Sequence[Text] = (),
) -> Reply | None:
    """None if there is nothing to tell. The caller adds the buttons."""
    kinds = [*_entries(services, changes, interest), [_entry(line, []) for line in extra]]
    everything = list(chain(*kinds))
    if not everything:
        return None
    corrections, *others = kinds
    in_turns = [*corrections, *filter(None, chain(*zip_longest(*others)))][:MOST_ENTRIES]

    def written(chosen: Sequence[_Entry], explained: int) -> Reply:
        shown = [entry for entry in everything if entry in chosen]
        lines = [
            Text(*entry.fact.spans, f"{figures.INDENT}{entry.reason}")
            if entry.reason and place < explained
            else entry.fact
            for place, entry in enumerate(shown)
        ]
        headline = _words(shown[0].fact.spans)
        lines[:1] = [Text(shown[0].reason)] if shown[0].reason else []
        if more := len(everything) - len(shown):
            lines.append(Text(f"… and {more} more in the details"))
        told = [change for entry in shown for change in entry.changes]
        return Reply(
            f"{lead_in}: {headline.partition(' ')[2]}" if lead_in else headline,
            lines,
            [*_small_print(services, told), *notes],
        )

    # More facts are worth more than more reasons.
    attempts = chain(
        [written(in_turns, len(in_turns))],
        (written(in_turns[:count], 1) for count in range(len(in_turns), 0, -1)),
    )
    return next(filter(_fits, attempts), None) or written(in_turns[:1], 1)


def _entries(
    services: Services, changes: Sequence[Change], interest: Interest
) -> list[list[_Entry]]:
    """By kind, in the order that they are listed."""
    wording = Wording(services, interest.board)
    order = {board: place for place, board in enumerate(boards(services.config.ranking))}
    leads = sorted(of_kind(Lead, changes), key=lambda lead: order.get(lead.board, len(order)))

    def best_first(kind: type[AboutOne], line: Callable[[AboutOne], Text]) -> list[_Entry]:
        found: list[AboutOne] = of_kind(kind, changes)
        found.sort(key=lambda change: wording.prominence(change.model))
        return [_entry(line(change), [change]) for change in found]

    said = {(lead.model, lead.board) for lead in leads}
    new = {arrival.model for arrival in of_kind(Arrival, changes)}
    moves = [
        move
        for move in of_kind(Move, changes)
        if move.board in order and (move.model, move.board) not in said and move.model not in new
    ]
    moves.sort(key=lambda move: order[move.board])
    groups: dict[tuple[str, bool], list[Move]] = {}
    for group in sorted(move_groups(moves), key=lambda group: not by_own_doing(group[0])):
        groups.setdefault((group[0].model, climb(group[0]) > 0), []).extend(group)
    ranks = [_entry(wording.moves_in_words(group), group) for group in groups.values()]
    # A deep cut on a good model comes before a trim on the best one.
    prices = sorted(
        of_kind(Repricing, changes),
        key=lambda c: -abs(wording.price_change(c)) / sqrt(wording.prominence(c.model)[0]),
    )
    news = [
        best_first(VerdictChange, wording.verdict),
        best_first(Arrival, wording.debut),
        [_entry(wording.repricing(change), [change]) for change in prices],
    ]
    return [
        [_entry(wording.corrections(group), group) for group in correction_groups(changes)],
        [_entry(wording.leads(group), group) for group in lead_groups(leads)],
        *([ranks, *news] if interest.board else [*news, ranks]),
        [_entry(wording.revision(c), [c]) for c in of_kind(Revision, changes)],
    ]


def _entry(text: Text, changes: Sequence[Change]) -> _Entry:
    """Split at the line break, which is always in a plain span."""
    for place, span in enumerate(text.spans):
        if isinstance(span, str) and "\n" in span:
            end, _, start = span.partition("\n")
            reason = _words([start, *text.spans[place + 1 :]])
            return _Entry(Text(*text.spans[:place], end), reason, changes)
    return _Entry(text, "", changes)


def _small_print(services: Services, changes: Sequence[Change]) -> list[Text]:
    notes = [Text("$ per million tokens in/out")] if shows_prices(services, changes) else []
    if of_kind(VerdictChange, changes):
        notes.append(Text("Votes are feelings, not a test of the model"))
    return [*notes, *credit(services, changes)]


def _fits(reply: Reply) -> bool:
    entries = (_words(e.spans) for e in (*reply.body, *reply.notes) if isinstance(e, Text))
    text = "\n".join([reply.title, *entries])
    # Adapters put an empty line after the title, and before the small print.
    return text.count("\n") < MOST_LINES and len(text) + 2 <= MOST_CHARACTERS


def _words(spans: Iterable[Span]) -> str:
    return "".join(span if isinstance(span, str) else span.text for span in spans)
