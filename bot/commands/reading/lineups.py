"""Whose models someone wants, or does not want: makers, groups of makers, and families."""

import re
from functools import lru_cache
from typing import NamedTuple

from bot.alerts.words import plain
from bot.commands.reading.vocabulary import phrases
from bot.leaderboards.snapshot import Snapshot
from scoring.catalogue.entries import Model
from scoring.families import squashed

_NOT = "\0"
_JOINTS = {"or", "and", "nor", "from", "by", "a", "an", "the", ""}
_LONGEST = 4  # words


class Lineup(NamedTuple):
    name: str  # typed again, it finds this lineup
    makers: frozenset[str] = frozenset()
    models: frozenset[str] = frozenset()

    def has(self, model: Model) -> bool:
        return model.maker in self.makers or model.id.partition("@")[0] in self.models


def take_lineups(
    snapshot: Snapshot, text: str, reserved: set[str]
) -> tuple[tuple[Lineup, ...], tuple[Lineup, ...], str]:
    """Those wanted, those not wanted, and the other words. A `reserved` word begins no name."""
    words = phrases("limits", "not").sub(f" {_NOT} ", text).replace("/", " or ").split()
    wanted: dict[str, Lineup] = {}
    unwanted: dict[str, Lineup] = {}
    rest: list[str] = []
    negated, denial = False, None
    while words:
        word, length = plain(words[0]).lstrip("-"), 1
        if word == _NOT:
            negated, denial = True, len(rest)
            rest.append("not")
        elif word in _JOINTS:
            rest.append("" if negated or word in {"or", "nor"} else word)
        elif word not in reserved and (found := _first(snapshot, words, reserved, negated)):
            lineup, length = found
            (unwanted if negated else wanted)[lineup.name] = lineup
            if denial is not None and negated:
                rest[denial] = ""
        else:
            negated = False
            rest.append(words[0])
        del words[:length]
    return _sorted(wanted), _sorted(unwanted), " ".join(filter(None, rest))


def _sorted(lineups: dict[str, Lineup]) -> tuple[Lineup, ...]:
    return tuple(lineups[name] for name in sorted(lineups))


def _first(
    snapshot: Snapshot, words: list[str], reserved: set[str], negated: bool
) -> tuple[Lineup, int] | None:
    """The longest name that `words` begin with, and how many words it has."""
    for length in range(min(len(words), _LONGEST), 0, -1):
        name = [plain(word).lstrip("-") for word in words[:length]]
        typed = " ".join(name)
        if _NOT in name or not all(name):
            continue
        if lineup := _of_makers(snapshot, typed, negated):
            return lineup, length
        if reserved.isdisjoint(name) and (lineup := _of_family(snapshot, typed, negated)):
            return lineup, length
    return None


def _of_makers(snapshot: Snapshot, typed: str, negated: bool) -> Lineup | None:
    if makers := snapshot.config.catalogue.maker_groups.get(typed):
        return Lineup(typed.capitalize(), frozenset(makers))
    maker = snapshot.finder.families.makers.get(squashed(typed))
    # Whoever says "not gpt" does not want o3 either.
    maker = maker or (maker_words(snapshot).get(squashed(typed)) if negated else None)
    return Lineup(maker, frozenset([maker])) if maker else None


def _of_family(snapshot: Snapshot, typed: str, negated: bool) -> Lineup | None:
    family = snapshot.finder.family(typed)
    maker = maker_words(snapshot).get(squashed(typed))
    if family and family.maker and not maker and negated:
        products = map(squashed, snapshot.config.catalogue.products)
        maker = family.maker if squashed(typed) in products else None
    if family and not (negated and maker):
        models = frozenset(family.models)
        others = (m for m in snapshot.catalogue.models.values() if m.id not in models)
        if not maker or any(model.maker == maker for model in others):
            return Lineup(family.name, models=models)
    return Lineup(maker, frozenset([maker])) if maker else None


@lru_cache(maxsize=1)
def maker_words(snapshot: Snapshot) -> dict[str, str]:
    """A maker by its name, by its name's first word, or by a family that is its alone."""
    meanings: dict[str, set[str]] = {}
    for model in snapshot.catalogue.models.values():
        if model.maker:
            family = re.split(r"[^a-z]", model.name.casefold(), maxsplit=1)[0]
            for word in (family, squashed(model.maker.split()[0])):
                meanings.setdefault(word, set()).add(model.maker)
    words = {word: makers.pop() for word, makers in meanings.items() if len(makers) == 1}
    words = {word: maker for word, maker in words.items() if len(word) > 2}
    names = {maker for model in snapshot.catalogue.models.values() if (maker := model.maker)}
    return words | {squashed(maker): maker for maker in sorted(names) if squashed(maker)}
