"""Which models a machine can run, at which quantisation, and how fast."""

from dataclasses import replace
from typing import NamedTuple

from scoring import memory
from scoring.advice.machines import Machine
from scoring.advice.survey import Survey
from scoring.catalogue.entries import Model
from scoring.memory import Fit, MemorySettings
from scoring.sizes import Size
from scoring.speed import DENSE, EXPERTS, FAST_RAM, SLOW_RAM, Read, Speed, speed_of

# A larger quantisation is advised only while the low estimate stays above this.
_COMFORTABLE = 10
# What the system and its programs keep of a large RAM, in GB.
_KEPT_RAM = 8
# For telling what would crawl where no speed is given: a middling card, and a sparse model.
_MIDDLING_BANDWIDTH, _USUAL_ACTIVE_SHARE = 300, 0.1
# Models that no source calls dense or sparse are taken for dense up to this many billions.
_SURELY_DENSE_B = 15


class Run(NamedTuple):
    """How a model would run on a machine."""

    fit: Fit
    speed: Speed | None
    ram_gb: float  # the part that lies in system RAM
    crawls: bool


def usable_gb(machine: Machine, settings: MemorySettings) -> float | None:
    """Of the card or the one memory. RAM beside a card is not counted."""
    if machine.memory_gb is None:
        return None
    return machine.memory_gb * (1 if machine.kind == "gpu" else settings.shared_usable)


def room_gb(machine: Machine, settings: MemorySettings) -> float | None:
    own, ram = usable_gb(machine, settings), machine.ram_gb if machine.offloads else None
    return own and own + (max(ram * settings.shared_usable, ram - _KEPT_RAM) if ram else 0)


def with_offloading(machine: Machine) -> Machine | None:
    """If both a card and RAM were given."""
    can_offload = machine.memory_gb and machine.ram_gb and not machine.offloads
    return replace(machine, offloads=True) if can_offload else None


def wanted_quantisations(
    model: Model, size: Size, machine: Machine, settings: MemorySettings
) -> list[str]:
    """From the largest down to the lowest that the person would use."""
    lowest = memory.lowest_quantisation(machine.quantisation, settings)
    return memory.quantisations(model.id.partition("@")[0], size, lowest, settings)


def run_at(
    size: Size, quantisation: str, machine: Machine, context: int, settings: MemorySettings
) -> Run | None:
    """None if it is too large, or the machine's memory is not known."""
    fit = memory.needs(size, quantisation, context, settings, machine.cache)
    own, room = usable_gb(machine, settings), room_gb(machine, settings)
    if own is None or room is None or fit.total_gb > room:
        return None
    in_ram = fit.total_gb if machine.kind == "ram" else max(0.0, fit.total_gb - own)
    is_dense = size.experts is False or (size.experts is None and size.total_b <= _SURELY_DENSE_B)
    is_sparse = bool(size.active_b or size.experts)
    active_b = size.active_b or size.total_b * (_USUAL_ACTIVE_SHARE if is_sparse else 1)
    # On average, a conversation has filled half of a long context.
    long_context = max(0, context - settings.context) // 2
    read_gb = memory.weights_gb(active_b, quantisation, settings)
    read_gb += memory.cache_gb(size, long_context, settings, machine.cache)
    ram_share, bandwidth = min(1, in_ram / fit.weights_gb), machine.bandwidth or _MIDDLING_BANDWIDTH
    if machine.kind == "ram" and machine.bandwidth:  # a phone or a small board
        ram_share = 0
    reads = (
        Read(read_gb * (1 - ram_share), bandwidth, bandwidth),
        Read(read_gb * ram_share, SLOW_RAM, FAST_RAM),
    )
    speed = speed_of(reads, EXPERTS if is_sparse else DENSE)
    is_known = (machine.bandwidth or machine.kind == "ram") and (size.active_b or is_dense)
    return Run(fit, speed if is_known else None, in_ram, speed.low < settings.crawl)


def run_of(
    survey: Survey, model: Model, machine: Machine, context: int | None, least_speed: float = 0
) -> Run | None:
    """At the largest quantisation that fits and is quick enough, or else at the smallest."""
    settings, size = survey.memory, survey.size_of(model.id)
    if size is None:
        return None
    names = wanted_quantisations(model, size, machine, settings)
    runs = (run_at(size, name, machine, context or settings.context, settings) for name in names)
    fitting = list(filter(None, runs))

    def is_quick(run: Run) -> bool:
        is_slow = run.speed and run.speed.low < max(least_speed, _COMFORTABLE)
        return not (is_slow or run.crawls or (machine.offloads and run.ram_gb))

    return next(filter(is_quick, fitting), fitting[-1] if fitting else None)


def can_run(
    survey: Survey, model: Model, machine: Machine, context: int | None, least_speed: float = 0
) -> bool:
    """A model of unknown size passes only if neither memory nor size is limited."""
    if machine.memory_gb is None and machine.size is None:
        return bool(model.open_weights)
    size, settings = survey.size_of(model.id), survey.memory
    if size is None or (machine.size and not machine.size.admits(size, settings.size_slack)):
        return False
    if machine.memory_gb is None:
        return True
    lowest = wanted_quantisations(model, size, machine, settings)[-1]
    run = run_at(size, lowest, machine, context or settings.context, settings)
    return bool(run and (not least_speed or (run.speed and run.speed.low >= least_speed)))
