"""/chart value"""

from dataclasses import replace

from bot.charts.specs import Frame, Point, ValueChart
from bot.chat.origin import Origin
from bot.chat.reply import Text
from bot.errors import UserError
from bot.features.charts.plan import Plan, credit
from bot.features.charts.rank import nothing_listed
from bot.queries.rankings import RankQuery
from bot.services import Services
from bot.views.headlines import with_limits
from bot.views.listing import listing
from bot.views.rows import evidence_of
from bot.wording import figures
from bot.wording.messages import line, say, say_count
from scoring.advice.frontier import PricedRow, frontier
from scoring.methods.intelligence import NO_INDEX


async def plan_value(services: Services, query: RankQuery, origin: Origin) -> Plan:
    query, short = await listing(services, replace(query, board="intelligence"), origin)
    if not (short.listed or short.collapsed):
        raise nothing_listed(short)
    if not (answer := frontier(short, query.limit)):
        raise UserError(say("There is nothing to draw. None of those models has a price."))
    points = [_point(priced) for priced in answer.points]
    sources = credit(
        services,
        evidence_of(short.survey.catalogue, (priced.row for priced in answer.points)),
        (priced.model.official for priced in answer.points),
    )
    marks = [say("* Few tests.")] if any(p.row.provisional for p in answer.points) else []
    marks += [say("† Has a newer version.")] if any(p.model.legacy for p in answer.points) else []
    title = say("{model} gives the most for the money", model=answer.best_value.name)
    key = [say("On the line, nothing cheaper is smarter.")]
    if NO_INDEX in short.ranking.caveats:
        key.append(say("Rated by our overall score."))
    subtitle = " ".join([*key, *marks])
    summary = say_count(
        "Intelligence and price. Of {count} model, nothing cheaper is smarter than these.",
        "Intelligence and price. Of {count} models, nothing cheaper is smarter than these.",
        len(points),
    )
    pricing = line(
        "Makers' prices, mixed {cache_read:g} cache read : {input:g} input : {output:g} output. "
        "Confirm them with the provider.",
        **dict(services.config.ranking.cost.blend),
    )
    return Plan(
        ValueChart(Frame(with_limits(title, query), subtitle, sources.printed), points),
        summary,
        [_in_words(point) for point in reversed(points) if point.efficient],
        [*map(Text, short.ranking.caveats[:1]), pricing, *sources.notes],
        marks,
    )


def _point(priced: PricedRow) -> Point:
    model, row = priced.model, priced.row
    name = model.name + "*" * row.provisional + "†" * model.legacy
    return Point(name, model.maker, priced.price, row.score, priced.efficient)


def _in_words(point: Point) -> str:
    score, price = figures.score(point.intelligence), figures.dollars(point.price)
    return say("{model}: {score} at {price}", model=point.name, score=score, price=price)
