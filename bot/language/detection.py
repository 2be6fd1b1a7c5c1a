"""Which language a question is in, by its script and its commonest words."""

import re
import tomllib
import unicodedata
from functools import cache
from pathlib import Path
from typing import NamedTuple

from bot.languages import Language

_WORD = re.compile(r"[^\W\d_]+")
_HAN = re.compile(r"[\u4e00-\u9fff]")
_RUSSIAN = re.compile(r"[\u0430-\u044f\u0451]+")
_CYRILLIC = re.compile(r"[\u0400-\u052f]")
_KANA_OR_HANGUL = re.compile(r"[\u3041-\u30ff\uac00-\ud7af]")
_LATIN_OR_GREEK_LETTER = re.compile(r"[a-z\xe0-\u024f\u1e00-\u1eff]+|[\u0370-\u03ff]")
_NOT_SPANISH = re.compile(
    r"[\xdf\xe0\xe2-\xe8\xea-\xec\xee\xef\xf2\xf4-\xf6\xf8\xf9\xfb\u0100-\u024f\u1e00-\u1eff]"
)
_CHARACTERS_A_WORD = 2


class Detected(NamedTuple):
    language: Language | None = None  # to answer in. None if nothing tells, as in "opus vs gpt"
    vocabulary: Language | None = None  # whose words it holds, beside English ones
    is_unknown: bool = False


def detect(typed: str) -> Detected:
    text = typed.casefold()
    words = _WORD.findall(_HAN.sub(" ", text).replace("'", ""))
    bare = [without_accents(word) for word in words]
    english, spanish, others = (
        sum(word in _common_words()[key] for word in bare) for key in ("en", "es", "others")
    )
    if text.isascii() and not (spanish or others):
        return Detected(Language.ENGLISH if english else None)
    russian = sum(bool(_RUSSIAN.fullmatch(word)) for word in words)
    chinese = len(_HAN.findall(text)) / _CHARACTERS_A_WORD
    spanish += len(re.findall("[¿¡ñ]", text))
    others += sum(map(_is_of_another_alphabet, words))
    # These share most of their letters or characters with a language that is known.
    is_a_neighbour = (russian and any(map(_is_other_cyrillic, words))) or (
        len(_KANA_OR_HANGUL.findall(text)) > 1
    )
    counts = {Language.RUSSIAN: russian, Language.CHINESE: chinese, Language.SPANISH: spanish}
    foremost = max(counts, key=counts.__getitem__)
    if (is_a_neighbour and english < 3) or (others > english and 2 * others > counts[foremost]):
        return Detected(is_unknown=True)
    if counts[foremost] and counts[foremost] >= english:
        return Detected(foremost, foremost)
    has_its_script = counts[foremost] and foremost is not Language.SPANISH
    return Detected(Language.ENGLISH if english else None, foremost if has_its_script else None)


def without_accents(text: str) -> str:
    """Letter for letter, so that offsets hold. Russian's short i keeps its mark."""
    return "".join(
        letter if letter == "\u0439" else unicodedata.normalize("NFD", letter)[0] for letter in text
    )


def _is_other_cyrillic(word: str) -> bool:
    is_listed = _RUSSIAN.match(word) and word in _common_words()["others"]
    return bool(is_listed or _CYRILLIC.search(_RUSSIAN.sub("", word)))


def _is_of_another_alphabet(word: str) -> bool:
    if _LATIN_OR_GREEK_LETTER.fullmatch(word) or "\xdf" in word:
        return bool(_NOT_SPANISH.search(word))
    return len(word) > 1 and not _RUSSIAN.search(word)


@cache
def _common_words() -> dict[str, frozenset[str]]:
    lists = tomllib.loads(Path(__file__).with_name("common_words.toml").read_text(encoding="utf-8"))
    return {key: frozenset(words.split()) for key, words in lists.items()}
