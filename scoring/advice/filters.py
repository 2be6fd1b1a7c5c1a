"""The limits that narrow a list of models."""

from dataclasses import dataclass, field, replace
from datetime import date
from math import inf
from typing import Literal, NamedTuple

from scoring.advice.facts import FLAGS, Fact, Seller, is_under
from scoring.advice.machines import Machine
from scoring.advice.workload import Workload
from scoring.catalogue.entries import Model, Price
from scoring.methods.settings import RankingSettings
from scoring.methods.value import blended_price
from scoring.periods import TimeUnit

# With no side typed, a limit holds for both the input price and the blend.
PriceSide = Literal["both", "input", "output", "blended"]
# A context that is sold as 1M may hold 1,048,576 tokens.
_BINARY_SLACK = 1.05


class Lineup(NamedTuple):
    """A maker, a group of makers, or a family."""

    name: str  # typed again, it finds this lineup
    makers: frozenset[str] = frozenset()
    models: frozenset[str] = frozenset()

    def has(self, model: Model) -> bool:
        return model.maker in self.makers or model.id.partition("@")[0] in self.models


class Allowance(NamedTuple):
    """Money for a month, and the use that it has to cover."""

    usd: float
    message: Workload
    messages_a_day: int

    def bill(self, price: Price) -> float:
        return self.message.usd(price) * self.messages_a_day * TimeUnit.MONTH.length.days

    def messages(self, price: Price) -> float:
        """How many the money buys."""
        each = self.message.usd(price)
        return self.usd / each if each else inf


class Ceiling(NamedTuple):
    """The most that a workload may cost."""

    workload: Workload
    usd: float


@dataclass(frozen=True)
class Filters:
    max_price: float | None = None  # 0 asks for a free route
    price_side: PriceSide = "both"
    open_weights: bool = False
    min_context: int | None = None
    wanted: tuple[Lineup, ...] = ()
    excluded: tuple[Lineup, ...] = ()
    closed: bool = False
    images: bool = False
    tools: bool = False
    retired: bool | None = None
    knows: str | None = None  # the earliest knowledge cut-off
    min_speed: float | None = None
    machine: Machine | None = None
    min_price: float | None = None
    max_context: int | None = None
    monthly: Allowance | None = None
    traits: frozenset[Fact] = frozenset()  # each must be known to hold
    licences: frozenset[str] = frozenset()  # any one will do
    min_output: int | None = None
    seller: Seller | None = None  # only its offers count
    released: tuple[date, date] | None = None  # the first and the last day
    ceiling: Ceiling | None = None  # worked out from another model's price, and never typed
    # What was typed but changes no row.
    said_cheap: bool = field(default=False, compare=False)

    def __bool__(self) -> bool:
        return self != NO_FILTERS

    def admits(self, model: Model, settings: RankingSettings) -> bool:
        """Every limit but the machine's, which needs the models' sizes."""
        return self._is_wanted(model) and self._has_facts(model) and self._is_paid(model, settings)

    def _is_paid(self, model: Model, settings: RankingSettings) -> bool:
        if self.max_price is None and self.min_price is None and not (self.monthly or self.ceiling):
            return True
        offer = self.price_for(model)
        if offer is None or (self.monthly and self.monthly.bill(offer) > self.monthly.usd):
            return False
        if self.ceiling and self.ceiling.workload.usd(offer) > self.ceiling.usd + 1e-12:
            return False
        price = self.price_of(model, settings) or 0
        return (self.min_price or 0) - 1e-9 <= price <= (self.max_price or inf) + 1e-9

    def _is_wanted(self, model: Model) -> bool:
        if any(lineup.has(model) for lineup in self.excluded):
            return False
        return not self.wanted or any(lineup.has(model) for lineup in self.wanted)

    def _has_facts(self, model: Model) -> bool:
        # Price feeds give the context, and many models that are run at home are in none.
        context = model.context or (self.machine and self.min_context) or 0
        return bool(
            (model.open_weights or not self.open_weights)
            and (model.open_weights is False or not self.closed)
            and (model.images or not self.images)
            and (model.tools or not self.tools)
            and self.meets_needs(model)
            and (not self.seller or self.seller.lists(model))
            and self.retired in (None, model.retired)
            and (
                not self.released
                or self.released[0] <= (model.released or date.max) <= self.released[1]
            )
            and (model.knowledge or "") >= (self.knows or "")
            and (self.machine or (model.speed or 0) >= (self.min_speed or 0))
            and context >= (self.min_context or 0)
            and (not self.max_context or 0 < context <= self.max_context * _BINARY_SLACK)
        )

    def meets_needs(self, model: Model) -> bool | None:
        """Its traits, licence and output. None where the sources do not tell."""
        met = [FLAGS[trait](model) for trait in self.traits]
        if self.licences:
            met.append(is_under(model, self.licences))
        if self.min_output:
            met.append(model.max_output >= self.min_output if model.max_output else None)
        return False if False in met else None if None in met else True

    def for_media(self) -> "Filters":
        """Those that can hold for an image or video model. To be free or local, it must be open."""
        return Filters(
            open_weights=self.open_weights or bool(self.machine) or self.max_price == 0,
            closed=self.closed,
            wanted=self.wanted,
            excluded=self.excluded,
            retired=self.retired,
            traits=self.traits & {Fact.COMMERCIAL_USE},
            licences=self.licences,
        )

    @property
    def needs_figures(self) -> bool:
        """Whether `for_media` drops anything."""
        machine = None if self.machine == Machine() else self.machine
        rest = replace(self, open_weights=False, images=False, machine=machine)
        return rest != replace(self.for_media(), open_weights=False)

    def less_needs(self) -> "Filters":
        return replace(self, traits=frozenset(), licences=frozenset(), min_output=None)

    def price_for(self, model: Model) -> Price | None:
        """The offer that would apply under these limits."""
        context = self.min_context or 0
        model = model.sold_by(self.seller.providers) if self.seller else model
        if self.max_price != 0:
            return model.price_at(context)
        routes = (r for r in model.free_routes if (r.context or model.context or 0) >= context)
        return next(routes, None)

    def price_of(self, model: Model, settings: RankingSettings) -> float | None:
        """The figure that the price limit applies to."""
        price = self.price_for(model)
        if price is None:
            return None
        if self.price_side in {"input", "output"}:
            return price.input if self.price_side == "input" else price.output
        blended = blended_price(price, settings.cost.blend)
        return max(price.input, blended) if self.price_side == "both" else blended

    def under(self, dollars: float) -> "Filters":
        return replace(self, max_price=dollars, min_price=None, price_side="both")


NO_FILTERS = Filters()
