"""Everything that one refresh produced. It is immutable, and swapped whole."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, wraps
from typing import TypeVar
from weakref import WeakKeyDictionary

from bot.config.model import Config
from bot.social.names.vocabulary import load_vocabulary
from bot.sources.sizes.bundled import bundled_shapes, epoch_counts
from scoring.catalogue.entries import Catalogue, Model
from scoring.lookup import ModelFinder
from scoring.methods.settings import OVERALL
from scoring.methods.tables import Table
from scoring.names.media import MediaNames
from scoring.names.scanner import NameScanner
from scoring.sizes import Size, sizes_of, with_shapes
from scoring.standings import Standings
from storage.hub_counts import HubFigures
from storage.models import StoredModel

Value = TypeVar("Value")


@dataclass(frozen=True)
class Scored:
    catalogue: Catalogue
    standings: Standings


class Snapshot:
    def __init__(
        self,
        config: Config,
        fingerprint: str,
        scored: Scored,
        stored: Iterable[StoredModel],
        hub: HubFigures | None = None,
    ) -> None:
        self.config = config
        self.fingerprint = fingerprint
        self.catalogue = scored.catalogue
        self.standings = scored.standings
        overall = scored.standings.tables.get(OVERALL, {}).get("ability", Table()).standings
        self._best_first = [entry.model for entry in sorted(overall, key=lambda e: -e.score)]
        self.finder = ModelFinder(scored.catalogue.language, config.catalogue, self._best_first)
        self._hub = hub or HubFigures()
        self._stored = {model.number: model for model in stored}
        # By model id. A former id has its successor's number.
        self.numbers = {
            model.id: model.merged_into or model.number for model in self._stored.values()
        }

    @cached_property
    def names(self) -> NameScanner:
        known = {number: model for number in self._stored if (model := self.model(number))}
        former = {id_: known[number].id for id_, number in self.numbers.items()}
        settings = self.config.catalogue
        media = MediaNames(self.media_finder, self.catalogue.media, self.finder)
        lists = load_vocabulary()
        return NameScanner(self.finder, self.catalogue, settings, lists, known, former, media)

    @cached_property
    def media_finder(self) -> ModelFinder:
        """`finder` knows only the language models."""
        tables = (self.standings.tables.get(board, {}) for board in self.config.ranking.media)
        ranked = (
            entry.model
            for table in tables
            for entry in sorted(table.get("ability", Table()).standings, key=lambda e: -e.score)
        )
        settings = self.config.catalogue.model_copy(update={"products": {}})
        return ModelFinder(self.catalogue.media, settings, list(dict.fromkeys(ranked)))

    def finder_for(self, typed: str) -> ModelFinder:
        """By the first word, for a name that may be unfinished or misspelt."""
        first = typed.strip().partition(" ")[0]
        is_media = self.media_finder.fits(typed) or self.media_finder.fits(first)
        is_language = self.finder.fits(typed) or (
            self.finder.fits(first) and not self.media_finder.fits(typed)
        )
        return self.media_finder if is_media and not is_language else self.finder

    @cached_property
    def sizes(self) -> Mapping[str, Size]:
        """By model id, for the open models whose parameters someone has counted."""
        catalogue = self.catalogue.language
        counted = sizes_of(catalogue, epoch_counts(), self._hub.counts)
        return with_shapes(catalogue, counted, bundled_shapes(), self._hub.shapes)

    def model(self, number: int) -> Model | None:
        """The model that a number now stands for, even one that no source lists any more."""
        stored = self._stored.get(number)
        if stored is None:
            return None
        stored = self._stored[stored.merged_into or number]
        return self.catalogue.models.get(stored.id) or Model(stored.id, stored.name)

    def on_a_button(self, model: Model) -> str:
        """How a button names a model: short, and good after a rename."""
        model_id = model.id.partition("@")[0]
        number = self.numbers.get(model_id)
        return f"m:{number}" if number else model_id


def per_snapshot(derive: Callable[[Snapshot], Value]) -> Callable[[Snapshot], Value]:
    """Like `functools.cache`, which would keep a replaced snapshot in memory."""
    derived: WeakKeyDictionary[Snapshot, Value] = WeakKeyDictionary()

    @wraps(derive)
    def cached(snapshot: Snapshot) -> Value:
        if snapshot not in derived:
            derived[snapshot] = derive(snapshot)
        return derived[snapshot]

    return cached
