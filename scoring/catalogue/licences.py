"""A model's licence, from the free text that boards give, and what it surely allows."""

import re
from collections.abc import Sequence
from statistics import multimode

from scoring.records import SourceRow

APACHE, MIT, PROPRIETARY = "Apache 2.0", "MIT", "Proprietary"
_SPELLINGS = {
    APACHE: r"apache(?:[ -]licen[cs]e)?(?:[ -]v?2(?:\.0)?)?",
    MIT: r"mit(?: licen[cs]e)?",
    "Mistral Research": r"mrl",
}
_PERMISSIVE = re.compile(r"(?i)apache 2\.0|mit|bsd\b.*|openmdw\b.*|cc0\b.*|cc[ -]by[ -][\d.]+")
_NON_COMMERCIAL = re.compile(r"(?i)\bnc\b|non[ -]?commercial|research")


def licence(rows: Sequence[SourceRow], *, open_weights: bool | None) -> str | None:
    if not open_weights:
        return None if open_weights is None else PROPRIETARY
    # A board may still say "proprietary" of weights that came out after the launch.
    names = [_plain(row.licence) for row in rows if row.licence and row.open_weights]
    return max(multimode(names), default=None)


def is_permissive(name: str | None) -> bool:
    """It asks for credit, and little else."""
    return bool(name and _PERMISSIVE.fullmatch(name))


def commercial_use(name: str | None, rows: Sequence[SourceRow]) -> bool | None:
    """Of the weights. None where a licence sets its own terms, or the sources disagree."""
    if name:
        return is_permissive(name) or (False if _NON_COMMERCIAL.search(name) else None)
    said = {row.commercial_use for row in rows} - {None}
    return said.pop() if len(said) == 1 else None


def _plain(written: str) -> str:
    known = (name for name, form in _SPELLINGS.items() if re.fullmatch(form, written.lower()))
    return next(known, None) or re.sub(r"(?i) licen[cs]e$", "", written)
