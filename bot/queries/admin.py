"""The moderators' and owners' queries that a post's button can ask, and whom they can name."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import ClassVar, NamedTuple, Self

from bot.chat.origin import DIRECT
from bot.chat.platforms import Platform
from bot.errors import UserError
from bot.language.printing import period_phrase
from bot.language.terms import PageNumber, Terms
from bot.language.text import folded, plain
from bot.language.times import read_period
from bot.queries.query import Browsable, Part, Query
from scoring.periods import Period

HOW_TO_ACCEPT = "To confirm what is held: /admin held accept NUMBER, or accept all."

_ACCOUNT = re.compile(
    rf"<@!?(?P<mention>[0-9]+)>|(?P<id>[0-9]+)|(?P<platform>{'|'.join(Platform)}):(?P<user>\S+)",
    re.IGNORECASE,
)
_HASH = re.compile(r"v:([0-9a-f]{1,16})")
_BURST = re.compile(r"burst ([0-9]{1,15})")
_COMMUNITY = re.compile(
    r"(?<!\S)(?:in )?(?:(?:community |chat |group |server )?c[: ]?(?P<number>[0-9]{1,9})"
    r"|(?:community|chat|group|server) (?P<name>\S+)|(?:private|direct)(?: chats)?)(?!\S)",
    re.IGNORECASE,
)


class VoterHash(NamedTuple):
    """What a button carries in place of an id."""

    number: int

    def __str__(self) -> str:
        return f"v:{self.number:x}"

    @property
    def tag(self) -> str:
        """Enough to tell people apart in one chat's log."""
        return f"{self.number:016x}"[-6:]


class UserAccount(NamedTuple):
    user: str
    platform: Platform | None = None  # None: the asker's

    def __str__(self) -> str:
        return f"{self.platform}:{self.user}" if self.platform else self.user


# Text names nobody, unless the message holds a mention that reads so.
Person = VoterHash | UserAccount | str


@dataclass(frozen=True)
class Paged(Browsable):
    """Its answer has pages, but one form."""

    @classmethod
    def read(cls, terms: Terms) -> Self:
        page = terms.take(PageNumber)
        return replace(cls.read_own(terms), page=page.number if page else None)


@dataclass(frozen=True)
class Aimed(Query):
    """At a person, or by an owner at a community."""

    person: Person | None = None
    community: int | str | None = None  # its number, or else its id
    confirmed: bool = False
    # A mention shows a person's own choice of name, which may read as a community or a time.
    typed: str = field(default="", compare=False)

    @classmethod
    def read(cls, terms: Terms) -> Self:
        confirmed, typed = terms.says("confirm"), terms.take_verbatim()
        community, rest = None, typed
        if match := _COMMUNITY.search(typed):
            name = (match["name"] or DIRECT).casefold()
            community = int(match["number"]) if match["number"] else name
            rest = " ".join([*typed[: match.start()].split(), *typed[match.end() :].split()])
        return cls(read_person(rest), community, confirmed, typed)

    def parts(self) -> Iterable[Part]:
        named = "c{}" if isinstance(self.community, int) else "community {}"
        yield self.community is not None and named.format(self.community)
        yield self.person is not None and str(self.person)
        yield from self.own_parts()
        yield self.confirmed and "confirm"

    def own_parts(self) -> Iterable[Part]:
        return ()

    @property
    def is_storable(self) -> bool:
        return self.person is None and not isinstance(self.community, str)


@dataclass(frozen=True)
class VoidQuery(Aimed):
    command: ClassVar[str] = "admin void"

    period: Period | None = None
    burst: int | None = None

    @classmethod
    def read(cls, terms: Terms) -> Self:
        query = super().read(terms)
        if not isinstance(words := query.person, str):
            return query
        if burst := _BURST.fullmatch(words):
            return replace(query, person=None, burst=int(burst[1]))
        # Whose day that is cannot be known, and what is voided does not come back.
        is_vague = re.search("today|yesterday", words, re.IGNORECASE)
        period = None if is_vague else read_period(folded(words).text, terms.today)
        return replace(query, person=None, period=period) if period else query

    def own_parts(self) -> Iterable[Part]:
        yield self.period is not None and period_phrase(self.period)
        yield self.burst is not None and f"burst {self.burst}"


@dataclass(frozen=True)
class HeldQuery(Paged):
    command: ClassVar[str] = "admin held"

    accepted: tuple[int, ...] | None = None  # empty: all

    @classmethod
    def read_own(cls, terms: Terms) -> Self:
        if not (text := terms.take_verbatim()):
            return cls()
        match re.findall(r"\w+", plain(text)):
            case ["accept" | "confirm", "all"]:
                return cls(())
            case ["accept" | "confirm", *numbers] if numbers and all(map(str.isdecimal, numbers)):
                return cls(tuple(dict.fromkeys(map(int, numbers))))
        raise UserError(HOW_TO_ACCEPT)

    def own_parts(self) -> Iterable[Part]:
        return () if self.accepted is None else ("accept", *map(str, self.accepted or ["all"]))


@dataclass(frozen=True)
class BotStatusQuery(Query):
    command: ClassVar[str] = "admin status"


def read_person(typed: str) -> Person | None:
    if match := _HASH.fullmatch(typed):
        return VoterHash(int(match[1], 16) & (2**63 - 1))
    if match := _ACCOUNT.fullmatch(typed):
        platform = Platform(match["platform"].casefold()) if match["platform"] else None
        return UserAccount(match["mention"] or match["id"] or match["user"], platform)
    return typed or None
