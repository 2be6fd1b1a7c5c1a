"""/chart"""

from collections.abc import Awaitable, Callable

from bot.alerts.words import NoSenseError, UnclearError, board_words, nearest, plain, quoted
from bot.chat.origin import Origin
from bot.chat.reply import Button, Image, Reply, Text
from bot.commands.charts.compare import plan_comparison
from bot.commands.charts.plan import Plan
from bot.commands.charts.rank import plan_ranking
from bot.commands.charts.trend import plan_trend
from bot.commands.charts.value import plan_value
from bot.commands.declaration import Argument, Command, Request
from bot.services import Services

KINDS: dict[str, Callable[[Services, str, Origin], Awaitable[Plan]]] = {
    "rank": plan_ranking,
    "value": plan_value,
    "trend": plan_trend,
    "compare": plan_comparison,
}
USAGE = "Try /chart rank coding, /chart value, /chart trend NAME or /chart compare A vs B."


async def show_chart(services: Services, request: Request) -> Reply:
    kind, text = _read_kind(services, request.text)
    plan = await KINDS[kind](services, text, request.origin)
    title = plan.chart.frame.title
    alt = f"Chart: {title}. {plan.summary} {'; '.join(plan.facts)}."
    data = {"kind": kind, "title": title, "alt": alt}
    if not request.origin.can_attach:
        small_print = [*plan.caveats, "The bot may not attach pictures here."]
        body = [Text(line) for line in (plan.summary, *plan.facts)]
        return Reply(title, body, [*map(Text, small_print), *plan.notes], data=data)
    png = await services.charts.draw(plan.chart, services.setup.data_dir)
    return Reply(title, notes=plan.notes, image=Image(png, f"{kind}.png", alt), data=data)


def _read_kind(services: Services, text: str) -> tuple[str, str]:
    """The kind may stand anywhere, and a board alone means its ranking."""
    words = text.split()
    plains = [plain(word) for word in words]
    # "value" is a board too, so any other kind goes before it.
    for kind in sorted(KINDS, key="value".__eq__):
        if kind in plains:
            del words[plains.index(kind)]
            return kind, " ".join(words)
    if board_words(services.config.ranking).keys() & set(plains):
        return "rank", text
    if not words:
        choices = [Button("Ranking", "chart rank"), Button("Value", "chart value")]
        raise UnclearError(f"Which chart? {USAGE}", choices)
    choices = [
        Button(kind, " ".join(["chart", kind, *words[1:]])) for kind in nearest(words[0], KINDS, 1)
    ]
    error = UnclearError if choices else NoSenseError
    raise error(f"{quoted(words[0])} is not a kind of chart. {USAGE}", choices)


COMMANDS = (
    Command(
        "chart",
        "A picture of a ranking, of value for money, of a trend or of models side by side",
        show_chart,
        (
            Argument("kind", "What to draw", required=True, choices=tuple(KINDS)),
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
