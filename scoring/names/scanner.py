"""Where a text names models and families, and which. Commands and questions share it."""

import re
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass
from statistics import mode
from types import MappingProxyType
from typing import NamedTuple

from scoring.catalogue.entries import Catalogue, Model
from scoring.catalogue.settings import CatalogueSettings
from scoring.families import Family, squashed
from scoring.identity.words import is_size
from scoring.lookup import ModelFinder
from scoring.names.media import MediaNames
from scoring.names.words import NameWords, Word, is_version, split

Subject = Model | Family

MOST_NAMES = 12
_LONGEST = 12  # words and marks
_LONGEST_MAKER = 3
_JOINTS = {"vs", "v", "versus", "or", "nor", "and", "to", "than", "over", "/", ",", "&"}
_BEFORE_A_MAKER = {"from", "by", "not", "non", "no", "nor", "except", "without"}
_AFTER_A_MAKER = {"model", "models", "llm", "llms", "released", "release", "releases"}
_REFERENCE = re.compile(r"m:(\d{1,15})(?!\w)")
_ID = re.compile(r"[\w][\w.:/@#?=\[\]-]*[\w\]]")
_NOT_A_NAME = re.compile(r"\.(?:cpp|md)|[ -]?index\b")
_HYPHENATED = re.compile(r"\w+(?:-\w+)+")
_LETTERED = re.compile(r"\do")  # as in GPT-4o
_MONEY = re.compile(r"[\d.,]*[$€£]")
_DOMAIN = re.compile(r"\.(?:ai|com)\b")


class Name(NamedTuple):
    start: int
    end: int
    words: str  # with whatever it shares with the name before it
    subject: Subject | None  # None for a version or a variant that the catalogue lacks


@dataclass(frozen=True)
class Context:
    """What else is known of the text."""

    # Where amounts and hardware begin, as offsets.
    figures: Container[int] = frozenset()
    # Words with another meaning here, such as "math". Only a model's whole name can hold one.
    reserved: Container[str] = frozenset()
    # A command's arguments, in which "step" and "google" are names too.
    expects_names: bool = False
    # Where the last word of a well-known model's name, such as "sol", stands for its line.
    short_names: Container[int] = frozenset()


class _Text(NamedTuple):
    whole: str
    words: Sequence[Word]
    context: Context

    def at(self, place: int) -> str:
        return self.words[place].text if 0 <= place < len(self.words) else ""

    def between(self, start: int, end: int) -> str:
        return self.whole[self.words[start].start : self.words[end - 1].end]

    def is_figure(self, place: int) -> bool:
        return self.words[place].start in self.context.figures

    def is_money(self, place: int) -> bool:
        """A currency's sign, or the number before one, as in "5$"."""
        return bool(_MONEY.match(self.whole, self.words[place].start))

    def after(self, offset: int) -> int:
        """The place of the first word from this offset on."""
        return next(
            (n for n, word in enumerate(self.words) if word.start >= offset), len(self.words)
        )


