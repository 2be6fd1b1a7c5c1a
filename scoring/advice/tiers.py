"""What to run with each usual amount of memory, for someone who has not said theirs."""

from dataclasses import replace
from typing import NamedTuple

from scoring.advice.machines import Machine
from scoring.advice.shortlist import Shortlist
from scoring.rows import Row

_CARD_GB, _SHARED_GB, _POCKET_GB = (8, 12, 16, 24), (8, 16, 32, 64), (4, 8, 12, 16)


class MemoryTier(NamedTuple):
    machine: Machine
    short: Shortlist
    best: Row | None


def usual_sizes(machine: Machine) -> list[Machine]:
    is_pocket = machine.kind == "ram" and machine.bandwidth
    sizes = _CARD_GB if machine.kind == "gpu" else _POCKET_GB if is_pocket else _SHARED_GB
    # A card's name stands for its memory, so the name of an unknown one is dropped.
    named = replace(machine, name=None) if machine.kind == "gpu" else machine
    return [replace(named, memory_gb=float(gb)) for gb in sizes]


def memory_tiers(short: Shortlist, machine: Machine) -> list[MemoryTier]:
    lists = (
        (one, short.within(replace(short.filters, machine=one))) for one in usual_sizes(machine)
    )
    return [MemoryTier(one, within, within.best()) for one, within in lists]
