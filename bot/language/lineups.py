"""Whose models someone wants, or does not want: makers, groups of makers, and families."""

import re
from collections.abc import Iterable
from typing import Any

from bot.language.terms import MakerGroup, Phrase, Term, Terms
from bot.leaderboards.snapshot import Snapshot, per_snapshot
from scoring.advice.filters import Lineup
from scoring.catalogue.entries import Model
from scoring.families import squashed
from scoring.names.scanner import Name

_NOT = Phrase("limits", "not")
# A list of unwanted names goes on across these.
_WITHIN_A_LIST = {"or", "and", "nor", "from", "by", "a", "an", "the", ",", "/"}


def take_lineups(terms: Terms) -> tuple[tuple[Lineup, ...], tuple[Lineup, ...]]:
    """Those wanted, and those not wanted."""
    wanted: list[Lineup] = []
    unwanted: list[Lineup] = []
    denial: Term[Any] | None = None
    for term in terms.all:
        if term.value == _NOT:
            denial = term
        elif not term.used and (
            lineup := lineup_of(terms.snapshot, term.value, negated=bool(denial))
        ):
            (unwanted if denial else wanted).append(lineup)
            term.used = (denial or term).used = True
        elif term.text not in _WITHIN_A_LIST:
            denial = None
    return in_order(wanted), in_order(unwanted)


def in_order(lineups: Iterable[Lineup]) -> tuple[Lineup, ...]:
    return tuple(sorted(set(lineups), key=lambda lineup: lineup.name))


def lineup_of(snapshot: Snapshot, named: object, *, negated: bool) -> Lineup | None:
    if isinstance(named, MakerGroup):
        makers = snapshot.config.catalogue.maker_groups[named.name]
        return Lineup(named.name.capitalize(), frozenset(makers))
    if isinstance(named, str) and (known := snapshot.finder.families.makers.get(named)):
        return Lineup(known, frozenset([known]))
    if not isinstance(named, Name) or not named.subject:
        return None
    words = named.subject.name if isinstance(named.subject, Model) else named.words
    if snapshot.finder_for(words) is snapshot.media_finder:
        line = snapshot.media_finder.family(words)
        return Lineup(line.name, models=frozenset(line.models)) if line else None
    key, family = squashed(words), snapshot.finder.family(words)
    maker = snapshot.finder.families.makers.get(key)
    if maker or not family:
        return Lineup(maker, frozenset([maker])) if maker else None
    maker = maker_words(snapshot).get(key)
    members = frozenset(family.models)
    others = (
        model for model in snapshot.catalogue.language.models.values() if model.id not in members
    )
    if maker and not any(model.maker == maker for model in others):
        return Lineup(maker, frozenset([maker]))
    # Whoever says "not gpt" does not want o3 either, but "not gemma" leaves Gemini in.
    if negated and family.maker and (whole := snapshot.finder.family(family.maker)):
        is_flagship = squashed(snapshot.catalogue.models[whole.models[0]].name).startswith(key)
        is_a_product = key in map(squashed, snapshot.config.catalogue.products)
        if is_a_product or (is_flagship and words.isalpha()):
            return Lineup(family.maker, frozenset([family.maker]))
    return Lineup(family.name, models=members)


@per_snapshot
def maker_words(snapshot: Snapshot) -> dict[str, str]:
    """A maker by its name, by its name's first word, or by a family that is its alone."""
    meanings: dict[str, set[str]] = {}
    for model in snapshot.catalogue.language.models.values():
        if model.maker:
            family = re.split(r"[^a-z]", model.name.casefold(), maxsplit=1)[0]
            for word in (family, squashed(model.maker.split()[0])):
                meanings.setdefault(word, set()).add(model.maker)
    words = {word: makers.pop() for word, makers in meanings.items() if len(makers) == 1}
    words = {word: maker for word, maker in words.items() if len(word) > 2}
    names = {
        maker for model in snapshot.catalogue.language.models.values() if (maker := model.maker)
    }
    return words | {squashed(maker): maker for maker in sorted(names) if squashed(maker)}
