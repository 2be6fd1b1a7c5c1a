"""Whether one model runs on a machine, and what to do if it does not."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import NamedTuple

from scoring import memory
from scoring.advice.filters import Filters
from scoring.advice.fitting import can_run, fit_of, usable_gb, wanted_quantisations, with_offloading
from scoring.advice.machines import MOST_CONTEXT, Machine
from scoring.advice.shortlist import shortlist
from scoring.advice.summit import left_out_above
from scoring.advice.survey import Survey
from scoring.catalogue.entries import Model
from scoring.families import Family
from scoring.memory import Fit
from scoring.methods.settings import OVERALL
from scoring.names.scanner import Subject
from scoring.sizes import Size

MOST_USUAL = 5
_LONGER = 4  # times the context


class FitVerdict(Enum):
    FITS = auto()
    TOO_LARGE = auto()
    NO_MEMORY_GIVEN = auto()
    SIZE_UNKNOWN = auto()
    CLOSED = auto()
    NOT_KNOWN_OPEN = auto()


class Concession(Enum):
    OFFLOADING = auto()
    USUAL_CONTEXT = auto()
    FEWER_BITS = auto()
    LOWER_QUALITY = auto()  # fewer bits than are ever advised unasked


class WayRound(NamedTuple):
    concession: Concession
    quantisation: str


class FitOption(NamedTuple):
    needs: Fit
    fits: bool | None  # None with no memory given
    usual: bool  # the largest and the smallest are for few people, unless they decide the answer


class Sizing(NamedTuple):
    size: Size
    cache_gb: float
    least: Fit  # at the lowest quantisation that is wanted
    options: tuple[FitOption, ...]  # largest first


class BestFit(NamedTuple):
    model: Model
    fit: Fit
    unsized: int  # better-ranked open models that may fit too


@dataclass(frozen=True, slots=True)
class FitReport:
    model: Model
    family: Family | None  # if one was named instead of a model
    machine: Machine
    context: int
    usable_gb: float | None
    verdict: FitVerdict
    sizing: Sizing | None
    fit: Fit | None
    context_limit: int | None  # the model's own, if more was asked for
    way_round: WayRound | None
    instead: BestFit | None
    longer_context: int | None  # one that is worth trying next


def fit_report(
    survey: Survey, subject: Subject, machine: Machine, context: int | None
) -> FitReport:
    model = subject if isinstance(subject, Model) else _of_family(survey, subject, machine, context)
    size, fit = survey.size_of(model.id), fit_of(survey, model, machine, context)
    tokens, most = context or survey.memory.context, model.context or MOST_CONTEXT
    sizing = _sizing(survey, model, size, machine, tokens, fit) if size else None
    limit = most if context and context > most else None
    has_failed = bool(machine.memory_gb and not fit)
    return FitReport(
        model,
        subject if isinstance(subject, Family) else None,
        machine,
        tokens,
        usable_gb(machine, survey.memory),
        _verdict(model, size, machine, fit),
        sizing,
        fit,
        context_limit=limit,
        way_round=_way_round(survey, model, machine, context) if has_failed and not limit else None,
        instead=_best_that_fits(survey, machine, context) if has_failed else None,
        longer_context=min(tokens * _LONGER, most) if fit and tokens < most else None,
    )


def local_limits(machine: Machine, context: int | None) -> Filters:
    """Those of the list of all that fit."""
    return Filters(open_weights=True, min_context=context, machine=machine)


def _verdict(model: Model, size: Size | None, machine: Machine, fit: Fit | None) -> FitVerdict:
    if fit:
        return FitVerdict.FITS
    if size:
        return FitVerdict.TOO_LARGE if machine.memory_gb else FitVerdict.NO_MEMORY_GIVEN
    if model.open_weights is None:
        return FitVerdict.NOT_KNOWN_OPEN
    return FitVerdict.SIZE_UNKNOWN if model.open_weights else FitVerdict.CLOSED


def _of_family(survey: Survey, family: Family, machine: Machine, context: int | None) -> Model:
    """Its best that fits, else its smallest current one; with no memory, its best with a size."""
    models, sizes = survey.catalogue.models, survey.sizes
    members = [models[model] for model in family.models]
    sized = [model for model in family.current if model in sizes]
    sized = sized or [model for model in family.models if model in sizes]
    if not sized:
        return next((model for model in members if model.open_weights), models[family.current[0]])
    if not machine.memory_gb:
        return models[sized[0]]
    smallest = min(sized, key=lambda model: sizes[model].total_b)
    running = (model for model in members if can_run(survey, model, machine, context))
    return next(running, models[smallest])


def _sizing(
    survey: Survey, model: Model, size: Size, machine: Machine, context: int, fit: Fit | None
) -> Sizing:
    settings, room = survey.memory, usable_gb(machine, survey.memory)
    lowest = wanted_quantisations(model, machine, settings)[-1]
    names = memory.every_quantisation(model.id, settings)
    common = [name for name in names if name in settings.common]
    middling = common[1:] if len(common) > MOST_USUAL else common
    deciding = [lowest, fit.quantisation] if fit else [lowest]
    usual = list(dict.fromkeys([*deciding, *middling]))[:MOST_USUAL]
    needs = (memory.needs(size, name, context, settings) for name in names)
    options = tuple(
        FitOption(one, one.total_gb <= room if room else None, one.quantisation in usual)
        for one in needs
    )
    least = memory.needs(size, lowest, context, settings)
    return Sizing(size, memory.cache_gb(size, context, settings), least, options)


def _way_round(
    survey: Survey, model: Model, machine: Machine, context: int | None
) -> WayRound | None:
    settings = survey.memory
    larger = with_offloading(machine, settings)
    if larger and fit_of(survey, model, larger, context):
        return WayRound(Concession.OFFLOADING, wanted_quantisations(model, machine, settings)[-1])
    if found := fit_of(survey, model, machine, None):
        return WayRound(Concession.USUAL_CONTEXT, found.quantisation)
    smallest = min(settings.common, key=settings.bits.__getitem__)
    if found := fit_of(survey, model, replace(machine, quantisation=smallest), context):
        is_worse = settings.bits[found.quantisation] < settings.bits[settings.lowest]
        concession = Concession.LOWER_QUALITY if is_worse else Concession.FEWER_BITS
        return WayRound(concession, found.quantisation)
    return None


def _best_that_fits(survey: Survey, machine: Machine, context: int | None) -> BestFit | None:
    short = shortlist(survey, survey.boards.get(OVERALL, "ability"), local_limits(machine, context))
    if not (best := short.best()):
        return None
    fit = fit_of(survey, short.model(best), machine, context)
    return BestFit(short.model(best), fit, left_out_above(short, best).unsized) if fit else None
