"""Which model now stands for an id that has left the catalogue."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace

from scoring.catalogue.entries import Catalogue
from scoring.catalogue.settings import CatalogueSettings
from scoring.identity.aliases import Aliases
from scoring.identity.builds import Build
from scoring.identity.names import Key, Name, NameParser
from scoring.identity.successor import Successor

_Index = dict[Key, set[tuple[Build | None, str]]]


def successors(
    known: Mapping[str, str],
    catalogue: Catalogue,
    settings: CatalogueSettings,
    aliases: Mapping[str, str],
) -> dict[str, Successor]:
    """Old id to current id. `known` gives the last display name of every id ever stored.

    An id is left out unless an alias names its successor, or exactly one model is now spelt
    that way.
    """
    gone = [model for model in known if model not in catalogue.models]
    if not gone:
        return {}
    parser = NameParser(settings)
    table = {**settings.aliases, **aliases}
    redirects, spellings = Aliases(parser, table), _Spellings(parser, catalogue.language)
    found = {}
    for model in gone:
        name = _as_it_was_meant(parser, model, known[model])
        target = redirects.follow(model, name)
        if table.get(model) in catalogue.models:
            found[model] = Successor(table[model], by_alias=True)
        elif successor := spellings.only_model(target or name):
            found[model] = Successor(successor, by_alias=target is not None)
    return found


def _as_it_was_meant(parser: NameParser, model: str, shown: str) -> Name:
    """The display name of a first release may give the date that its id leaves out."""
    name, display = parser.parse_id(model), parser.parse(shown)
    return replace(name, build=name.build or display.build) if display.key == name.key else name


class _Spellings:
    """The ways in which the catalogue's models are written: in their ids, then by sources."""

    def __init__(self, parser: NameParser, catalogue: Catalogue) -> None:
        self._ids: _Index = defaultdict(set)
        self._written: _Index = defaultdict(set)
        self._later_releases = set()
        for model in catalogue.models.values():
            name = parser.parse_id(model.id)
            self._ids[name.key].add((name.build, model.id))
            if name.build:
                self._later_releases.add(model.id)
            elif model.released:
                self._ids[name.key].add((Build.on(model.released), model.id))
        for text, owner in {(r.row.source_name, r.model) for r in catalogue.results if r.model}:
            # A word that was once taken for part of the name may have proved to be an effort.
            if not (name := parser.parse(text)).moving:
                level = (name.effort.level,) if name.effort else ()
                with_effort = parser.with_words(name, (*name.words, *level))
                for key in (name.key, with_effort.key, parser.parse_id(text).key):
                    self._written[key].add((name.build, owner))

    def only_model(self, name: Name) -> str | None:
        for index in (self._ids, self._written):
            spellings = index.get(name.key, ())
            if name.build:
                models = {m for build, m in spellings if build and build.agrees_with(name.build)}
            else:
                # A plain id meant a first release, which a dated id never is.
                models = {m for build, m in spellings if not build} - self._later_releases
            if models:
                return models.pop() if len(models) == 1 else None
        return None
