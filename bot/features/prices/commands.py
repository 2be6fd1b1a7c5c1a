"""/price and /cost"""

from bot.chat.origin import Origin
from bot.chat.reply import Reply
from bot.declaration import MODEL, Argument, Command, Kind
from bot.errors import UserError
from bot.features.prices.cost_view import cost_reply
from bot.features.prices.price_view import price_reply
from bot.queries.prices import CostQuery, PriceQuery
from bot.services import Services
from bot.views.family_list import as_its_family, family_prices
from bot.views.media import without_figures
from bot.wording.messages import say
from scoring.advice.bills import bill_for
from scoring.advice.offers import price_sheet
from scoring.advice.roster import roster
from scoring.families import Family
from scoring.methods.settings import OVERALL


async def price(services: Services, query: PriceQuery, origin: Origin) -> Reply:
    catalogue = services.snapshot.catalogue
    if unknown := without_figures(services, [query.subject]):
        return unknown
    if not isinstance(query.subject, Family):
        return price_reply(services, price_sheet(catalogue, query.subject), query, origin)
    members = roster(services.survey, query.subject, OVERALL)
    listing = family_prices(services, members)
    if not members.only:
        return listing
    sheet = price_sheet(catalogue, members.only)
    return as_its_family(price_reply(services, sheet, query, origin), listing)


async def cost(services: Services, query: CostQuery, origin: Origin) -> Reply:
    if unknown := without_figures(services, query.subjects):
        return unknown
    if not (bill := bill_for(services.survey, query.subjects, query.usage)):
        raise UserError(say("No ranked model has a price for that. See /sources."))
    return cost_reply(services, bill, query)


COMMANDS = (
    Command(
        PriceQuery,
        "What a model or a family costs, and where it is cheapest",
        price,
        (MODEL,),
        examples=("price opus 5", "price gemini", "price kimi k3 all"),
    ),
    Command(
        CostQuery,
        "What a workload costs on up to four models, or how far a budget goes",
        cost,
        (
            Argument("models", "Up to four, such as opus vs gemini", Kind.MODEL),
            Argument("usage", "Such as 10m in 2m out, 5m cache writes, batch, 8 hours a day or $5"),
        ),
        examples=("cost opus 5 10m in 2m out", "cost claude vs gemini 500 messages a day"),
    ),
)
