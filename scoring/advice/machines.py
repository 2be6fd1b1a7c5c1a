"""The machine that someone wants to run a model on."""

from dataclasses import dataclass
from typing import Literal

from scoring.memory import CacheType
from scoring.sizes import Size

LEAST_GB, MOST_GB = 0.1, 20_000
MOST_CONTEXT = 10**8

MemoryKind = Literal["gpu", "unified", "ram"]


@dataclass(frozen=True, slots=True)
class SizeLimit:
    """In billions of parameters."""

    most: float | None
    rule: Literal["under", "up to", "about"] = "up to"
    least: float | None = None

    def admits(self, size: Size, slack: float) -> bool:
        # Qwen3 32B has 32.8 billion, and whoever asks for up to 32B means it too.
        smaller, larger = sorted((size.total_b, size.named_b or size.total_b))
        if self.least and larger < self.least:
            return False
        if self.most is None:
            return True
        if self.rule == "under":
            return larger < self.most
        return smaller <= self.most * (1 + slack if self.rule == "about" else 1)


@dataclass(frozen=True, slots=True)
class Machine:
    """With nothing set, it is just "local"."""

    memory_gb: float | None = None  # all of it, usable or not
    kind: MemoryKind = "gpu"
    name: str | None = None  # such as "2x RTX 3090" or "Mac M4 Pro"
    assumed: bool = False  # `memory_gb` is the smallest of several sizes sold
    ram_gb: float | None = None  # beside a card
    size: SizeLimit | None = None
    quantisation: str | None = None  # the lowest wanted: "Q2", or a name such as "Q4_K_S"
    cache: CacheType | None = None
    bandwidth: float | None = None  # of its cards or its unified memory, in GB a second
    offloads: bool = False  # whether a model may lie partly in RAM. It is never typed

    @property
    def lacks_memory(self) -> bool:
        """Whether it was described, but not how much it holds."""
        return not (self.memory_gb or self.size) and (bool(self.name) or self.kind != "gpu")

    @property
    def max_parameters_b(self) -> float | None:
        return self.size.most if self.size else None


# What people most often have or buy, the smallest first.
COMMON_CARDS = tuple(
    Machine(gb, name=name)
    for gb, name in (
        *((8, "RTX 4060"), (12, "RTX 3060"), (16, "RTX 5060 Ti 16 GB"), (24, "RTX 3090/4090")),
        *((32, "RTX 5090"), (48, "2x RTX 3090"), (96, "RTX PRO 6000"), (141, "H200")),
    )
)
COMMON_MACS = tuple(Machine(gb, "unified") for gb in (16, 24, 32, 48, 64, 96, 128, 256, 512))
