"""/price for one model: in short, in full, and at every host."""

from dataclasses import replace
from typing import Any

from bot.chat.origin import Origin
from bot.chat.reply import BLANK, Block, Bold, Button, Code, Reply, Text
from bot.queries.prices import PriceQuery
from bot.services import Services
from bot.views import brief, offers
from bot.views.freshness import data_notes
from bot.views.paging import page_for
from bot.views.rows import price_data
from bot.views.try_links import try_links
from bot.wording import figures
from bot.wording.messages import line, say, say_count
from scoring.advice.offers import PriceSheet
from scoring.catalogue.entries import Model, Price
from scoring.methods.value import blended_price

HOSTS_PER_PAGE = 8


def price_reply(services: Services, sheet: PriceSheet, query: PriceQuery, origin: Origin) -> Reply:
    if query.every_host:
        reply = _every_host(services, sheet, query, origin)
    else:
        reply = _in_full(services, sheet) if query.details else _in_short(services, sheet)
    return replace(reply, data=_data(sheet.model))


def _in_short(services: Services, sheet: PriceSheet) -> Reply:
    snapshot, model, price = services.snapshot, sheet.model, sheet.listed
    body = _listed_lines(model, price) if price else []
    if not price and model.open_weights:
        body.append(line("Its weights are open, so you can run it yourself"))
    body += _other_offers(sheet)
    tools = []
    if sheet.replacement:
        later, rate = sheet.replacement
        pair = figures.price_pair(rate)
        body.append(line("Replaced by {model}: {price}", model=later.name, price=pair))
        tools.append(brief.card_button(snapshot, later, "price"))
    if model.offers:
        tools.append(_hosts_button(model))
    notes = []
    if price:
        tools.append(brief.details_button(PriceQuery(model)))
        dated = brief.data_date(services, (), [price])
        notes = brief.small_print(say("US dollars; confirm with the provider"), dated)
    else:
        tools.append(brief.card_button(snapshot, model))
    return Reply(_title(sheet), body, notes, [tools, try_links(services, model)[:3]])


def _title(sheet: PriceSheet) -> str:
    name = sheet.model.name
    if sheet.listed:
        rates = offers.rates(sheet.listed)
        return say("{model} costs {rates} per million tokens", model=name, rates=rates)
    if sheet.model.retired:
        return say("{model} is retired", model=name)
    return say("No price is known for {model}", model=name)


def _listed_lines(model: Model, price: Price) -> list[Text]:
    host = offers.host(model, price, tiers=False)
    if model.official:
        whose = say("Official price at {host}", host=host)
    else:
        whose = say("Lowest input price at {host}", host=host)
    lines = [Text(*figures.joined([whose, _cached(price)])), *offers.tier_lines(price)]
    if price.api_id:
        lines.append(line("API id: {id}", id=Code(price.api_id)))
    if model.retired:
        lines.append(line("Retired: its maker no longer sells it"))
    return lines


def _other_offers(sheet: PriceSheet) -> list[Text]:
    model, lines = sheet.model, []
    if found := sheet.undercut:
        price, host = Bold(figures.price_pair(found.price)), offers.host(model, found.price)
        if found.throughout:
            lines.append(line("Cheapest: {price} at {host}", price=price, host=host))
        else:
            lines.append(line("Lowest input price: {price} at {host}", price=price, host=host))
    if model.free_routes:
        host = offers.host(model, model.free_routes[0])
        lines.append(line("Free, with limits, at {host}", host=host))
    return lines


def _in_full(services: Services, sheet: PriceSheet) -> Reply:
    model = sheet.model
    body = _offers_in_full(services, sheet)
    if model.context:
        body += [BLANK, line("Context: {size} tokens", size=figures.tokens(model.context))]
    ages = data_notes(services, (), (model.official, model.cheapest))
    tools = [brief.shorter_button(PriceQuery(model)), _hosts_button(model)]
    return Reply(
        say("{model}: price", model=model.name),
        body,
        notes=[Text(figures.confirm_prices()), *ages],
        buttons=[tools, try_links(services, model)],
    )


def _offers_in_full(services: Services, sheet: PriceSheet) -> list[Block]:
    model, listed, found = sheet.model, sheet.listed, sheet.undercut
    lowest_input = say("Lowest input price")
    if not listed:
        return [line("No provider lists a pay-per-token price for it.")]
    if not model.official:
        lowest = _offer_in_full(services, model, lowest_input, listed)
        return [line("No price from the maker is listed."), BLANK, lowest]
    official = _offer_in_full(services, model, say("Official"), listed)
    if not found:
        return [official, BLANK, line("No provider lists it for less at a believable price.")]
    label = say("Cheapest") if found.throughout else lowest_input
    return [official, BLANK, _offer_in_full(services, model, label, found.price)]


def _offer_in_full(services: Services, model: Model, label: str, price: Price) -> Text:
    blended = figures.dollars(blended_price(price, services.config.ranking.cost.blend))
    lines = [
        line("{label} at {host}", label=Bold(label), host=offers.host(model, price, tiers=False)),
        Text(Bold(figures.DOT.join(filter(None, (offers.rates(price), _cached(price)))))),
        *offers.tier_lines(price),
        line(
            "Blended {blended} · {source}, seen {ago}",
            blended=blended,
            source=figures.linked(figures.source_name(price.source), price.url),
            ago=figures.ago(price.observed_at, services.clock.now()),
        ),
    ]
    return Text(*figures.joined((list(text.spans) for text in lines), "\n"))


def _every_host(services: Services, sheet: PriceSheet, query: PriceQuery, origin: Origin) -> Reply:
    model = sheet.model
    page = page_for(origin, sheet.offers, query.page, HOSTS_PER_PAGE)
    return Reply(
        say_count(
            "{model} has {count} offer",
            "{model} has {count} offers",
            len(sheet.offers),
            model=model.name,
        ),
        [_host_line(model, offer) for offer in page.items],
        [Text(figures.confirm_prices()), *data_notes(services, (), page.items), *page.notes()],
        [[*page.turners(query), brief.shorter_button(PriceQuery(model))]],
    )


def _host_line(model: Model, offer: Price) -> Text:
    price = Bold(figures.price_pair(offer) if offer.input else say("Free"))
    sold = line("{price} at {host}", price=price, host=offers.host(model, offer))
    if offer.set_aside:
        return line("{offer} · set aside: {reason}", offer=sold, reason=offer.set_aside)
    return sold


def _cached(price: Price) -> str:
    if not price.cache_read:
        return ""
    return say("{price} cached", price=figures.dollars(price.cache_read))


def _hosts_button(model: Model) -> Button:
    return Button(say("All hosts"), PriceQuery(model, every_host=True), in_place=True)


def _data(model: Model) -> dict[str, Any]:
    return {
        "model": model.id,
        "name": model.name,
        "price": price_data(model),
        "offers": model.offers,
        "free": model.free_routes,
    }
