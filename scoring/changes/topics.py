"""Who wants to hear of which changes."""

from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Self

from scoring.catalogue.entries import Model
from scoring.changes.events import (
    Arrival,
    Change,
    Correction,
    Lead,
    Move,
    Repricing,
    Retirement,
    Revision,
    VerdictChange,
)
from scoring.families import Family


class Topic(StrEnum):
    MODELS = "models"
    LEADER = "leader"
    PRICES = "prices"
    NERFS = "nerfs"
    OUTAGES = "outages"


TOPIC_OF: dict[type[Change], Topic] = {
    Arrival: Topic.MODELS,
    Retirement: Topic.MODELS,
    Lead: Topic.LEADER,
    Repricing: Topic.PRICES,
    VerdictChange: Topic.NERFS,
}


@dataclass(frozen=True)
class Concern:
    topics: tuple[Topic, ...] = ()  # empty: everything
    board: str | None = None
    subjects: tuple[Model | Family, ...] = ()  # one model, or any makers and families
    hosts: tuple[str, ...] = ()  # names that stand for no model

    @property
    def model(self) -> Model | None:
        return next((one for one in self.subjects if isinstance(one, Model)), None)

    @property
    def names(self) -> tuple[str, ...]:
        return *(subject.name for subject in self.subjects), *self.hosts

    @property
    def groups(self) -> tuple[str, ...]:
        """The names of its makers, families and hosts."""
        return *(one.name for one in self.subjects if isinstance(one, Family)), *self.hosts

    @classmethod
    def covering(cls, concerns: Sequence[Self]) -> Self:
        """The narrowest that takes in all of these."""
        first, *others = concerns
        same_names = all(other.names == first.names for other in others)
        return cls(
            first.topics if all(other.topics == first.topics for other in others) else (),
            first.board if all(other.board == first.board for other in others) else None,
            first.subjects if same_names else (),
            first.hosts if same_names else (),
        )

    def wants(self, change: Change, models_on: Callable[[str], Container[str]]) -> bool:
        """`models_on` gives the ids that a board lists."""
        if isinstance(change, Correction):
            return self.wants(change.alert, models_on)
        # Whoever watches a model for anything wants to know that it is going away.
        if isinstance(change, Retirement) and self.topics != (Topic.OUTAGES,) and self.names:
            return self._takes_in(change.model)
        if self.topics and TOPIC_OF.get(type(change)) not in self.topics:
            return False
        if isinstance(change, Revision):
            return self.wants_revision(change)
        involved = (change.model, change.former) if isinstance(change, Lead) else (change.model,)
        if self.names and not any(map(self._takes_in, involved)):
            return False
        if isinstance(change, Arrival):
            return self.board in change.boards if self.board else change.first
        if isinstance(change, Lead | Move):
            return self.board in {None, change.board}
        return not self.board or change.model in models_on(self.board)

    def wants_revision(self, revision: Revision) -> bool:
        on_board = not self.board or not revision.benchmarks or self.board in revision.boards
        return on_board and not self.topics and not self.names

    def _takes_in(self, model: str) -> bool:
        return any(
            model == subject.id if isinstance(subject, Model) else model in subject.models
            for subject in self.subjects
        )
