"""Telling a new model from an old one that is newly listed, matched or named."""

from collections import Counter
from collections.abc import Collection, Iterator
from datetime import timedelta
from math import inf

from scoring.catalogue.entries import Catalogue, Model
from scoring.changes.benchmarks import settled_sources
from scoring.changes.observation import Observation
from scoring.changes.settings import ChangeSettings


def lookalikes(before: Observation, after: Observation) -> dict[str, str]:
    """Renames that the names do not give away: one model went, and one came with its results."""
    gone = {
        (benchmark, reading.source, reading.value): model
        for model, readings in before.results.items()
        if model not in after.results
        for benchmark, reading in readings.items()
    }
    found = {}
    for model, readings in after.results.items():
        if model not in before.results:
            matches = Counter(
                gone[key]
                for benchmark, reading in readings.items()
                if (key := (benchmark, reading.source, reading.value)) in gone
            )
            for former, count in matches.most_common(1):
                if 2 * count >= len(before.results[former]):
                    found[former] = model
    return found


def new_models(
    before: Observation,
    after: Observation,
    catalogue: Catalogue,
    seen: Collection[str],
    settings: ChangeSettings,
) -> list[str]:
    settled = settled_sources(before, after)
    # A board that is read for the first time brings its whole past with it.
    latest = {
        model.id
        for model in catalogue.models.values()
        if model.released and before.newest_release and model.released > before.newest_release
    }
    latest |= {
        model
        for model in _at_the_top(before, after, settings)
        if not catalogue.models[model].released
    }
    entered = {
        result.model
        for result in catalogue.results
        if result.row.source in settled
        and (
            result.row.benchmark in before.feeds.get(result.row.source, ())
            or result.model in latest
        )
    }
    relabelled = {
        result.model
        for result in catalogue.results
        if result.row.source_name in before.entries.get(result.row.source, ())
    }
    # Price lists' names are not kept, so a listing counts only when nothing else explains it.
    calm = (before.rules, before.starter, before.feeds.keys()) == (
        after.rules,
        after.starter,
        after.feeds.keys(),
    )
    listed = {model for model, quote in after.prices.items() if calm and quote.source in settled}
    return [
        model.id
        for model in catalogue.models.values()
        if model.id not in seen
        and model.id not in relabelled
        and (model.id in entered or model.id in listed)
        and _is_recent(model, before, after, settings)
    ]


def _at_the_top(before: Observation, after: Observation, settings: ChangeSettings) -> Iterator[str]:
    """Unfamiliar models that rank among the best familiar ones, as no old model would."""
    if before.rules != after.rules:
        return
    familiar = 0
    for model in after.strongest:
        if model not in before.results:
            yield model
        elif (familiar := familiar + 1) == settings.listed_ranks:
            return


def _is_recent(
    model: Model, before: Observation, after: Observation, settings: ChangeSettings
) -> bool:
    """Sources also add models from years ago. One without a date is judged by its strength."""
    if model.released and before.newest_release:
        return model.released >= before.newest_release - timedelta(days=settings.new_model_days)
    if model.medium:
        places = (board[model.id].rank for board in after.places.values() if model.id in board)
        return min(places, default=inf) <= 2 * settings.listed_ranks
    if model.id in after.strongest:
        return after.strongest.index(model.id) < settings.tracked_ranks
    return model.id in after.prices
