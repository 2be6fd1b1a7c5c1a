"""Why a term that was understood could still not be used."""

from enum import Enum, auto
from typing import Any

from bot.language.amounts import Amount, Measure
from bot.language.filters import knows_speeds
from bot.language.money import is_a_sum
from bot.language.terms import Phrase, Term, Terms
from bot.wording.messages import say


class Obstacle(Enum):
    CURRENCY = auto()
    NO_SPEEDS = auto()
    NO_BANDWIDTH = auto()
    SUM = auto()  # of money, which is neither by the month nor by the token


def obstacle_to(terms: Terms, term: Term[Any]) -> Obstacle | None:
    if term.value == Phrase("limits", "fast"):
        has_memory = any(
            isinstance(t.value, Amount) and t.value.unit is Measure.GIGABYTES for t in terms.all
        )
        return (
            Obstacle.NO_BANDWIDTH
            if has_memory or knows_speeds(terms.snapshot)
            else Obstacle.NO_SPEEDS
        )
    if not isinstance(term.value, Amount):
        return None
    if term.value.unit is Measure.FOREIGN:
        return Obstacle.CURRENCY
    return Obstacle.SUM if is_a_sum(terms, term) else None


def hindered(obstacle: Obstacle, typed: str) -> str:
    match obstacle:
        case Obstacle.CURRENCY:
            return say("Prices are in US dollars. Give {typed} in dollars.", typed=typed)
        case Obstacle.NO_SPEEDS:
            return say(
                "Speeds need an Artificial Analysis key, and this bot has none. Leave out {typed}.",
                typed=typed,
            )
        case Obstacle.NO_BANDWIDTH:
            return say("For {typed}, name the card or the chip, such as rtx 4090.", typed=typed)
        case Obstacle.SUM:
            return say("Say what {typed} is for: add “a month” or “per million”.", typed=typed)
