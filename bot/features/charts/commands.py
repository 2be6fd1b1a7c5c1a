"""/chart"""

from collections.abc import Awaitable, Callable
from typing import Any

from bot.chat.origin import Origin
from bot.chat.reply import Image, Reply, Text
from bot.declaration import Argument, Command
from bot.features.charts.compare import plan_comparison
from bot.features.charts.plan import Plan
from bot.features.charts.rank import plan_ranking
from bot.features.charts.trend import plan_trend
from bot.features.charts.value import plan_value
from bot.languages import Language, current_language, speaking
from bot.queries.charts import ChartKind, ChartQuery
from bot.services import Services
from bot.wording.messages import say

# Each takes the query that its kind of chart is of.
_PLANNERS: dict[ChartKind, Callable[[Services, Any, Origin], Awaitable[Plan]]] = {
    "rank": plan_ranking,
    "value": plan_value,
    "trend": plan_trend,
    "compare": plan_comparison,
}


async def show_chart(services: Services, query: ChartQuery, origin: Origin) -> Reply:
    plan = await _PLANNERS[query.kind](services, query.of, origin)
    title, facts = plan.chart.frame.title, "; ".join(plan.facts)
    alt = say("Chart: {title}. {summary} {facts}.", title=title, summary=plan.summary, facts=facts)
    data = {"kind": query.kind, "title": title, "alt": alt}
    if not origin.can_attach:
        small_print = [*plan.caveats, say("The bot may not attach pictures here.")]
        body = [Text(line) for line in (plan.summary, *plan.facts)]
        return Reply(title, body, [*map(Text, small_print), *plan.notes], data=data)
    studio, data_dir = services.charts, services.setup.data_dir
    if await studio.can_write(current_language(), data_dir):
        png = await studio.draw(plan.chart, data_dir)
    else:
        with speaking(Language.ENGLISH):
            in_english = await _PLANNERS[query.kind](services, query.of, origin)
            png = await studio.draw(in_english.chart, data_dir)
    return Reply(title, notes=plan.notes, image=Image(png, f"{query.kind}.png", alt), data=data)


COMMANDS = (
    Command(
        ChartQuery,
        "A picture of a ranking, of value for money, of a trend or of models side by side",
        show_chart,
        (
            Argument("kind", "What to draw", required=True, choices=tuple(_PLANNERS)),
            Argument("of", "A board for rank, a model for trend, or A vs B for compare"),
        ),
        examples=(
            "chart rank coding",
            "chart value",
            "chart trend opus 5",
            "chart compare opus 5 vs kimi k3",
        ),
    ),
)
