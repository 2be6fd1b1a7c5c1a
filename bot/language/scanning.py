"""Words become terms here, once, for a command and for a question alike."""

import re
from collections.abc import Iterable, Iterator
from datetime import date
from itertools import chain
from typing import Any, NamedTuple

from bot.language.amounts import find_amounts
from bot.language.detection import detect
from bot.language.glossary import in_english
from bot.language.hardware import NamedDevice, find_cards
from bot.language.sellers import seller_spans
from bot.language.spelling import Speller
from bot.language.terms import Host, MakerGroup, PageNumber, Phrase, Quantisation, Term, Terms, Top
from bot.language.text import PUNCTUATION, folded
from bot.language.times import find_times
from bot.language.vocabulary import entries, is_listed, phrases, sections
from bot.languages import Language
from bot.leaderboards.snapshot import Snapshot, per_snapshot
from scoring.methods.settings import RankingSettings
from scoring.names.scanner import Context, Name
from scoring.ranking import boards

_PAGE = re.compile(r"(?<!\S)(?:page ?|p:)(\d{1,6})(?!\S)")
_TOP = re.compile(r"\b(?:top[ -]?|limit ?)(\d{1,9})(?![\w.])")
_QUANTISATION = re.compile(
    r"(?<![\w.])(?:down to )?(?:ud-)?"
    r"(?:(?P<name>i?q[1-68](?:_[a-z01]{1,3}){0,2})(?! 20\d\d\b| of\b)"
    r"|(?:(?P<bits>[1-68]|16)[ -]?bits?|(?:int|fp)(?P<width>[48])|b?fp?16))(?: quants?)?(?!\w)"
)
# The ids, days and marks that buttons carry, such as "c:1".
_TAGGED = re.compile(r"(?<!\S)[a-z]:[\w-]+")
_NAMED_MACHINES = ("mac", "raspberry_pi", "phone")
# These hold numbers, or words for numbers, that are no amounts.
_BEFORE_NUMBERS = (
    *(("usage", "once"), ("limits", "unusable_numbers"), ("cache", "q8"), ("cache", "q4")),
    *(("machine", "raspberry_pi"), ("machine", "phone")),
)
_FIRST_PLACE = re.compile(r"#1\b")
_WORD = re.compile(r"[^\s,;?!()\[\]/]+|[,;/]")
_WORD_AND_NEXT = re.compile(r"\b[a-z]+\b(?=(?: (?P<next>[a-z]+))?)")
_STRANGER = re.compile(
    r"\b(?P<before>\w+) (?P<name>(?P<word>[a-z]+)(?:[ -]v?[\d.]+)?[ -][\d.]+b)\b"
)
_ANY_NAME = r"[a-z]{3}[\w-]*(?: ?\d{1,2}(?:\.\d)?\b)?"
_BEFORE_A_RIVAL = re.compile(rf" (?:vs\.?|versus) (?P<name>{_ANY_NAME})")
_AFTER_A_RIVAL = re.compile(
    rf"(?:is |\w+ )?(?P<name>{_ANY_NAME}) (?:vs\.?|versus|(?:better|worse) than) "
)
# These have meanings of their own in a command, though some models' names hold them.
_OPTIONS = frozenset(
    {"open", "free", "fast", "cheap", "local", "tools", "images", "video", "all", "long", "z-score"}
)


class _Lexicon(NamedTuple):
    speller: Speller
    reserved: frozenset[str]
    hosts: dict[str, str]  # the maker that each name stands for
    host_names: re.Pattern[str]
    groups: re.Pattern[str]
    joined_up: re.Pattern[str]  # boards and benchmarks whose parts would be read as other terms


class _Sheet:
    """The text, from which each term is rubbed out as it is found."""

    def __init__(self, text: str) -> None:
        self.left = text
        self.terms: list[Term[Any]] = []
        self._text = text

    def add(self, value: object, start: int, end: int) -> None:
        if self.left[start:end] == self._text[start:end]:
            self.terms.append(Term(value, self._text[start:end], start, end))
            self.left = f"{self.left[:start]}{' ' * (end - start)}{self.left[end:]}"

    def add_phrases(self, section: str, key: str, value: Phrase | None = None) -> None:
        for match in phrases(section, key).finditer(self.left):
            self.add(value or Phrase(section, key), *match.span())


