"""How fast a model writes on a machine: each token reads the active weights once.

`python -m benchmarks.local_speed` fits these figures to measured runs, and checks them on others.
"""

from collections.abc import Iterable
from typing import NamedTuple

# System RAM, in GB a second.
SLOW_RAM, FAST_RAM = 50.0, 90.0


class Pace(NamedTuple):
    """Of one kind of model."""

    efficiency: float  # the share of the peak bandwidth that is reached
    overhead: float  # seconds a token, whatever its size
    spread: float  # the top of a range over its bottom


DENSE, EXPERTS = Pace(0.75, 0.0015, 2.2), Pace(0.65, 0.0035, 2.8)


class Read(NamedTuple):
    """What one token reads from one memory."""

    gb: float
    slowest: float  # GB a second
    fastest: float


class Speed(NamedTuple):
    """Tokens a second."""

    low: float
    high: float


def speed_of(reads: Iterable[Read], pace: Pace) -> Speed:
    """Doubt about a bandwidth widens the range only if it is greater than the usual doubt."""
    reads = list(reads)
    slowest = 1 / (pace.overhead + sum(one.gb / one.slowest for one in reads) / pace.efficiency)
    fastest = 1 / (pace.overhead + sum(one.gb / one.fastest for one in reads) / pace.efficiency)
    middle, reach = (slowest * fastest) ** 0.5, pace.spread**0.5
    return Speed(min(slowest, middle / reach), max(fastest, middle * reach))
