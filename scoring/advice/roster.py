"""The models that a family offers today, best first."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from scoring.advice.homes import home_board
from scoring.advice.members import members_on
from scoring.advice.shortlist import plain_shortlist
from scoring.advice.survey import Survey
from scoring.catalogue.entries import Model, Price
from scoring.families import Family
from scoring.rows import Ranking, Row

MOST_LISTED = 7


class RosterEntry(NamedTuple):
    model: Model
    # None if it is not on the board.
    row: Row | None
    place: int | None  # among current models


@dataclass(frozen=True)
class Roster:
    family: Family
    ranking: Ranking
    entries: Sequence[RosterEntry]

    @property
    def best(self) -> Model | None:
        """None if no member is on the board."""
        return next((entry.model for entry in self.entries if entry.row), None)

    @property
    def only(self) -> Model | None:
        """Its one current model, which is then what its name means."""
        return self.entries[0].model if len(self.entries) == 1 else None

    @property
    def has_estimates(self) -> bool:
        return any(entry.row and entry.row.on_task == 0 for entry in self.entries)

    @property
    def left_out(self) -> int:
        return len(self.family.models) - len(self.entries)

    @property
    def prices(self) -> list[Price]:
        """By input price, the lowest first."""
        known = (price for entry in self.entries if (price := entry.model.price_at()))
        return sorted(known, key=lambda price: price.input)


def roster(survey: Survey, family: Family, board: str) -> Roster:
    short = plain_shortlist(survey, home_board(survey, [family], board), "ability")
    members = members_on(survey.catalogue, family, short.ranking.rows)
    entries = []
    for member in list(dict.fromkeys((*members, *family.current)))[:MOST_LISTED]:
        model = survey.catalogue.models[member]
        row = short.row_of(model) if member in members else None
        entries.append(RosterEntry(model, row, short.place_of(row) if row else None))
    return Roster(family, short.ranking, entries)