def scan(snapshot: Snapshot, typed: str, today: date, *, is_question: bool = False) -> Terms:
    """A question's slips are put right. In a command nothing is guessed, and names are expected."""
    lexicon, text = lexicon_of(snapshot), folded(typed)
    vocabulary = detect(typed).vocabulary
    # A command's few words are too little to tell Spanish by.
    if vocabulary and (is_question or vocabulary is not Language.SPANISH):
        text = in_english(text, vocabulary)
    text = lexicon.speller.mended(text) if is_question else text
    sheet = _Sheet(text.text)
    for word in () if is_question else lexicon.joined_up.finditer(sheet.left):
        sheet.add(word[0], *word.span())
    _add_names(sheet, snapshot, today, is_question=is_question)
    if is_question:
        sheet.add_phrases("cues", "not_limits")
        sheet.add_phrases("cues", "unlimited_closed", Phrase("limits", "open"))
        sheet.add_phrases("cues", "local", Phrase("machine", "local"))
    for section, key in _BEFORE_NUMBERS:
        sheet.add_phrases(section, key)
    if any(map(str.isdecimal, sheet.left)):
        _add_numbered(sheet, text.text)
    _add_devices(sheet, text.text)
    for found in find_times(sheet.left, today):
        sheet.add(*found)
    for amount in find_amounts(sheet.left):
        sheet.add(amount.amount, amount.start, amount.end)
    for section in ("usage", "machine", "limits"):
        for key in sections()[section]:
            sheet.add_phrases(section, key)
    _add_maker_groups(sheet, snapshot)
    for word in _WORD.finditer(sheet.left):
        bare = word[0] if len(word[0]) == 1 else word[0].strip(PUNCTUATION + ":")
        start = word.start() + word[0].find(bare)
        if bare:
            sheet.add(bare, start, start + len(bare))
    found_terms = sorted(sheet.terms, key=lambda term: term.start)
    return Terms(snapshot, typed, today, text, found_terms, is_translated=bool(vocabulary))


def board_words(settings: RankingSettings) -> dict[str, str]:
    """Every word that names a board."""
    return {**settings.board_aliases, **{board: board for board in boards(settings)}}


@per_snapshot
def lexicon_of(snapshot: Snapshot) -> _Lexicon:
    config = snapshot.config
    families = snapshot.names.family_words
    nicknames = {k: name for k, name in config.catalogue.products.items() if k.islower()}
    slang = {typed: word for word in sections()["slang"] for typed in entries("slang", word)}
    hosts = {
        name.casefold(): page.maker
        for key, page in config.status.pages.items()
        for name in (key, page.maker, *page.also)
    }
    host_names = _one_of(sorted(hosts, key=len, reverse=True))
    groups = _one_of(config.catalogue.maker_groups)
    media = (name for pair in config.ranking.media.items() for name in pair if not name.isalpha())
    joined_up = _one_of(media)
    return _Lexicon(
        Speller([*entries("words", "checked"), *families], nicknames | slang),
        frozenset(board_words(config.ranking)) | _OPTIONS,
        hosts,
        re.compile(rf"(?<!\S)(?:{host_names})(?![\w/:])"),
        re.compile(rf"\b(?<!\bin-)(?:{groups})\b"),
        re.compile(rf"(?<!\S)(?:{joined_up})(?![\w-])"),
    )


def _one_of(names: Iterable[str]) -> str:
    """A pattern. With no names it matches nothing."""
    return "|".join(map(re.escape, names)) or "(?!)"


@per_snapshot
def _short_names(snapshot: Snapshot) -> frozenset[str]:
    """As "sol" is for GPT-6.2 Sol."""
    lists, catalogue = snapshot.names.lists, snapshot.catalogue
    ranked = catalogue.current & catalogue.by_model.keys()
    words = {model.rpartition("-")[2] for model in ranked if catalogue.models[model].official}
    words -= lists.variants | lists.plain | lists.settings
    return frozenset(word for word in words if word.isalpha() and snapshot.finder.family(word))


def _short_names_in(snapshot: Snapshot, text: str) -> Iterator[int]:
    """Not in "best model for carbon accounting"."""
    for match in _WORD_AND_NEXT.finditer(text):
        if match[0] not in _short_names(snapshot) or is_listed(match[0]):
            continue
        following = match["next"]
        may_follow = not following or is_listed(following) or snapshot.finder.family(following)
        if may_follow and not phrases("words", "before_a_topic").search(text, 0, match.start()):
            yield match.start()


