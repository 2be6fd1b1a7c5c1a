"""Each kind of change, as a line that a member reads."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.chat.reply import Bold, Text
from bot.leaderboards.snapshot import Snapshot
from bot.wording import figures
from bot.wording.boards import board_name
from bot.wording.messages import all_of, line, say, say_count
from scoring.catalogue.entries import Model
from scoring.changes.events import (
    Arrival,
    Cause,
    Correction,
    Lead,
    Move,
    Rates,
    Repricing,
    Retirement,
    Revision,
    VerdictChange,
    Why,
    climb,
    of_kind,
)
from scoring.changes.stories import Story
from scoring.methods.settings import OVERALL


class Bulletin(NamedTuple):
    mark: str
    fact: Text
    reason: str = ""  # a second line, for when there is room

    def text(self, joint: str | None = None) -> Text:
        """With a `joint`, the reason follows it."""
        reason = [joint + self.reason] if joint and self.reason else []
        return Text(f"{self.mark} ", *self.fact.spans, *reason)


def model_of(snapshot: Snapshot, model_id: str) -> Model:
    """As it is called today, even if no source lists it any more."""
    return snapshot.model(snapshot.numbers.get(model_id, 0)) or Model(model_id, model_id)


def arrow(move: Move) -> str:
    return "▲" if climb(move) > 0 else "▼"


class Wording:
    def __init__(self, snapshot: Snapshot, *, is_past: bool = False) -> None:
        """`is_past`: later changes are left out, so nothing is said to hold now."""
        self._snapshot = snapshot
        self._is_past = is_past

    def name(self, model_id: str) -> str:
        return model_of(self._snapshot, model_id).name

    def bulletin(self, story: Story) -> Bulletin:
        match story.changes[0]:
            case Lead() as lead:
                fact = self._leads(of_kind(Lead, story.changes))
                return Bulletin("👑", fact, self.reason(story, lead.model))
            case Move() as move:
                is_unclear = story.why is None or story.why.cause is Cause.UNCLEAR
                reason = "" if is_unclear else self.reason(story, move.model)
                return Bulletin(arrow(move), self._moves(of_kind(Move, story.changes)), reason)
            case Arrival() as arrival:
                return Bulletin("🆕", self._debut(story, model_of(self._snapshot, arrival.model)))
            case Repricing() as change:
                mark = "💸" if story.share < 0 else "📈"
                return Bulletin(mark, self._repricing(change, story.share))
            case Correction():
                return Bulletin("↩️", self._corrections(of_kind(Correction, story.changes)))
            case VerdictChange() as verdict:
                mark = "👎" if verdict.nerfed else "🔥"
                return Bulletin(mark, self._verdict(verdict), _evidence(verdict))
            case Retirement() as retirement:
                return Bulletin("⏳", self._retirement(retirement))
            case Revision() as revision:
                return Bulletin("📐", _revision(revision))

    def _leads(self, leads: Sequence[Lead]) -> Text:
        values = {
            "model": Bold(self.name(leads[0].model)),
            "boards": all_of([board_name(lead.board) for lead in leads]),
            "former": self.name(leads[0].former),
        }
        if self._is_past:
            return line("{model} took the lead in {boards} from {former}", **values)
        return line("{model} now leads {boards}, in place of {former}", **values)

    def _debut(self, story: Story, model: Model) -> Text:
        fact = line("{model} is new", model=Bold(model.name))
        if model.maker:
            fact = line("{model} is new from {maker}", model=Bold(model.name), maker=model.maker)
        return _followed_by(fact, ", ".join(self.first_facts(story, model)))

    def first_facts(self, story: Story, model: Model) -> list[str]:
        standing, price = "", figures.listed_price(model)
        if foothold := story.foothold:
            standing = _place_on(foothold.rank, foothold.board)
            if foothold.provisional:
                standing = say("{place} (few tests)", place=standing)
        elif model.id not in self._snapshot.catalogue.by_model:
            standing = say("no results yet")
        return list(filter(None, [standing, figures.price_pair(price) if price else ""]))

    def _repricing(self, change: Repricing, share: float) -> Text:
        old, new, model = change.old, change.new, Bold(self.name(change.model))
        amounts = f"{_pair(old)} → {_pair(new)}"
        if _pair(old) == _pair(new) and old.cache_read is not None and new.cache_read is not None:
            before, after = figures.dollars(old.cache_read), figures.dollars(new.cache_read)
            amounts = say("cached input {before} → {after}", before=before, after=after)
        if abs(share) < 0.01:
            fact = line("{model} has a new price", model=model)
        elif share < 0:
            fact = line("{model} is {share:.0%} cheaper", model=model, share=-share)
        else:
            fact = line("{model} is {share:.0%} dearer", model=model, share=share)
        return _followed_by(fact, amounts)

    def _retirement(self, change: Retirement) -> Text:
        values = {"model": Bold(self.name(change.model)), "day": figures.day(change.day)}
        fact = line("{model} is due to retire on {day}", **values)
        if change.is_reminder:
            fact = line("{model} retires within a week, on {day}", **values)
        if not change.replacement:
            return fact
        instead = self.name(change.replacement)
        return line("{fact}. Its maker suggests {instead}", fact=fact, instead=instead)

    def _corrections(self, corrections: Sequence[Correction]) -> Text:
        first = corrections[0]
        model = Bold(self.name(first.model))
        match first.alert:
            case Repricing(old=before, new=announced):
                return line(
                    "Correction: {model} costs {price}. The cut to {announced} did not hold.",
                    model=model,
                    price=_pair(first.rates or before),
                    announced=_pair(announced),
                )
            case Lead(former=former):
                leads = of_kind(Lead, (each.alert for each in corrections))
                return line(
                    "Correction: {model} does not lead {boards}: those figures were withdrawn, "
                    "and {former} leads again.",
                    model=model,
                    boards=all_of([board_name(lead.board) for lead in leads]),
                    former=self.name(former),
                )
            case Arrival():
                return line(
                    "Correction: {model} was announced as new, but no source lists it any more.",
                    model=model,
                )

    def _verdict(self, verdict: VerdictChange) -> Text:
        model = Bold(self.name(verdict.model))
        if verdict.nerfed and verdict.local:
            return line("{model} feels nerfed to voters here", model=model)
        if verdict.nerfed:
            return line("{model} feels nerfed to voters", model=model)
        if verdict.local:
            return line("{model} feels sharper to voters here", model=model)
        return line("{model} feels sharper to voters", model=model)

    def _moves(self, moves: Sequence[Move]) -> Text:
        first = moves[0]
        places = [_place_on(move.new, move.board) for move in moves if move.new]
        left = [board_name(move.board) for move in moves if not move.new]
        values = {
            "model": Bold(self.name(first.model)),
            "old": first.old,
            "places": all_of(places, 2),
            "boards": all_of(left, 2),
        }
        match bool(places), len(left), climb(first) > 0, len(moves) == 1 and bool(first.old):
            case False, 1, _, _:
                return line("{model} left the {boards} board", **values)
            case False, _, _, _:
                return line("{model} left the {boards} boards", **values)
            case _, 0, True, True:
                return line("{model} rose from #{old} to {places}", **values)
            case _, 0, True, False:
                return line("{model} rose to {places}", **values)
            case _, 0, False, True:
                return line("{model} fell from #{old} to {places}", **values)
            case _, 0, False, False:
                return line("{model} fell to {places}", **values)
            case _, 1, _, _:
                return line("{model} fell to {places}, and left the {boards} board", **values)
        return line("{model} fell to {places}, and left the {boards} boards", **values)

    def reason(self, story: Story, moved: str) -> str:
        return say("Why: {cause}", cause=self.cause(story.why, moved)) if story.why else ""

    def cause(self, why: Why, moved: str) -> str:
        tests, rival = ", ".join(why.benchmarks[:2]), self.name(why.model)
        if shared := _shared_cause(why.cause):
            return f"{shared} ({tests})" if tests else shared
        if why.rivals > 1 and why.cause is Cause.NEW_RIVAL:
            return say("{count} new rivals, led by {rival}", count=why.rivals, rival=rival)
        if why.rivals > 1:
            return say(
                "{count} rivals left the board, led by {rival}", count=why.rivals, rival=rival
            )
        causes = _own_causes(tests) if why.model == moved else _rivals_causes(rival, tests)
        return causes[why.cause]


def _shared_cause(cause: Cause) -> str | None:
    return {
        Cause.BOARD_ADDED: say("a board added"),
        Cause.BOARD_REMOVED: say("a board removed"),
        Cause.NEW_EDITION: say("a new edition"),
        Cause.RESCALED: say("scores revised across a board"),
        Cause.UNCLEAR: say("no single cause stands out"),
        Cause.REFIT: say("other models’ results shifted the scale"),
        Cause.CONFIG: say("the bot’s settings or methods changed"),
    }.get(cause)


def _own_causes(tests: str) -> dict[Cause, str]:
    return {
        Cause.NEW_MODEL: say("a new model"),
        Cause.NEW_RIVAL: say("a new rival"),
        Cause.OWN_SCORE: say("its own score on {tests}", tests=tests),
        Cause.PRICE: say("its price"),
        Cause.FIRST_PRICE: say("its price is now known"),
        Cause.NO_PRICE: say("its maker’s price is no longer listed"),
        Cause.VOTES: say("votes and mentions"),
        Cause.SUPERSEDED: say("a newer version replaced it"),
        Cause.DELISTED: say("no longer listed"),
    }


def _rivals_causes(rival: str, tests: str) -> dict[Cause, str]:
    return {
        Cause.NEW_MODEL: say("a new rival, {rival}", rival=rival),
        Cause.NEW_RIVAL: say("a new rival, {rival}", rival=rival),
        Cause.OWN_SCORE: say("{rival}’s score on {tests}", rival=rival, tests=tests),
        Cause.PRICE: say("{rival}’s price", rival=rival),
        Cause.FIRST_PRICE: say("{rival}’s price is now known", rival=rival),
        Cause.NO_PRICE: say("{rival} no longer has a price", rival=rival),
        Cause.VOTES: say("votes and mentions of {rival}", rival=rival),
        Cause.SUPERSEDED: say("{rival} was replaced by a newer version", rival=rival),
        Cause.DELISTED: say("{rival} is no longer listed", rival=rival),
    }


def _revision(revision: Revision) -> Text:
    what = {
        Cause.BOARD_ADDED: say("Boards added"),
        Cause.BOARD_REMOVED: say("Boards removed"),
        Cause.NEW_EDITION: say("New editions"),
        Cause.RESCALED: say("Scores revised across the board"),
        Cause.CONFIG: say("The bot’s settings or methods changed"),
    }[revision.cause]
    return _followed_by(Text(Bold(what)), all_of(revision.benchmarks, 4))


def _evidence(verdict: VerdictChange) -> str:
    values = {
        "day": figures.day(verdict.since),
        "votes": say_count("{count} vote", "{count} votes", verdict.votes),
        "shift": abs(verdict.shift or 0),
    }
    if verdict.shift is None and verdict.nerfed:
        return say("Down since {day}, on {votes}", **values)
    if verdict.shift is None:
        return say("Up since {day}, on {votes}", **values)
    if verdict.nerfed:
        return say("Down {shift:.0f} points of 100 since {day}, on {votes}", **values)
    return say("Up {shift:.0f} points of 100 since {day}, on {votes}", **values)


def _followed_by(fact: Text, details: str) -> Text:
    return line("{fact}: {details}", fact=fact, details=details) if details else fact


def _place_on(rank: int, board: str) -> str:
    if board == OVERALL:
        return say("#{rank} overall", rank=rank)
    return say("#{rank} in {board}", rank=rank, board=board_name(board))


def _pair(rates: Rates) -> str:
    return f"{figures.dollars(rates.input)}/{figures.dollars(rates.output)}"
