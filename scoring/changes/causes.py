"""Why a model's place on a board changed. A cause is named only if it pushed that way."""

import re
from collections.abc import Collection, Iterable, Sequence
from math import log
from statistics import median

from msgspec.structs import replace

from scoring.catalogue.entries import Catalogue
from scoring.changes.benchmarks import BenchmarkChanges
from scoring.changes.events import Cause, Why
from scoring.changes.leads import leads_unvoted
from scoring.changes.observation import Observation, Quote, SeenResult, ShownBoard
from scoring.methods.settings import PERCEPTION

# These come from how the bot is set up or fed, so nothing happened to any model.
HOUSEKEEPING = frozenset({Cause.BOARD_ADDED, Cause.BOARD_REMOVED, Cause.CONFIG})
_PRICED_BOARDS = frozenset({"cost", "value"})
# These list only the models whose makers' prices are known. The others take open weights too.
_BOARDS_THAT_NEED_A_PRICE = _PRICED_BOARDS | {"intelligence"}
# Of the ground between two models, the share that one must have made or lost to be a cause.
_LEAST_SHARE = 0.25
_UP, _DOWN = 1, -1
# Where a model has several, the first is named.
_PRECEDENCE = (
    Cause.BOARD_ADDED,
    Cause.BOARD_REMOVED,
    Cause.NEW_EDITION,
    Cause.OWN_SCORE,
    Cause.RESCALED,
)


