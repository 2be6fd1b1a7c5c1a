"""Each kind of change, as a line that a member reads."""

from collections.abc import Sequence

from bot.chat.reply import Bold, Text
from bot.services import Services
from bot.wording import figures
from scoring.catalogue.entries import Model
from scoring.changes.events import (
    Arrival,
    Cause,
    Correction,
    Lead,
    Move,
    Rates,
    Repricing,
    Revision,
    VerdictChange,
    Why,
    climb,
)
from scoring.changes.prices import relative_change
from scoring.methods.settings import OVERALL
from scoring.ranking import methods_of

# What is said of the model that moved, and of a rival whose change moved it.
_CAUSES = {
    Cause.NEW_MODEL: ("a new model", "a new rival, {rival}"),
    Cause.NEW_RIVAL: ("a new rival", "a new rival, {rival}"),
    Cause.OWN_SCORE: ("its own score on {tests}", "{rival}’s score on {tests}"),
    Cause.PRICE: ("its price", "{rival}’s price"),
    Cause.FIRST_PRICE: ("its price is now known", "{rival}’s price is now known"),
    Cause.NO_PRICE: ("its maker’s price is no longer listed", "{rival} no longer has a price"),
    Cause.VOTES: ("votes and mentions", "votes and mentions of {rival}"),
    Cause.SUPERSEDED: ("a newer version replaced it", "{rival} was replaced by a newer version"),
    Cause.DELISTED: ("no longer listed", "{rival} is no longer listed"),
}
_SHARED_CAUSES = {
    Cause.BOARD_ADDED: "a board added",
    Cause.BOARD_REMOVED: "a board removed",
    Cause.NEW_EDITION: "a new edition",
    Cause.RESCALED: "scores revised across a board",
    Cause.UNCLEAR: "no single cause stands out",
    Cause.REFIT: "other models’ results shifted the scale",
    Cause.CONFIG: "the bot’s settings or methods changed",
}
_REVISIONS = {
    Cause.BOARD_ADDED: "Boards added",
    Cause.BOARD_REMOVED: "Boards removed",
    Cause.NEW_EDITION: "New editions",
    Cause.RESCALED: "Scores revised across the board",
    Cause.CONFIG: "The bot’s settings or methods changed",
}


def listing(names: Sequence[str], most: int) -> str:
    if len(names) > most + 1:
        names = [*names[:most], f"{len(names) - most} more"]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def board_name(board: str) -> str:
    return board.replace("_", " ")


