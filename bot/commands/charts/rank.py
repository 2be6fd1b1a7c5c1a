"""/chart rank"""

from dataclasses import replace

from bot.charts.specs import Bar, Frame, RankChart
from bot.chat.origin import Origin
from bot.commands.charts.plan import Plan, credit
from bot.commands.member.rank import finding
from bot.commands.reading.rank_query import DETAILS, Listing, list_rows, read_query
from bot.commands.shortlist import shortlist
from bot.commands.writing import short_rows
from bot.errors import UserError
from bot.services import Services
from bot.views import brief
from bot.views.paging import page_of
from bot.views.rows import evidence_of, headline, places_on
from bot.wording import figures

# More would be too tall to read in a chat.
MOST_BARS = 20
PRICED_BOARDS = ("cost", "value")


async def plan_ranking(services: Services, text: str, origin: Origin) -> Plan:
    query = await read_query(services, text, origin, "chart rank")
    listing = await list_rows(services, query)
    short = shortlist(services, query, listing)
    rows = listing.rows if DETAILS in query.switches else short.rows
    if not rows:
        raise nothing_listed(listing)
    page = page_of(rows, query.page, min(query.limit or services.config.bot.page_size, MOST_BARS))
    catalogue = listing.catalogue
    models = [catalogue.models[row.model] for row in page.items]
    bars = [
        Bar(
            f"{place}. {model.name}{f' {brief.REPLACED}' * model.replaced}",
            model.maker,
            row.score,
            headline(query.board, row),
            row.interval,
            model.released,
            row.provisional,
        )
        for place, row, model in zip(
            places_on(page, rows, query.board), page.items, models, strict=True
        )
    ]
    prices = [model.official for model in models] if query.board in PRICED_BOARDS else []
    sources = credit(services, evidence_of(catalogue, page.items), prices)
    key = [
        "USD per million tokens" * (query.board == "cost"),
        brief.weights_line(services, listing.ranking),
        "lines show the likely range" * any(bar.interval for bar in bars),
        f"{brief.REPLACED} has a newer version" * any(model.replaced for model in models),
    ]
    subtitle = figures.DOT.join(filter(None, key))
    return Plan(
        RankChart(Frame(finding(replace(short, rows=rows)), subtitle, sources.printed), bars),
        f"{subtitle}.",
        [_in_words(bar) for bar in bars],
        [*short_rows.warnings(short), *sources.notes],
    )


def nothing_listed(listing: Listing) -> UserError:
    if listing.collapsed:
        why = "Only legacy models fit. Add the word legacy to see them."
    elif listing.ranking.rows:
        why = "No model on this board fits those limits."
    else:
        why = " ".join(listing.ranking.caveats) or "No model is on this board yet."
    return UserError(f"There is nothing to draw. {why}")


def _in_words(bar: Bar) -> str:
    likely = f", likely {bar.interval[0]:.0f} to {bar.interval[1]:.0f}" if bar.interval else ""
    return f"{bar.label}: {bar.shown}{likely}{' (few tests)' * bar.provisional}"
