"""Which closed models their makers no longer sell."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date, timedelta

from scoring.catalogue.belief import DEPRECATED, EXPIRED
from scoring.catalogue.entries import Catalogue, Ending, Model, later_releases
from scoring.catalogue.settings import CatalogueSettings
from scoring.lookup import ModelFinder
from scoring.records import Shutdown

_TRIAL = re.compile(r"preview|exp\b|beta|latest")
_SNAPSHOT = re.compile(r"-(?:20\d\d-?\d\d-?\d\d|\d{3,4})$")
_LONG_GONE = timedelta(days=365)


def with_endings(
    catalogue: Catalogue, shutdowns: Sequence[Shutdown], settings: CatalogueSettings
) -> dict[str, Model]:
    """A provider that has several dates for a model serves it until the last."""
    finder, models = ModelFinder(catalogue, settings), catalogue.models
    found: dict[str, dict[str, Ending]] = defaultdict(dict)
    for shutdown in sorted(shutdowns, key=lambda shutdown: shutdown.day):
        model = models.get(finder.served_as(shutdown.source_name) or "")
        if not model:
            continue
        is_own = model.maker == shutdown.provider
        if _is_the_model(shutdown.source_name, model, at_its_maker=is_own):
            named = next(iter(shutdown.replacements), None)
            found[model.id][shutdown.provider] = Ending(
                shutdown.day,
                shutdown.provider,
                is_own,
                named and (finder.served_as(named) or named),
                shutdown.source,
                shutdown.url,
            )
    return {
        key: replace(model, endings=tuple(sorted(found[key].values(), key=_makers_first)))
        if key in found
        else model
        for key, model in models.items()
    }


def _is_the_model(api_id: str, model: Model, *, at_its_maker: bool) -> bool:
    """The end of a preview, or of one snapshot among several, is not the model's."""
    if _TRIAL.search(api_id) and not _TRIAL.search(model.api_id or model.id):
        return False
    if not (at_its_maker and model.api_id) or api_id == model.api_id:
        return True
    own = {offer.api_id for offer in model.offers if offer.makers_own and offer.api_id}
    rivals = {one for one in own - {api_id} if _SNAPSHOT.search(one)}
    return _SNAPSHOT.sub("", api_id) == _SNAPSHOT.sub("", model.api_id) and not rivals


def _makers_first(ending: Ending) -> tuple[bool, date]:
    return not ending.makers_own, ending.day


def with_retirements(models: Mapping[str, Model]) -> dict[str, Model]:
    """A model that is missing from its maker's price list may only be newer than the list.

    So it has retired only if the list has a later release of it, or models a year younger.
    """
    prices = (model.official for model in models.values() if model.official)
    priced_on = max((price.observed_at.date() for price in prices), default=date.min)
    newest_sold: dict[str | None, date] = {}
    for model in models.values():
        if model.official and model.released:
            newest_sold[model.maker] = max(model.released, newest_sold.get(model.maker, date.min))

    def outlived(model: Model) -> bool:
        if any(later.official for later in later_releases(model, models)):
            return True
        newest = newest_sold.get(model.maker, date.min)
        return bool(model.released and newest - model.released > _LONG_GONE)

    def retired(model: Model) -> bool:
        if model.official or model.open_weights or any(r.makers_own for r in model.free_routes):
            return False
        if any(p.makers_own and p.set_aside in {DEPRECATED, EXPIRED} for p in model.offers):
            return True
        if (ending := model.own_ending) and ending.day <= priced_on:
            return True
        return model.open_weights is False and outlived(model)

    return {key: replace(m, retired=True) if retired(m) else m for key, m in models.items()}
