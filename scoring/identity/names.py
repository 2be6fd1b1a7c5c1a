"""Reducing one written name to its model, build and effort. No other name is consulted."""

import re
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase

from scoring.catalogue.settings import CatalogueSettings
from scoring.identity.builds import Build, take_build
from scoring.identity.effort import LEVELS, Effort, is_budget, is_effort_word, read_effort
from scoring.identity.makers import Makers
from scoring.identity.words import LONGEST_NAME, fold, key_of, split_words, unglue, version_of

Key = tuple[str, ...]

_NOTE = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_PATH = re.compile(r"^(?:[^\s/]+/)+(?=[a-z])")
_CLOUD_PREFIX = re.compile(r"^(?:[a-z-]{2,}\.)+(?=[a-z]{2})")
_CLOUD_SUFFIX = re.compile(r"(?:-v1|(?<=\d{8})-v\d|-1):\d$")
_ROUTE_SUFFIX = re.compile(r"[:@]([\w:-]+)$")
_EFFORT_SUFFIX = re.compile(
    rf"_+({'|'.join(LEVELS)}|unknown|\d+k|pro(?:{'|'.join(LEVELS)}|unknown))$"
)
_HARNESS_SUFFIX = re.compile(r"[- ](web-?app|[a-z]+[- ]harness)$")
_HARNESS_NOTE = re.compile(
    r"\b(?:harness|scaffold)\b|\b(?:agent|cli)$"
    r"|^(?:web ?app|pro mode|codex|claude code|with tools)$"
)
_IGNORED_PHRASE = re.compile(r"[- ](?:pre-release|custom ?tools)(?![a-z])")
_IGNORED_NOTE = re.compile(
    r"(?:shot|fallback|context)$|^hosted |^t=|^(?:scratchpad|no tools|latest|us|eu|global)$"
)

_LETTERED_VERSION = re.compile(r"v\d+(?:\.\d+)*")
_NUMBERED_BETA = re.compile(r"(?<![a-z])beta[-_ ](\d)(?![\w.-])")

_STAGES = {"preview": "preview", "exp": "exp", "experimental": "exp", "beta": "beta"}
_TUNINGS = frozenset({"instruct", "instructed", "it", "chat"})
# The same weights, stored or served another way.
_PACKAGING = frozenset({"hf", "bf16", "fp16", "fp8", "fp4", "nvfp4", "mxfp4", "int8", "int4", "ga"})
_FIRST_REVISION = frozenset({"v0.1", "v1", "v1.0"})
# Levels that makers also use as product names.
_DOUBTFUL = frozenset({"max", "medium", "thinking"})


@dataclass(frozen=True, slots=True)
class Name:
    words: tuple[str, ...]  # the model, without build or effort
    key: Key  # equal for every spelling of those words
    build: Build | None = None
    effort: Effort | None = None
    harness: str | None = None  # what the model ran inside, when not by itself
    stage: str | None = None  # "preview" and the like, for a maker that ships them as releases
    tuning: tuple[str, ...] = ()  # "instruct" and the like
    packaging: tuple[str, ...] = ()  # "fp8" and the like
    system: bool = False  # an agent built on models
    moving: bool = False  # points at different releases over time
    # A last word that was read as the effort, but could be part of the model's name.
    doubtful: str | None = None
    first_release: bool = False  # an alias says so


