"""/price"""

from dataclasses import replace
from urllib.parse import quote

from bot.alerts.words import find_subject, take, take_details
from bot.chat.origin import Origin
from bot.chat.reply import BLANK, Block, Bold, Button, Code, LinkButton, Reply, Text
from bot.commands.declaration import Command, Request
from bot.commands.member.vote import MODEL
from bot.commands.writing.family_list import family_list
from bot.services import Services
from bot.views import brief, offers
from bot.views.freshness import data_notes
from bot.views.paging import page_for, take_page
from bot.views.rows import price_data
from bot.wording import figures
from scoring.catalogue.entries import Model, later_releases
from scoring.families import Family

HOSTS_PER_PAGE = 8
_EVERY_HOST = dict.fromkeys(("all", "hosts", "providers", "offers"), True)


async def show_price(services: Services, request: Request) -> Reply:
    number, text = take_page(request.text)
    details, text = take_details(text)
    every_host, name = take(text, _EVERY_HOST, "option")
    model = find_subject(services.snapshot, name, "price")
    if isinstance(model, Family):
        return family_list(services, model, "price")
    if every_host:
        reply = _hosts(services, model, request.origin, number)
    else:
        reply = _in_full(services, model) if details else _in_short(services, model)
    data = {"model": model.id, "name": model.name, "price": price_data(model)}
    return replace(reply, data=data | {"offers": model.offers, "free": model.free_routes})


def _in_short(services: Services, model: Model) -> Reply:
    snapshot, price = services.snapshot, model.price_at()
    command = f"price {snapshot.reference(model.id)}"
    newer = [m for m in later_releases(model, snapshot.catalogue.models) if m.price_at()][-1:]
    body = []
    if price is None:
        title = (
            f"{model.name} is retired" if model.retired else f"No price is known for {model.name}"
        )
        body += [Text("Its weights are open, so you can run it yourself")] * bool(
            model.open_weights
        )
    else:
        title = f"{model.name} costs {offers.rates(price)} per million tokens"
        whose = "Official price" if model.official else "Lowest input price"
        cached = price.cache_read and f"{figures.DOT}{figures.dollars(price.cache_read)} cached"
        body = [Text(f"{whose} {offers.where(model, price, tiers=False)}{cached or ''}")]
        body += offers.tier_lines(price)
        body += [Text("API id: ", Code(price.api_id))] if price.api_id else []
        body += [Text("Retired: its maker no longer sells it")] * model.retired
    if found := offers.undercutting(model):
        label, offer = found
        body.append(
            Text(f"{label}: ", Bold(figures.price_pair(offer)), f" {offers.where(model, offer)}")
        )
    body += [Text(f"Free, with limits, {offers.where(model, r)}") for r in model.free_routes[:1]]
    body += [
        Text(f"Replaced by {later.name}: {figures.price_pair(rate)}")
        for later in newer
        if (rate := later.price_at())
    ]
    tools = [brief.card_button(snapshot, later, "price") for later in newer]
    tools += [Button("All hosts", f"{command} all", in_place=True)] * bool(model.offers)
    tools.append(brief.details_button(command) if price else brief.card_button(snapshot, model))
    dated = brief.data_date(services, (), filter(None, [price]))
    notes = brief.small_print("US dollars; confirm with the provider", dated) if price else []
    return Reply(title, body, notes, [tools, try_links(services, model)[:3]])


def _in_full(services: Services, model: Model) -> Reply:
    official, cheapest = model.official, model.cheapest
    body: list[Block] = [Text("No price from the maker is listed.")]
    if official:
        body = [offers.offer_in_full(services, model, "Official", official)]
    if found := offers.undercutting(model):
        body += [BLANK, offers.offer_in_full(services, model, *found)]
    elif official:
        body += [BLANK, Text("No provider lists it for less at a believable price.")]
    elif cheapest:
        body += [BLANK, offers.offer_in_full(services, model, "Lowest input price", cheapest)]
    else:
        body = [Text("No provider lists a pay-per-token price for it.")]
    if model.context:
        body += [BLANK, Text(f"Context: {figures.tokens(model.context)} tokens")]
    command = f"price {services.snapshot.reference(model.id)}"
    tools = [brief.shorter_button(command), Button("All hosts", f"{command} all", in_place=True)]
    return Reply(
        f"{model.name}: price",
        body,
        notes=[Text(figures.CONFIRM_PRICES), *data_notes(services, (), (official, cheapest))],
        buttons=[tools, try_links(services, model)],
    )


def _hosts(services: Services, model: Model, origin: Origin, number: int | None) -> Reply:
    # A host may list one offer under several ids, and both price sources may list it.
    distinct = {
        (offer.input, offer.output, offers.where(model, offer), offer.set_aside): offer
        for offer in (*model.free_routes, *model.offers)
    }
    every = sorted(distinct.values(), key=lambda offer: bool(offer.set_aside))
    page = page_for(origin, every, number, HOSTS_PER_PAGE)
    body = [
        Text(
            Bold(figures.price_pair(offer) if offer.input else "Free"),
            f" {offers.where(model, offer)}",
            f"{figures.DOT}set aside: {offer.set_aside}" if offer.set_aside else "",
        )
        for offer in page.items
    ]
    command = f"price {services.snapshot.reference(model.id)}"
    return Reply(
        f"{model.name} has {figures.plural(len(every), 'offer')}",
        body,
        [Text(figures.CONFIRM_PRICES), *data_notes(services, (), page.items), *page.notes()],
        [[*page.turners(f"{command} all"), brief.shorter_button(command)]],
    )


def try_links(services: Services, model: Model) -> list[LinkButton]:
    """The operator's "try this model" links. Nothing that ranks ever sees them."""
    return [
        LinkButton(
            f"{link.label} (affiliate)" if link.affiliate else link.label,
            link.url.replace("{model}", quote(model.id, safe="")),
        )
        for link in services.config.bot.links
        if link.applies_to(model)
    ][:5]


COMMANDS = (
    Command(
        "price",
        "What a model or a family costs, and where it is cheapest",
        show_price,
        (MODEL,),
        examples=("price opus 5", "price gemini", "price kimi k3 all"),
    ),
)
