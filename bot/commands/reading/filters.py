"""The limits that /rank, /pick, /chart and questions take."""

from dataclasses import dataclass, field, replace

from bot.alerts.words import board_words
from bot.commands.reading.amounts import PriceLimit, take_context, take_cut_off, take_price
from bot.commands.reading.lineups import Lineup, take_lineups
from bot.commands.reading.machine import Machine, take_machine
from bot.commands.reading.vocabulary import phrases
from bot.leaderboards.snapshot import Snapshot
from scoring.advice.settings import AdviceSettings
from scoring.catalogue.entries import Model, Price
from scoring.methods.settings import RankingSettings
from scoring.methods.value import blended_price

# With no side typed, a limit holds for the input price and for the blend.
BOTH = "both"
# In this order, since "not retired" holds "retired".
_WORDS = ("on_sale", "retired", "open", "closed", "free", "cheap", "fast", "images", "tools")


@dataclass(frozen=True)
class Filters:
    max_price: float | None = None  # 0 asks for a free route
    price_side: str = "blended"
    open_weights: bool = False
    min_context: int | None = None
    makers: tuple[str, ...] = ()
    lineups: tuple[Lineup, ...] = ()  # wanted beside `makers`
    excluded: tuple[Lineup, ...] = ()
    closed: bool = False
    images: bool = False
    tools: bool = False
    retired: bool | None = None
    knows: str | None = None  # the earliest knowledge cut-off
    min_speed: float | None = None
    machine: Machine | None = None
    # What was typed but changes no row.
    said_cheap: bool = field(default=False, compare=False)
    foreign_currency: bool = field(default=False, compare=False)
    speeds_unknown: bool = field(default=False, compare=False)

    def __bool__(self) -> bool:
        return self != _NONE

    def admits(self, model: Model, settings: RankingSettings) -> bool:
        """Every limit but the machine's, which needs the models' sizes."""
        if not (self._is_wanted(model) and self._has_facts(model)):
            return False
        if self.max_price is None:
            return True
        if self.max_price == 0:
            return self.price_for(model) is not None
        price = self.price_of(model, settings)
        return price is not None and price <= self.max_price + 1e-9

    def _is_wanted(self, model: Model) -> bool:
        if any(lineup.has(model) for lineup in self.excluded):
            return False
        named = model.maker in self.makers or any(lineup.has(model) for lineup in self.lineups)
        return named or not (self.makers or self.lineups)

    def _has_facts(self, model: Model) -> bool:
        # Price feeds give the context, and many models that are run at home are in none.
        context = model.context or (self.machine and self.min_context) or 0
        return bool(
            (model.open_weights or not self.open_weights)
            and (model.open_weights is False or not self.closed)
            and (model.images or not self.images)
            and (model.tools or not self.tools)
            and self.retired in (None, model.retired)
            and (model.knowledge or "") >= (self.knows or "")
            and (model.speed or 0) >= (self.min_speed or 0)
            and context >= (self.min_context or 0)
        )

    def price_for(self, model: Model) -> Price | None:
        """The offer that would apply under these limits."""
        context = self.min_context or 0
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
        return max(price.input, blended) if self.price_side == BOTH else blended

    def under(self, dollars: float) -> "Filters":
        return replace(self, max_price=dollars, price_side=BOTH)

    def phrases(self) -> list[str]:
        """For people, and in a form that `take_filters` reads back."""
        context = f"{(self.min_context or 0) / 1000:.3f}".rstrip("0").rstrip(".") + "K"
        said = [
            *(self.machine.phrases() if self.machine else ["open weights"] * self.open_weights),
            self.closed and "closed weights",
            self._price_phrase(),
            self.min_context and f"{context.replace('000K', 'M')} context",
            self.images and "images",
            self.tools and "tools",
            self.knows and f"cut-off from {self.knows}",
            self.min_speed and "fast",
            {True: "retired", False: "on sale", None: ""}[self.retired],
            *self.makers,
            *(lineup.name for lineup in self.lineups),
            *(f"not {lineup.name}" for lineup in self.excluded),
        ]
        return [str(phrase) for phrase in said if phrase]

    def _price_phrase(self) -> str:
        if not self.max_price:
            return "" if self.max_price is None else "free"
        limit = f"{self.max_price:.9f}".rstrip("0").rstrip(".")
        limit += "0" * (len(limit.partition(".")[2]) == 1)
        return f"under ${limit}" + ("" if self.price_side == BOTH else f" {self.price_side}")


_NONE = Filters()


def take_filters(snapshot: Snapshot, text: str, reserved: set[str]) -> tuple[Filters, str]:
    """The limits in `text`, and its other words. A `reserved` word never names a maker."""
    if reserved.issuperset(text.split()):
        return _NONE, text
    filters, text = take_limits(text.casefold(), snapshot.config.advice)
    if filters.min_speed and not any(model.speed for model in snapshot.catalogue.models.values()):
        filters = replace(filters, min_speed=None, speeds_unknown=True)
    wanted, excluded, text = take_lineups(snapshot, text, reserved)
    return _with(filters, wanted, excluded), text


def with_lineups(snapshot: Snapshot, filters: Filters, text: str) -> Filters:
    """With the makers and families in `text`, if it names any."""
    reserved = {
        "with",
        *board_words(snapshot.config.ranking),
        *" ".join(filters.phrases()).casefold().split(),
    }
    wanted, excluded, _ = take_lineups(snapshot, text, reserved)
    return _with(filters, wanted, excluded) if wanted or excluded else filters


def _with(filters: Filters, wanted: tuple[Lineup, ...], excluded: tuple[Lineup, ...]) -> Filters:
    makers = tuple(lineup.name for lineup in wanted if lineup.name in lineup.makers)
    lineups = tuple(lineup for lineup in wanted if lineup.name not in makers)
    return replace(filters, makers=makers, lineups=lineups, excluded=excluded)


def take_limits(text: str, advice: AdviceSettings) -> tuple[Filters, str]:
    """Every limit that names no maker, from casefolded text."""
    machine, text = take_machine(text)
    knows, text = take_cut_off(text)
    price, text = take_price(text)
    context, text = take_context(text)
    said = set()
    for word in _WORDS:
        text, count = phrases("limits", word).subn(" ", text)
        said |= {word} if count else set()
    cheap = "cheap" in said and not price
    # Whatever runs at home is free.
    if not price and not machine and said & {"free", "cheap"}:
        price = PriceLimit(advice.cheap_price if cheap else 0, None, foreign=False)
    filters = Filters(
        price.dollars if price else None,
        (price.side or BOTH) if price else _NONE.price_side,
        open_weights="open" in said or machine is not None,
        min_context=context,
        closed="closed" in said,
        images="images" in said,
        tools="tools" in said,
        retired=True if "retired" in said else False if "on_sale" in said else None,
        knows=knows,
        min_speed=advice.fast_tokens_per_second if "fast" in said else None,
        machine=machine,
        said_cheap=cheap,
        foreign_currency=bool(price and price.foreign),
    )
    return filters, text