def _add_names(sheet: _Sheet, snapshot: Snapshot, today: date, *, is_question: bool) -> None:
    lexicon, text = lexicon_of(snapshot), sheet.left
    for host in lexicon.host_names.finditer(text):
        if not snapshot.finder.family(host[0]):
            sheet.add(Host(lexicon.hosts[host[0]]), *host.span())
    for start, end in seller_spans(snapshot, text):
        sheet.add(text[start:end], start, end)
    machines = (phrases("machine", key).finditer(text) for key in _NAMED_MACHINES)
    figures = {at for machine in chain(*machines) for at in range(*machine.span())}
    figures.update(at for device in _devices(text) for at in range(device.start, device.end))
    figures.update(_figures(text, today) if any(map(str.isdecimal, text)) else ())
    short_names = set(_short_names_in(snapshot, text)) if is_question else ()
    context = Context(figures, lexicon.reserved, not is_question, short_names)
    names = snapshot.names.scan(sheet.left, context)
    for found in [*names, *(_strangers(text, names) if is_question else ())]:
        sheet.add(found, found.start, found.end)


def _add_maker_groups(sheet: _Sheet, snapshot: Snapshot) -> None:
    for group in lexicon_of(snapshot).groups.finditer(sheet.left):
        sheet.add(MakerGroup(group[0]), *group.span())
    for name in sections()["countries"].keys() & snapshot.config.catalogue.maker_groups.keys():
        for country in phrases("countries", name).finditer(sheet.left):
            sheet.add(MakerGroup(name), *country.span())


def _figures(text: str, today: date) -> Iterator[int]:
    """The offsets at which a number is surely no version of a model."""
    for amount in find_amounts(text):
        if not amount.amount.could_be_a_name and (amount.amount.unit or amount.amount.scale > 1):
            yield amount.digits
    for time in find_times(text, today):
        yield from range(time.start, time.end)
    for pattern in (_QUANTISATION, _PAGE, _TOP, _FIRST_PLACE):
        for match in pattern.finditer(text):
            yield from range(*match.span())


def _strangers(text: str, names: list[Name]) -> Iterator[Name]:
    """What is plainly meant as a name, though the catalogue has nothing like it."""
    # Only a model is called by a word and a size, as in "can I run cydonia 24b".
    for found in _STRANGER.finditer(text):
        is_everyday = any(
            phrases("words", key).fullmatch(found["word"])
            for key in ("ordinary", "machine", "model")
        )
        if phrases("words", "before_a_name").fullmatch(found["before"]) and not is_everyday:
            yield Name(*found.span("name"), found["name"], None)
    if len(names) == 1:
        [known] = names
        rival = _AFTER_A_RIVAL.fullmatch(text, 0, known.start) or _BEFORE_A_RIVAL.match(
            text, known.end
        )
        if rival and not is_listed(rival["name"].split()[0]):
            yield Name(*rival.span("name"), rival["name"], None)


def _add_numbered(sheet: _Sheet, whole: str) -> None:
    for match in _PAGE.finditer(sheet.left):
        sheet.add(PageNumber(int(match[1])), *match.span())
    for match in (*_TAGGED.finditer(sheet.left), *_FIRST_PLACE.finditer(sheet.left)):
        sheet.add(match[0], *match.span())
    for match in _TOP.finditer(sheet.left):
        sheet.add(Top(int(match[1])), *match.span())
    for match in _QUANTISATION.finditer(sheet.left):
        bits = match["bits"] or match["width"] or "16"
        name = match["name"] or ("f16" if bits == "16" else f"q{bits}")
        if not any(start <= match.start() < end for _, start, end in find_times(whole, date.min)):
            sheet.add(Quantisation(name.upper()), *match.span())


def _add_devices(sheet: _Sheet, whole: str) -> None:
    for device in _devices(whole):
        # The hyphen of "3060-12gb" is no minus.
        joined = re.match(r"-\d", whole[device.end : device.end + 2])
        sheet.add(device, device.start, device.end + bool(joined))


def _devices(text: str) -> Iterator[NamedDevice]:
    return (named for named in find_cards(text) if _is_hardware(named, text))


def _is_hardware(named: NamedDevice, text: str) -> bool:
    """Apple's chips share their names with MiniMax's models."""
    if not re.fullmatch(r"M\d.*", named.card.name):
        return True
    before, after = text[max(0, named.start - 12) : named.start], text[named.end :][:24]
    if re.search(r"mini ?max[ /-]?$", before) or re.match(r"[ -]flash", after):
        return False
    return bool(
        named.card.name not in {"M1", "M2", "M3"}
        or text.startswith("apple", named.start)
        or re.search(r"\b(?:my|an|on|mac|macbook|pro|air|mini|studio|imac|mbp|gb)\W+$", before)
        or re.search(r"\dg?b\W+$", before)
        or re.match(r"\W+(?:mac|imac|mbp|air\b|chip|(?:with |w/? )?\d+ ?g)", after)
    )