class Wording:
    """Belongs to one moment's boards."""

    def __init__(self, services: Services, board: str = "") -> None:
        self._snapshot = services.snapshot
        self._board = board or OVERALL
        method = methods_of(self._board, services.config.ranking)[0]
        # Places on these boards count legacy models, which /rank hides.
        self._shows_rank = method != self._board
        self._rows = {row.model: row for row in services.rankings.get(self._board, method).rows}

    def model(self, model_id: str) -> Model:
        number = self._snapshot.numbers.get(model_id, 0)
        return self._snapshot.model(number) or Model(model_id, model_id)

    def prominence(self, model: str) -> tuple[int, str]:
        """A sort key: the best models first."""
        return self._rows[model].rank if model in self._rows else len(self._rows) + 1, model

    def leads(self, leads: Sequence[Lead]) -> Text:
        """One model's, won from one rival for one kind of reason."""
        lead, why = leads[0], _shared([each.why for each in leads])
        boards = listing([board_name(each.board) for each in leads], len(leads))
        return Text(
            "👑 ",
            Bold(self.model(lead.model).name),
            f" now leads {boards}, in place of {self.model(lead.former).name}\n",
            f"Why: {self.why(why, lead.model)}",
        )

    def arrival(self, arrival: Arrival) -> Text:
        model = self.model(arrival.model)
        facts = self._first_facts(model, "provisional")
        return Text("🆕 ", *figures.joined([Bold(model.name), model.maker or "", *facts]))

    def debut(self, arrival: Arrival) -> Text:
        """An arrival, as a sentence."""
        model = self.model(arrival.model)
        facts = ", ".join(filter(None, self._first_facts(model, "few tests")))
        maker = f" from {model.maker}" if model.maker else ""
        return Text("🆕 ", Bold(model.name), f" is new{maker}", f": {facts}" if facts else "")

    def _first_facts(self, model: Model, doubt: str) -> list[str]:
        row, price, standing = self._rows.get(model.id), figures.listed_price(model), ""
        if row and self._shows_rank:
            standing = f"#{row.rank} {_on(self._board)}" + (f" ({doubt})" * row.provisional)
        elif model.id not in self._snapshot.catalogue.by_model:
            standing = "no results yet"
        return [standing, figures.price_pair(price) if price else ""]

    def price_change(self, change: Repricing) -> float:
        return relative_change(change, self._snapshot.config.ranking.cost.blend)

    def repricing(self, change: Repricing) -> Text:
        old, new, share = change.old, change.new, self.price_change(change)
        amounts = f"{_pair(old)} → {_pair(new)}"
        if _pair(old) == _pair(new) and old.cache_read is not None and new.cache_read is not None:
            cached = (figures.dollars(rate) for rate in (old.cache_read, new.cache_read))
            amounts = f"cached input {' → '.join(cached)}"
        direction = "cheaper" if share < 0 else "dearer"
        return Text(
            "💸 " if share < 0 else "📈 ",
            Bold(self.model(change.model).name),
            f" is {abs(share):.0%} {direction}" if abs(share) >= 0.01 else " has a new price",
            f": {amounts}",
        )

    def corrections(self, corrections: Sequence[Correction]) -> Text:
        """Of one model's price or arrival, or of its leads over one rival."""
        first = corrections[0]
        match first.alert:
            case Repricing(new=announced):
                now = _pair(first.rates or first.alert.old)
                fact = f" costs {now}. The cut to {_pair(announced)} did not hold."
            case Lead(former=former):
                leads = (each.alert for each in corrections if isinstance(each.alert, Lead))
                boards = listing([board_name(lead.board) for lead in leads], len(corrections))
                fact = (
                    f" does not lead {boards}: those figures were withdrawn, "
                    f"and {self.model(former).name} leads again."
                )
            case Arrival():
                fact = " was announced as new, but no source lists it any more."
        return Text("↩️ Correction: ", Bold(self.model(first.model).name), fact)

    def verdict(self, verdict: VerdictChange) -> Text:
        feel, way = ("nerfed", "Down") if verdict.nerfed else ("sharper", "Up")
        since, votes = figures.day(verdict.since), figures.plural(verdict.votes, "vote")
        return Text(
            "👎 " if verdict.nerfed else "🔥 ",
            Bold(self.model(verdict.model).name),
            f" feels {feel} to voters{' here' if verdict.local else ''}\n",
            f"{way} since {since}, on {votes}"
            if verdict.shift is None
            else f"{way} {abs(verdict.shift):.0f} points of 100 since {since}, on {votes}",
        )

    def revision(self, revision: Revision) -> Text:
        names = listing(revision.benchmarks, 4)
        return Text("📐 ", Bold(_REVISIONS[revision.cause]), f": {names}" if names else "")

    def move(self, move: Move, label: str = "") -> Text:
        """Under the model's name, unless there is a `label`."""
        return Text(
            _arrow(move),
            Bold(label or self.model(move.model).name),
            f" {_places(move)}: {self.why(move.why, move.model)}",
        )

    def moves(self, moves: Sequence[Move]) -> Text:
        """One model's, in one direction for one kind of reason."""
        first = moves[0]
        places = listing([f"{board_name(move.board)} {_places(move)}" for move in moves], 3)
        return Text(
            _arrow(first),
            Bold(self.model(first.model).name),
            f": {places}\nWhy: {self.why(_shared([move.why for move in moves]), first.model)}",
        )

    def moves_in_words(self, moves: Sequence[Move]) -> Text:
        """One model's in one direction, as a sentence, with their reason if they share one."""
        first = moves[0]
        verb = "rose" if climb(first) > 0 else "fell"
        start = f" from #{first.old}" if len(moves) == 1 and first.old else ""
        places = [f"#{move.new} {_on(move.board)}" for move in moves if move.new]
        left = [board_name(move.board) for move in moves if not move.new]
        facts = [f"{verb}{start} to {listing(places, 2)}"] if places else []
        facts += [f"left the {listing(left, 2)} board{'s' * (len(left) > 1)}"] if left else []
        why = _shared([move.why for move in moves])
        return Text(
            _arrow(first),
            Bold(self.model(first.model).name),
            f" {', and '.join(facts)}",
            f"\nWhy: {self.why(why, first.model)}" if why.cause is not Cause.UNCLEAR else "",
        )

    def why(self, why: Why, moved: str) -> str:
        tests = ", ".join(why.benchmarks[:2])
        if why.cause in _SHARED_CAUSES:
            return _SHARED_CAUSES[why.cause] + (f" ({tests})" if tests else "")
        own, rivals = _CAUSES[why.cause]
        template = own if why.model == moved else rivals
        rival = self.model(why.model).name
        if why.rivals > 1 and why.cause is Cause.NEW_RIVAL:
            return f"{why.rivals} new rivals, led by {rival}"
        if why.rivals > 1:
            return f"{why.rivals} rivals left the board, led by {rival}"
        return template.format(rival=rival, tests=tests)


def _shared(whys: Sequence[Why]) -> Why:
    """What is true of changes on several boards."""
    first = whys[0]
    if all(why == first for why in whys):
        return first
    if any(why.cause is not first.cause for why in whys):
        return Why(Cause.UNCLEAR)
    if first.cause in _SHARED_CAUSES:
        return Why(first.cause)
    if any(why.model != first.model for why in whys):
        return Why(Cause.UNCLEAR)
    tests = dict.fromkeys(test for why in whys for test in why.benchmarks[:1])
    return Why(first.cause, first.model, tuple(tests), min(why.rivals for why in whys))


def _on(board: str) -> str:
    return "overall" if board == OVERALL else f"in {board_name(board)}"


def _arrow(move: Move) -> str:
    return "▲ " if climb(move) > 0 else "▼ "


def _places(move: Move) -> str:
    if move.old and move.new:
        return f"#{move.old} → #{move.new}"
    return f"in at #{move.new}" if move.new else f"out from #{move.old}"


def _pair(rates: Rates) -> str:
    return f"{figures.dollars(rates.input)}/{figures.dollars(rates.output)}"
