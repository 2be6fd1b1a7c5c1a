"""A price in words, with whatever sets its offer apart."""

from bot.chat.reply import Text
from bot.wording import figures
from bot.wording.messages import line, say
from scoring.advice.offers import seller, shorter_context
from scoring.catalogue.entries import Model, Price


def rates(price: Price) -> str:
    sent, received = figures.dollars(price.input), figures.dollars(price.output)
    return say("{input} in · {output} out", input=sent, output=received)


def tier_lines(price: Price) -> list[Text]:
    return [
        line(
            "Above {size} tokens: {rates}",
            size=figures.tokens(tier.above),
            rates=rates(price.for_prompt(tier.above + 1)),
        )
        for tier in price.tiers
    ]


def host(model: Model, price: Price, *, tiers: bool = True) -> str:
    """Who sells it, and in brackets how that differs from the model as its maker serves it."""
    name, differences = seller(model, price), _conditions(model, price, tiers=tiers)
    return f"{name} ({', '.join(differences)})" if differences else name


def _conditions(model: Model, price: Price, *, tiers: bool) -> list[str]:
    said = [price.number_format] if price.number_format else []
    if context := shorter_context(model, price):
        said.append(say("only {size} context", size=figures.tokens(context)))
    if tiers and price.tiers:
        said.append(say("more above {size}", size=figures.tokens(price.tiers[0].above)))
    if price.last_known:
        said.append(say("last seen {day}", day=figures.day(price.observed_at.date())))
    return said
