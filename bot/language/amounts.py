"""The one reader of amounts: a number, with its scale, its unit, what it is of and its bound.

What an amount means, such as a price limit or a budget, is left to whoever takes it.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cache

from bot.language.vocabulary import any_of, choice_of, phrases, sections

_SCALES = {"thousand": 1e3, "million": 1e6, "billion": 1e9, "trillion": 1e12}
_DIGITS = (
    r"(?:\d{1,3}(?:,\d{3}){1,9}(?:\.\d{1,9}|(?!\d))"
    r"|\d{1,30}(?:[.,]\d{1,9})?(?:e\d{1,3})?|\.\d{1,9})"
)
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:,\d{3})+")
_CURRENCY = r"(?:(?:us|r|ca?|au?|nz|hk|s|mx|nt)?\$|[€£¥₹₽₩₺₴₪₫₱฿])"
_GAP = re.compile(r"[ -]?")
_BEFORE_A_ROLE = re.compile(r" ?(?:of |-)?")
_PER_MILLION = re.compile(r" ?(?:/ ?|per |a )1? ?(?:million|mill?|mtok|m)\b(?: tokens| tok\b)?")
_PER_THOUSAND = re.compile(
    r" ?(?:/ ?|per |a )(?:1? ?k|1,?000|thousand)\b(?: tokens| tok\b)?(?! [mrqc])"
)
_LOOK_BACK = 40  # characters


class Measure(StrEnum):
    SPEED = auto()
    DOLLARS = auto()
    CENTS = auto()
    FOREIGN = auto()
    GIGABYTES = auto()
    TERABYTES = auto()
    MEGABYTES = auto()
    TOKENS = auto()
    WORDS = auto()
    MESSAGES = auto()
    PERCENT = auto()
    PARAMETERS = auto()
    OTHER = auto()


_MONEY = {Measure.DOLLARS, Measure.CENTS, Measure.FOREIGN}


class Role(StrEnum):
    CONTEXT = auto()
    INPUT = auto()
    OUTPUT = auto()
    BLENDED = auto()
    CACHE_WRITES = auto()
    CACHED = auto()
    REASONING = auto()
    BUDGET = auto()
    VRAM = auto()
    RAM = auto()
    UNIFIED = auto()
    DISK = auto()
    MEMORY = auto()


class Bound(StrEnum):
    UP_TO = auto()
    UNDER = auto()
    OVER = auto()
    ABOUT = auto()


@dataclass(frozen=True, slots=True)
class Amount:
    number: float
    scale: float = 1
    unit: Measure | None = None
    role: Role | None = None
    bound: Bound | None = None
    low: float | None = None  # where a range starts, in the same scale
    times: int = 1  # as in "2x 24gb"
    per_million: bool = False
    grouped: bool = False  # "1,500", which is one and a half to many people

    @property
    def value(self) -> float:
        return self.number * self.scale

    @property
    def in_units(self) -> float:
        """Of money: dollars, and not cents."""
        return self.value / 100 if self.unit is Measure.CENTS else self.value

    @property
    def could_be_a_name(self) -> bool:
        """As the 5 of "opus 5 context" and the 27b of "qwen 27b" could."""
        if self.scale == 1:
            return self.number < 100 and self.unit in {None, Measure.TOKENS} and self.times == 1
        return self.scale >= _SCALES["billion"] and self.unit in {None, Measure.PARAMETERS}


@dataclass(frozen=True, slots=True)
class FoundAmount:
    amount: Amount
    start: int
    end: int
    digits: int  # where its number starts


def find_amounts(text: str) -> Iterator[FoundAmount]:
    """In folded text."""
    done = 0
    while number := _number_pattern().search(text, done):
        found = _amount_at(text, number, done)
        if found:
            yield found
        done = found.end if found else number.end()


def number_of(word: str) -> float:
    """Of digits, or of a number in words."""
    if word[-1].isdecimal():
        is_grouped = "." in word or _THOUSANDS.fullmatch(word)
        return float(word.replace(",", "" if is_grouped else "."))
    return float(
        next(key for key in sections()["numbers"] if phrases("numbers", key).fullmatch(word))
    )


@cache
def _number_pattern() -> re.Pattern[str]:
    money, scale = any_of("units", "dollars", "cents", "foreign"), any_of("scales")
    large = r"(?:thousand|million|billion)"
    return re.compile(
        rf"(?=[-\d.]|{_CURRENCY}|\b[abcefhmnorstu])(?<![\w.$])(?<!\d,)(?:"
        rf"(?:(?P<times>[1-9]\d?) ?[x\xd7] ?)?(?P<minus>(?<![^\s(])-)?"
        rf"(?:(?P<between>between )?(?P<low_sign>{_CURRENCY})?(?P<low>{_DIGITS})"
        rf"(?:-| to |(?:{scale}) ?(?:-|to|and|or|/) ?(?=[\d.]+ ?b\b)"
        rf"| and (?(between)|(?={_CURRENCY}))))?"
        rf"(?:(?P<sign>{_CURRENCY}) ?(?P<late_minus>-)?)?(?P<digits>{_DIGITS})"
        rf"|(?P<half>half )?(?P<spelt>{any_of('numbers')})(?= (?:{money}|{large})\b))"
    )


@cache
def _lead_pattern() -> re.Pattern[str]:
    return re.compile(
        rf"(?:(?<![\w.])(?P<role>{any_of('roles_before')})(?: ?[:=] ?| of | is | ))?"
        rf"(?:(?:(?<!\w)|(?=[<>≤≥~]))(?P<bound>{any_of('bounds_before')})(?:(?<=sub)-| )?)?$"
    )


class _Tail:
    """The words after a number."""

    def __init__(self, text: str, at: int) -> None:
        self._text, self.at = text, at

    def take(self, section: str, gap: re.Pattern[str] = _GAP) -> str | None:
        before = gap.match(self._text, self.at)
        found = choice_of(section).match(self._text, before.end() if before else self.at)
        self.at = found.end() if found else self.at
        return found and found.lastgroup

    def skip(self, pattern: re.Pattern[str]) -> bool:
        found = pattern.match(self._text, self.at)
        self.at = found.end() if found else self.at
        return bool(found)


def _amount_at(text: str, number: re.Match[str], floor: int) -> FoundAmount | None:
    lead = _lead_pattern().search(text, max(floor, number.start() - _LOOK_BACK), number.start())
    assert lead  # every part of it is optional
    role = _key(text, lead, "role", "roles_before")
    bound = _key(text, lead, "bound", "bounds_before")
    tail = _Tail(text, number.end())
    # "mtok" is one word, and "20 t/s" no trillion.
    unit = tail.take("units")
    scale = None if unit else _take_scale(tail)
    open_ended = tail.skip(re.compile(r"\+(?!\d)"))
    unit = unit or tail.take("units")
    open_ended |= bool(unit) and tail.skip(re.compile(r"\+(?= |$)"))
    # "$5 cad" is not in US dollars.
    if (sign := number["sign"] or number["low_sign"]) and unit != Measure.FOREIGN:
        unit = Measure.DOLLARS if sign in {"$", "us$"} else Measure.FOREIGN
    if re.match(r"\w", text[tail.at : tail.at + 1]) and not choice_of("roles_after").match(
        text, tail.at
    ):
        return None
    per_thousand = not scale and unit in _MONEY and tail.skip(_PER_THOUSAND)
    per_million = per_thousand or (not scale and tail.skip(_PER_MILLION))
    if not role and (role := tail.take("roles_after", _BEFORE_A_ROLE)):
        counted = tail.skip(re.compile(r" (?:tokens?|toks?)\b"))
        unit = unit or (Measure.TOKENS if counted else None)
    bound = tail.take("bounds_after") or bound or (Bound.OVER if open_ended else None)
    size = number_of(number["digits"] or number["spelt"]) / (2 if number["half"] else 1)
    size *= 1000 if per_thousand else 1
    amount = Amount(
        -size if number["minus"] or number["late_minus"] else size,
        _SCALES.get(scale or "", 1),
        Measure(unit) if unit else None,
        Role(role) if role else None,
        Bound(bound) if bound else None,
        number_of(number["low"]) if number["low"] else None,
        int(number["times"] or 1),
        per_million,
        bool(_THOUSANDS.fullmatch(number["digits"] or "")),
    )
    return FoundAmount(amount, lead.start(), tail.at, number.start())


def _take_scale(tail: _Tail) -> str | None:
    return "million" if tail.skip(re.compile(r" ?m(?=tok\b)")) else tail.take("scales")


def _key(text: str, lead: re.Match[str], group: str, section: str) -> str | None:
    found = choice_of(section).match(text, lead.start(group)) if lead[group] else None
    return found and found.lastgroup
