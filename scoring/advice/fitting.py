"""Which models a machine can run, and at which quantisation."""

from dataclasses import replace

from scoring.advice.machines import MOST_GB, Machine
from scoring.advice.survey import Survey
from scoring.catalogue.entries import Model
from scoring.memory import (
    Fit,
    MemorySettings,
    lowest_quantisation,
    needs,
    only_format,
    quantisations,
)


def usable_gb(machine: Machine, settings: MemorySettings) -> float | None:
    if machine.memory_gb is None:
        return None
    return machine.memory_gb * (1 if machine.kind == "gpu" else settings.shared_usable)


def wanted_quantisations(model: Model, machine: Machine, settings: MemorySettings) -> list[str]:
    """From the largest down to the lowest that the person would use."""
    lowest = lowest_quantisation(machine.quantisation, settings)
    return quantisations(model.id.partition("@")[0], lowest, settings)


def fit_of(survey: Survey, model: Model, machine: Machine, context: int | None) -> Fit | None:
    """The best quantisation that fits. None also without a size or a memory limit."""
    settings = survey.memory
    size, room = survey.size_of(model.id), usable_gb(machine, settings)
    if size is None or room is None:
        return None
    names = wanted_quantisations(model, machine, settings)
    fits = (needs(size, name, context or settings.context, settings) for name in names)
    return next((fit for fit in fits if fit.total_gb <= room), None)


def can_run(survey: Survey, model: Model, machine: Machine, context: int | None) -> bool:
    """A model of unknown size passes only if neither memory nor size is limited."""
    if machine.memory_gb is None and machine.size is None:
        return bool(model.open_weights)
    size, settings = survey.size_of(model.id), survey.memory
    if size is None or (machine.size and not machine.size.admits(size, settings.size_slack)):
        return False
    if (room := usable_gb(machine, settings)) is None:
        return True
    lowest = lowest_quantisation(machine.quantisation, settings)
    name = only_format(model.id, settings) or lowest
    return needs(size, name, context or settings.context, settings).total_gb <= room


def with_offloading(machine: Machine, settings: MemorySettings) -> Machine | None:
    """The card and the usable part of the RAM as one memory, if both were given."""
    if not (machine.memory_gb and machine.ram_gb):
        return None
    total = machine.memory_gb + machine.ram_gb * settings.shared_usable
    both = min(round(total, 1), MOST_GB)
    return replace(machine, memory_gb=both, name=None, assumed=False, ram_gb=None)
