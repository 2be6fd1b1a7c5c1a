from datetime import date

import pytest

from scoring.catalogue.entries import Model
from scoring.changes.events import (
    Arrival,
    Cause,
    Correction,
    Lead,
    Move,
    Rates,
    Repricing,
    Revision,
    VerdictChange,
    Why,
)
from scoring.changes.topics import Concern, Topic
from scoring.families import Family

WHY = Why(Cause.UNCLEAR)
CUT = Repricing("a", Rates(2, 4, None), Rates(1, 2, None))
CHANGES = {
    "arrival": Arrival("a", ("math",)),
    "spread": Arrival("b", ("coding",), first=False),
    "lead": Lead("a", "coding", "b", WHY),
    "move": Move("b", "math", 3, 2, WHY),
    "cut": CUT,
    "correction": Correction("a", CUT),
    "verdict": VerdictChange("b", True, None, 9, date(2026, 1, 1)),
    "edition": Revision(Cause.NEW_EDITION, ("AIME",), ("math",)),
    "config": Revision(Cause.CONFIG),
}
ON_BOARDS = {"coding": {"b"}, "math": {"a"}}
A, BS = Model("a", "A"), Family("B", None, ("b",), ("b",))


@pytest.mark.parametrize(
    ("concern", "wanted"),
    [
        (Concern(), "arrival lead move cut correction verdict edition config"),
        (Concern((Topic.PRICES, Topic.NERFS)), "cut correction verdict"),
        (Concern(board="coding"), "spread lead verdict config"),
        (Concern(board="math"), "arrival move cut correction edition config"),
        (Concern(subjects=(A,)), "arrival lead cut correction"),
        (Concern(subjects=(BS,)), "lead move verdict"),
        (Concern(hosts=("OpenRouter",)), ""),
    ],
)
def test_who_wants_what(concern, wanted):
    found = [name for name, change in CHANGES.items() if concern.wants(change, ON_BOARDS.get)]
    assert found == wanted.split()


def test_a_covering_concern_keeps_only_what_all_share():
    prices = Concern((Topic.PRICES,), "math", (A,))
    assert Concern.covering([prices, Concern((Topic.NERFS,), "math", (A,))]) == Concern(
        (), "math", (A,)
    )
    assert Concern.covering([prices, Concern((Topic.PRICES,), None, (BS,))]) == Concern(
        (Topic.PRICES,)
    )
