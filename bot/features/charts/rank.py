"""/chart rank"""

from bot.charts.specs import Bar, Frame, RankChart
from bot.chat.origin import Origin
from bot.errors import UserError
from bot.features.charts.plan import Plan, credit
from bot.queries.rankings import RankQuery
from bot.services import Services
from bot.views import brief
from bot.views.headlines import summit_sentence, warnings
from bot.views.listing import listing
from bot.views.paging import page_of
from bot.views.rows import evidence_of, headline, place_label
from bot.wording import figures
from bot.wording.messages import say
from scoring.advice.shortlist import Shortlist
from scoring.advice.summit import summit_of
from scoring.rows import Row

# More would be too tall to read in a chat.
MOST_BARS = 20
PRICED_BOARDS = ("cost", "value")


async def plan_ranking(services: Services, query: RankQuery, origin: Origin) -> Plan:
    query, short = await listing(services, query, origin)
    config, board = services.config, short.ranking.board
    rows = short.listed if query.details else short.rows
    if not rows:
        raise nothing_listed(short)
    summit = summit_of(short, config.bot.page_size, config.perception.prior_score)
    page = page_of(rows, query.page, min(query.limit or config.bot.page_size, MOST_BARS))
    bars = [_bar(short, row) for row in page.items]
    models = [short.model(row) for row in page.items]
    prices = [model.official for model in models] if board in PRICED_BOARDS else []
    sources = credit(services, evidence_of(short.survey.catalogue, page.items), prices)
    key = [say("USD per million tokens")] if board == "cost" else []
    key.append(brief.weights_line(services, short.ranking))
    if any(bar.interval for bar in bars):
        key.append(say("lines show the likely range"))
    if any(map(short.is_replaced, page.items)):
        key.append(say("{mark} has a newer version", mark=brief.REPLACED))
    if any(bar.released for bar in bars):
        key.append(say("release dates run from green (newest) to red"))
    subtitle = figures.DOT.join(key)
    return Plan(
        RankChart(Frame(summit_sentence(summit, query), subtitle, sources.printed), bars),
        f"{subtitle}.",
        [_in_words(bar) for bar in bars],
        [*warnings(short), *sources.notes],
    )


def nothing_listed(short: Shortlist) -> UserError:
    if short.collapsed:
        reason = say("Only legacy models fit. Add the word legacy to see them.")
    elif short.ranking.rows:
        reason = say("No model on this board fits those limits.")
    else:
        reason = " ".join(short.ranking.caveats) or say("No model is on this board yet.")
    return UserError(say("There is nothing to draw. {reason}", reason=reason))


def _bar(short: Shortlist, row: Row) -> Bar:
    model, shown = short.model(row), headline(short.ranking.board, row)
    mark = brief.REPLACED if short.is_replaced(row) else ""
    label = f"{place_label(short, row)} {model.name} {mark}".rstrip()
    return Bar(label, model.maker, row.score, shown, row.interval, model.released, row.provisional)


def _in_words(bar: Bar) -> str:
    figure = bar.shown
    if bar.interval:
        low, high = bar.interval
        figure = say("{score}, likely {low:.0f} to {high:.0f}", score=figure, low=low, high=high)
    if bar.provisional:
        return say("{model}: {figure} (few tests)", model=bar.label, figure=figure)
    return f"{bar.label}: {figure}"
