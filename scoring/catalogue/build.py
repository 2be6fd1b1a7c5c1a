"""From what the sources report to one catalogue."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from types import MappingProxyType

from scoring.catalogue import facts, licences
from scoring.catalogue.belief import Market, reasons_to_doubt, unreliable_hosts
from scoring.catalogue.choice import Candidate, choose
from scoring.catalogue.entries import Catalogue, Model, PlanOffer, Result
from scoring.catalogue.legacy import superseded
from scoring.catalogue.lineage import with_predecessors
from scoring.catalogue.media import media_catalogue
from scoring.catalogue.prices import (
    Listing,
    as_price,
    batch_price,
    free_routes,
    official_listing,
    priced,
    real_prices,
)
from scoring.catalogue.retirement import with_endings, with_retirements
from scoring.catalogue.settings import CatalogueSettings
from scoring.identity.matching import Identity, Matches, match_names
from scoring.identity.name_uses import NameUse
from scoring.lookup import ModelFinder
from scoring.records import Evidence, Shutdown, SourceRow, Subscription, Trust, Unit


@dataclass(slots=True)
class _File:
    """Everything that was matched to one model."""

    rows: list[SourceRow] = field(default_factory=list)
    mentions: list[NameUse] = field(default_factory=list)
    listings: list[Listing] = field(default_factory=list)
    prices: list[Listing] = field(default_factory=list)
    official: Listing | None = None
    open_weights: bool | None = None


def build_catalogue(
    evidence: Evidence,
    settings: CatalogueSettings,
    aliases: Mapping[str, str] = MappingProxyType({}),
) -> Catalogue:
    """`aliases` are added to the config's: a name as a source writes it, or an id, to an id."""
    pictured = {key for key, benchmark in evidence.benchmarks.items() if benchmark.medium}
    shutdowns = [notice for notice in evidence.notices if isinstance(notice, Shutdown)]
    on_text = tuple(row for row in evidence.rows if row.benchmark not in pictured)
    language = _language_catalogue(replace(evidence, rows=on_text), shutdowns, settings, aliases)
    media = media_catalogue(
        [row for row in evidence.rows if row.benchmark in pictured],
        evidence.benchmarks,
        shutdowns,
        settings,
        {**settings.aliases, **aliases},
        taken=language.by_model,
    )
    finder = ModelFinder(language, settings)
    plans = (notice for notice in evidence.notices if isinstance(notice, Subscription))
    return Catalogue(
        # An image model that its maker bills by the token was taken for an untested chat model.
        language.models | media.models,
        language.benchmarks | media.benchmarks,
        language.results + media.results,
        language.aliases | media.aliases,
        tuple(PlanOffer(row, finder.served_as(row.source_name)) for row in plans),
    )


def _language_catalogue(
    evidence: Evidence,
    shutdowns: Sequence[Shutdown],
    settings: CatalogueSettings,
    aliases: Mapping[str, str],
) -> Catalogue:
    chats = {
        key
        for key, b in evidence.benchmarks.items()
        if b.unit is Unit.RATING or "conversation" in b.tasks
    }
    matches = match_names(evidence.rows, evidence.offers, settings, aliases, chats)
    files = _listed(_gather(evidence, matches, settings), settings)
    legacy = superseded(identity for identity in files if not settings.legacy.get(identity.id))
    markets = {identity: _market(file) for identity, file in files.items()}
    unreliable = unreliable_hosts(markets.values(), settings.prices)
    models = {}
    for identity in sorted(files, key=lambda identity: identity.id):
        doubts = reasons_to_doubt(markets[identity], unreliable, settings.prices)
        is_legacy = identity.id in legacy
        models[identity.id] = _model(identity, files[identity], is_legacy, doubts, settings)
    results = _results(evidence, matches, settings)
    scored = {result.row.benchmark for result in results if result.used}
    benchmarks = {key: board for key, board in evidence.benchmarks.items() if key in scored}
    nicknames = {name: model for name, model in aliases.items() if model in models}
    catalogue = Catalogue(with_predecessors(models, files), benchmarks, results, nicknames)
    return replace(catalogue, models=with_retirements(with_endings(catalogue, shutdowns, settings)))


def _gather(
    evidence: Evidence, matches: Matches, settings: CatalogueSettings
) -> dict[Identity, _File]:
    files: dict[Identity, _File] = defaultdict(_File)
    for row, mention in zip(evidence.rows, matches.rows, strict=True):
        if identity := matches.models.get(mention):
            files[identity].rows.append(row)
            files[identity].mentions.append(mention)
    listings = [
        (offer, mention)
        for offer, mention in zip(evidence.offers, matches.offers, strict=True)
        if mention in matches.models
    ]
    for listing in listings:
        files[matches.models[listing[1]]].listings.append(listing)
    for listing in real_prices(listings, settings.prices):
        identity, namesake = matches.models[listing[1]], matches.namesakes.get(listing[1])
        files[identity].prices.append(listing)
        if namesake and namesake is not identity:
            files[namesake].prices.append(listing)
    for identity, file in files.items():
        # A model whose id is the maker's rolling one costs what that id does.
        file.official = official_listing(file.prices, identity.maker, undated_first=identity.first)
        file.open_weights = facts.open_weights(identity, file.rows, file.listings, settings)
    return files


