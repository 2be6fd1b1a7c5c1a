"""What a name stands for on the status pages."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.config.status import StatusPage
from bot.leaderboards.snapshot import Snapshot
from scoring.catalogue.entries import Model
from scoring.families import Family, squashed
from scoring.incidents import Incident


class Scope(NamedTuple):
    name: str
    maker: str
    models: tuple[Model, ...] = ()  # empty: all that the maker serves

    def covers(self, outage: Incident) -> bool:
        return any(map(outage.touches, self.models)) if self.models else outage.maker == self.maker


def page_named(snapshot: Snapshot, typed: str) -> StatusPage | None:
    """By its maker's name. It needs no model in the catalogue, as a gateway has none."""
    word = squashed(typed)
    for key, page in snapshot.config.status.pages.items():
        if word in map(squashed, (key, page.maker, *page.also)):
            return page
    return None


def scopes_of(
    snapshot: Snapshot, subjects: Iterable[Model | Family], hosts: Iterable[str]
) -> list[Scope]:
    named = (page_named(snapshot, subject.name) or subject for subject in subjects)
    pages = filter(None, (page_named(snapshot, host) for host in hosts))
    return [scope_of(snapshot, one) for one in (*named, *pages)]


def by_maker(scopes: Iterable[Scope]) -> list[Scope]:
    """One for each maker. Several of one maker's stand for all that it serves."""
    merged: dict[str, Scope] = {}
    for scope in scopes:
        if merged.setdefault(scope.maker, scope) != scope:
            merged[scope.maker] = Scope(scope.maker, scope.maker)
    return list(merged.values())


def scope_of(snapshot: Snapshot, subject: Model | Family | StatusPage) -> Scope:
    if isinstance(subject, StatusPage):
        return Scope(subject.maker, subject.maker)
    maker = subject.maker or subject.name
    if isinstance(subject, Model):
        return Scope(subject.name, maker, (subject,))
    # "Claude" stands for all of its maker's models, even one too new to be listed.
    whole = snapshot.finder.family(maker)
    if whole and {*whole.current} <= {*subject.models} and snapshot.config.status.page_of(maker):
        return Scope(subject.name, maker)
    return Scope(subject.name, maker, tuple(snapshot.catalogue.models[m] for m in subject.models))
