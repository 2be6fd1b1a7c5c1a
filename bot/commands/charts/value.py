"""/chart value"""

from dataclasses import replace
from math import inf

from bot.alerts.words import board_words, plain
from bot.charts.specs import Frame, Point, ValueChart
from bot.chat.origin import Origin
from bot.chat.reply import Text
from bot.commands.charts.plan import Plan, credit
from bot.commands.charts.rank import nothing_listed
from bot.commands.reading.rank_query import list_rows, read_query
from bot.commands.writing import short_rows
from bot.errors import UserError
from bot.services import Services
from bot.views.rows import evidence_of
from bot.wording import figures
from scoring.methods.settings import OVERALL
from scoring.ranking import COLLAPSING_BOARDS
from scoring.rows import Row


async def plan_value(services: Services, text: str, origin: Origin) -> Plan:
    boards = board_words(services.config.ranking)
    for word in map(plain, text.split()):
        if boards.get(word) not in (None, OVERALL, *COLLAPSING_BOARDS):
            raise UserError(f"The value chart takes no board. Try /chart rank {boards[word]}.")
    limits = " ".join(word for word in text.split() if plain(word) not in boards)
    query = await read_query(services, f"intelligence {limits}", origin, "chart value")
    everything = replace(query, switches=query.switches | {"legacy"})
    listing = await list_rows(services, everything)
    if not listing.rows:
        raise nothing_listed(listing)
    catalogue = listing.catalogue
    prices = {row.model: row.score for row in services.rankings.get("cost", "cost").rows}
    priced = [
        (price, row)
        for row in listing.rows[: query.limit]
        if (price := prices.get(row.model.partition("@")[0]))
    ]
    if not priced:
        raise UserError("There is nothing to draw. None of those models has a price.")
    points: dict[Row, Point] = {}
    best = -inf
    for price, row in sorted(priced, key=lambda pair: (pair[0], -pair[1].score)):
        model, efficient = catalogue.models[row.model], row.score > best
        best = max(best, row.score)
        # A legacy model can still be bought, so the frontier would be untrue without it.
        if efficient or not model.legacy or query == everything:
            name = model.name + "*" * row.provisional + "†" * model.legacy
            points[row] = Point(name, model.maker, price, row.score, efficient)
    sources = credit(
        services,
        evidence_of(catalogue, points),
        (catalogue.models[row.model].official for row in points),
    )
    marks = [
        meaning
        for meaning in ("* Few tests.", "† Has a newer version.")
        if any(meaning[0] in point.name for point in points.values())
    ]
    blend = services.config.ranking.cost.blend
    pricing = (
        f"Makers' prices, mixed {blend.cache_read:g} cache read : {blend.input:g} input : "
        f"{blend.output:g} output. Confirm them with the provider."
    )
    count = figures.plural(len(points), "model")
    worth = {row.model: row.score for row in services.rankings.get("value", "value").rows}
    current = [row for row in points if not catalogue.models[row.model].legacy] or list(points)
    winner = max(current, key=lambda row: worth.get(row.model, 0))
    name = catalogue.models[winner.model].name
    title = f"{name} gives the most for the money{short_rows.limits(query)}"
    subtitle = " ".join(["On the line, nothing cheaper is smarter.", *marks])
    frame = Frame(title, subtitle, sources.printed)
    frontier = [
        f"{point.name}: {figures.score(point.intelligence)} at {figures.dollars(point.price)}"
        for point in reversed(points.values())
        if point.efficient
    ]
    return Plan(
        ValueChart(frame, list(points.values())),
        f"Intelligence and price. Of {count}, nothing cheaper is smarter than these.",
        frontier,
        [*map(Text, (*listing.ranking.caveats[:1], pricing)), *sources.notes],
        marks,
    )
