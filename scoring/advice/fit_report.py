"""Whether one model runs on a machine, and what to do if it does not."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Literal, NamedTuple

from scoring import memory
from scoring.advice.filters import Filters
from scoring.advice.fitting import (
    Run,
    can_run,
    run_at,
    run_of,
    usable_gb,
    wanted_quantisations,
    with_offloading,
)
from scoring.advice.machines import COMMON_CARDS, COMMON_MACS, MOST_CONTEXT, Machine
from scoring.advice.shortlist import shortlist
from scoring.advice.survey import Survey
from scoring.catalogue.entries import Model
from scoring.families import Family
from scoring.memory import Fit
from scoring.methods.settings import OVERALL
from scoring.names.scanner import Subject
from scoring.sizes import Size
from scoring.speed import Speed

MOST_USUAL = 4
_GUESS_ERROR = 3  # times
_LONGER = 4  # times the context


class FitVerdict(Enum):
    FITS = auto()
    OFFLOADS = auto()  # partly in RAM
    ON_CPU = auto()
    TOO_LARGE = auto()
    NO_MEMORY_GIVEN = auto()
    SIZE_UNKNOWN = auto()
    CLOSED = auto()
    NOT_KNOWN_OPEN = auto()


class Concession(Enum):
    SMALLER_CACHE = auto()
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
    speed: Speed | None  # partly in RAM, if it must be


class Sizing(NamedTuple):
    size: Size
    cache_gb: float
    least: Fit  # at the lowest quantisation that is wanted
    options: tuple[FitOption, ...]  # largest first


class BestFit(NamedTuple):
    model: Model
    run: Run


@dataclass(frozen=True, slots=True)
class FitReport:
    model: Model
    family: Family | None  # if one was named instead of a model
    machine: Machine
    context: int
    usable_gb: float | None
    verdict: FitVerdict
    sizing: Sizing | None
    run: Run | None
    context_limit: int | None  # the model's own, if more was asked for
    way_round: WayRound | None
    instead: BestFit | None
    longer_context: int | None  # one that is worth trying next
    suited: tuple[Machine | None, Machine | None]  # the least common card and Mac that hold it

    @property
    def fit(self) -> Fit | None:
        """Only if it is wholly in the one memory."""
        return self.run.fit if self.run and self.verdict is not FitVerdict.OFFLOADS else None

    @property
    def runs(self) -> Literal["gpu", "offload", "no"] | None:
        if not self.machine.memory_gb or self.verdict is FitVerdict.SIZE_UNKNOWN:
            return None
        return "gpu" if self.verdict is FitVerdict.FITS else "offload" if self.run else "no"

    @property
    def is_doubtful(self) -> bool:
        """Whether the verdict rests on a guess at the cache, and a poor guess would turn it."""
        if not (self.sizing and self.usable_gb) or self.sizing.size.shape:
            return False
        rest, cache = self.sizing.least.total_gb - self.sizing.cache_gb, self.sizing.cache_gb
        return rest + cache / _GUESS_ERROR <= self.usable_gb < rest + cache * _GUESS_ERROR


def fit_report(
    survey: Survey, subject: Subject, machine: Machine, context: int | None
) -> FitReport:
    model = subject if isinstance(subject, Model) else _of_family(survey, subject, machine, context)
    size, run = survey.size_of(model.id), run_of(survey, model, machine, context)
    if not run and (roomier := with_offloading(machine)):
        run = run_of(survey, model, roomier, context)
    tokens, most = context or survey.memory.context, model.context or MOST_CONTEXT
    limit = most if context and context > most else None
    has_failed = bool(machine.memory_gb and not run)

    def first_that_runs(common: Sequence[Machine]) -> Machine | None:
        alike = (
            replace(one, quantisation=machine.quantisation, cache=machine.cache) for one in common
        )
        return next((one for one in alike if can_run(survey, model, one, context)), None)

    return FitReport(
        model,
        subject if isinstance(subject, Family) else None,
        machine,
        tokens,
        usable_gb(machine, survey.memory),
        _verdict(model, size, machine, run),
        _sizing(survey, model, size, machine, tokens, run) if size else None,
        run,
        context_limit=limit,
        way_round=_way_round(survey, model, machine, context) if has_failed and not limit else None,
        instead=_best_that_fits(survey, machine, context)
        if has_failed or (run and run.crawls)
        else None,
        longer_context=min(tokens * _LONGER, most) if run and tokens < most else None,
        suited=(first_that_runs(COMMON_CARDS), first_that_runs(COMMON_MACS)),
    )


def local_limits(machine: Machine, context: int | None) -> Filters:
    """Those of the list of all that fit."""
    return Filters(open_weights=True, min_context=context, machine=machine)


def _verdict(model: Model, size: Size | None, machine: Machine, run: Run | None) -> FitVerdict:
    if run and machine.kind == "ram":
        return FitVerdict.ON_CPU
    if run:
        return FitVerdict.OFFLOADS if run.ram_gb else FitVerdict.FITS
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
    runs = ((model, run_of(survey, model, machine, context)) for model in members)
    return next((model for model, run in runs if run and not run.crawls), models[smallest])


def _sizing(
    survey: Survey, model: Model, size: Size, machine: Machine, context: int, run: Run | None
) -> Sizing:
    settings, room = survey.memory, usable_gb(machine, survey.memory)
    lowest = wanted_quantisations(model, size, machine, settings)[-1]
    names = memory.every_quantisation(model.id, size, settings)
    middling = [name for name in names if name in settings.common and settings.bits[name] < 16]
    deciding = [lowest, run.fit.quantisation] if run else [lowest]
    usual = list(dict.fromkeys([*deciding, *middling]))[:MOST_USUAL]

    def option(name: str) -> FitOption:
        needs = memory.needs(size, name, context, settings, machine.cache)
        its_run = run_at(size, name, with_offloading(machine) or machine, context, settings)
        fits = needs.total_gb <= room if room else None
        return FitOption(needs, fits, name in usual, its_run and its_run.speed)

    least = memory.needs(size, lowest, context, settings, machine.cache)
    cache = memory.cache_gb(size, context, settings, machine.cache)
    return Sizing(size, cache, least, tuple(map(option, names)))


def _way_round(
    survey: Survey, model: Model, machine: Machine, context: int | None
) -> WayRound | None:
    settings = survey.memory
    if not machine.cache and (
        found := run_of(survey, model, replace(machine, cache="q8"), context)
    ):
        return WayRound(Concession.SMALLER_CACHE, found.fit.quantisation)
    if found := run_of(survey, model, machine, None):
        return WayRound(Concession.USUAL_CONTEXT, found.fit.quantisation)
    smallest = min(settings.common, key=settings.bits.__getitem__)
    if found := run_of(survey, model, replace(machine, quantisation=smallest), context):
        is_worse = settings.bits[found.fit.quantisation] < settings.bits[settings.lowest]
        concession = Concession.LOWER_QUALITY if is_worse else Concession.FEWER_BITS
        return WayRound(concession, found.fit.quantisation)
    return None


def _best_that_fits(survey: Survey, machine: Machine, context: int | None) -> BestFit | None:
    short = shortlist(survey, survey.boards.get(OVERALL, "ability"), local_limits(machine, context))
    if not (best := short.best()) or not (run := short.run_of(short.model(best))):
        return None
    return BestFit(short.model(best), run)
