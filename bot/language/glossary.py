"""Another language's words become the English ones that the one reader knows.

A word that its glossary lacks stays as it is, and is reported like an unknown English one.
"""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple

from bot.language.detection import without_accents
from bot.language.text import Folded
from bot.language.vocabulary import listed_entries
from bot.languages import Language

_FOLDER = Path(__file__).with_name("glossaries")
_LOOKAROUND = re.compile(r"\(\?<?[=!](?:[^()]|\([^()]*\))*\)")
_NOT_COUNTED = re.compile(r"\(\?:[^()]*\)[?*]|\\w[*+]|\[[^]]*\][?*]|.[?*]|\|[^|()]*|\(\?:|[()]")
_NOT_ASCII = re.compile(r"[^\x00-\x7f]+")
_MARKS = str.maketrans({"¿": " ", "¡": " ", "\u3002": ".", "\u3001": ",", "«": '"', "»": '"'})
_SCRIPTS_MEET = re.compile(r"[\u4e00-\u9fff]+")
_SPACES = re.compile(r"^ +| +$| +(?=[ ,.?!])")


class _Glossary(NamedTuple):
    pattern: re.Pattern[str]
    meanings: list[str]  # by the number of the group that ends each entry
    scales: dict[str, int]
    scaled: re.Pattern[str]
    grouped: re.Pattern[str]  # a number with this language's mark between its thousands


def in_english(text: Folded, language: Language) -> Folded:
    glossary = _glossary(language)

    def multiplied(match: re.Match[str]) -> str:
        number = float(match["number"]) * glossary.scales[match["scale"]]
        return f" {number / 1e6:g}m " if number >= 1e6 else f" {number / 1e3:g}k "

    text = text.replaced(_NOT_ASCII, lambda run: without_accents(run[0]).translate(_MARKS))
    text = text.replaced(glossary.grouped, lambda number: re.sub(r"\D", "", number[0]))
    text = text.replaced(glossary.scaled, multiplied)
    text = text.replaced(
        glossary.pattern, lambda match: f" {glossary.meanings[(match.lastindex or 1) - 1]} "
    )
    return text.replaced(_SCRIPTS_MEET, lambda run: f" {run[0]} ").replaced(_SPACES, lambda _: "")


@cache
def _glossary(language: Language) -> _Glossary:
    content = tomllib.loads((_FOLDER / f"{language}.toml").read_text(encoding="utf-8"))
    pairs = [
        (entry, meaning)
        for meaning, listed in content["words"].items()
        for entry in listed_entries(listed)
    ]
    # The first that matches is taken, so the longest and the most particular come first.
    pairs.sort(key=lambda pair: _length(pair[0], has_spaces=content["has_spaces"]), reverse=True)
    choices = "|".join(f"{entry.replace(' ', '[ -]')}()" for entry, _ in pairs)
    scales = content.get("scales", {})
    scale = "|".join(scales) or "(?!)"
    return _Glossary(
        re.compile(f"{content['before']}(?:{choices}){content['after']}"),
        [meaning for _, meaning in pairs],
        scales,
        re.compile(rf"(?P<number>\d+(?:\.\d+)?) ?(?P<scale>{scale})(?!(?<=[a-z])[a-su-z])"),
        re.compile(content.get("grouped", "(?!)")),
    )


def _length(entry: str, *, has_spaces: bool) -> tuple[int, bool, int]:
    own = _LOOKAROUND.sub("", entry)
    least = len(_NOT_COUNTED.sub("", re.sub(r"\[[^]]*\]", "x", own)))
    return own.count(" ") if has_spaces else least, own != entry, least
