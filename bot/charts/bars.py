"""The charts made of bars: a ranking, and models side by side."""

from collections.abc import Sequence
from datetime import date

from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from matplotlib.patheffects import withStroke

from bot.charts import style
from bot.charts.sheet import LEFT, RIGHT, SPAN, Sheet, shorten, width_of
from bot.charts.specs import Bar, CompareChart, Group, RankChart
from bot.charts.style import BODY, INK, LABEL, MUTED, PAPER, SMALL
from bot.languages import date_text, translated

RANK_ROW, RANK_BAR = 43, 17
DATE_WIDTH = 82
KEY_ROW, HEADING_ROW, GROUP_LABEL, PAIR_ROW, PAIR_BAR = 19, 28, 22, 15, 13
# Far apart in lightness as well as hue. Letters name the bars too.
SIDES = (("A", style.BLUE), ("B", style.ORANGE), ("C", style.WINE), ("D", style.SKY))


class Scale:
    """From a value to its place on the page. Bars start at zero, so their lengths compare."""

    def __init__(self, bars: Sequence[Bar], size: float, at_least: float = 0) -> None:
        self._top = max(at_least, *(_reach(bar) for bar in bars)) or 1
        self._room = SPAN - 6 - max(width_of(bar.shown, size, bold=True) for bar in bars)

    def __call__(self, value: float) -> float:
        return LEFT + self._room * max(value, 0) / self._top


def draw_ranking(chart: RankChart) -> Figure:
    sheet = Sheet(chart.frame, RANK_ROW * len(chart.bars))
    scale = Scale(chart.bars, BODY)
    colours = style.maker_colours(bar.maker for bar in chart.bars)
    dates = [bar.released for bar in chart.bars if bar.released]
    for row, bar in enumerate(chart.bars):
        y = sheet.top + RANK_ROW * row + 9
        sheet.write(LEFT, y, shorten(bar.label, BODY, SPAN - DATE_WIDTH - 6), BODY)
        if dates:
            _release_date(sheet, y, bar.released, dates)
        y += 19
        colour = colours.get(bar.maker or "", style.OTHER)
        end = _bar(sheet, scale, bar, y, RANK_BAR, colour)
        sheet.write(end + 5, y, bar.shown, BODY, bold=True)
        maker = shorten(bar.maker or "", SMALL, SPAN / 3)
        remark = " · ".join(
            filter(None, [maker, translated("few tests") if bar.provisional else ""])
        )
        clear = scale(bar.interval[0] if bar.interval else bar.value) - LEFT
        if width_of(remark, SMALL) + 10 <= clear:
            sheet.write(
                LEFT + 5, y, remark, SMALL, INK if bar.provisional else style.ink_on(colour)
            )
        else:
            x = end + 12 + width_of(bar.shown, BODY, bold=True)
            if width_of(remark, SMALL) <= RIGHT - x:
                sheet.write(x, y, remark, SMALL, MUTED)
    return sheet.figure


def _release_date(sheet: Sheet, y: float, released: date | None, dates: Sequence[date]) -> None:
    middle = RIGHT - DATE_WIDTH / 2
    if released is None:
        sheet.write(RIGHT, y, translated("no release date"), SMALL, MUTED, ha="right")
        return
    colour = style.AGE((max(dates) - released).days / max((max(dates) - min(dates)).days, 1))
    sheet.page.add_patch(Rectangle((RIGHT - DATE_WIDTH, y - 7.5), DATE_WIDTH, 15, fc=colour))
    text = date_text(released, "yMMMd")
    sheet.write(middle, y, text, SMALL, style.ink_on(colour), ha="center")


def draw_comparison(chart: CompareChart) -> Figure:
    group_height = GROUP_LABEL + PAIR_ROW * len(chart.models)
    groups = [group for section in chart.sections for group in section.groups]
    key_height = KEY_ROW * len(chart.models)
    sheet = Sheet(
        chart.frame, key_height + HEADING_ROW * len(chart.sections) + group_height * len(groups)
    )
    for row, ((name, remark), (letter, colour)) in enumerate(
        zip(chart.models, SIDES, strict=False)
    ):
        y = sheet.top + KEY_ROW * row + 8
        sheet.page.add_patch(Rectangle((LEFT, y - 7.5), 15, 15, fc=colour))
        sheet.write(LEFT + 7.5, y, letter, SMALL, style.ink_on(colour), bold=True, ha="center")
        room = SPAN - 30 - width_of(remark, LABEL)
        sheet.write(LEFT + 21, y, shorten(name, BODY, room, bold=True), BODY, bold=True)
        sheet.write(RIGHT, y, remark, LABEL, MUTED, ha="right")
    scale = Scale([bar for group in groups for bar in group.bars if bar], LABEL, at_least=100)
    y = sheet.top + key_height
    for section in chart.sections:
        sheet.page.plot([LEFT, RIGHT], [y + 8, y + 8], color=style.RULE, linewidth=1)
        sheet.write(LEFT, y + 20, section.heading, LABEL, MUTED, bold=True)
        y += HEADING_ROW
        for group in section.groups:
            _group(sheet, scale, group, y)
            y += group_height
    return sheet.figure


def _group(sheet: Sheet, scale: Scale, group: Group, top: float) -> None:
    sheet.write(LEFT, top + 11, shorten(group.label, BODY, SPAN), BODY)
    best = max(bar.value for bar in group.bars if bar)
    for row, (bar, (letter, colour)) in enumerate(zip(group.bars, SIDES, strict=False)):
        y = top + GROUP_LABEL + PAIR_ROW * row + 5
        if bar is None:
            sheet.write(LEFT + 3, y, f"{letter}  " + translated("no score"), SMALL, MUTED)
            continue
        end = max(_bar(sheet, scale, bar, y, PAIR_BAR, colour), LEFT + 12)
        on_bar = scale(bar.value) > LEFT + 12 and not bar.provisional
        sheet.write(LEFT + 3, y, letter, SMALL, style.ink_on(colour) if on_bar else INK, bold=True)
        sheet.write(end + 5, y, bar.shown, LABEL, bold=bar.value == best)


def _bar(sheet: Sheet, scale: Scale, bar: Bar, y: float, height: float, colour: str) -> float:
    """Returns where the bar or its interval ends."""
    fill = (colour, 0.3) if bar.provisional else colour
    length = max(scale(bar.value) - LEFT, 1)
    sheet.page.add_patch(Rectangle((LEFT, y - height / 2), length, height, fc=fill))
    if bar.interval:
        sheet.page.plot(
            [scale(end) for end in bar.interval],
            [y, y],
            color=INK,
            linewidth=1.2,
            marker="|",
            markersize=height / 2,
            path_effects=[withStroke(linewidth=2.6, foreground=PAPER)],
        )
    return scale(_reach(bar))


def _reach(bar: Bar) -> float:
    return max(bar.value, bar.interval[1]) if bar.interval else bar.value
