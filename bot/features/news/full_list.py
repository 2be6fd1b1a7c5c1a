"""The details of /changes."""

from collections.abc import Sequence
from dataclasses import replace

from bot.alerts.summary import credit, shows_prices
from bot.alerts.wording import Bulletin, Wording, arrow, model_of
from bot.chat.reply import Bold, Code, Text
from bot.queries.news import ChangesQuery, Interest
from bot.services import Services
from bot.wording import figures
from bot.wording.boards import board_name
from bot.wording.messages import all_of, line, say, say_count
from scoring.changes.events import Arrival, Change, Move, VerdictChange, of_kind
from scoring.changes.stories import OtherModels, OtherMoves, Story, full_account
from scoring.periods import Period


def entries(
    services: Services,
    changes: Sequence[Change],
    interest: Interest,
    period: Period | None,
    *,
    is_past: bool,
) -> list[Text]:
    wording = Wording(services.snapshot, is_past=is_past)

    def command(narrower: Interest) -> Code:
        query = ChangesQuery(narrower, period, details=True)
        return Code(f"/{query.line(lambda model: model.name)}")

    def entry(item: Story | OtherModels | OtherMoves) -> Text:
        match item:
            case OtherModels(topic, models):
                names = all_of(list(map(wording.name, models)), 3)
                see = command(replace(interest, topics=(topic,)))
                return line("… also {names}: {command}", names=names, command=see)
            case OtherMoves():
                see = command(replace(interest, board=item.boards[0]))
                return line("{moves} See each: {command}", moves=_counted(item), command=see)
            case Story(changes=[Move(), *_]):
                return _moves(wording, item, interest)
            case Story(changes=[Arrival() as arrival]):
                model = model_of(services.snapshot, arrival.model)
                facts = [model.maker or "", *wording.first_facts(item, model)]
                return Text("🆕 ", *figures.joined([Bold(model.name), *facts]))
        return wording.bulletin(item).text("\n")

    return list(map(entry, full_account(services.survey, interest, changes)))


def small_print(services: Services, changes: Sequence[Change]) -> list[Text]:
    """How to read these changes, and credit for the figures behind them."""
    notes = [Text(figures.confirm_prices())] if shows_prices(services, changes) else []
    if of_kind(VerdictChange, changes):
        notes.append(line("A verdict is how voters feel, not a measurement: see /nerfed."))
    return [*notes, *credit(services, changes)]


def _counted(rest: OtherMoves) -> str:
    boards = all_of(list(map(board_name, rest.boards)), 3)
    if rest.are_all:
        return say_count(
            "{count} move in {boards}.", "{count} moves in {boards}.", rest.count, boards=boards
        )
    return say_count(
        "{count} more move in {boards}.",
        "{count} more moves in {boards}.",
        rest.count,
        boards=boards,
    )


def _moves(wording: Wording, story: Story, interest: Interest) -> Text:
    """What the interest names is not said again on each line."""
    moves = of_kind(Move, story.changes)
    first = moves[0]
    name = wording.name(first.model)
    if interest.model or interest.board:
        label = board_name(first.board).capitalize() if interest.model else name
        cause = wording.cause(first.why, first.model)
        return Text(f"{arrow(first)} ", Bold(label), f" {_places(first)}: {cause}")
    places = all_of([f"{board_name(move.board)} {_places(move)}" for move in moves], 3)
    fact = Text(Bold(name), f": {places}")
    return Bulletin(arrow(first), fact, wording.reason(story, first.model)).text("\n")


def _places(move: Move) -> str:
    if move.old and move.new:
        return f"#{move.old} → #{move.new}"
    if move.new:
        return say("in at #{rank}", rank=move.new)
    return say("out from #{rank}", rank=move.old)
