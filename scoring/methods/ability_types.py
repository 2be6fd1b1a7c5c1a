"""What the ability fit yields, as plain data."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple


class Indication(NamedTuple):
    """The ability that one result suggests, and its share of the model's ability on each board."""

    benchmark: str
    ability: float
    shares: tuple[float, ...]


class Estimate(NamedTuple):
    """One model, by board."""

    abilities: tuple[float, ...]
    errors: tuple[float, ...]
    readings: tuple[Indication, ...]
    # What was expected of it before any result. It has the share that the readings leave.
    start: float
    start_variance: float
    # The earlier release that it builds on, and the part of each ability that is owed to that.
    predecessor: str | None = None
    inherited: tuple[float, ...] = ()


@dataclass(frozen=True, slots=True)
class Abilities:
    boards: tuple[str, ...] = ()
    estimates: Mapping[str, Estimate] = field(default_factory=dict)
