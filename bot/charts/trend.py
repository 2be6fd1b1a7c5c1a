"""One model's perception and rank over time."""

from datetime import date, timedelta
from math import ceil, nan

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from bot.charts import style
from bot.charts.sheet import LEFT, RIGHT, SPAN, Sheet, shorten, width_of
from bot.charts.specs import TrendChart
from bot.charts.style import BODY, INK, LABEL, MUTED, SMALL
from bot.languages import date_text, translated

HEADING, AXIS, EMPTY = 26, 28, 26
PERCEPTION_HEIGHT, RANK_HEIGHT = 170, 110
PLOT_LEFT, PLOT_RIGHT = LEFT + 32, RIGHT - 34
# Colour, line style and width: the whole first, then its parts.
LINES = ((style.BLUE, "-", 2.6), (style.VERMILION, "--", 1.3), (INK, ":", 1.4))


def draw_trend(chart: TrendChart) -> Figure:
    upper = HEADING + (PERCEPTION_HEIGHT + AXIS if chart.perception else EMPTY)
    lower = HEADING + (RANK_HEIGHT + AXIS - 8 if chart.ranks else EMPTY)
    sheet = Sheet(chart.frame, upper + lower)
    for top, heading, drawn, draw, otherwise in (
        (sheet.top, translated("Perception"), chart.perception, _perception, chart.no_perception),
        (
            sheet.top + upper,
            chart.rank_label,
            chart.ranks,
            _ranks,
            translated("It is not on this board."),
        ),
    ):
        sheet.write(LEFT, top + 8, shorten(heading, BODY, SPAN, bold=True), BODY, bold=True)
        if drawn:
            draw(sheet, chart, top + HEADING)
        else:
            sheet.write(LEFT, top + HEADING + 4, otherwise, LABEL, MUTED)
    return sheet.figure


def _perception(sheet: Sheet, chart: TrendChart, top: float) -> None:
    axes = _timeline(sheet, chart, top, PERCEPTION_HEIGHT)
    axes.set(ylim=(-3, 103), yticks=range(0, 101, 25))
    key_end: float = RIGHT
    for line, (colour, dashes, width) in reversed([*zip(chart.perception, LINES, strict=False)]):
        days = [day.toordinal() for day, _ in line.points]
        values = [nan if value is None else value for _, value in line.points]
        axes.plot(days, values, dashes, color=colour, linewidth=width)
        sheet.write(key_end, top - 18, line.label, SMALL, MUTED, ha="right")
        key_end -= width_of(line.label, SMALL) + 4
        sheet.page.plot([key_end - 16, key_end], [top - 18] * 2, dashes, color=colour, lw=width)
        key_end -= 26
    day, value = next((d, v) for d, v in reversed(chart.perception[0].points) if v is not None)
    _latest(axes, day, value, f"{value:.0f}", style.BLUE)
    if chart.marker:
        day, text = chart.marker
        axes.axvline(day.toordinal(), color=MUTED, linewidth=1)
        late = day - chart.first > chart.last - day
        axes.annotate(
            text,
            (day.toordinal(), 100 if value < 70 else 0),
            (-4 if late else 4, -12 if value < 70 else 4),
            textcoords="offset points",
            ha="right" if late else "left",
            size=SMALL,
            bbox={"facecolor": style.PAPER, "edgecolor": "none", "pad": 1, "alpha": 0.85},
        )


def _ranks(sheet: Sheet, chart: TrendChart, top: float) -> None:
    axes = _timeline(sheet, chart, top, RANK_HEIGHT)
    days = [day.toordinal() for day, _ in chart.ranks]
    ranks = [rank for _, rank in chart.ranks]
    axes.step(days, ranks, where="post", color=style.GREEN, linewidth=2.6)
    best, worst = max(1, min(ranks) - 1), max(ranks) + 1
    ticks = MaxNLocator(4, integer=True).tick_values(best, worst)
    kept = sorted({max(1, round(tick)) for tick in ticks})
    axes.set_yticks(kept, [f"#{tick}" for tick in kept])
    slack = (kept[-1] - kept[0]) / 12
    axes.set_ylim(kept[-1] + slack, kept[0] - slack)
    _latest(axes, *chart.ranks[-1], f"#{ranks[-1]}", style.GREEN)


def _timeline(sheet: Sheet, chart: TrendChart, top: float, height: float) -> Axes:
    axes = sheet.plot_area(PLOT_LEFT, top, PLOT_RIGHT, top + height)
    span = (chart.last - chart.first).days
    days = [chart.last - timedelta(back) for back in range(0, span + 1, ceil(span / 4))]
    axes.set_xticks([day.toordinal() for day in days], [date_text(day, "MMMd") for day in days])
    axes.set_xlim(chart.first.toordinal(), chart.last.toordinal())
    return axes


def _latest(axes: Axes, day: date, value: float, text: str, colour: str) -> None:
    spot = day.toordinal(), value
    axes.plot(*spot, "o", color=colour, markersize=7, clip_on=False)
    axes.annotate(
        text,
        spot,
        (6, 0),
        textcoords="offset points",
        va="center",
        weight="bold",
        annotation_clip=False,
    )
