"""Graphics cards and unified-memory chips by name, from hardware.csv."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

_BRANDS = r"(?:(?:nvidia|geforce|amd|radeon|intel|tesla|apple)[ -]?){0,2}"
_SERIES = re.compile(r"^(?:rtx|gtx|rx|arc) ")
_COUNTS = {"dual": 2, "two": 2, "twin": 2, "pair of": 2, "triple": 3, "three": 3, "quad": 4}
_COUNTS |= {"four": 4, "single": 1}
# These are also sold for laptops, with less memory.
_MOBILE = re.compile(r"(?:RTX|GTX) \d{4}(?: Ti| Super)*")
_OLD, _OLD_REACH = re.compile(r"GTX 10.*|P40|P100|RX 580|MI50"), 0.6
_UNLISTED = r"(?:rtx|gtx|rx|arc)[ -]?[ab]?\d{3,4}(?: ?(?:ti|super|xtx|xt|ada)){0,2}"
_NOT_A_CARD = (
    r"(?! ?(?:tokens?|messages?|msgs?|requests?|words|context|ctx|dollars?|usd|[$%]|gb\b))"
)


@dataclass(frozen=True, slots=True)
class Device:
    name: str
    unified: bool = False
    sizes: tuple[float, ...] = ()  # in GB, smallest first; empty if the table lacks the card
    peak: float | None = None  # its memory's bandwidth, in GB a second

    @property
    def bandwidth(self) -> float | None:
        """As far as it is of use: the oldest cards are held back by their arithmetic."""
        return self.peak and self.peak * (_OLD_REACH if _OLD.fullmatch(self.name) else 1)


@dataclass(frozen=True, slots=True)
class NamedDevice:
    card: Device
    count: int
    start: int
    end: int


def find_cards(text: str) -> Iterator[NamedDevice]:
    """In casefolded text. "m3" is found even where it is no Mac: the caller decides."""
    cards = _cards()
    in_laptop = re.search(r"\b(?:laptop|notebook|mobile|max[ -]?[qp])\b", text)
    for match in _pattern().finditer(text):
        key = _key(match["name"])
        card = cards.get(key)
        if in_laptop and card and not card.unified and _MOBILE.fullmatch(card.name):
            card = cards.get(f"{key}laptop") or Device(f"{card.name} Laptop")
        digits = match["times"] or match["plural"] or match["after"]
        count = int(digits) if digits else _COUNTS.get(match["word"], 1)
        yield NamedDevice(card or Device(match["name"].upper()), count, *match.span())


def _key(name: str) -> str:
    return re.sub(r"^(?:rtx|gtx|rx|arc)|[ +-]", "", name.replace("mobile", "laptop"))


@cache
def _spellings() -> dict[str, Device]:
    lines = Path(__file__).with_name("hardware.csv").read_text(encoding="utf-8").splitlines()
    return {
        name.casefold(): Device(
            row["name"],
            row["kind"] == "unified",
            tuple(map(float, row["memory_gb"].split("|"))),
            float(row["gb_a_second"] or 0) or None,
        )
        for row in csv.DictReader(line for line in lines if not line.startswith("#"))
        for name in (row["name"], *row["also_called"].split("|"))
        if name
    }


@cache
def _cards() -> dict[str, Device]:
    return {_key(name): card for name, card in _spellings().items()}


@cache
def _pattern() -> re.Pattern[str]:
    forms = []
    for name in sorted(_spellings(), key=lambda name: -len(_key(name))):
        short = _SERIES.sub("", name)
        form = "[ +-]{0,2}".join(re.split(r"[ +]+", short)).replace("laptop", "(?:laptop|mobile)")
        if short != name:
            # "6800" and "580" alone are just numbers, but everyone knows "3090".
            needs_series = short.isdecimal() and name.startswith("rx")
            form = rf"(?:(?:rtx|gtx|rx|arc)[ -]?){'' if needs_series else '?'}{form}"
        forms.append(form)
    return re.compile(
        r"(?=\w)(?<![\w$.€£])(?<!\d,)(?<!\bm:)"
        rf"(?:(?P<times>\d{{1,3}}) ?[x\xd7*] ?|(?P<word>{'|'.join(_COUNTS)})[ -]"
        rf"|(?P<plural>[2-8]) (?=(?:rtx ?)?\w{{4}}'?s\b))?{_BRANDS}"
        rf"(?P<name>{'|'.join(forms)}|{_UNLISTED})(?:['’]?s)?"
        rf"(?: ?[x\xd7](?P<after>\d{{1,2}})(?! ?gb))?(?!\w|[.,]\d(?!\d{{0,2}} ?g)){_NOT_A_CARD}"
    )
