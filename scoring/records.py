"""What the sources report, before any name is matched to a model."""

from abc import abstractmethod
from dataclasses import dataclass, field
from datetime import date, datetime
from enum import StrEnum


class Trust(StrEnum):
    """How far a figure can be relied on, most trusted first."""

    INDEPENDENT = "independent"
    COPY = "copy"
    OPERATOR = "operator"
    CLAIM = "claim"


class Unit(StrEnum):
    PERCENT = "percent"  # 0 to 100, whatever scale the source used
    OUT_OF_TEN = "out_of_ten"
    RATING = "rating"  # Elo-like
    NUMBER = "number"  # unbounded, on its own scale
    DOLLARS = "dollars"
    MINUTES = "minutes"


class Medium(StrEnum):
    """What a model makes, if it is no language model."""

    IMAGE = "image"
    VIDEO = "video"


@dataclass(frozen=True, slots=True)
class Benchmark:
    """One edition of one test. Its id is its key in the config's `benchmarks` table."""

    name: str
    measures: str
    url: str
    unit: Unit = Unit.PERCENT
    tasks: tuple[str, ...] = ()
    # Correlated sub-boards and editions name the same family. Empty: a family of its own.
    family: str = ""
    # The score that guessing earns, in the benchmark's unit.
    chance: float = 0.0
    lower_is_better: bool = False
    frontier: bool = False
    # Someone else's index over other benchmarks: shown, but never evidence of its own.
    composite: bool = False
    # A noisy slice of another benchmark's votes: evidence on its own narrow board, and no other.
    aside: bool = False
    medium: Medium | None = None


@dataclass(frozen=True, slots=True)
class SourceRow:
    """One result as one source reported it."""

    source: str
    benchmark: str
    source_name: str  # exactly as the source wrote it
    value: float  # in the benchmark's unit
    trust: Trust
    url: str
    fetched_at: datetime
    as_of: date | None = None  # the data's own date, when the source gives one
    # A second spelling from the same row, where it says more (the effort, an exact build).
    label: str | None = None
    maker: str | None = None
    released: date | None = None
    open_weights: bool | None = None
    margin: float | None = None  # half the width of the 95% interval
    samples: int | None = None  # votes, attempts or repeated runs behind the value
    # The agent that ran the model, on a board that lets each entry choose one.
    scaffold: str | None = None
    run_cost: float | None = None  # USD for one run of the whole benchmark
    starter: bool = False
    parameters: int | None = None  # the model's total
    speed: float | None = None  # output tokens a second
    licence: str | None = None  # as the source wrote it
    commercial_use: bool | None = None  # of the weights
    # Its source has since served something else, which is held or could not be used.
    outdated: bool = field(default=False, compare=False)


@dataclass(frozen=True, slots=True)
class LongContextRate:
    """What a whole request costs once its prompt is over `above` tokens."""

    above: int
    input: float
    output: float
    cache_read: float | None = None
    cache_write: float | None = None


@dataclass(frozen=True, slots=True)
class Offer:
    """One provider's listing of one model. Prices are USD per million tokens."""

    source: str
    provider: str
    source_name: str  # the provider's id for the model, exactly as written
    input: float
    output: float
    observed_at: datetime
    url: str
    cache_read: float | None = None
    label: str | None = None  # the listing's display name
    canonical: str | None = None  # the original model, where a reseller names it
    released: date | None = None
    open_weights: bool | None = None
    context: int | None = None
    starter: bool = False
    # Its feed has stopped listing it. `observed_at` is when it last did.
    vanished: bool = False
    tiers: tuple[LongContextRate, ...] = ()  # in rising order of size
    deprecated: bool = False
    expires: date | None = None
    images: bool | None = None  # as input
    pdfs: bool | None = None
    audio: bool | None = None
    video: bool | None = None
    tools: bool | None = None
    structured_output: bool | None = None
    max_output: int | None = None  # tokens
    experts: bool | None = None  # a mixture of experts, or else dense
    knowledge: str | None = None  # the cut-off: YYYY-MM or YYYY-MM-DD
    cache_write: float | None = None
    reasoning: float | None = None  # where it is not the price of output
    hub_id: str | None = None  # its weights' repository on Hugging Face
    outdated: bool = field(default=False, compare=False)  # as for a `SourceRow`


@dataclass(frozen=True, slots=True, kw_only=True)
class Notice:
    """What one provider says of one model, beside its results and its price."""

    source: str
    provider: str
    source_name: str  # exactly as the source wrote it
    observed_at: datetime
    outdated: bool = field(default=False, compare=False)  # as for a `SourceRow`

    @property
    @abstractmethod
    def value(self) -> float:
        """The figure by which two copies of a source are compared."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Shutdown(Notice):
    """The day on which a provider means to stop serving a model."""

    day: date
    replacements: tuple[str, ...] = ()  # ids in the provider's API
    url: str = ""

    @property
    def value(self) -> float:
        return self.day.toordinal()


@dataclass(frozen=True, slots=True, kw_only=True)
class Subscription(Notice):
    """What one plan, the `provider`, gives if it is all spent on one model."""

    name: str
    usd_month: float
    monthly_tokens: int | None  # None: it has no limit
    confidence: str | None = None
    measured: date | None = None
    until: date | None = None  # a promotion's last day

    @property
    def value(self) -> float:
        return (self.monthly_tokens or 0) / self.usd_month


@dataclass(frozen=True, slots=True)
class Evidence:
    """Everything that the enabled sources hold now."""

    rows: tuple[SourceRow, ...] = ()
    offers: tuple[Offer, ...] = ()
    # The configured benchmarks, plus those that a source discovered.
    benchmarks: dict[str, Benchmark] = field(default_factory=dict)
    notices: tuple[Notice, ...] = ()


AnyRecord = SourceRow | Offer | Notice
