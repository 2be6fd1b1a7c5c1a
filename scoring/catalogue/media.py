"""The image and video models' part of the catalogue."""

from collections import defaultdict
from collections.abc import Container, Mapping, Sequence
from dataclasses import replace
from statistics import mode

from scoring.catalogue import licences
from scoring.catalogue.entries import Catalogue, Model, Result, later_releases
from scoring.catalogue.retirement import with_endings
from scoring.catalogue.settings import CatalogueSettings
from scoring.families import squashed
from scoring.identity.media import MediaName, read_media_name
from scoring.records import Benchmark, Medium, Shutdown, SourceRow

# As the boards write them, where the table of makers does not have it.
_MAKERS = {
    "bfl": "Black Forest Labs",
    "wan": "Alibaba",
    "microsoftai": "Microsoft",
    "lumaai": "Luma AI",
    "leonardoai": "Leonardo AI",
    "hidream": "HiDream",
    "shengshu": "ShengShu",
}


def media_catalogue(
    rows: Sequence[SourceRow],
    benchmarks: Mapping[str, Benchmark],
    shutdowns: Sequence[Shutdown],
    settings: CatalogueSettings,
    aliases: Mapping[str, str],
    taken: Container[str],
) -> Catalogue:
    """`taken` are language models' ids. Of a model's rows on one board, the best counts."""
    groups: dict[tuple[str, Medium | None], list[SourceRow]] = defaultdict(list)
    names: dict[str, MediaName] = {}
    for row in rows:
        name = read_media_name(aliases.get(row.source_name, row.source_name))
        names.setdefault(name.id, name)
        groups[name.id, benchmarks[row.benchmark].medium].append(row)
    models: dict[str, Model] = {}
    lines: dict[str, MediaName] = {}
    results = []
    for (plain_id, medium), own in sorted(groups.items()):
        model_id = f"{plain_id}-{medium}" if plain_id in taken or plain_id in models else plain_id
        lines[model_id] = names[plain_id]
        models[model_id] = _model(model_id, names[plain_id].shown, medium, own, settings)
        best = {row.benchmark: row for row in sorted(own, key=lambda row: row.value)}
        results += [Result(row, model_id, used=best[row.benchmark] is row) for row in own]
    used = {row.benchmark: benchmarks[row.benchmark] for row in rows}
    nicknames = {name: model for name, model in aliases.items() if model in models}
    catalogue = Catalogue(_with_successors(models, lines), used, tuple(results), nicknames)
    read_on = max((row.fetched_at.date() for row in rows), default=None)
    dated = with_endings(catalogue, shutdowns, settings)

    def is_gone(model: Model) -> bool:
        endings = (one.own_ending for one in (model, *later_releases(model, dated)))
        has_ended = any(ending and read_on and ending.day <= read_on for ending in endings)
        return has_ended and not model.open_weights

    return replace(catalogue, models={k: replace(m, retired=is_gone(m)) for k, m in dated.items()})


def _model(
    model_id: str,
    name: str,
    medium: Medium | None,
    rows: Sequence[SourceRow],
    settings: CatalogueSettings,
) -> Model:
    said = [row.open_weights for row in rows if row.open_weights is not None]
    is_open = any(said) if said else None
    licence = licences.licence(rows, open_weights=is_open)
    makers = [_maker(row.maker, settings) for row in rows if row.maker]
    return Model(
        model_id,
        settings.display_names.get(model_id, name),
        mode(makers) if makers else None,
        open_weights=is_open,
        licence=None if licence == "Open" else licence,
        commercial_use=licences.commercial_use(licence, rows) if is_open else None,
        medium=medium,
    )


def _maker(written: str, settings: CatalogueSettings) -> str:
    key = squashed(written)
    known = (
        name for name, maker in settings.makers.items() if key in map(squashed, (name, *maker.also))
    )
    return _MAKERS.get(key) or next(known, written.title() if written.islower() else written)


def _with_successors(
    models: Mapping[str, Model], names: Mapping[str, MediaName]
) -> dict[str, Model]:
    """Closed weights replace no open ones."""

    def successor(model: Model) -> str | None:
        name = names[model.id]
        later = (
            (other.version, key)
            for key, other in names.items()
            if other.line == name.line and other.version > name.version
            if models[key].medium is model.medium
            if models[key].open_weights or not model.open_weights
        )
        return min(later, default=(None, None))[1]

    return {key: replace(model, successor=successor(model)) for key, model in models.items()}
