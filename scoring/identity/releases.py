"""Telling apart the releases that share one name, such as DeepSeek-R1 and DeepSeek-R1-0528."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta

from scoring.catalogue.settings import ReleaseSettings
from scoring.identity.builds import Build
from scoring.identity.name_uses import NameUse, listed_apart, reported_date

_HALF_A_MONTH = 16


@dataclass(slots=True, eq=False)
class Release:
    build: Build | None = None  # None when no name dates it
    day: date | None = None  # roughly when, for telling releases apart
    dated: list[NameUse] = field(default_factory=list)  # the mentions that spell out its build
    builds: set[Build] = field(default_factory=set)  # the ways in which they do

    @property
    def is_preview(self) -> bool:
        return any(mention.name.stage for mention in self.dated)

    @property
    def is_tested(self) -> bool:
        """Whether more than a maker's claim or a price list knows of it."""
        return any(mention.tested for mention in self.dated)


class Timeline:
    """The releases of one name. The first keeps the plain id, whatever follows it."""

    def __init__(
        self,
        mentions: Sequence[NameUse],
        settings: ReleaseSettings,
        *,
        curated_launch: date | None,
        dates_rereleases: bool,
        first_sold: date | None = None,
    ) -> None:
        """`first_sold` is the earliest date that a reseller gives for the plain name."""
        self._settings = settings
        self._first_sold = first_sold
        self._dates_rereleases = dates_rereleases
        self._curated = curated_launch is not None
        self._plain = [m for m in mentions if not m.name.build and not m.name.stage]
        self._launch = curated_launch or reported_date(self._plain, earlier=dates_rereleases)
        self._dated: list[Release] = []
        self._placed: dict[NameUse, Release] = {}
        dated = [(mention.name.build, mention) for mention in mentions if mention.name.build]
        for build, mention in sorted(dated, key=_exact_first):
            release = self._with_build(build, mention)
            if release is None:
                self._dated.append(release := Release(build, self._day_of(build, mention)))
            release.dated.append(mention)
            release.builds.add(build)
            self._placed[mention] = release
        self.first = self._choose_first() or Release(day=self._launch)
        self.others = [release for release in self._dated if release is not self.first]
        # Otherwise the plain name is a pointer that the maker moves, like "gpt-4o".
        self.plain_name_is_first = (
            dates_rereleases
            or self.first.build is None
            or all(release.is_preview or not release.is_tested for release in self.others)
        )

    def place(self, mention: NameUse) -> Release | None:
        """The release that a mention means, or None when that cannot be told."""
        name = mention.name
        if name.build:
            known = self._placed.get(mention) or self._with_build(name.build, mention)
            return known or self._first_if_at_launch(name.build, mention)
        if name.first_release or not self.others:
            return self.first
        if release := self._only_one_near(mention.released, self._settings.rerelease_days):
            return release
        if not name.stage and (self.plain_name_is_first or self._rules_out_others(mention)):
            return self.first
        return self._only_one_near(mention.released, self._settings.launch_days)

    def _rules_out_others(self, mention: NameUse) -> bool:
        return all(
            (mention.seen and release.day and mention.seen < release.day)
            or listed_apart([mention], release.dated)
            for release in self.others
        )

    def _only_one_near(self, day: date | None, days: int) -> Release | None:
        near = [release for release in (self.first, *self.others) if _gap(release.day, day) <= days]
        return near[0] if len(near) == 1 else None

    def _with_build(self, build: Build, mention: NameUse) -> Release | None:
        day = self._day_of(build, mention)
        same = [release for release in self._dated if any(map(build.agrees_with, release.builds))]
        same = same or [
            release
            for release in self._dated
            if release.build
            and _gap(release.day, day) <= self._leeway(build, release.build)
            and not (build.day and release.build.day and listed_apart([mention], release.dated))
        ]
        return min(same, key=lambda release: _gap(release.day, day), default=None)

    def _leeway(self, one: Build, other: Build) -> int:
        """How many days apart two marks of one build can be."""
        if one.serial or other.serial:
            # A serial number has no day of its own, only the launch that a source reports.
            return -1 if one.serial and other.serial else self._settings.launch_days
        return self._settings.same_build_days if one.day and other.day else _HALF_A_MONTH

    def _day_of(self, build: Build, mention: NameUse) -> date | None:
        released = None if mention.provider else mention.released
        if build.serial:
            return released
        if build.year:
            known = (day for day in (released, self._launch) if day and not build.day)
            in_month = (day for day in known if build.agrees_with(Build.on(day)))
            return next(in_month, build.in_year(build.year))
        if released:
            years = (released.year - 1, released.year, released.year + 1)
            return min(map(build.in_year, years), key=lambda day: _gap(day, released))
        if self._launch is None or self._launch.year < 2000:
            return None
        # Previews come a little before the launch, and re-releases within a year of it.
        start = self._launch - timedelta(days=3 * self._settings.launch_days)
        days = map(build.in_year, (start.year, start.year + 1))
        return next((day for day in days if day and day >= start), None)

    def _choose_first(self) -> Release | None:
        for release in self._dated:
            if Build(serial=1) in release.builds and not self._dates_rereleases:
                return release
        candidates = [release for release in self._dated if not self._follows_plain_name(release)]
        final = [release for release in candidates if not release.is_preview]
        final.sort(key=lambda release: release.day or date.max)
        if self._launch:
            older = [r for r in final if r.is_tested and r.day and r.day < self._launch]
            if older and not self._curated:
                return older[0]
            close = [release for release in candidates if self._is_at_launch(release)]
            return min(close, key=lambda release: _gap(release.day, self._launch), default=None)
        if self._dates_rereleases:
            # A reseller's date is loose, so it counts only if it is the oldest build's very day.
            oldest = final[:1] if self._first_sold else []
            return next((r for r in oldest if r.day == self._first_sold), None)
        if len(self._dated) == 1:
            return next((r for r in candidates if r.build and not r.build.serial), None)
        return final[0] if final and all(release.day for release in final) else None

    def _follows_plain_name(self, release: Release) -> bool:
        """Whether a board shows that the plain name is another, older release."""
        if self._curated or _gap(release.day, self._launch) <= self._settings.rerelease_days:
            return False
        if listed_apart(self._plain, release.dated, any_effort=self._dates_rereleases):
            return True
        day, limit = release.day, self._settings.launch_days
        return any(day and m.seen and (day - m.seen).days > limit for m in self._plain)

    def _is_at_launch(self, release: Release) -> bool:
        if not (release.day and self._launch):
            return False
        days = self._settings.launch_days
        early = _HALF_A_MONTH if release.is_preview else days
        late = self._settings.rerelease_days if self._dates_rereleases else days
        return -early <= (release.day - self._launch).days <= late

    def _first_if_at_launch(self, build: Build, mention: NameUse) -> Release | None:
        """For a date that only a reseller gives."""
        at_launch = self._is_at_launch(Release(build, self._day_of(build, mention), [mention]))
        return self.first if at_launch and not self.first.build else None


def _exact_first(dated: tuple[Build, NameUse]) -> tuple[object, ...]:
    """Serial numbers and whole dates found a release, so that vaguer marks can join it."""
    build, mention = dated
    return (not build.serial, not build.day, not build.year, not mention.released, build)


def _gap(one: date | None, other: date | None) -> float:
    return abs((one - other).days) if one and other else float("inf")
