"""Intelligence against price, with the efficient frontier."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise
from math import log

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from bot.charts import style
from bot.charts.labels import FAR, NEAR, Box, Space, Spot, Wanted
from bot.charts.sheet import LEFT, RIGHT, Sheet, shorten, width_of
from bot.charts.specs import Point, ValueChart
from bot.charts.style import INK, LABEL, MUTED, PAPER, SMALL
from bot.languages import numeral, translated

PLOT_HEIGHT, AXIS_HEIGHT, KEY_ROW = 360, 42, 17
KEY_COLUMNS = 4
MARKERS = "os^DvPX"
LABEL_WIDTH, LABEL_LINE = 170, 11
OTHERS_LABELLED = 6
# A frontier label's line passes over other markers, or it would seem to end at one of them.
OTHERS_LAYER, LEADER_LAYER, FRONTIER_LAYER = 3, 4, 5


def draw_value(chart: ValueChart) -> Figure:
    looks = _looks(chart.points)
    key_rows = -(-len(looks) // KEY_COLUMNS)
    sheet = Sheet(chart.frame, 16 + PLOT_HEIGHT + AXIS_HEIGHT + KEY_ROW * key_rows)
    bounds = Box(LEFT + 26, sheet.top + 16, RIGHT, sheet.top + 16 + PLOT_HEIGHT)
    sheet.write(LEFT, sheet.top + 4, translated("↑ Intelligence"), LABEL, MUTED)
    sheet.write(
        RIGHT,
        bounds.bottom + 28,
        translated("Price per million tokens, log scale →"),
        LABEL,
        MUTED,
        ha="right",
    )
    spot_of = _set_axes(sheet.plot_area(*bounds), chart.points, bounds)

    by_merit = sorted(chart.points, key=lambda point: (-point.intelligence, point.price))
    frontier = [point for point in by_merit if point.efficient]
    sheet.page.plot(*zip(*map(spot_of, frontier), strict=True), color=INK, linewidth=1.2)
    others = [point for point in by_merit if not point.efficient]
    for point in (*others, *frontier):
        look = looks.get(point.maker) or looks[None]
        _marker(sheet, spot_of(point), look, efficient=point.efficient)
    space = Space(bounds, [*map(spot_of, by_merit)], [*pairwise(map(spot_of, frontier))])
    _label(sheet, space, [(spot_of(point), point.name) for point in frontier], efficient=True)
    runners_up = [(spot_of(point), point.name) for point in others[:OTHERS_LABELLED]]
    _label(sheet, space, runners_up, efficient=False)

    column = (RIGHT - LEFT) / KEY_COLUMNS
    for position, (maker, look) in enumerate(looks.items()):
        row, place = divmod(position, KEY_COLUMNS)
        x, y = LEFT + column * place, bounds.bottom + AXIS_HEIGHT + KEY_ROW * row + 8
        _marker(sheet, (x + 5, y), look, efficient=False)
        sheet.write(x + 14, y, shorten(maker or translated("Other"), LABEL, column - 16), LABEL)
    return sheet.figure


def _looks(points: Sequence[Point]) -> dict[str | None, tuple[str, str]]:
    """A colour and a shape for the makers that matter most. None stands for the rest."""
    counts = Counter(point.maker for point in points)
    efficient = {point.maker for point in points if point.efficient}
    makers = sorted(filter(None, counts), key=lambda m: (m not in efficient, -counts[m], m))
    colours = style.maker_colours(makers[: len(MARKERS)])
    looks: dict[str | None, tuple[str, str]] = {
        maker: (colour, marker)
        for (maker, colour), marker in zip(colours.items(), MARKERS, strict=False)
    }
    return looks if looks.keys() == counts.keys() else looks | {None: (style.OTHER, "h")}


def _set_axes(axes: Axes, points: Sequence[Point], bounds: Box) -> Callable[[Point], Spot]:
    prices, scores = [p.price for p in points], [p.intelligence for p in points]
    cheap, dear = min(prices) / 2.8, max(prices) * 1.5
    low, high = min(scores) - 5, max(scores) + max(5, (max(scores) - min(scores)) / 8)
    steps = (1, 2, 5) if dear / cheap < 60 else (1, 3) if dear / cheap < 3000 else (1,)
    ticks = [step * 10.0**power for power in range(-4, 5) for step in steps]
    axes.set_xscale("log")
    axes.minorticks_off()
    amounts = (f"${tick:.2f}" if 0.01 <= tick < 1 else f"${tick:g}" for tick in ticks)
    axes.set_xticks(ticks, list(map(numeral, amounts)))
    axes.set_yticks(range(0, 101, 10 if high - low > 30 else 5))
    axes.set(xlim=(cheap, dear), ylim=(low, high))

    def spot_of(point: Point) -> Spot:
        across = log(point.price / cheap) / log(dear / cheap)
        up = (point.intelligence - low) / (high - low)
        return (
            bounds.left + across * (bounds.right - bounds.left),
            bounds.bottom - up * (bounds.bottom - bounds.top),
        )

    return spot_of


def _marker(sheet: Sheet, spot: Spot, look: tuple[str, str], *, efficient: bool) -> None:
    colour, shape = look
    sheet.page.plot(
        *spot,
        marker=shape,
        markersize=9 if efficient else 8,
        color=colour,
        markeredgecolor=INK if efficient else PAPER,
        markeredgewidth=1.1 if efficient else 0.5,
        zorder=FRONTIER_LAYER if efficient else OTHERS_LAYER,
    )


def _label(
    sheet: Sheet, space: Space, named: Sequence[tuple[Spot, str]], *, efficient: bool
) -> None:
    """The frontier's labels go as far away as they must; others are written only if they fit."""
    forms = [_forms(shorten(name, SMALL, LABEL_WIDTH, bold=efficient)) for _, name in named]

    def size(lines: list[str]) -> tuple[float, float]:
        width = max(width_of(line, SMALL, bold=efficient) for line in lines)
        return width + 4, LABEL_LINE * len(lines) + 2

    wanted = [Wanted(spot, [*map(size, own)]) for (spot, _), own in zip(named, forms, strict=True)]
    for place, own in zip(space.claim(wanted, FAR if efficient else NEAR), forms, strict=True):
        if place is None:
            continue
        layer = LEADER_LAYER if efficient else None
        colour = INK if efficient else MUTED
        sheet.page.plot(*zip(*place.leader, strict=True), color=colour, linewidth=0.7, zorder=layer)
        middle = (place.box.left + place.box.right) / 2
        for row, line in enumerate(own[place.size]):
            y = place.box.top + 1 + LABEL_LINE * (row + 0.5)
            sheet.write(middle, y, line, SMALL, colour, bold=efficient, ha="center")


def _forms(name: str) -> list[list[str]]:
    """On one line, and on two if there is a place to break it."""
    breaks = [at + 1 for at, character in enumerate(name[:-4]) if character in " -" and at > 2]
    if not breaks or len(name) < 10:
        return [[name]]
    cut = min(breaks, key=lambda at: abs(at - len(name) / 2))
    return [[name], [name[:cut].rstrip(), name[cut:]]]