class NameParser:
    def __init__(self, settings: CatalogueSettings) -> None:
        self.makers = Makers(settings.makers)
        self._rules = settings.names
        self._joined = frozenset(settings.style.joined_to_version)
        self._implied = {
            word: family for family, words in self._rules.implied_family.items() for word in words
        }
        self._moving = {key_of(split_words(fold(name))) for name in self._rules.moving}
        self._parsed: dict[str, Name] = {}
        self._read: dict[object, Name] = {}

    def parse(self, text: str) -> Name:
        """A text that is too long or holds no word gives a name without words."""
        if text not in self._parsed:
            self._parsed[text] = self._parse(text if len(text) <= LONGEST_NAME else "")
        return self._parsed[text]

    def parse_id(self, model: str) -> Name:
        """In an id, every word is part of the model's name: none is an effort or a tuning."""
        name = self.parse(model)
        kept = (*name.tuning, *name.packaging, *filter(None, (name.doubtful, name.stage)))
        return self.with_words(Name((), (), name.build), (*name.words, *kept))

    def with_words(self, name: Name, words: tuple[str, ...]) -> Name:
        return replace(name, words=words, key=self._key(words))

    def slug(self, words: tuple[str, ...]) -> str:
        if len(words) > 1 and words[0] in self._joined and words[1].replace(".", "").isdecimal():
            words = (words[0] + words[1], *words[2:])
        return "-".join(words)

    def _key(self, words: tuple[str, ...]) -> Key:
        maker = self.makers.of(words)
        if maker and len(words) > 1 and _LETTERED_VERSION.fullmatch(words[1]):
            words = (words[0], words[1][1:], *words[2:])  # Dolly V2 is Dolly 2.0
        if maker and not maker.counts_point_zero and self._is_first_of_its_name(words):
            words = words[:-1]
        return key_of(words, keep_point_zero=bool(maker and maker.counts_point_zero))

    def _is_first_of_its_name(self, words: tuple[str, ...]) -> bool:
        """Nova Pro 1.0 is Nova Pro. But Gemini Pro has meant many models since its 1.0."""
        return words[2:][-1:] == ("1.0",) and key_of(words[:-1]) not in self._moving

    def _parse(self, text: str) -> Name:
        head, notes = _split_notes(fold(text))
        cloud = _CLOUD_PREFIX.match(head)
        if cloud and self.makers.of(self._without_prefixes(split_words(head[cloud.end() :]))):
            head = head[cloud.end() :]
        head, build = take_build(head)
        words, effort_words, harness = split_words(head), [], None
        for note in notes:
            note, noted_build = take_build(note)
            build = build or noted_build
            parts = split_words(note)
            if _HARNESS_NOTE.search(" ".join(parts)):
                harness = " ".join(parts)
            elif all(map(is_effort_word, parts)):
                effort_words += parts
            elif not _IGNORED_NOTE.search(note.strip()):
                effort_words += [part for part in parts if LEVELS.get(part) == "thinking"]
                words += [part for part in parts if LEVELS.get(part) != "thinking"]
        said = (tuple(words), tuple(effort_words), build)
        if said not in self._read:
            self._read[said] = self._read_words(self._without_prefixes(words), effort_words, build)
        return replace(self._read[said], harness=harness) if harness else self._read[said]

    def _without_prefixes(self, words: list[str]) -> list[str]:
        while len(words) > 1 and self._is_prefix(words[0], words[1]):
            words = words[1:]
        if len(words) > 1 and words[0] + words[1] in self.makers.family_spellings:  # Code Llama
            words = [words[0] + words[1], *words[2:]]
        if words and (family := self._implied.get(unglue(words[:1])[0])):
            words = [family, *words]
        return words

    def _is_prefix(self, word: str, following: str) -> bool:
        if word == "gpt":  # "GPT-o3"
            return self.makers.of([following]) == self.makers.of([word])
        maker = self.makers.of([following])
        is_company = self.makers.known_as(word) and not self.makers.family([word])
        return bool(maker and (is_company or word in (*maker.prefixes, *self._rules.hosts)))

    def _read_words(self, words: list[str], effort_words: list[str], build: Build | None) -> Name:
        packaging = tuple(word for word in words if word in _PACKAGING)
        latest = "latest" in words
        words = [_STAGES.get(word, word) for word in words if word not in _PACKAGING]
        words = [word for word in words if word != "latest"]
        words, stage = self._in_makers_terms(words)
        tunings = {
            w for w in _TUNINGS.intersection(words[1:]) if not self._belongs(w, words, build)
        }
        words = [word for word in words if word not in tunings] or words
        words, effort, doubtful = self._take_effort(words, effort_words, build)
        ordered = self._in_makers_order(words)
        key = self._key(ordered)
        # "gpt-5.3-chat-latest" is the only name that its model has.
        moving = key in self._moving or (latest and not ("chat" in words and len(words) > 2))
        return Name(
            ordered,
            key,
            build,
            effort,
            stage=stage,
            tuning=tuple(sorted(tunings)),
            packaging=packaging,
            system=any(fnmatchcase(self.slug(ordered), name) for name in self._rules.systems),
            moving=moving and not build,
            doubtful=doubtful,
        )

    def _in_makers_terms(self, words: list[str]) -> tuple[list[str], str | None]:
        """A known family's words, without those that tell none of its models apart."""
        maker, stage = self.makers.of(words), None
        if not maker:
            return words, stage
        if maker.ships_previews and any(map(version_of, unglue(words))):
            stage = next((word for word in words if word in _STAGES), None)
            words = [word for word in words if word not in _STAGES]
        words = unglue(words)
        return words[:2] + [word for word in words[2:] if word not in _FIRST_REVISION], stage

    def _take_effort(
        self, words: list[str], noted: list[str], build: Build | None
    ) -> tuple[list[str], Effort | None, str | None]:
        """Effort words end a name, though "preview" may follow them."""
        stages = [word for word in words[1:][-1:] if word in _STAGES]
        words = words[: len(words) - len(stages)]
        cut = len(words)
        while cut > 1 and is_effort_word(words[cut - 1]):
            cut -= 1
        # Before any effort word, 32k is a context size.
        while cut < len(words) and (
            is_budget(words[cut]) or self._belongs(words[cut], words[: cut + 1], build)
        ):
            cut += 1
        words, ending = words[:cut], words[cut:]
        thinks = [word for word in noted if LEVELS.get(word) == "thinking"]
        if thinks and "thinking" not in words and self._belongs("thinking", words, build):
            words, noted = [*words, "thinking"], [word for word in noted if word not in thinks]
        doubtful = len(ending) == 1 and LEVELS.get(ending[0]) in _DOUBTFUL
        return words + stages, read_effort(ending + noted), ending[0] if doubtful else None

    def _belongs(self, word: str, words: list[str], build: Build | None) -> bool:
        """Whether the config makes this word part of this model's name."""
        slug = self.slug(tuple(other for other in words if other != word))
        slugs = (slug, f"{slug}-{build.mark}") if build else (slug,)
        patterns = self._rules.part_of_name.get(LEVELS.get(word, word), ())
        return any(fnmatchcase(slug, pattern) for pattern in patterns for slug in slugs)

    def _in_makers_order(self, words: list[str]) -> tuple[str, ...]:
        """Claude 3.5 Sonnet, but Claude Sonnet 4.5: sources mix the two orders."""
        if words[:1] == ["claude"] and len(words) > 2:
            tier, number = sorted(words[1:3], key=lambda word: not word.isalpha())
            if tier.isalpha() and (version := version_of(number)):
                pair = (
                    (number, tier)
                    if version[1] < (4,) and tier in self._implied
                    else (tier, number)
                )
                return ("claude", *pair, *words[3:])
        return tuple(words)


def _split_notes(text: str) -> tuple[str, list[str]]:
    """The name itself without its host, and the remarks in brackets or suffixes."""
    notes = [note.strip() for group in _NOTE.findall(text) for note in group.split(",")]
    head = _PATH.sub("", _NOTE.sub(" ", text).strip())
    head = _NUMBERED_BETA.sub(r"beta\1", _IGNORED_PHRASE.sub("", head))
    if suffix := _EFFORT_SUFFIX.search(head):
        head = head[: suffix.start()]
        notes += [suffix[1].removeprefix("pro"), *["pro mode"] * suffix[1].startswith("pro")]
    head = _CLOUD_SUFFIX.sub("", head)
    if suffix := _ROUTE_SUFFIX.search(head):
        head = head[: suffix.start()]
        notes += suffix[1].split(":")
    if suffix := _HARNESS_SUFFIX.search(head):
        head = head[: suffix.start()]
        notes.append(suffix[1])
    return head, notes
