"""What happened lately: releases, changes and outages."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import ClassVar, Self

from bot.errors import UserError
from bot.language.printing import period_phrase
from bot.language.subjects import Doubt, take_subjects
from bot.language.terms import Host, Terms
from bot.language.times import take_period
from bot.language.vocabulary import entries
from bot.leaderboards.snapshot import Snapshot
from bot.queries.query import Browsable, Part, Query, joined
from bot.queries.rankings import ListQuery, take_board
from bot.wording.messages import say
from scoring.catalogue.entries import Model
from scoring.changes.topics import Concern, Topic
from scoring.methods.settings import RankingSettings
from scoring.names.scanner import Name, Subject
from scoring.periods import Lately, Period, TimeUnit

# What "all" watches. Outages are frequent, so they are posted only where they were asked for.
USUAL_TOPICS = tuple(topic for topic in Topic if topic is not Topic.OUTAGES)
TOPIC_WORDS = {word: topic for topic in Topic for word in entries("topics", topic)}
# "all and outages" is more than "all outages".
_ALL_AND = re.compile(r"\b(?:all|everything) ?(?:[,+&]|and\b)|(?:[,+&]|\band) ?(?:all|everything)$")


@dataclass(frozen=True)
class StatusQuery(Browsable):
    command: ClassVar[str] = "status"

    subjects: tuple[Subject, ...] = ()  # with no hosts either: every maker
    hosts: tuple[str, ...] = ()  # the makers of status pages that have no models
    period: Period | None = None

    @classmethod
    def read_own(cls, terms: Terms) -> Self:
        terms.says(*entries("words", "around_a_status"))
        period, hosts = take_period(terms), take_hosts(terms)
        return cls(take_subjects(terms), hosts, period)

    def own_parts(self) -> Iterable[Part]:
        yield from joined((*self.subjects, *self.hosts), "and")
        yield self.period is not None and period_phrase(self.period)

    @classmethod
    def of_maker(cls, snapshot: Snapshot, maker: str) -> Self:
        family = snapshot.finder.family(maker)
        return cls((family,)) if family else cls(hosts=(maker,))

    @property
    def looks_back(self) -> bool:
        """ "Is it down today?" asks about the present."""
        is_today = self.period == Lately(TimeUnit.DAY.length) and not self.details
        return self.period is not None and not is_today


@dataclass(frozen=True)
class NewQuery(ListQuery):
    command: ClassVar[str] = "new"

    period: Period | None = None

    @classmethod
    def read_own(cls, terms: Terms) -> Self:
        terms.says("new", "newest", "latest", "release", "releases")
        return replace(super().read_own(terms), period=take_period(terms))

    def own_parts(self) -> Iterable[Part]:
        return *super().own_parts(), self.period is not None and period_phrase(self.period)


@dataclass(frozen=True)
class Interest(Concern):
    """Which changes someone cares about, for /changes and for a watch."""

    @classmethod
    def read(cls, terms: Terms) -> Self:
        topics = set(terms.take_words(TOPIC_WORDS))
        if Topic.OUTAGES in topics and _ALL_AND.search(terms.text):
            topics.update(USUAL_TOPICS)
        terms.says(*entries("words", "around_news"))
        board, hosts, subjects = take_board(terms), take_hosts(terms), take_subjects(terms)
        check_tracked(terms.snapshot.config.ranking, board)
        if len(subjects) > 1:
            subjects = _as_families(terms, subjects)
        is_known = not any(isinstance(subject, Doubt) for subject in subjects)
        if is_known and len(subjects) > 1 and any(isinstance(one, Model) for one in subjects):
            raise UserError(say("Name one model, or any number of makers and families."))
        return cls(tuple(topic for topic in Topic if topic in topics), board, subjects, hosts)

    def parts(self) -> Iterable[Part]:
        return *self.topics, self.board, *joined((*self.subjects, *self.hosts), "and")


@dataclass(frozen=True)
class ChangesQuery(Browsable):
    command: ClassVar[str] = "changes"

    interest: Interest = Interest()
    period: Period | None = None

    @classmethod
    def read_own(cls, terms: Terms) -> Self:
        unit = terms.take_one({unit.value: unit for unit in TimeUnit}, "period")
        period = take_period(terms) or (Lately(unit.length) if unit else None)
        return cls(Interest.read(terms), period)

    def own_parts(self) -> Iterable[Part]:
        return *self.interest.parts(), self.period is not None and period_phrase(self.period)

    def meant(self) -> Query:
        """Outages are no change of a board, so their history is the status pages'."""
        interest = self.interest
        if interest.topics != (Topic.OUTAGES,):
            return self
        return StatusQuery(interest.subjects, interest.hosts, self.period, details=True)


def check_tracked(settings: RankingSettings, board: str | None) -> None:
    if board in settings.by_name_only:
        raise UserError(
            say("The {board} board is too noisy to track. See /rank {board}.", board=board)
        )


def _as_families(terms: Terms, subjects: Iterable[Subject]) -> tuple[Subject, ...]:
    """In a list, "grok" is the family, even while that has only one model."""
    families = {
        name.subject.id: family
        for term in terms.all
        if isinstance(name := term.value, Name) and isinstance(name.subject, Model)
        if name.words.isalpha() and (family := terms.snapshot.finder.family(name.words))
    }
    return tuple(families.get(one.id, one) if isinstance(one, Model) else one for one in subjects)


def take_hosts(terms: Terms) -> tuple[str, ...]:
    return tuple(dict.fromkeys(host.maker for host in iter(lambda: terms.take(Host), None) if host))
