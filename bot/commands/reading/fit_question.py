"""The model, the machine and the context that /fits was asked about."""

import re
from dataclasses import dataclass, replace

from bot.alerts.words import find_subject, plain
from bot.commands.reading.amounts import take_context
from bot.commands.reading.machine import Machine, take_machine
from bot.commands.writing import fitting
from bot.errors import UserError
from bot.services import Services
from scoring.catalogue.entries import Model
from scoring.families import Family

MOST_CONTEXT = 10**8
_FILLER = {"can", "could", "will", "would", "does", "do", "i", "it", "run", "fit", "fits", "on"}
_FILLER |= {"in", "into", "my", "a", "an", "with", "and", "at", "for", "of", "the", "w", "have"}


@dataclass(frozen=True, slots=True)
class FitQuestion:
    model: Model
    machine: Machine
    context: int | None  # as typed
    family: str | None = None  # if one was named instead of a model

    def words(self) -> str:
        """What follows the model's name."""
        said = [] if self.machine == Machine() else self.machine.phrases()
        return " ".join([*said, f"{self.context} context" if self.context else ""]).strip()


def read_fit_question(services: Services, text: str) -> FitQuestion:
    snapshot = services.snapshot
    text = _spelt_out(services, text)
    machine, text = take_machine(text, with_size=False)
    text = " ".join(word.strip("-:()") for word in text.split() if plain(word) not in _FILLER)
    context, name = take_context(text)
    whole = snapshot.finder.named(text) if context else None
    if whole and whole != snapshot.finder.named(name.strip()):  # such as "MiniMax M1 80K"
        context, name = None, text
    if context and context > MOST_CONTEXT:
        raise UserError("A context can be at most 100M tokens, such as 32k context.")
    question = FitQuestion(Model("", ""), machine or Machine(), context)
    if not name.strip():
        hardware = question.words() or "24gb"
        raise UserError(
            f"Which model? Try /fits qwen {hardware}, or /pick {hardware} for the best."
        )
    found = find_subject(snapshot, name, "fits", question.words())
    if isinstance(found, Model):
        return replace(question, model=found)
    return replace(question, model=_of_family(services, found, question), family=found.name)


def _spelt_out(services: Services, text: str) -> str:
    """After a model's whole name, "m2" is a Mac and "24" is gigabytes."""
    name, _, last = text.rpartition(" ")
    named = services.snapshot.finder.named
    if not re.fullmatch(r"m[1-3]|-?\d{1,3}", last) or not re.search(r"\d", name):
        return text
    if not named(name) or named(text):
        return text
    return f"{name} on {last}" if last.startswith("m") else f"{text}gb"


def _of_family(services: Services, family: Family, question: FitQuestion) -> Model:
    """Its best that fits, else its smallest current one; with no memory, its best with a size."""
    models, sizes = services.snapshot.catalogue.models, services.snapshot.sizes
    sized = [model for model in family.current if model in sizes]
    sized = sized or [model for model in family.models if model in sizes]
    if not sized:
        opened = (models[model] for model in family.models if models[model].open_weights)
        return next(opened, models[family.current[0]])
    if not question.machine.memory_gb:
        return models[sized[0]]
    smallest = min(sized, key=lambda model: sizes[model].total_b)
    members = (models[model] for model in family.models)
    fitting_ones = (
        m for m in members if fitting.admits(services, m, question.machine, question.context)
    )
    return next(fitting_ones, models[smallest])
