"""What moderators ask of their own chat: its settings, its watches and its scheduled posts."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import ClassVar, Self

from bot.errors import UserError
from bot.language.printing import when_phrase
from bot.language.scanning import board_words, scan
from bot.language.schedules import When, read_when, starts_a_schedule
from bot.language.subjects import is_filler, missing, one_model, take_model, take_subjects
from bot.language.terms import Terms
from bot.language.text import plain, quoted
from bot.language.vocabulary import entries
from bot.languages import Language
from bot.queries.admin import Paged
from bot.queries.news import Interest
from bot.queries.query import Part, Query, joined
from bot.queries.rankings import METHOD_WORDS
from bot.wording.messages import say
from scoring.catalogue.entries import Model
from scoring.names.scanner import Name

DEFAULT = "default"
_USUAL = {"usual", "auto", DEFAULT}
_BEFORE_MODELS = {"for", "on", "about", "with", "models", ""}
_DAYS = re.compile(r"([0-9]{1,4}) ?(?:d|days?)?")
_PLACES = re.compile(r"[#, ]*[0-9]{1,4}(?:[#, ]+[0-9]{1,4})*[, ]*")
_WATCH_ID = re.compile(r"w:([0-9]{1,15})")
_STEP = re.compile(r"(?P<step>[0-9]{1,2})\b(?: (?P<action>settings|watch|digest|checkin)\b)?")


class ChatSetting(StrEnum):
    BOARD = auto()
    METHOD = auto()
    CHANNELS = auto()
    TALLIES = auto()
    AGE = auto()
    LANGUAGE = auto()


_SETTINGS = {setting.value: setting for setting in ChatSetting} | {
    "task": ChatSetting.BOARD,
    "channel": ChatSetting.CHANNELS,
    "topics": ChatSetting.CHANNELS,
    "lang": ChatSetting.LANGUAGE,
    "tally": ChatSetting.TALLIES,
}
_VALUES = {
    ChatSetting.METHOD: {**METHOD_WORDS, DEFAULT: DEFAULT},
    ChatSetting.CHANNELS: {"add": "add", "here": "add", "remove": "remove", "all": "all"},
    ChatSetting.TALLIES: {"live": "live", "show": "live", "hidden": "hidden", "hide": "hidden"},
    ChatSetting.LANGUAGE: {
        name.casefold(): language.value
        for language in Language
        for name in (language.value, language.name, language.own_name)
    },
}


@dataclass(frozen=True)
class SettingsQuery(Query):
    command: ClassVar[str] = "admin settings"

    setting: ChatSetting | None = None  # None: show them
    value: str | int = ""  # one of the setting's own words, or the days of an age

    @classmethod
    def read(cls, terms: Terms) -> Self:
        name, _, value = " ".join(map(plain, terms.take_verbatim().split())).partition(" ")
        if not name:
            return cls()
        if not (setting := _SETTINGS.get(name)):
            raise UserError(
                say(
                    "There is no setting {typed}. Settings: {settings}.",
                    typed=quoted(name),
                    settings=", ".join(ChatSetting),
                )
            )
        if setting is ChatSetting.AGE:
            if not (days := _DAYS.fullmatch("0" if value == "off" else value)):
                raise UserError(say("Give the minimum account age in days, such as: age 7"))
            return cls(setting, int(days[1]))
        boards = {**board_words(terms.snapshot.config.ranking), DEFAULT: DEFAULT}
        return cls(setting, _one_of(setting, value, _VALUES.get(setting, boards)))

    def parts(self) -> Iterable[Part]:
        return self.setting, str(self.value)


@dataclass(frozen=True)
class WatchQuery(Paged):
    """Adds its interest, or removes the watches that it names. With neither, it lists them."""

    command: ClassVar[str] = "admin watch"

    interest: Interest | None = None
    removes: bool = False
    places: tuple[int, ...] = ()  # in the list
    watch_id: int | None = None  # what a button holds, since places shift

    @classmethod
    def read_own(cls, terms: Terms) -> Self:
        terms.says("add", "list")
        removes = terms.says(*entries("words", "off"))
        words = [term.text for term in terms.unused()]
        rest = " ".join(words)
        if removes and (match := _WATCH_ID.fullmatch(rest) or _PLACES.fullmatch(rest)):
            terms.take_rest()
            numbers = tuple(map(int, re.findall("[0-9]+", rest)))
            if match.re is _WATCH_ID:
                return cls(removes=True, watch_id=numbers[0])
            return cls(removes=True, places=numbers)
        interest = Interest.read(terms)
        is_vague = removes and interest == Interest() and not {"all", "everything"} & {*words}
        return cls(interest if words and not is_vague else None, removes)

    def own_parts(self) -> Iterable[Part]:
        yield self.removes and "remove"
        yield self.watch_id is not None and f"w:{self.watch_id}"
        yield ", ".join(map(str, self.places))
        yield self.interest == Interest() and "all"
        yield from self.interest.parts() if self.interest else ()


@dataclass(frozen=True)
class ScheduledQuery(Query):
    """With no `when`, and not turning it off, it shows what is set."""

    when: When | None = None
    turns_off: bool = False

    def parts(self) -> Iterable[Part]:
        return self.turns_off and "off", self.when is not None and when_phrase(self.when)


@dataclass(frozen=True)
class DigestQuery(ScheduledQuery):
    command: ClassVar[str] = "admin digest"

    previews: bool = False

    @classmethod
    def read(cls, terms: Terms) -> Self:
        if _turns_off(terms):
            return cls(turns_off=True)
        if previews := terms.says(*entries("words", "preview")):
            terms.says(*entries("words", "around_a_preview"))
        text = terms.take_verbatim()
        return cls(read_when(text) if text else None, previews=previews)

    def parts(self) -> Iterable[Part]:
        return self.previews and "preview", *super().parts()


@dataclass(frozen=True)
class CheckInQuery(ScheduledQuery):
    command: ClassVar[str] = "admin checkin"

    models: tuple[Model, ...] | None = None  # None: as before. Empty: the chat's usual ones

    @classmethod
    def read(cls, terms: Terms) -> Self:
        if _turns_off(terms):
            return cls(turns_off=True)
        start, typed = _where_models_start(terms), terms.take_verbatim()
        if start is None:
            return cls(read_when(typed) if typed else None)
        before = terms.as_typed(0, start).split() if start else []
        while before and plain(before[-1]).rstrip(":") in _BEFORE_MODELS:
            before.pop()
        # Apart from the schedule, or "opus 5 5:30" would name Opus 5.5.
        after = terms.as_typed(start, len(terms.text)).split()
        end = next((at for at, word in enumerate(after) if starts_a_schedule(plain(word))), None)
        names = after[:end]
        when = read_when(" ".join([" ".join(before).rstrip(":"), *after[len(names) :]]))
        is_usual = plain(" ".join(names)).removeprefix("the ") in _USUAL
        return cls(when, models=() if is_usual else models_in(terms, " ".join(names)))

    def parts(self) -> Iterable[Part]:
        yield from super().parts()
        if self.models is not None:
            yield from ("for", *joined(self.models or ["usual"], "and"))


@dataclass(frozen=True)
class SetupQuery(Query):
    """It holds all that the steps keep: which to show, and what to do first."""

    command: ClassVar[str] = "admin setup"

    step: int = 1
    action: SettingsQuery | WatchQuery | DigestQuery | CheckInQuery | None = None

    @classmethod
    def read(cls, terms: Terms) -> Self:
        if not (match := _STEP.match(terms.text)):
            return cls()
        for term in terms.all:
            term.used |= term.start < match.end()
        for kind in (SettingsQuery, WatchQuery, DigestQuery, CheckInQuery):
            if kind.command == f"admin {match['action']}":
                return cls(int(match["step"]), kind.read(terms))
        return cls(int(match["step"]))

    def parts(self) -> Iterable[Part]:
        yield str(self.step)
        if self.action:
            yield from (self.action.command.removeprefix("admin "), *self.action.parts())


@dataclass(frozen=True)
class PollQuery(Query):
    command: ClassVar[str] = "admin poll"

    model: Model

    @classmethod
    def read(cls, terms: Terms) -> Self:
        if not (model := take_model(terms)):
            raise missing(terms.snapshot, cls.command)
        return cls(model)

    def parts(self) -> Iterable[Part]:
        return (self.model,)


def models_in(whole: Terms, names: str) -> tuple[Model, ...]:
    """In a part of a line that holds nothing but models' names."""
    terms = scan(whole.snapshot, names, whole.today)
    models = tuple(one_model(terms.snapshot, subject) for subject in take_subjects(terms))
    if not models or not all(map(is_filler, terms.unused())):
        raise UserError(
            say("No model is called {typed}. See /rank overall for names.", typed=quoted(names))
        )
    return models


def _where_models_start(terms: Terms) -> int | None:
    for before, term in zip([None, *terms.all], terms.all, strict=False):
        is_a_name = isinstance(term.value, Name) and term.text[0].isalpha()
        if is_a_name or term.text in _USUAL or (before and before.text == "for"):
            return term.start
    return None


def _turns_off(terms: Terms) -> bool:
    return len(terms.unused()) == 1 and terms.says(*entries("words", "off"))


def _one_of(setting: ChatSetting, typed: str, words: Mapping[str, str]) -> str:
    if value := words.get(typed.replace(" ", "-")):
        return value
    if setting is ChatSetting.CHANNELS:
        raise UserError(
            say("For channels, choose add or remove (each means this channel), or all.")
        )
    choices = ", ".join(sorted(set(words.values())))
    raise UserError(say("For {name}, choose one of: {choices}.", name=setting, choices=choices))
