"""A "Did you mean" button may repeat what someone typed, which must never reach the disk."""

import re
from collections.abc import Iterable
from functools import cache
from weakref import WeakKeyDictionary
from zoneinfo import available_timezones

from bot.alerts.words import board_words
from bot.commands.reading.cards import find_cards
from bot.commands.reading.lineups import maker_words
from bot.commands.reading.rank_query import METHOD_WORDS
from bot.commands.registry import COMMANDS
from bot.errors import UserError
from bot.leaderboards.snapshot import Snapshot
from bot.services import Services
from bot.voting.reasons import REASONS

_WORD = re.compile(r"[^\W\d_]+")
_STRANGE_SIGN = re.compile(r"[^a-z0-9 _$%+,./:×()&-]")
_DATE_OR_TIME = re.compile(r"\b\d{4}-\d\d(?:-\d\d)?|\d\d?:\d\d(?::\d\d)?|\bm:\d+")
# Such as a phone number or an account's id. An amount has commas, a letter or zeros at its end.
_LONG_NUMBER = re.compile(r"(?<![.\d])\d(?:[ ()-]{0,2}\d){6,}(?<!000)(?!\d)")
# What buttons say beside the words in the commands' declarations.
_BUTTON_WORDS = """
    a about add all an and at b batch billion budget c cached cancel channels chinese closed
    confirm context cpu cut d daily day days details down each efforts every fast free from gb gpu
    h here hidden hour images in input k laptop last leader least legacy live local m mac memory
    message messages models month nerfs not off on once open or out outages output over p params
    preview prices q ram remove retired sale scores since stop t tallies tb this to tokens tools
    top under unified up utc vram vs w week weekly weights with withdraw words x year yesterday z
    monday tuesday wednesday thursday friday saturday sunday
    mondays tuesdays wednesdays thursdays fridays saturdays sundays
    january february march april may june july august september october november december
"""
_names: WeakKeyDictionary[Snapshot, frozenset[str]] = WeakKeyDictionary()


def reads_whole(services: Services, line: str) -> bool:
    """Whether a line is a command of nothing but the bot's own words, names and amounts."""
    try:
        _, text = COMMANDS.resolve(line)
    except UserError:
        return False
    text = " ".join(w for w in text.casefold().split() if "/" not in w or w not in _zones())
    for named in reversed(list(find_cards(text))):
        text = f"{text[: named.start]}gpu{text[named.end :]}"
    if _STRANGE_SIGN.search(text) or _LONG_NUMBER.search(_DATE_OR_TIME.sub("|", text)):
        return False
    return _words([text]) - _own_words() <= _names_in(services.snapshot)


def _words(texts: Iterable[str]) -> frozenset[str]:
    return frozenset(_WORD.findall(" ".join(texts).casefold()))


@cache
def _own_words() -> frozenset[str]:
    names = (command.name for command in COMMANDS)
    choices = (word for c in COMMANDS for argument in c.arguments for word in argument.choices)
    return _words([_BUTTON_WORDS, *names, *choices, *METHOD_WORDS, *REASONS])


@cache
def _zones() -> frozenset[str]:
    return frozenset(map(str.casefold, available_timezones()))


def _names_in(snapshot: Snapshot) -> frozenset[str]:
    if snapshot not in _names:
        catalogue, config = snapshot.catalogue, snapshot.config
        models = (f"{m.id} {m.name} {m.maker or ''}" for m in catalogue.models.values())
        boards, sources = board_words(config.ranking), type(config.sources).model_fields
        makers = [*maker_words(snapshot), *(page.maker for page in config.status.pages.values())]
        names = [*models, *makers, *config.catalogue.products, *catalogue.benchmarks]
        _names[snapshot] = _words([*names, *boards, *sources])
    return _names[snapshot]
