"""Where a text names an image or video model. A name that fits a language model is not one."""

from collections.abc import Sequence

from scoring.catalogue.entries import Catalogue, Model
from scoring.families import Family, squashed
from scoring.lookup import ModelFinder
from scoring.names.words import Word, is_version, split

_LONGEST = 8  # words
# Alone in running text, these are only words.
_EVERYDAY = frozenset(
    {"ray", "uni", "photon", "bagel", "lucid", "mochi", "p", "z", "stable", "nano", "black", "dall"}
    | {"mai", "cosmos", "kandinsky", "leonardo", "step"}
)
# "Gemini image input" is about reading pictures.
_OF_READING = frozenset(
    {"input", "inputs", "understanding", "recognition", "analysis", "support", "reading", "upload"}
    | {"uploads", "comprehension", "description", "descriptions", "ocr", "call", "calls"}
)


class MediaNames:
    def __init__(self, media: ModelFinder, catalogue: Catalogue, language: ModelFinder) -> None:
        self._finder, self._models, self._language = media, catalogue.models, language
        names = (
            text for m in catalogue.models.values() for text in (m.id, m.name, m.maker) if text
        )
        self._first_words = {word.text for text in names for word in split(text)[:1]}
        self._first_words |= {"dalle", "nanobanana"}

    def subject(self, typed: str) -> Model | Family | None:
        """A line's bare name, such as "nano banana" or "sora", means today's models of it."""
        model = self._models.get(self._finder.named(typed) or "")
        if model and (typed == model.id or any(map(str.isdecimal, typed))):
            return model
        family = self._finder.family(typed) or self._finder.family(_spaced(typed))
        is_all_of_it = model and family and len(family.models) == 1
        is_the_newest = model and " " in typed and not model.successor
        return model if is_all_of_it or is_the_newest else family or model

    def extent(self, words: Sequence[Word], whole: str, *, expects_names: bool) -> int:
        """How many of these words, from the first, are a name. It may be of an unknown version."""
        if words[0].text not in self._first_words:
            return 0
        for count in range(min(len(words), _LONGEST), 0, -1):
            last, typed = words[count - 1], whole[words[0].start : words[count - 1].end]
            following = words[count].text if count < len(words) else ""
            is_whole = last.text[0].isalnum() and (typed.isalnum() or count > 1)
            if not is_whole or not all(map(_may_be_in_a_name, words[:count])):
                continue
            if not self.subject(typed) or self._language.fits(typed):
                continue
            has_version = following[:1].isdecimal() and is_version(following) and len(following) < 4
            if count == 1 and last.text in _EVERYDAY and not (expects_names or has_version):
                return 0
            if following in _OF_READING and words[0].text in self._language.name_words:
                return 0
            return count + (has_version and not any(map(str.isdecimal, typed)))
        return 0


def _may_be_in_a_name(word: Word) -> bool:
    return word.text[0].isalnum() or word.text in "·."


def _spaced(typed: str) -> str:
    return {"dalle": "dall e", "nanobanana": "nano banana"}.get(squashed(typed), typed)
