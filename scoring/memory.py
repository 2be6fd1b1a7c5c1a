"""The memory that a model needs: its weights, the cache for its context, and the runtime's own."""

import re
from dataclasses import dataclass
from fnmatch import fnmatchcase
from math import sqrt
from typing import Literal, Self

from pydantic import Field, model_validator

from scoring.settings import Count, Positive, Settings, Weight
from scoring.sizes import Size

# Only a model that was released in one of these has it.
_RELEASE_FORMATS = frozenset({"MXFP4", "INT4", "FP8"})
# More bits than these are no better, only slower.
_MOST_BITS_ADVISED = 8.5
# The attention mask grows by about this much with each token of context.
_SCRATCH_BYTES = 4096
CacheType = Literal["q8", "q4"]
_CACHE_SHARES: dict[CacheType | None, float] = {None: 1, "q8": 8.5 / 16, "q4": 4.5 / 16}


class MemorySettings(Settings):
    context: Count
    overhead_gb: Weight
    cache_mb_factor: Weight
    most_cache_mb: Weight
    shared_usable: float = Field(gt=0, le=1)
    size_slack: Weight
    common: tuple[str, ...]
    lowest: str
    only_format: dict[str, str]
    bits: dict[str, Positive]
    fast: Positive
    crawl: Weight

    @model_validator(mode="after")
    def _names_have_bits(self) -> Self:
        if unknown := {*self.common, self.lowest, *self.only_format.values()} - self.bits.keys():
            raise ValueError(f"bits has no {min(unknown)}")
        return self


@dataclass(frozen=True, slots=True)
class Fit:
    """One quantisation of one model. A GB is 10^9 bytes."""

    quantisation: str
    total_gb: float
    weights_gb: float


def weights_gb(total_b: float, quantisation: str, settings: MemorySettings) -> float:
    return total_b * settings.bits[quantisation] / 8


def cache_gb(
    size: Size, context: int, settings: MemorySettings, cache: CacheType | None = None
) -> float:
    """From the model's shape, or else guessed from its size."""
    if size.shape:
        return size.shape.cache_bytes(context) * _CACHE_SHARES[cache] / 1e9
    per_token = settings.cache_mb_factor * sqrt(size.active_b or size.total_b)
    return min(per_token, settings.most_cache_mb) * context * _CACHE_SHARES[cache] / 1000


def runtime_gb(context: int, settings: MemorySettings) -> float:
    return settings.overhead_gb + _SCRATCH_BYTES * max(0, context - settings.context) / 1e9


def needs(
    size: Size,
    quantisation: str,
    context: int,
    settings: MemorySettings,
    cache: CacheType | None = None,
) -> Fit:
    weights = weights_gb(size.total_b, quantisation, settings)
    total = weights + cache_gb(size, context, settings, cache) + runtime_gb(context, settings)
    return Fit(quantisation, round(total, 2), round(weights, 2))


def lowest_quantisation(asked: str | None, settings: MemorySettings) -> str:
    """What "Q2", "Q5_K_S" or a name that llama.cpp's table lacks stands for."""
    if asked is None or asked in settings.bits:
        return asked or settings.lowest
    stem = asked.partition("_")[0]
    known = [*settings.common, *sorted(settings.bits, key=settings.bits.__getitem__)]
    alike = [name for name in known if name.partition("_")[0] == stem]
    alike += [name for name in known if _width(name) == _width(asked)]
    return alike[0] if alike else settings.lowest


def only_format(model_id: str, settings: MemorySettings) -> str | None:
    formats = settings.only_format.items()
    return next((name for pattern, name in formats if fnmatchcase(model_id, pattern)), None)


def quantisations(model_id: str, size: Size, lowest: str, settings: MemorySettings) -> list[str]:
    """Those that can be advised, from the largest down to `lowest`."""
    bits, every = settings.bits, every_quantisation(model_id, size, settings)
    if bits[every[0]] <= bits[lowest]:
        return every[:1]
    usual = (name for name in every if name in settings.common or name in _RELEASE_FORMATS)
    return [*(name for name in usual if bits[lowest] < bits[name] <= _MOST_BITS_ADVISED), lowest]


def every_quantisation(model_id: str, size: Size, settings: MemorySettings) -> list[str]:
    """All that the model can have, largest first. None is larger than its released format."""
    if only := only_format(model_id, settings):
        return [only]
    bits, released = settings.bits, size.shape and size.shape.released_as
    names = sorted(
        bits.keys() - _RELEASE_FORMATS, key=lambda name: (-bits[name], name != "F16", name)
    )
    return [released, *(n for n in names if bits[n] < bits[released])] if released else names


def _width(name: str) -> list[str]:
    return re.findall(r"\d+", name)[:1]