def _listed(files: dict[Identity, _File], settings: CatalogueSettings) -> dict[Identity, _File]:
    """Models with a result, and chat models that their maker has put a price on."""
    official = {
        identity: (listing[0].input, listing[0].output)
        for identity, file in files.items()
        if (listing := file.official)
    }
    tiers = defaultdict(list)
    for identity, price in official.items():
        tiers[identity.words[:-1]].append(price)

    scored = {identity.words for identity, file in files.items() if file.rows and identity.first}

    def is_product(identity: Identity) -> bool:
        if not identity.first and identity.words not in scored:
            return False  # one of a row of snapshots that no board has tested
        # "gpt-5.6", at the price of one of Sol, Terra and Luna, is a shorthand for that one.
        prices = tiers.get(identity.words, [])
        shorthand = len(prices) > 1 and official[identity] in prices
        return not shorthand and set(identity.words).isdisjoint(settings.prices.not_listed)

    return {
        identity: file
        for identity, file in files.items()
        if file.rows or (identity in official and is_product(identity))
    }


def _market(file: _File) -> Market:
    makers = file.official[0] if file.official else None
    return Market([offer for offer, _ in file.prices], makers, bool(file.open_weights))


def _model(
    identity: Identity,
    file: _File,
    legacy: bool,
    doubts: list[str | None],
    settings: CatalogueSettings,
) -> Model:
    official, cheapest, offers = priced(file.prices, file.official, identity.maker, doubts)
    free = free_routes(file.listings, identity.maker, settings.prices)
    # An offer that has left its feed says nothing new, unless it is all that there is.
    listings = [listing for listing in file.listings if not listing[0].vanished] or file.listings
    told = facts.Testimony(identity, listings, set(chain(*settings.hosts.values())))
    context = told.context(open_weights=file.open_weights)
    max_output = told.usual(lambda offer: offer.max_output)
    licence = licences.licence(file.rows, open_weights=file.open_weights)
    return Model(
        id=identity.id,
        name=settings.display_names.get(identity.id, identity.name),
        maker=identity.maker.name if identity.maker else None,
        released=settings.released.get(identity.id)
        or facts.release_date(identity, file.mentions, listings),
        legacy=settings.legacy.get(identity.id, legacy),
        open_weights=file.open_weights,
        context=context,
        max_output=max_output and min(max_output, context or max_output),
        official=official,
        cheapest=cheapest,
        images=told.usual(lambda offer: offer.images),
        pdfs=told.usual(lambda offer: offer.pdfs),
        audio=told.usual(lambda offer: offer.audio),
        video=told.usual(lambda offer: offer.video),
        structured_output=told.usual(lambda offer: offer.structured_output),
        experts=told.experts(),
        licence=licence,
        commercial_use=licences.commercial_use(licence, file.rows) if file.open_weights else None,
        tools=told.usual(lambda offer: offer.tools),
        knowledge=told.usual(lambda offer: offer.knowledge),
        api_id=file.official[0].source_name if file.official else None,
        hub_ids=facts.hub_ids(listings),
        speed=facts.speed(file.rows),
        offers=offers,
        batch=batch_price(file.listings, identity.maker),
        free_routes=tuple(
            as_price(offer, identity.maker)
            for offer, _ in sorted(
                free, key=lambda one: (one[0].provider, one[0].source_name, one[0].source)
            )
        ),
    )


def _results(
    evidence: Evidence, matches: Matches, settings: CatalogueSettings
) -> tuple[Result, ...]:
    pairs = list(zip(evidence.rows, matches.rows, strict=True))
    rated_first_hand = {
        key
        for key in {row.benchmark for row in evidence.rows if row.trust is Trust.INDEPENDENT}
        if key in evidence.benchmarks and evidence.benchmarks[key].unit is Unit.RATING
    }
    reasons = [
        matches.reasons.get(mention) or _assisted(row, mention) or _drifted(row, rated_first_hand)
        for row, mention in pairs
    ]
    used = choose(
        (
            Candidate(
                place, matches.models[mention].id, row, mention.name.effort, _remoteness(mention)
            )
            for place, (row, mention) in enumerate(pairs)
            if not reasons[place]
        ),
        settings.source_order,
    )
    return tuple(
        Result(
            row,
            matches.models[mention].id if mention in matches.models else None,
            str(mention.name.effort) if mention.name.effort else None,
            place in used,
            reasons[place],
        )
        for place, (row, mention) in enumerate(pairs)
    )


def _assisted(row: SourceRow, mention: NameUse) -> str | None:
    scaffold = row.scaffold or mention.name.harness
    return f"run with a scaffold that the board does not fix: {scaffold}" if scaffold else None


def _drifted(row: SourceRow, rated_first_hand: set[str]) -> str | None:
    """Ratings are refitted at each publication, so an older copy does not compare with them."""
    is_copy = row.trust is Trust.COPY and row.benchmark in rated_first_hand
    return "a copied rating, beside the board's own" if is_copy else None


def _remoteness(mention: NameUse) -> int:
    """Signs that a row is not quite the model, for when a board lists it more than once.

    Beside "X Instruct", a plain X is the base model. Beside a spelling that an alias ties to X,
    a plain X may be a later release.
    """
    name = mention.name
    signs = (
        not name.tuning,
        not mention.aliased,
        name.stage,
        name.packaging,
        mention.label_differs,
    )
    return sum(map(bool, signs))
