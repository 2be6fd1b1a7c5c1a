"""A page with a heading, small print and room between them, in points from the top left."""

import re
from typing import Any

from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import TextToPath
from matplotlib.typing import ColorType

from bot.charts.specs import Frame
from bot.charts.style import INK, MUTED, SMALL, TITLE

WIDTH, MARGIN = 400, 14
LEFT, RIGHT = MARGIN, WIDTH - MARGIN
SPAN = RIGHT - LEFT
# 1,200 pixels wide, which Telegram does not shrink.
DPI = 216
LEADING = 1.3
SUBTITLE = 11
MAX_CHARACTERS = 120

_MOST_LINES = 4
_RULER = TextToPath()

# Chinese may be broken between any two characters.
_WORD = re.compile(r"(\s*)([\u4e00-\u9fff][\u3001\u3002\uff00-\uffef]*|[^\s\u4e00-\u9fff]+)")


class Sheet:
    def __init__(self, frame: Frame, body_height: float) -> None:
        titles = wrap(frame.title, TITLE, bold=True, most=_MOST_LINES)
        subtitles = wrap(frame.subtitle, SUBTITLE, most=_MOST_LINES)
        notes = wrap(" ".join(frame.notes), SMALL, most=_MOST_LINES)
        heading = LEADING * (len(titles) * TITLE + len(subtitles) * SUBTITLE)
        self.top = MARGIN + heading + 8
        self.bottom = self.top + body_height
        self._height = self.bottom + 8 + LEADING * len(notes) * SMALL + MARGIN - 4
        self.figure = Figure((WIDTH / 72, self._height / 72), DPI)
        FigureCanvasAgg(self.figure)
        # Draws in the page's own units, over any plots.
        self.page = self.figure.add_axes((0, 0, 1, 1), zorder=1)
        self.page.set(xlim=(0, WIDTH), ylim=(self._height, 0), autoscale_on=False)
        self.page.set_axis_off()
        below = self._lines(MARGIN - 2, titles, TITLE, INK, bold=True)
        self._lines(below, subtitles, SUBTITLE, MUTED)
        self._lines(self.bottom + 8, notes, SMALL, MUTED)

    def write(
        self,
        x: float,
        y: float,
        text: str,
        size: float,
        colour: ColorType = INK,
        *,
        bold: bool = False,
        **style: Any,
    ) -> None:
        """`y` is the middle of the line."""
        weight = "bold" if bold else "normal"
        self.page.text(x, y + 0.36 * size, text, size=size, color=colour, weight=weight, **style)

    def plot_area(self, left: float, top: float, right: float, bottom: float) -> Axes:
        height = self._height
        return self.figure.add_axes(
            (left / WIDTH, 1 - bottom / height, (right - left) / WIDTH, (bottom - top) / height)
        )

    def _lines(
        self, y: float, lines: list[str], size: float, colour: str, *, bold: bool = False
    ) -> float:
        for line in lines:
            self.write(LEFT, y + LEADING * size / 2, line, size, colour, bold=bold)
            y += LEADING * size
        return y


def width_of(text: str, size: float, *, bold: bool = False) -> float:
    font = FontProperties(size=size, weight="bold" if bold else "normal")
    return _RULER.get_text_width_height_descent(text, font, ismath=False)[0]


def shorten(text: str, size: float, room: float, *, bold: bool = False) -> str:
    """One line that fits. The middle goes, since names that are alike differ at the end."""
    text = "".join(filter(str.isprintable, " ".join(text.split())))
    short, kept = text, min(len(text), MAX_CHARACTERS)
    while kept and (width := width_of(short, size, bold=bold)) > room:
        kept = max(0, min(kept - 1, int(kept * room / width)))
        tail = kept // 3
        short = f"{text[: kept - tail].rstrip()}…{text[len(text) - tail :].lstrip()}"
    return short


def wrap(text: str, size: float, *, bold: bool = False, most: int | None = None) -> list[str]:
    lines: list[str] = []
    for gap, word in _WORD.findall(text):
        joined = f"{lines[-1]}{gap and ' '}{word}" if lines else word
        if lines and (len(lines) == most or width_of(joined, size, bold=bold) <= SPAN):
            lines[-1] = joined
        else:
            lines.append(word)
    return [shorten(line, size, SPAN, bold=bold) for line in lines]
