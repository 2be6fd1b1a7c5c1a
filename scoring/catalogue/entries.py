"""The catalogue's types."""

from collections.abc import Container, Mapping
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from functools import cached_property

from scoring.records import Benchmark, LongContextRate, Medium, SourceRow, Subscription


@dataclass(frozen=True, slots=True)
class Price:
    """USD per million tokens."""

    input: float
    output: float
    cache_read: float | None
    provider: str
    source: str
    url: str
    observed_at: datetime
    starter: bool = False
    tiers: tuple[LongContextRate, ...] = ()
    context: int | None = None  # the longest that this offer serves
    number_format: str | None = None  # such as "FP8", where the offer names one
    api_id: str | None = None  # what the provider calls the model
    makers_own: bool = False
    last_known: bool = False  # its feed has not listed it since `observed_at`
    set_aside: str | None = None  # why it is never quoted, if it is not
    outdated: bool = False  # what its feed has served since `observed_at` is not in use
    cache_write: float | None = None
    reasoning: float | None = None  # where it is not the price of output

    def for_prompt(self, tokens: int) -> "Price":
        """With the rates that a prompt of this size pays."""
        passed = [tier for tier in self.tiers if tokens > tier.above]
        if not passed:
            return self
        tier = passed[-1]
        in_step = self.cache_write and self.cache_write * tier.input / self.input
        return replace(
            self,
            input=tier.input,
            output=tier.output,
            cache_read=tier.cache_read,
            cache_write=tier.cache_write or in_step,
            reasoning=None,
        )

    def times(self, share: float) -> "Price":
        """Every rate, as with a discount."""
        return replace(
            self,
            input=self.input * share,
            output=self.output * share,
            cache_read=self.cache_read and self.cache_read * share,
            cache_write=self.cache_write and self.cache_write * share,
            reasoning=self.reasoning and self.reasoning * share,
        )


@dataclass(frozen=True, slots=True)
class Ending:
    """The day on which one provider means to stop serving a model."""

    day: date
    provider: str
    makers_own: bool
    replacement: str | None  # a model's id where it is known, or else as the provider wrote it
    source: str
    url: str


@dataclass(frozen=True, slots=True)
class Model:
    id: str  # stable, such as "claude-opus-5"
    name: str  # as the maker writes it
    maker: str | None = None  # as the maker writes it, such as "OpenAI"
    released: date | None = None
    legacy: bool = False
    open_weights: bool | None = None
    context: int | None = None
    official: Price | None = None
    cheapest: Price | None = None
    follows: str | None = None  # the id of the release before it, in the same line
    successor: str | None = None  # the id of the next release of its line
    retired: bool = False  # closed, and no longer sold by its maker
    images: bool | None = None  # as input
    tools: bool | None = None
    knowledge: str | None = None  # the cut-off: YYYY-MM or YYYY-MM-DD
    api_id: str | None = None  # in its maker's own API
    hub_ids: tuple[str, ...] = ()  # repositories of its weights on Hugging Face
    offers: tuple[Price, ...] = ()  # every paid one, by input price, with those set aside
    free_routes: tuple[Price, ...] = ()
    speed: float | None = None  # output tokens a second, as Artificial Analysis measured it
    pdfs: bool | None = None  # as input, like the next two
    audio: bool | None = None
    video: bool | None = None
    structured_output: bool | None = None
    max_output: int | None = None  # tokens
    licence: str | None = None
    commercial_use: bool | None = None  # of its weights
    experts: bool | None = None  # a mixture of experts, or else dense
    endings: tuple[Ending, ...] = ()  # the maker's first
    batch: Price | None = None  # the lowest that a source lists for answers that may wait
    medium: Medium | None = None

    @property
    def own_ending(self) -> Ending | None:
        return next((ending for ending in self.endings if ending.makers_own), None)

    def retirement(self, today: date) -> Ending | None:
        """The maker's date. One that has passed while the maker still sells the model is void."""
        ending = self.own_ending
        return ending if ending and (ending.day >= today or not self.official) else None

    @property
    def replaced(self) -> bool:
        return self.legacy or self.successor is not None

    @property
    def available(self) -> bool:
        """Whether a person can buy it or download it today."""
        offered = self.official or self.cheapest or self.free_routes or self.open_weights
        # No price list has image or video models, and nearly all that are ranked are on sale.
        return bool(offered or self.medium) and not self.retired

    def sold_by(self, providers: Container[str]) -> "Model":
        """With only these providers' offers."""
        offers = tuple(offer for offer in self.offers if offer.provider in providers)
        quoted = [offer for offer in offers if not offer.set_aside]
        return replace(
            self,
            official=None,
            cheapest=min(quoted, key=lambda offer: offer.last_known, default=None),
            offers=offers,
            free_routes=tuple(route for route in self.free_routes if route.provider in providers),
        )

    def price_at(self, context: int = 0) -> Price | None:
        """What a prompt of this size costs: at the maker if it serves one, else at the cheapest."""
        if not context:
            return self.official or self.cheapest
        if self.official and (self.official.context or self.context or 0) >= context:
            return self.official.for_prompt(context)
        return self.cheapest_at(context)

    def cheapest_at(self, context: int) -> Price | None:
        serving = (
            offer.for_prompt(context)
            for offer in self.offers
            if not offer.set_aside and (offer.context or self.context or 0) >= context
        )
        return min(serving, key=lambda offer: (offer.input, offer.output), default=None)


