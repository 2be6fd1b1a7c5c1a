"""Which models a machine can run, at which quantisation, and on what assumptions."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import lru_cache

from bot.commands.reading.machine import MOST_GB, Machine
from bot.leaderboards.snapshot import Snapshot
from bot.services import Services
from bot.wording import figures
from scoring.catalogue.entries import Model
from scoring.memory import (
    Fit,
    MemorySettings,
    lowest_quantisation,
    needs,
    only_format,
    quantisations,
)
from scoring.sizes import Size

_SOURCES = {"name": "its name", "huggingface": "Hugging Face", "epoch": "Epoch AI (CC BY 4.0)"}


def size_of(services: Services, model_id: str) -> Size | None:
    """Also for one effort of a model, such as "gpt-oss-20b@high"."""
    return services.snapshot.sizes.get(model_id.partition("@")[0])


def usable_gb(machine: Machine, settings: MemorySettings) -> float | None:
    if machine.memory_gb is None:
        return None
    return machine.memory_gb * (1 if machine.kind == "gpu" else settings.shared_usable)


def fit_of(services: Services, model: Model, machine: Machine, context: int | None) -> Fit | None:
    """The best quantisation that fits. None also without a size or a memory limit."""
    return _fitter(services.snapshot)(model.id.partition("@")[0], machine, context)


@lru_cache(maxsize=1)
def _fitter(snapshot: Snapshot) -> Callable[[str, Machine, int | None], Fit | None]:
    settings = snapshot.config.local.memory

    @lru_cache(maxsize=1024)
    def best(model_id: str, machine: Machine, context: int | None) -> Fit | None:
        size, room = snapshot.sizes.get(model_id), usable_gb(machine, settings)
        if size is None or room is None:
            return None
        lowest = lowest_quantisation(machine.quantisation, settings)
        names = quantisations(model_id, lowest, settings)
        fits = (needs(size, name, context or settings.context, settings) for name in names)
        return next((fit for fit in fits if fit.total_gb <= room), None)

    return best


def admits(services: Services, model: Model, machine: Machine, context: int | None) -> bool:
    """A model of unknown size passes only if neither memory nor size is limited."""
    if machine.memory_gb is None and machine.size is None:
        return bool(model.open_weights)
    size, settings = size_of(services, model.id), services.config.local.memory
    if size is None or (machine.size and not machine.size.admits(size, settings.size_slack)):
        return False
    if (room := usable_gb(machine, settings)) is None:
        return True
    lowest = lowest_quantisation(machine.quantisation, settings)
    name = only_format(model.id, settings) or lowest
    return needs(size, name, context or settings.context, settings).total_gb <= room


def unsized(services: Services, models: Iterable[Model]) -> list[Model]:
    """The open ones that a memory or size limit leaves out only for lack of a count."""
    return [model for model in models if model.open_weights and not size_of(services, model.id)]


def with_offloading(services: Services, machine: Machine) -> Machine | None:
    """The card and the usable part of the RAM as one memory, if both were given."""
    if not (machine.memory_gb and machine.ram_gb):
        return None
    total = machine.memory_gb + machine.ram_gb * services.config.local.memory.shared_usable
    both = min(round(total, 1), MOST_GB)
    return replace(machine, memory_gb=both, name=None, assumed=False, ram_gb=None)


def assumptions(services: Services, machine: Machine, context: int | None) -> str:
    """One line. Empty for a machine with no memory limit, where nothing is estimated."""
    settings = services.config.local.memory
    room = usable_gb(machine, settings)
    if room is None:
        return ""
    parts = [f"{machine.memory_gb:g} GB assumed, its smallest size"] if machine.assumed else []
    if machine.kind != "gpu":
        parts.append(f"{gigabytes(room)} of {machine.memory_gb:g} usable")
    parts += [f"{context_size(context or settings.context)} context", "sizes are estimates"]
    return figures.DOT.join(parts)


def context_size(tokens: int) -> str:
    if tokens % 1024 == 0 and tokens % 1000 and tokens < 10**6:
        return f"{tokens // 1024}K"
    return figures.tokens(tokens) if tokens >= 1000 else f"{tokens}-token"


def gigabytes(gb: float) -> str:
    return f"{gb:,.0f} GB" if gb >= 100 else f"{round(gb, 1):g} GB"


def parameters(size: Size) -> str:
    """Such as "27B", or "397B, 17B active"."""
    total = f"{size.total_b / 1000:.3g}T" if size.total_b >= 999.5 else f"{size.total_b:.3g}B"
    return f"{total}, {size.active_b:g}B active" if size.active_b else total


def size_source(size: Size) -> str:
    return _SOURCES.get(size.source) or figures.source_name(size.source)
