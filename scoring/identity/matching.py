"""Grouping mentions into models."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date

from scoring.catalogue.settings import CatalogueSettings
from scoring.identity.builds import Build
from scoring.identity.display import Styler
from scoring.identity.effort import rank
from scoring.identity.makers import Maker, same_company
from scoring.identity.name_uses import NameUse
from scoring.identity.names import Key, NameParser
from scoring.identity.reading import Reader
from scoring.identity.releases import Release, Timeline
from scoring.identity.spellings import (
    add_makers_names,
    by_key,
    drop_needless_sizes,
    settle_doubtful_words,
    split_base_models,
    split_operators_variants,
    split_previews,
)
from scoring.identity.words import is_size
from scoring.records import Offer, SourceRow

NOT_A_NAME = "not a model name"
SEVERAL_MODELS = "a combination of models or tools"
MOVING_NAME = "a name that moves from release to release"
UNKNOWN_RELEASE = "the name does not say which release it is"


@dataclass(slots=True, eq=False)
class Identity:
    """One release of one model."""

    id: str
    name: str
    words: tuple[str, ...]
    maker: Maker | None
    release: Release
    first: bool  # of the releases of that name


@dataclass(slots=True)
class Matches:
    rows: list[NameUse]  # one for each row, in their order
    offers: list[NameUse]  # one for each offer
    models: dict[NameUse, Identity] = field(default_factory=dict)
    reasons: dict[NameUse, str] = field(default_factory=dict)  # why a row matched no model
    # A maker's plain API name that serves a later release is also the first release's name.
    namesakes: dict[NameUse, Identity] = field(default_factory=dict)


def match_names(
    rows: Sequence[SourceRow],
    offers: Sequence[Offer],
    settings: CatalogueSettings,
    aliases: Mapping[str, str],
    chat_benchmarks: Collection[str] = (),
) -> Matches:
    """Rows and makers' own offers say which models exist. Resellers' offers only attach."""
    parser = NameParser(settings)
    reader = Reader(parser, settings, aliases)
    matches = Matches(*reader.read(rows, offers))
    witnesses, resold = [], []
    for mention in dict.fromkeys(matches.rows + matches.offers):
        if fault := _fault(mention):
            matches.reasons[mention] = fault
        elif mention.provider is None or reader.is_makers_own(mention.name, mention.provider):
            witnesses.append(mention)
        else:
            resold.append(mention)
    witnesses.sort(key=_canonical_order)
    add_makers_names(parser, witnesses, resold)
    resold = _consistent(resold, {mention.name.key for mention in witnesses})
    as_read = {mention: mention.name for mention in witnesses + resold}
    settle_doubtful_words(parser, witnesses, resold)
    split_previews(parser, witnesses, resold)
    split_operators_variants(parser, witnesses)
    split_base_models(parser, witnesses, chat_benchmarks)
    drop_needless_sizes(parser, witnesses, resold, settings.releases.launch_days)
    reader.follow_aliases(mention for mention, name in as_read.items() if mention.name is not name)
    grouper, resold_by_key = _Grouper(parser, settings, matches), by_key(resold)
    for key, group in by_key(witnesses).items():
        grouper.add(group, resold_by_key.get(key, []))
    return matches


def _fault(mention: NameUse) -> str | None:
    if not any(character.isalpha() for word in mention.name.words for character in word):
        return NOT_A_NAME
    if (mention.name.system or " + " in mention.written.split("(")[0]) and not mention.vouched:
        return SEVERAL_MODELS
    return MOVING_NAME if mention.name.moving else None


def _consistent(resold: list[NameUse], models: set[Key]) -> list[NameUse]:
    """Without the offers whose id names one model and whose label names another."""

    def sizeless(key: Key) -> Key:
        return tuple(word for word in key if not is_size(word))

    def conflict(key: Key, other: Key) -> bool:
        return (
            other != key and other in models and sizeless(key) != other and sizeless(other) != key
        )

    return [m for m in resold if not any(conflict(m.name.key, o.key) for o in m.also_called)]


def _canonical_order(mention: NameUse) -> tuple[object, ...]:
    """The same whatever order the rows came in."""
    texts = (mention.written, mention.source, mention.provider or "", mention.maker or "")
    dates = (mention.released or date.max, mention.seen or date.max)
    name = mention.name
    return (mention.order, *texts, *dates, name.build or Build(), rank(name.effort))


class _Grouper:
    def __init__(self, parser: NameParser, settings: CatalogueSettings, matches: Matches) -> None:
        self._parser = parser
        self._settings = settings
        self._matches = matches
        self._taken: set[str] = set()
        self._styler = Styler(parser, settings.style)
        self._launches: dict[Key, date] = {
            name.key: day
            for model, day in settings.released.items()
            if not (name := parser.parse(model)).build
        }

    def add(self, witnesses: list[NameUse], resold: list[NameUse]) -> None:
        """Make the models of one name."""
        # Price lists come and go, and an id must not follow them.
        words = _usual_words([m for m in witnesses if not m.provider] or witnesses)
        maker = self._with_own_lists(self._maker(words, witnesses, resold), words, resold)
        plain_dates = (mention.released for mention in resold if not mention.name.build)
        timeline = Timeline(
            witnesses,
            self._settings.releases,
            curated_launch=self._launches.get(witnesses[0].name.key),
            dates_rereleases=self._dates_rereleases(words, witnesses),
            first_sold=min(filter(None, plain_dates), default=None),
        )
        identities = self._identities(words, maker, timeline, witnesses)
        for mention in witnesses:
            if release := timeline.place(mention):
                self._matches.models[mention] = identities[release]
                if mention.provider and not mention.name.build and timeline.plain_name_is_first:
                    self._matches.namesakes[mention] = identities[timeline.first]
            else:
                self._matches.reasons[mention] = UNKNOWN_RELEASE
        for mention in resold:
            # A reseller's dates are too loose to choose between releases.
            certain = mention.name.build or not timeline.others or timeline.plain_name_is_first
            if certain and (release := timeline.place(mention)):
                self._matches.models[mention] = identities[release]

    def _dates_rereleases(self, words: tuple[str, ...], witnesses: list[NameUse]) -> bool:
        """In an unknown family, only a whole date is trusted to spell out the first release."""
        if maker := self._parser.makers.of(words):
            return maker.dates_rereleases
        return not any((build := m.name.build) and build.year and build.day for m in witnesses)

    def _maker(
        self, words: tuple[str, ...], witnesses: list[NameUse], resold: list[NameUse]
    ) -> Maker | None:
        """The family's maker, unless sources agree on another: GPT-J is not OpenAI's."""
        by_family = self._parser.makers.of(words)
        speakers = witnesses if by_family else witnesses + sorted(resold, key=_canonical_order)
        names = dict.fromkeys(mention.maker for mention in speakers if mention.maker)
        stated = [maker for name in names if (maker := self._parser.makers.stated(name))]
        if by_family and (by_family in stated or any(m.provider for m in witnesses)):
            return by_family
        return stated[0] if stated else by_family

    def _with_own_lists(
        self, maker: Maker | None, words: tuple[str, ...], resold: list[NameUse]
    ) -> Maker | None:
        """A provider that bears the maker's name is the maker, though the config does not say."""
        makers = self._parser.makers
        name = maker.name if maker else words[0]
        providers = {mention.provider for mention in resold if mention.provider}
        own = sorted(provider for provider in providers if same_company(provider, name))
        maker = maker or (makers.stated(name) if own else None)
        return replace(maker, providers=(*maker.providers, *own)) if maker and own else maker

    def _identities(
        self,
        words: tuple[str, ...],
        maker: Maker | None,
        timeline: Timeline,
        witnesses: list[NameUse],
    ) -> dict[Release, Identity]:
        slug, name = self._parser.slug(words), self._styler.name(words, witnesses)
        releases = [timeline.first, *sorted(timeline.others, key=lambda r: r.day or date.max)]
        months = Counter(map(_month, releases))
        identities = {}
        for release in releases:
            first = release is timeline.first
            model = slug if first or not release.build else f"{slug}-{release.build.mark}"
            exact = months[_month(release)] > 1
            if model in self._taken and release.day:  # the same day of another year
                model, exact = f"{slug}-{release.day:%Y%m%d}", True
            while model in self._taken:
                model += "-b"
            self._taken.add(model)
            plain = first and timeline.plain_name_is_first
            shown = name if plain else self._styler.dated(name, words, release, exact=exact)
            identities[release] = Identity(model, shown, words, maker, release, first)
        return identities


def _month(release: Release) -> tuple[int, int] | None:
    return (release.day.year, release.build.month) if release.day and release.build else None


def _usual_words(mentions: Sequence[NameUse]) -> tuple[str, ...]:
    """The fullest spelling, and of those the one that most sources use."""
    counts = Counter(words for words, _ in {(m.name.words, m.source) for m in mentions})
    return min(counts, key=lambda words: (-len(words), -counts[words], words))
