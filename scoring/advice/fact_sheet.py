"""The facts that were asked for, of the models that were named."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from scoring.advice.benchmark_board import Mark, mark_of
from scoring.advice.facts import FLAGS, Fact, Seller, is_under
from scoring.advice.members import current_members
from scoring.advice.survey import Survey
from scoring.catalogue.entries import Model
from scoring.methods.settings import OVERALL
from scoring.names.scanner import Subject

MOST_OF_A_FAMILY = 5


class Inquiry(NamedTuple):
    """What is asked of each model."""

    facts: tuple[Fact, ...] = ()
    benchmark: str | None = None
    seller: Seller | None = None
    licences: frozenset[str] = frozenset()

    @property
    def size(self) -> int:
        return len(self.facts) + sum(map(bool, self[1:]))


@dataclass(frozen=True)
class FactSheet:
    survey: Survey
    models: Sequence[Model]
    inquiry: Inquiry

    def flag(self, model: Model) -> bool | None:
        """Of an inquiry that is one yes or no."""
        facts, _, seller, licences = self.inquiry
        if seller:
            return seller.lists(model)
        return is_under(model, licences) if licences else FLAGS[facts[0]](model)

    @property
    def is_yes_or_no(self) -> bool:
        facts, benchmark, _, _ = self.inquiry
        return self.inquiry.size == 1 and not benchmark and FLAGS.keys() >= set(facts)

    def mark(self, model: Model) -> Mark | None:
        catalogue = self.survey.catalogue
        result = catalogue.by_model.get(model.id, {}).get(self.inquiry.benchmark or "")
        return mark_of(catalogue, result) if result else None

    @property
    def greatest(self) -> Model | None:
        """Of several, if one figure was asked for, each has it, and one has the most."""
        figures = [self._figure(model) for model in self.models]
        known = [figure for figure in figures if figure is not None]
        if self.inquiry.size != 1 or len(known) < max(2, len(figures)):
            return None
        return self.models[known.index(max(known))] if known.count(max(known)) == 1 else None

    def _figure(self, model: Model) -> float | None:
        if mark := self.mark(model):
            return -mark.place
        fact = next(iter(self.inquiry.facts), None)
        return MEASURES[fact](self.survey, model) if fact in MEASURES else None


def _size(survey: Survey, model: Model) -> float | None:
    size = survey.size_of(model.id)
    return size.total_b if size else None


def _cut_off(_: Survey, model: Model) -> float | None:
    return date.fromisoformat(f"{model.knowledge[:7]}-01").toordinal() if model.knowledge else None


# The facts by which models can be put in order.
MEASURES: dict[Fact, Callable[[Survey, Model], float | None]] = {
    Fact.CONTEXT: lambda _, model: model.context,
    Fact.MAX_OUTPUT: lambda _, model: model.max_output,
    Fact.RELEASED: lambda _, model: model.released.toordinal() if model.released else None,
    Fact.CUT_OFF: _cut_off,
    Fact.SIZE: _size,
    Fact.SPEED: lambda _, model: model.speed,
}


def fact_sheet(survey: Survey, subjects: Sequence[Subject], inquiry: Inquiry) -> FactSheet:
    """A family alone is its current models. Beside another name, it is its best."""
    ranked = survey.boards.get(OVERALL, "ability").rows
    most = MOST_OF_A_FAMILY if len(subjects) == 1 and inquiry.size == 1 else 1
    models: dict[str, Model] = {}
    for subject in subjects:
        if isinstance(subject, Model):
            models[subject.id] = subject
        else:
            models |= {m.id: m for m in current_members(survey.catalogue, subject, ranked)[:most]}
    return FactSheet(survey, list(models.values()), inquiry)
