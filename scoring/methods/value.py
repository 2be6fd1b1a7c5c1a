"""Boards `cost` and `value`: mekiki's blended price, and intelligence for the money."""

from math import log10
from statistics import median
from typing import NamedTuple

from scoring.catalogue.entries import Catalogue, Price
from scoring.methods.index import published_edition
from scoring.methods.intelligence import listed_measures, tier_of
from scoring.methods.settings import Blend, RankingSettings, ValueSettings
from scoring.methods.tables import Standing, Table, table_of
from scoring.rounding import round_half_up


class Costing(NamedTuple):
    """Prices are USD per million tokens."""

    blended: float
    run_cost: float | None = None
    # Millions of tokens in a typical run of the index. Known whenever `run_cost` is.
    typical_tokens: float | None = None

    @property
    def effective(self) -> float:
        if self.run_cost and self.typical_tokens:
            return self.run_cost / self.typical_tokens
        return self.blended


def cost_table(catalogue: Catalogue, intelligence: Table, settings: RankingSettings) -> Table:
    standings = (
        # Nine places, so that a blend of exactly a tier's price is not a hair under it.
        Standing(model, cost.blended, tier=tier_of(round(cost.blended, 9), settings.cost.tiers))
        for model, cost in costings(catalogue, intelligence, settings).items()
    )
    return table_of(standings, catalogue)


def value_table(catalogue: Catalogue, intelligence: Table, settings: RankingSettings) -> Table:
    costs, value = costings(catalogue, intelligence, settings), settings.value
    standings = []
    for standing in intelligence.standings:
        score = value_of(standing.score, costs[standing.model], value)
        tier = tier_of(round_half_up(score), value.tiers)
        standings.append(standing._replace(score=score, tier=tier))
    caveats = intelligence.caveats
    if not any(cost.run_cost for cost in costs.values()):
        caveats += ("No run costs are known, so blended prices are used.",)
    return Table(tuple(standings), caveats)


def value_of(intelligence: float, cost: Costing, settings: ValueSettings) -> float:
    cheap = cheapness(cost.effective, settings)
    return float(intelligence**settings.intelligence_exponent * cheap**settings.cheapness_exponent)


def costings(
    catalogue: Catalogue, intelligence: Table, settings: RankingSettings
) -> dict[str, Costing]:
    """For every listed model."""
    edition = published_edition(catalogue)
    index = catalogue.by_benchmark[edition.benchmark] if edition else {}
    rated = [standing.model for standing in intelligence.standings]
    blended = {
        model: blended_price(price, settings.cost.blend)
        for model in (listed_measures(catalogue, settings.intelligence) if edition else rated)
        if (price := catalogue.models[model].official)
    }
    run_costs = {
        model: cost
        for model in blended
        if model in index and (cost := index[model].row.run_cost) and cost > 0
    }
    tokens = [cost / blended[model] for model, cost in run_costs.items() if blended[model] > 0]
    if not tokens:
        return {model: Costing(price) for model, price in blended.items()}
    typical = median(tokens)
    return {
        model: Costing(price, run_costs.get(model), typical) for model, price in blended.items()
    }


def blended_price(price: Price, blend: Blend) -> float:
    cached = cache_price(price)
    paid = blend.cache_read * cached + blend.input * price.input + blend.output * price.output
    return paid / blend.total


def cache_price(price: Price) -> float:
    return price.input if price.cache_read is None else min(price.cache_read, price.input)


def cheapness(price: float, settings: ValueSettings) -> float:
    """100 less the cost index, which runs on a log scale from the cheapest price to the dearest."""
    low, high = settings.cheapest_price, settings.dearest_price
    cost_index = 100 * log10(min(max(price, low), high) / low) / log10(high / low)
    return max(100 - cost_index, settings.min_cheapness)