class NameScanner:
    def __init__(
        self,
        finder: ModelFinder,
        catalogue: Catalogue,
        settings: CatalogueSettings,
        lists: NameWords,
        numbered: Mapping[int, Model] = MappingProxyType({}),
        former_ids: Mapping[str, str] = MappingProxyType({}),
        media: MediaNames | None = None,
    ) -> None:
        """Buttons name a model by its number, and old scripts may by an id that it has lost."""
        self._finder, self.models, self.lists = finder, catalogue.models, lists
        self._numbered, self._former_ids, self._media = numbered, former_ids, media
        self._products = {product.casefold() for product in settings.products}
        families = {
            family.lower() for maker in settings.makers.values() for family in maker.families
        }
        self.tiers = {tier for tiers in settings.names.implied_family.values() for tier in tiers}
        # Alone, each is taken for a name, as "opus" is and "step" is not.
        self.family_words = ((families | self.tiers) - lists.everyday) | lists.makers
        self._ordinary = lists.plain | lists.settings | lists.stray | {"plus"}

    def subject(self, words: str) -> Subject | None:
        """What these words, all of them, name."""
        typed, models = words.casefold(), self.models
        if _LETTERED.match(typed) and (having := self._finder.name_words.get(typed[:2])):
            typed = f"{mode(model.partition('-')[0] for model in sorted(having))} {typed}"
        model = models.get(self._finder.named(typed) or self._former_ids.get(typed, ""))
        # "gpt 4o" is the release that its maker serves as gpt-4o.
        if not model and any(map(str.isdecimal, typed)):
            model = models.get(self._finder.named("-".join(typed.split())) or "")
        # The first of a line often has the line's bare name, but people mean today's.
        may_mean_line = not model or not (typed == model.id or re.search(r"[\d-]", typed))
        family = self._finder.family(typed) if may_mean_line else None
        # A maker with one model is still a maker.
        if family and model and squashed(typed) not in self._makers:
            is_outgrown = model.id not in family.current and models[family.current[0]].available
            return family if is_outgrown else model
        return family or model or (self._media.subject(typed) if self._media else None)

    def namesakes(self, name: Name) -> Sequence[str]:
        """The ids of every model that has these words."""
        family = self._finder.family(name.words)
        return family.models if family else ()

    def is_product(self, name: Name) -> bool:
        return name.words in self._products

    def spelling(self, model: Model) -> str:
        """Its name, unless that would be read as something else."""
        found = self.scan(model.name.casefold(), Context(expects_names=True))
        is_clear = [(name.subject, name.start) for name in found] == [(model, 0)]
        return model.name if is_clear else model.id

    def scan(self, folded: str, context: Context) -> list[Name]:
        text, at, last_end = _Text(folded, split(folded), context), 0, -2
        names: list[Name] = []
        while at < len(text.words) and len(names) < MOST_NAMES:
            is_listed = 0 < at - last_end <= 2 and _JOINTS.issuperset(
                map(text.at, range(last_end, at))
            )
            follows = names and (is_listed or text.at(at - 1) == "than")
            name = self._sibling(text, at, names[-1]) if follows else None
            name = name or self._of_media(text, at)
            if name := name or self._written_out(text, at) or self._spoken(text, at, bool(follows)):
                names.append(name)
                at = last_end = text.after(name.end)
            else:
                at += 1
        return names

    def _of_media(self, text: _Text, at: int) -> Name | None:
        if not self._media or text.is_figure(at) or text.at(at) in text.context.reserved:
            return None
        words, expected = text.words[at : at + _LONGEST], text.context.expects_names
        count = self._media.extent(words, text.whole, expects_names=expected)
        # The 5 of "veo 5 dollars" is no version.
        count -= count > 1 and text.is_figure(at + count - 1) and not words[count - 1].attached
        if not count:
            return None
        typed = text.between(at, at + count)
        return Name(words[0].start, words[count - 1].end, typed, self._media.subject(typed))

    def _written_out(self, text: _Text, at: int) -> Name | None:
        """A button's number, or an id as a provider, a hub or a local runner writes it."""
        start = text.words[at].start
        if text.whole[start - 1 : start].isalnum():
            return None
        if reference := _REFERENCE.match(text.whole, start):
            return Name(*reference.span(), reference[0], self._numbered.get(int(reference[1])))
        found = _ID.match(text.whole, start)
        if not found or not re.search(r"[a-z].*[-_/:.]", found[0]) or text.is_figure(at):
            return None
        typed, end = found[0], text.after(found.end())
        model = self.models.get(self._finder.named(typed) or self._former_ids.get(typed, ""))
        if not model or not self._is_one_id(typed, model):
            return None
        # "gpt-5" is only the start of "gpt-5 mini".
        longer = self._spoken(text, at, follows=False)
        if longer and text.after(longer.end) > end:
            return longer
        return Name(*found.span(), typed, model)

    def _is_one_id(self, typed: str, model: Model) -> bool:
        """Not "opus/sonnet", and not "open-source"."""
        head, slash, _ = typed.partition("/")
        other = self.subject(head) if slash and squashed(head) not in self._makers else None
        if isinstance(other, Model) or (other and other.maker != model.maker):
            return False
        words = {word.text for word in split(typed)}
        return (
            typed == model.id or any(map(str.isdecimal, typed)) or bool(words & self.family_words)
        )

    @property
    def _makers(self) -> Mapping[str, str]:
        return self._finder.families.makers

    def _spoken(self, text: _Text, at: int, follows: bool) -> Name | None:
        word = text.words[at]
        if text.is_figure(at) or _NOT_A_NAME.match(text.whole, word.end):
            return None
        hyphenated = _HYPHENATED.match(text.whole, word.start)
        if hyphenated and hyphenated[0] in text.context.reserved:
            return None
        is_sure = self._begins_a_name(text, at)
        ends = [self._extent(text, at)] if is_sure else []
        if is_sure or self._may_begin_whole_name(text, at):
            ends += self._whole_names(text, at, ends[0] if ends else at)
        is_placed = text.at(at - 1) in _BEFORE_A_MAKER or text.at(at + 1) in _AFTER_A_MAKER
        if text.context.expects_names or follows or is_placed:
            ends += self._makers_names(text, at)
        if not ends:
            return None
        end = max(ends)
        typed = text.between(at, end)
        subject = self.subject(typed)
        if not subject and end == at + 1 and word.text not in self.family_words:
            return None
        domain = _DOMAIN.match(text.whole, last := text.words[end - 1].end)
        return Name(word.start, domain.end() if domain else last, typed, subject)

    def _begins_a_name(self, text: _Text, at: int) -> bool:
        word, following = text.at(at), text.at(at + 1)
        if word in self.family_words:
            is_a_noun = text.at(at - 1) in {"a", "an"} and word in self.lists.nouns
            return not is_a_noun or is_version(following) or following == "model"
        is_short_name = text.words[at].start in text.context.short_names
        if is_short_name or word in self._products or f"{word} {following}" in self._products:
            return True
        if _LETTERED.fullmatch(word):
            return word in self._finder.name_words
        if word in text.context.reserved or word in self._ordinary or not word[0].isalpha():
            return False
        known = self._finder.name_words
        if text.context.expects_names:
            return word in known
        if word in self.lists.everyday:
            return is_version(word) or (
                following in known and self._finder.fits(f"{word} {following}")
            )
        return False

    def _may_begin_whole_name(self, text: _Text, at: int) -> bool:
        """As "5.6 sol" and "4o" do. In running text, "4 sonnets" and "v3" do not."""
        word = text.at(at)
        if not text.context.expects_names:
            is_a_variant = word in self._finder.name_words and "." in text.at(at + 1)[1:]
            return is_a_variant or (
                is_version(word) and not word.isdecimal() and word[0] not in "vq"
            )
        return word[0].isalnum() and word not in self.lists.stray

    def _whole_names(self, text: _Text, at: int, beyond: int) -> Iterator[int]:
        """The end of the longest name that is spelt in full, whatever marks and words it holds."""
        last, depth, ends = min(len(text.words), at + _LONGEST), 0, []
        for end in range(at + 1, last + 1):
            word = text.at(end - 1)
            depth += (word == "(") - (word == ")")
            if (not depth and word in _JOINTS) or text.is_money(end - 1):
                break
            # The 5 of "opus 5 dollars" ends no name.
            is_an_amount = word.isdecimal() and text.is_figure(end - 1)
            if is_an_amount and not text.words[end - 1].attached:
                continue
            if not depth and end > beyond and (word[0].isalnum() or word == ")"):
                ends.append(end)
        for end in reversed(ends):
            words = [word.text for word in text.words[at:end]]
            is_plain = all(
                word in text.context.reserved or word in self._ordinary for word in words
            )
            holds_a_meaning = any(word in text.context.reserved for word in words)
            typed = text.between(at, end)
            model = None if is_plain else self.models.get(self._finder.spelt(typed) or "")
            # "deepseek chat" is a maker and a task, though some host sells a model by that id.
            is_exact = not holds_a_meaning or any(map(is_version, words))
            if model and (is_exact or model.name.casefold() == typed):
                yield end
                return

    def _makers_names(self, text: _Text, at: int) -> Iterator[int]:
        for end in range(at + 1, min(len(text.words), at + _LONGEST_MAKER) + 1):
            typed = text.between(at, end)
            is_word = typed[0].isalnum() and typed[-1].isalnum()
            if is_word and typed not in text.context.reserved and squashed(typed) in self._makers:
                yield end

    def _extent(self, text: _Text, at: int) -> int:
        """Where a name ends: after its version, its size, and the words that some model has."""
        end, versioned = at + 1, is_version(text.at(at))
        while end < min(len(text.words), at + _LONGEST) and text.at(end)[0].isalnum():
            word, typed = text.at(end), text.between(at, end + 1)
            if word == text.at(at):  # "o3-mini o3" is two names
                break
            if word[-1].isdecimal() or is_size(word) or is_version(word):
                # "sonnet 4 6" is Sonnet 4.6.
                looks_right = word[-1] == "b" or (not versioned and len(word.partition(".")[0]) < 3)
                is_own = text.words[end].attached or not text.is_figure(end)
                looks_right &= word not in self.lists.everyday
                belongs = is_own and (looks_right or self._finder.fits(typed))
                versioned |= is_version(word)
            else:
                belongs = self._continues(text, at, end, versioned=versioned)
            if not belongs:
                break
            end += 1
        return end

    def _continues(self, text: _Text, at: int, end: int, *, versioned: bool) -> bool:
        word, typed, finder = text.at(end), text.between(at, end + 1), self._finder
        if typed in self._products:
            return True
        if word in text.context.reserved or word in self._ordinary:
            named = finder.named(typed) if versioned and word not in self.lists.stray else None
            # "grok code" is a family and a task, and "grok code fast" a model.
            if self._is_a_first_version(text.between(at, min(at + 3, len(text.words)))):
                return end < at + 3
            is_a_size = word in {"large", "small", "medium", "max"} and not versioned
            is_a_setting = word in self.lists.settings and word not in text.context.reserved
            in_its_name = named and (word in named.split("-") or is_a_setting)
            return bool(in_its_name) or (is_a_size and finder.fits(typed))
        # Word order does not matter to the finder, so "gpt-5 gpt-5-mini" would fit one model.
        is_new = word not in (earlier.text for earlier in text.words[at:end])
        fits = is_new and word in finder.name_words and finder.fits(typed)
        is_a_variant = word in self.lists.variants and text.at(end + 1) not in self.lists.plans
        return fits or (versioned and is_a_variant)

    def _is_a_first_version(self, typed: str) -> bool:
        """People leave out the 1 of a model that has had no second version."""
        return len(typed.split()) == 3 and bool(self._finder.spelt(f"{typed} 1"))

    def _sibling(self, text: _Text, at: int, previous: Name) -> Name | None:
        """As "5.5" in "opus 5 or 5.5", and "carbon" in "gemini 4 neon and carbon"."""
        word = text.at(at)
        is_its_own = word in self.family_words or word in self._products
        if (
            is_its_own
            or text.is_figure(at)
            or word in text.context.reserved
            or word in self.lists.settings - {"max"}
        ):
            return None
        for end in (min(at + 2, len(text.words)), at + 1):
            words = [word.text for word in text.words[at:end]]
            for whole in _completed(words, previous.words):
                found = self.subject(whole) if words[-1][0].isalnum() else None
                is_meant = isinstance(found, Model) or (found and is_version(word))
                if is_meant and found != previous.subject:
                    return Name(text.words[at].start, text.words[end - 1].end, whole, found)
        if text.context.expects_names and word[0].isdecimal() and not self._finder.named(word):
            lacking = [*_completed([word], previous.words)][-1:]
            return next((Name(*text.words[at][3:], whole, None) for whole in lacking), None)
        return None


def _completed(words: Sequence[str], previous: str) -> Iterator[str]:
    """After "grok 4.7", "4.6" is "grok 4.6". After "gemini 3 pro", "flash" is "gemini 3 flash"."""
    before = [word.text for word in split(previous)]
    at = next((place for place, word in enumerate(before) if is_version(word)), None)
    if not at or previous.startswith("m:"):
        return
    line, version, variant = before[:at], before[at], before[at + 1 :]
    if is_version(words[0]):
        if len(words) == 1:
            yield " ".join([*line, *words, *variant])
        yield " ".join([*line, *words])
    elif not any(map(is_version, words)):
        yield " ".join([*line, version, *words])
