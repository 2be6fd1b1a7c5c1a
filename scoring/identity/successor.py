"""What stands for an id that has left the catalogue."""

from typing import NamedTuple


class Successor(NamedTuple):
    id: str
    by_alias: bool = False  # whether the two part again when an alias is removed
