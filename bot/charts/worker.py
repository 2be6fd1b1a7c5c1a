"""Reads one chart from standard input and writes its PNG to standard output.

Given nothing, it names the Chinese fonts that are installed.
"""

import io
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

import matplotlib
import msgspec
from matplotlib.figure import Figure

from bot.charts import bars, scatter, style, trend
from bot.charts.specs import Chart, CompareChart, RankChart, TrendChart, ValueChart
from bot.languages import Language, speaking


@contextmanager
def drawn(chart: Chart) -> Iterator[Figure]:
    """The figure, with the style that it needs still in force."""
    with matplotlib.rc_context(), warnings.catch_warnings():
        matplotlib.rcdefaults()
        matplotlib.rcParams.update(style.parameters())
        # With no font for a script, its letters are drawn as boxes. The alt text has the name.
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        match chart:
            case RankChart():
                yield bars.draw_ranking(chart)
            case CompareChart():
                yield bars.draw_comparison(chart)
            case ValueChart():
                yield scatter.draw_value(chart)
            case TrendChart():
                yield trend.draw_trend(chart)


def render(content: bytes) -> bytes:
    png = io.BytesIO()
    language, chart = msgspec.msgpack.decode(content, type=tuple[Language, Chart])
    with speaking(language), drawn(chart) as figure:
        figure.savefig(png, format="png", metadata={"Software": None})
    return png.getvalue()


if __name__ == "__main__":
    given = sys.stdin.buffer.read()
    sys.stdout.buffer.write(render(given) if given else " ".join(style.chinese_fonts()).encode())
