"""A score as a table of parts that add up to it."""

from collections.abc import Sequence
from math import fsum

from bot.chat.reply import Table
from bot.wording.messages import say
from scoring.advice.reasons import WhyAnswer
from scoring.methods.explanation import Part, round_to_total
from scoring.rounding import round_half_up


def arithmetic(answer: WhyAnswer, shown: Sequence[Part]) -> Table:
    """Each page adds up to the score, with the other pages' inputs as one line."""
    parts, score = answer.explanation.parts, answer.row.score
    places = 3 if answer.ranking.board == "cost" else 1
    rounded = round_to_total([part.points for part in parts], score, places)
    parts = [part._replace(points=points) for part, points in zip(parts, rounded, strict=True)]
    place_of = {part.results: place for place, part in enumerate(shown)}
    lines = sorted((p for p in parts if p.results in place_of), key=lambda p: place_of[p.results])
    if rest := [part for part in parts if part.results and part.results not in place_of]:
        label, share = say("{count} more", count=len(rest)), fsum(p.share or 0 for p in rest)
        lines.append(Part(label, fsum(part.points for part in rest), None, share))
    lines += [part for part in parts if not part.results]
    lines.append(Part(say("Total"), score))
    cells = [
        [
            part.label,
            _cell(part.figure, places),
            _cell(part.share and 100 * part.share, 0, "%"),
            _cell(part.points, places),
        ]
        for part in lines
    ]
    return Table(["", answer.explanation.figure, say("Wt"), say("Adds")], cells)


def _cell(value: float | None, places: int, suffix: str = "") -> str:
    return "" if value is None else f"{round_half_up(value, places):.{places}f}{suffix}"
