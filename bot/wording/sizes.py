"""How a model's size, a context and an amount of memory are written."""

from bot.languages import numeral
from bot.wording import figures
from bot.wording.messages import say
from scoring.advice.fitting import Run, usable_gb
from scoring.advice.machines import Machine
from scoring.memory import MemorySettings
from scoring.sizes import Size
from scoring.speed import FAST_RAM, SLOW_RAM, Speed


def parameters(size: Size) -> str:
    """Such as "27B", or "397B, 17B active"."""
    total = f"{size.total_b / 1000:.3g}T" if size.total_b >= 999.5 else f"{size.total_b:.3g}B"
    if size.active_b:
        return say("{total}, {active:g}B active", total=numeral(total), active=size.active_b)
    return numeral(total)


def size_source(size: Size) -> str:
    names = {
        "name": say("its name"),
        "huggingface": "Hugging Face",
        "epoch": "Epoch AI (CC BY 4.0)",
    }
    return names.get(size.source) or figures.source_name(size.source)


def gigabytes(gb: float) -> str:
    return say("{size} GB", size=numeral(f"{gb:,.0f}" if gb >= 100 else f"{round(gb, 1):g}"))


def context_size(tokens: int) -> str:
    return figures.tokens(tokens) if tokens >= 1000 else say("{count}-token", count=tokens)


def speed_range(speed: Speed) -> tuple[str, str]:
    low, high = (
        f"{float(f'{end:.2g}'):g}" if end < 1 or end >= 100 else f"{end:.0f}" for end in speed
    )
    return low, high


def run_terms(run: Run) -> str:
    """Such as "Q4_K_M, 18 GB, 25–55 tok/s"."""
    size = f"{run.fit.quantisation}, {gigabytes(run.fit.total_gb)}"
    if not run.speed:
        return size
    low, high = speed_range(run.speed)
    return say("{size}, {low}–{high} tok/s", size=size, low=low, high=high)


def assumptions(machine: Machine, context: int | None, settings: MemorySettings) -> str:
    """One line. Empty for a machine with no memory limit, where nothing is estimated."""
    room = usable_gb(machine, settings)
    if room is None:
        return ""
    facts = []
    if machine.assumed:
        facts.append(say("{memory:g} GB assumed, its smallest size", memory=machine.memory_gb))
    if machine.kind != "gpu":
        facts.append(
            say("{usable} of {memory:g} usable", usable=gigabytes(room), memory=machine.memory_gb)
        )
    facts.append(say("{size} context", size=context_size(context or settings.context)))
    if machine.ram_gb or (machine.kind == "ram" and not machine.bandwidth):
        facts.append(say("RAM taken as {slow:g}–{fast:g} GB/s", slow=SLOW_RAM, fast=FAST_RAM))
    return figures.DOT.join([*facts, say("all are estimates")])
