"""How many parameters each open model has. A size is reported or absent, never inferred."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import date
from math import isclose
from statistics import median_low

from scoring.architecture import Shape
from scoring.catalogue.entries import Catalogue, Model

FEWEST_PARAMETERS, MOST_PARAMETERS = 10**6, 10**14
# A count this far from the size in the model's own name is of another model, or a slip.
_GREATEST_DISAGREEMENT = 1.5

_SAME_SIZE = 0.1
_SCALES = {"m": 1e-3, "b": 1, "t": 1e3}
_TOTAL = re.compile(r"(?<![a-z0-9.])(\d+(?:\.\d+)?)([bt])(?![a-z0-9]|-\d+e\b)")
_ACTIVE = re.compile(r"(?<![a-z0-9.])a(\d+(?:\.\d+)?)([mb])(?![a-z0-9])")
_QUANTISED = re.compile(
    r"gguf|awq|gptq|exl\d|mlx|bnb|fp[48]|int[48]|\dbit|w\da\d|quant", re.IGNORECASE
)
_REPOSITORY = re.compile(r"\w[\w.-]*/\w[\w.-]*", re.ASCII)


@dataclass(frozen=True, slots=True)
class Size:
    """In billions of parameters."""

    total_b: float
    active_b: float | None
    source: str  # a source's id, "epoch", "name" or "huggingface"
    named_b: float | None = None  # the rounded total that it is sold under
    shape: Shape | None = None  # None: its cache can only be guessed
    borrowed_from: str | None = None  # the name of the relative whose shape that is
    experts: bool | None = None


def sizes_of(
    catalogue: Catalogue, epoch: Iterable[tuple[str, int]], hub: Mapping[str, int]
) -> dict[str, Size]:
    """By model id. `epoch` has counts by name, and `hub` by repository."""
    reported: dict[str, list[tuple[int, str]]] = defaultdict(list)
    for result in catalogue.results:
        if result.row.parameters and result.model:
            reported[result.model].append((result.row.parameters, result.row.source))
    by_name: dict[str, set[int]] = defaultdict(set)
    for name, count in epoch:
        by_name[_spelling(name)].add(count)

    def counts(model: Model, named_b: float | None) -> Iterator[tuple[float, str]]:
        if model.id in reported:
            yield median_low(reported[model.id])
        for name in (model.id, model.name):
            if len(found := by_name.get(_spelling(name), set())) == 1:
                yield min(found), "epoch"
        if named_b:
            yield named_b * 1e9, "name"
        yield from ((hub[id_], "huggingface") for id_ in repositories(model) if id_ in hub)

    def size(model: Model) -> Size | None:
        named_b, active_b = _in_names(_TOTAL, model), _in_names(_ACTIVE, model)
        found = (one for one in counts(model, named_b) if _believable(one[0], named_b))
        return next((Size(round(n / 1e9, 3), active_b, by, named_b) for n, by in found), None)

    models = (model for model in catalogue.models.values() if model.open_weights)
    return {model.id: found for model in models if (found := size(model))}


def with_shapes(
    catalogue: Catalogue,
    sizes: Mapping[str, Size],
    bundled: Mapping[str, Shape],
    hub: Mapping[str, Shape],
) -> dict[str, Size]:
    """`bundled` is by model id, and `hub` by repository."""
    models, own = catalogue.models, {}
    for key in sizes:
        fetched = (hub[name] for name in repositories(models[key]) if name in hub)
        if shape := next(fetched, None) or bundled.get(key):
            own[key] = shape
    by_maker: dict[str | None, list[Model]] = defaultdict(list)
    for key in own:
        by_maker[models[key].maker].append(models[key])

    def relative(model: Model) -> Model | None:
        alike = (
            other
            for other in (by_maker[model.maker] if model.maker else ())
            if isclose(sizes[other.id].total_b, sizes[model.id].total_b, rel_tol=_SAME_SIZE)
            if _is_sparse(model, other) in {None, own[other.id].experts}
            if _line(other) == _line(model)
        )
        day = model.released or date.max
        return min(alike, key=lambda other: abs(day - (other.released or date.min)), default=None)

    def shaped(model: Model, size: Size) -> Size:
        lender = None if model.id in own else relative(model)
        if not (shape := own.get((lender or model).id)):
            return replace(size, experts=model.experts)
        return replace(
            size,
            active_b=size.active_b
            or shape.active_b
            or (sizes[lender.id].active_b if lender else None),
            shape=shape,
            borrowed_from=lender.name if lender else None,
            experts=shape.experts,
        )

    return {key: shaped(models[key], size) for key, size in sizes.items()}


def _is_sparse(model: Model, relative: Model) -> bool | None:
    """A line that names its active parameters names them for every mixture of experts."""
    return False if model.experts is None and _ACTIVE.search(relative.id) else model.experts


def _line(model: Model) -> list[str]:
    return re.findall(r"[a-z]+", model.id)[:1]


def is_original(repository: str) -> bool:
    return is_repository(repository) and not _QUANTISED.search(repository)


def repositories(model: Model) -> list[str]:
    """Those of its hub ids that hold the original weights."""
    return [id_ for id_ in model.hub_ids if is_original(id_)]


def is_repository(hub_id: str) -> bool:
    """A feed's text goes into an address only if it has the form of an id."""
    return bool(_REPOSITORY.fullmatch(hub_id))


def _in_names(pattern: re.Pattern[str], model: Model) -> float | None:
    for name in (model.id, *(hub_id.rpartition("/")[2] for hub_id in model.hub_ids[:1])):
        if len(found := pattern.findall(name.casefold())) == 1:
            return float(found[0][0]) * _SCALES[found[0][1]] or None
    return None


def _believable(count: float, named_b: float | None) -> bool:
    ratio = count / 1e9 / named_b if named_b else 1
    agrees = 1 / _GREATEST_DISAGREEMENT <= ratio <= _GREATEST_DISAGREEMENT
    return agrees and FEWEST_PARAMETERS <= count <= MOST_PARAMETERS


def _spelling(name: str) -> str:
    """Without case or separators, but "3-8B" stays apart from "3.8B" and "38B"."""
    return " ".join(re.findall(r"\d+(?:\.\d+)*|[^\W\d_]+|\+", name.casefold()))
