"""What Hugging Face answered for each repository, so that it is asked once."""

from collections.abc import Mapping
from datetime import datetime
from types import MappingProxyType
from typing import NamedTuple

import msgspec

from scoring.architecture import Shape
from storage import state
from storage.database import Database

COUNTS, SHAPES = "huggingface.answer.", "huggingface.shape."


class Answer(msgspec.Struct, frozen=True):
    parameters: int | None  # None if it gave no usable count
    asked_at: datetime
    shape: Shape | None = None

    @property
    def is_usable(self) -> bool:
        return bool(self.parameters or self.shape)


class HubFigures(NamedTuple):
    """By repository."""

    counts: Mapping[str, int] = MappingProxyType({})
    shapes: Mapping[str, Shape] = MappingProxyType({})


async def load(database: Database, kind: str = COUNTS) -> dict[str, Answer]:
    """By repository. A damaged answer is left out, and so asked for again."""
    rows = await database.rows(
        "SELECT name, CAST(value AS BLOB) FROM state WHERE name GLOB ? ORDER BY name",
        (f"{kind}*",),
    )
    answers = {}
    for name, value in rows:
        try:
            answers[name.removeprefix(kind)] = msgspec.json.decode(value, type=Answer)
        except msgspec.DecodeError:
            continue
    return answers


async def figures(database: Database) -> HubFigures:
    counts, shapes = await load(database, COUNTS), await load(database, SHAPES)
    return HubFigures(
        {name: one.parameters for name, one in counts.items() if one.parameters},
        {name: one.shape for name, one in shapes.items() if one.shape},
    )


async def save(database: Database, repository: str, answer: Answer, kind: str = COUNTS) -> None:
    await state.put(database, kind + repository, msgspec.json.encode(answer).decode())