class Causes:
    """For one board."""

    def __init__(
        self,
        before: Observation,
        after: Observation,
        board: ShownBoard,
        catalogue: Catalogue,
        benchmarks: BenchmarkChanges,
        arrivals: Collection[str],
        repriced: Collection[str],
    ) -> None:
        self._before, self._after = before, after
        self._ranking = board.ranking
        self._old = before.places[board.ranking.board]
        self._new = after.places[board.ranking.board]
        self._inputs = {name for row in board.ranking.rows for name in row.inputs}
        self._collapsed = {
            row.model for row in board.unvoted.rows if catalogue.is_replaced(row.model)
        }
        self._catalogue = catalogue
        self._feeds = benchmarks.feeds
        self._moved = {(move.model, move.benchmark) for move in benchmarks.moves}
        self._arrivals = arrivals
        self._repriced = repriced
        self._known: dict[str, Why] = {}
        stayed = self._old.keys() & self._new.keys()
        # A scale that moves under every model alike changes no place.
        self._drift = median([self._new[m].score - self._old[m].score for m in stayed] or [0])
        self._has_new_results = _tested(before) != _tested(after)

    def explain(self, model: str) -> Why:
        old, new = self._old.get(model), self._new.get(model)
        if old is None or new is None:
            return self._passage(model)
        ahead_then = {rival for rival, place in self._old.items() if place.rank < old.rank}
        ahead_now = {rival for rival, place in self._new.items() if place.rank < new.rank}
        rose = new.rank < old.rank
        crossed = sorted(ahead_then - ahead_now if rose else ahead_now - ahead_then)
        stayed = [rival for rival in crossed if rival in self._old and rival in self._new]
        if len(stayed) * 2 <= len(crossed) and crossed:
            return self._came_or_went([rival for rival in crossed if rival not in stayed], rose)
        direction = 1 if rose else -1
        rival = min(stayed, key=lambda rival: direction * self._gain(rival), default=model)
        return self.overtaking(model, rival) if rose else self.overtaking(rival, model)

    def overtaking(self, winner: str, loser: str) -> Why:
        """The cause lies with whichever of the two changed more, if anything befell it."""
        if winner not in self._old:
            return self._passage(winner)
        if loser not in self._new or loser not in self._old:
            return self._passage(loser)
        if self._before.rules != self._after.rules:
            return Why(Cause.CONFIG)
        steps = [(self._gain(winner), winner, _UP), (-self._gain(loser), loser, _DOWN)]
        ground = sum(step for step, _, _ in steps)
        movers = [
            (model, direction)
            for step, model, direction in sorted(steps, key=lambda step: -step[0])
            if step > 0 and step >= ground * _LEAST_SHARE
        ]
        if self._ranking.board == PERCEPTION:
            return Why(Cause.VOTES, movers[0][0] if movers else winner)
        pushes = (self._push(model, direction) for model, direction in movers)
        return next(filter(None, pushes), None) or self._surroundings(movers)

    def confirmed_lead(self, winner: str, loser: str) -> Why:
        """`loser` had lost first place already, by a margin that could have been chance."""
        if self._ranking.board == PERCEPTION:
            return Why(Cause.VOTES, winner)
        then, now = (leads_unvoted(places, winner, loser) for places in (self._old, self._new))
        if winner not in self._old or loser not in self._new or (now and not then):
            return self.overtaking(winner, loser)
        return Why(Cause.VOTES, winner)

    def _came_or_went(self, rivals: Sequence[str], went: bool) -> Why:
        """The best of them speaks for the larger group: those that are news, or the rest."""
        places = self._old if went else self._new
        reasons = {rival: self._passage(rival) for rival in sorted(rivals, key=places.__getitem__)}
        news = [rival for rival, why in reasons.items() if why.cause not in HOUSEKEEPING]
        if 2 * len(news) < len(rivals):
            return next(why for rival, why in reasons.items() if rival not in news)
        why = reasons[news[0]] if went else Why(Cause.NEW_RIVAL, news[0])
        return replace(why, rivals=len(news))

    def _gain(self, model: str) -> float:
        gain = self._new[model].score - self._old[model].score
        return -gain if self._ranking.board == "cost" else gain - self._drift

    def _passage(self, model: str) -> Why:
        """What put this model on the board, or took it off."""
        if model not in self._known:
            self._known[model] = self._find_passage(model)
        return self._known[model]

    def _find_passage(self, model: str) -> Why:
        if model in self._arrivals:
            return Why(Cause.NEW_MODEL, model)
        if self._before.rules != self._after.rules:
            return Why(Cause.CONFIG)
        if self._ranking.board == PERCEPTION:
            return Why(Cause.VOTES, model)
        if model not in self._new and model in self._collapsed:
            return self._supersession(model)
        found = self._listing_price(model) or self._results(model) or self._upheaval()
        is_gone = model not in self._after.results
        return found or (Why(Cause.DELISTED, model) if is_gone else Why(Cause.UNCLEAR))

    def _listing_price(self, model: str) -> Why | None:
        was_priced, is_priced = model in self._before.prices, model in self._after.prices
        if was_priced == is_priced or is_priced != (model in self._new):
            return None
        is_open = model in self._catalogue.models and self._catalogue.models[model].open_weights
        if is_open and self._ranking.board not in _BOARDS_THAT_NEED_A_PRICE:
            return None
        # With none of this board's results, a price would have listed it no sooner.
        priced_or_not = self._before if is_priced else self._after
        if self._inputs and self._inputs.isdisjoint(priced_or_not.results.get(model, {})):
            return None
        return self._upheaval() or Why(Cause.FIRST_PRICE if is_priced else Cause.NO_PRICE, model)

    def _push(self, model: str, direction: int) -> Why | None:
        """What befell a model that stayed on the board, and moved its score this way."""
        by_votes = direction * (self._new[model].opinion - self._old[model].opinion)
        if 2 * by_votes > direction * self._gain(model):
            return Why(Cause.VOTES, model)
        price = self._price(model, direction)
        if self._ranking.board == "cost" or (price and self._is_mostly_price(model, direction)):
            return price
        return self._results(model, direction) or price

    def _supersession(self, model: str) -> Why:
        """A source that is read for the first time brings successors that are not news."""
        if _product_line(model) in map(_product_line, self._arrivals):
            return Why(Cause.SUPERSEDED, model)
        return self._upheaval() or Why(Cause.SUPERSEDED, model)

    def _price(self, model: str, direction: int) -> Why | None:
        old, new = self._before.prices.get(model), self._after.prices.get(model)
        if self._ranking.board not in _PRICED_BOARDS or not old or not new:
            return None
        if all(direction * (a - b) <= 0 for a, b in zip(_paid(old), _paid(new), strict=True)):
            return None
        if model in self._repriced:
            return Why(Cause.PRICE, model)
        return self._upheaval() or Why(Cause.PRICE, model)

    def _is_mostly_price(self, model: str, direction: int) -> bool:
        """Value grows no faster than intelligence, so the rest of its change is the price's."""

        def growth(board: str) -> float:
            old, new = (o.places.get(board, {}).get(model) for o in (self._before, self._after))
            return log(new.score / old.score) if old and new and old.score * new.score > 0 else 0

        return direction * growth("value") > 2 * direction * growth("intelligence")

    def _results(self, model: str, direction: int = 0) -> Why | None:
        old, new = self._before.results.get(model, {}), self._after.results.get(model, {})
        causes: dict[str, Cause] = {}
        for benchmark in sorted(old.keys() | new.keys()):
            readings = [found[benchmark] for found in (new, old) if benchmark in found]
            feeds = (self._feeds.get((reading.source, benchmark)) for reading in readings)
            entries = {(reading.source, reading.entry) for reading in readings}
            if old.get(benchmark) == new.get(benchmark):
                continue
            if cause := next(filter(None, feeds), None):
                causes[benchmark] = cause
            elif len(readings) == 1 or (
                (len(entries) == 2 or (model, benchmark) in self._moved)
                and direction * self._progress(model, benchmark) > 0
            ):
                causes[benchmark] = Cause.OWN_SCORE
        relevant = {key: cause for key, cause in causes.items() if key in self._inputs}
        # A fitted ability draws on all of a model's results, if less on those for other tasks.
        if self._ranking.method == "ability":
            relevant = relevant or causes
        for cause in _PRECEDENCE:
            if found := [key for key in relevant if relevant[key] is cause]:
                if cause is Cause.OWN_SCORE and model not in self._new:
                    return Why(Cause.DELISTED, model)
                return Why(cause, model, self._names(found))
        return None

    def _progress(self, model: str, benchmark: str) -> float:
        old, new = (o.results[model][benchmark].value for o in (self._before, self._after))
        return old - new if self._catalogue.benchmarks[benchmark].lower_is_better else new - old

    def _surroundings(self, movers: Sequence[tuple[str, int]]) -> Why:
        """For models whose scores moved although nothing worth listing befell them."""
        if not movers or self._ranking.board == "cost":
            return Why(Cause.UNCLEAR)
        for cause in _PRECEDENCE:
            feeds = (key for (_, key), found in self._feeds.items() if found is cause)
            if found := [key for key in feeds if key in self._inputs]:
                return Why(cause, benchmarks=self._names(found))
        is_fitted = self._ranking.method == "ability"
        if is_fitted and self._before.feeds.keys() != self._after.feeds.keys():
            return self._upheaval() or Why(Cause.UNCLEAR)
        # Even a rating's small drift, too small to list as a result, can settle a close race.
        for model, direction in movers:
            old, new = self._before.results.get(model, {}), self._after.results[model]
            taken = self._inputs & old.keys() & new.keys()
            if drifted := [key for key in taken if direction * self._progress(model, key) > 0]:
                return Why(Cause.OWN_SCORE, model, self._names(drifted))
        if self._has_new_results:
            return Why(Cause.REFIT, movers[0][0])
        return self._upheaval() or Why(Cause.UNCLEAR)

    def _upheaval(self) -> Why | None:
        earlier, now = ({*o.feeds, *o.price_sources} for o in (self._before, self._after))
        if earlier == now:
            return None
        return Why(Cause.BOARD_ADDED if now - earlier else Cause.BOARD_REMOVED)

    def _names(self, benchmarks: Iterable[str]) -> tuple[str, ...]:
        """Those that most models have taken come first, being the best known."""
        names = self._before.benchmarks | self._after.benchmarks
        boards = self._catalogue.by_benchmark
        ordered = sorted(set(benchmarks), key=lambda key: (-len(boards.get(key, ())), key))
        return tuple(names.get(key, key) for key in ordered[:3])


def _tested(observation: Observation) -> dict[str, dict[str, SeenResult]]:
    """Without the models that only have a price."""
    return {model: results for model, results in observation.results.items() if results}


def _paid(quote: Quote) -> tuple[float, float, float]:
    paid_in, paid_out, cached = quote.rates
    return paid_in, paid_out, paid_in if cached is None else cached


def _product_line(model: str) -> list[str]:
    return re.findall("[a-z]+", model)