def later_releases(model: Model, models: Mapping[str, Model]) -> list[Model]:
    """Its successor, that one's successor, and so on."""
    found = {model.id: model}
    # Corrections in the config can make a line run in a circle.
    while (later := models.get(model.successor or "")) and later.id not in found:
        found[later.id] = model = later
    return list(found.values())[1:]


@dataclass(frozen=True, slots=True)
class Result:
    """A source row, and what became of it."""

    row: SourceRow
    model: str | None  # None when the name matched no model
    effort: str | None = None  # None when unlabelled
    used: bool = False  # the row chosen for its model and benchmark
    left_out: str | None = None  # why the row could not count, when it could not


@dataclass(frozen=True, slots=True)
class PlanOffer:
    row: Subscription
    model: str | None  # None when the name matched no model


@dataclass(frozen=True)
class Catalogue:
    models: dict[str, Model] = field(default_factory=dict)
    benchmarks: dict[str, Benchmark] = field(default_factory=dict)  # only those with results
    results: tuple[Result, ...] = ()  # one for every source row
    aliases: dict[str, str] = field(default_factory=dict)  # an owner's names for models
    plans: tuple[PlanOffer, ...] = ()

    @cached_property
    def language(self) -> "Catalogue":
        """Without the image and video models, which share no test with the others."""
        return self._part(of_media=False)

    @cached_property
    def media(self) -> "Catalogue":
        return self._part(of_media=True)

    def _part(self, *, of_media: bool) -> "Catalogue":
        models = {key: m for key, m in self.models.items() if bool(m.medium) is of_media}
        pictured = {key for key, benchmark in self.benchmarks.items() if benchmark.medium}
        return Catalogue(
            models,
            {key: b for key, b in self.benchmarks.items() if (key in pictured) is of_media},
            tuple(r for r in self.results if (r.row.benchmark in pictured) is of_media),
            {name: model for name, model in self.aliases.items() if model in models},
        )

    @cached_property
    def by_benchmark(self) -> dict[str, dict[str, Result]]:
        """The chosen results: benchmark id, then model id."""
        boards: dict[str, dict[str, Result]] = {}
        for result in self.results:
            if result.used and result.model:
                boards.setdefault(result.row.benchmark, {})[result.model] = result
        return boards

    @cached_property
    def by_model(self) -> dict[str, dict[str, Result]]:
        """The chosen results: model id, then benchmark id."""
        models: dict[str, dict[str, Result]] = {}
        for benchmark, board in self.by_benchmark.items():
            for model, result in board.items():
                models.setdefault(model, {})[benchmark] = result
        return models

    @cached_property
    def obtainable(self) -> frozenset[str]:
        """The ids of those that can be bought or downloaded. With no price list, nobody knows."""
        models = self.models.values()
        knows_prices = any(model.price_at() for model in models)
        return frozenset(m.id for m in models if (m.available if knows_prices else not m.retired))

    @cached_property
    def current(self) -> frozenset[str]:
        """The ids of those that take a place on a board: obtainable, and not replaced."""
        return frozenset(model for model in self.obtainable if not self.is_replaced(model))

    def is_replaced(self, model_id: str) -> bool:
        """A successor that nobody can get yet replaces nothing."""
        model = self.models[model_id.partition("@")[0]]
        return bool(self.heirs(model_id)) if model.successor else model.legacy

    def heirs(self, model_id: str) -> list[Model]:
        """The later releases of its line that can be had, the newest first."""
        later = later_releases(self.models[model_id.partition("@")[0]], self.models)
        return [release for release in reversed(later) if release.id in self.obtainable]
