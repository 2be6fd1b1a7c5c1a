"""A price in words, with whatever sets its offer apart."""

from bot.chat.reply import Bold, Text
from bot.services import Services
from bot.wording import figures
from scoring.catalogue.entries import Model, Price
from scoring.methods.value import blended_price


def rates(price: Price) -> str:
    return f"{figures.dollars(price.input)} in{figures.DOT}{figures.dollars(price.output)} out"


def tier_lines(price: Price) -> list[Text]:
    return [
        Text(
            f"Above {figures.tokens(tier.above)} tokens: {rates(price.for_prompt(tier.above + 1))}"
        )
        for tier in price.tiers
    ]


def conditions(model: Model, price: Price, *, tiers: bool = True) -> list[str]:
    """How an offer differs from the model as its maker serves it."""
    # Feeds round one size differently, such as 1,000,000 and 1,048,576.
    shorter = price.context and model.context and price.context < 0.9 * model.context
    said = [
        price.number_format,
        shorter and f"only {figures.tokens(price.context or 0)} context",
        tiers and price.tiers and f"more above {figures.tokens(price.tiers[0].above)}",
        price.last_known and f"last seen {figures.day(price.observed_at.date())}",
    ]
    return [str(condition) for condition in said if condition]


def where(model: Model, price: Price, *, tiers: bool = True) -> str:
    provider = (model.maker if price.makers_own else None) or price.provider
    differences = ", ".join(conditions(model, price, tiers=tiers))
    return f"at {provider}" + (f" ({differences})" if differences else "")


def undercutting(model: Model) -> tuple[str, Price] | None:
    """The offer with a lower input price than the maker's, and what it may be called."""
    official, cheapest = model.official, model.cheapest
    if not official or not cheapest or _rates(cheapest) == _rates(official):
        return None
    cached = official.input if official.cache_read is None else official.cache_read
    dearer = cheapest.output > official.output or (cheapest.cache_read or cheapest.input) > cached
    return "Lowest input price" if dearer else "Cheapest", cheapest


def _rates(price: Price) -> tuple[float, float]:
    return price.input, price.output


def offer_in_full(services: Services, model: Model, label: str, price: Price) -> Text:
    cached = "" if price.cache_read is None else f"{figures.dollars(price.cache_read)} cached"
    blended = figures.dollars(blended_price(price, services.config.ranking.cost.blend))
    tiers = [f"\n{line.spans[0]}" for line in tier_lines(price)]
    return Text(
        Bold(label),
        f" {where(model, price, tiers=False)}\n",
        Bold(figures.DOT.join(filter(None, (rates(price), cached)))),
        *tiers,
        f"\nBlended {blended}{figures.DOT}",
        figures.linked(figures.source_name(price.source), price.url),
        f", seen {figures.ago(price.observed_at, services.clock.now())}",
    )
