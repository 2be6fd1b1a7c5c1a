"""Colours and type. Colour is never the only cue: a word, a shape or lightness goes with it."""

from collections.abc import Iterable
from typing import Any

from matplotlib import font_manager
from matplotlib.colors import LinearSegmentedColormap, to_rgb
from matplotlib.typing import ColorType

INK, MUTED, RULE, PAPER = "#1b1f24", "#555e68", "#e1e5ea", "#ffffff"
# In points. A chart is 400 wide, so on a small phone a point is a pixel.
TITLE, BODY, LABEL, SMALL = 18, 13, 11.5, 10

# Okabe and Ito's palette, and three of Paul Tol's.
BLUE, ORANGE, GREEN, VERMILION = "#0072b2", "#e69f00", "#009e73", "#d55e00"
SKY, PINK, YELLOW = "#56b4e9", "#cc79a7", "#f0e442"
INDIGO, WINE, OLIVE = "#332288", "#882255", "#999933"
OTHER = "#9aa3ad"
_PALETTE = (ORANGE, GREEN, BLUE, INDIGO, PINK, SKY, WINE, VERMILION, OLIVE, YELLOW)
# These keep their colours from chart to chart.
_FIXED = dict(zip(("Anthropic", "OpenAI", "Google", "DeepSeek"), _PALETTE, strict=False))

# Green to red, and also light to dark for those who cannot tell the two apart.
AGE = LinearSegmentedColormap.from_list("age", ["#b4f5c8", "#f2cf63", "#e8833a", "#a50f15"])

_CJK_FONTS = (
    "Noto Sans CJK SC",
    "Noto Sans SC",
    "PingFang SC",
    "Microsoft YaHei",
    "WenQuanYi Micro Hei",
    "WenQuanYi Zen Hei",
    "Noto Sans CJK JP",
)


def chinese_fonts() -> list[str]:
    installed = set(font_manager.get_font_names())
    return [font for font in _CJK_FONTS if font in installed]


def parameters() -> dict[Any, Any]:
    return {
        "font.family": ["DejaVu Sans", *chinese_fonts()],
        "font.size": LABEL,
        "text.parse_math": False,
        "text.hinting": "no_hinting",
        "text.color": INK,
        "axes.edgecolor": OTHER,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.spines.left": False,
        "axes.axisbelow": True,
        "axes.grid": True,
        "grid.color": RULE,
        "xtick.color": MUTED,
        "ytick.color": MUTED,
        "xtick.major.size": 0,
        "ytick.major.size": 0,
        "xtick.major.pad": 5,
        "ytick.major.pad": 5,
    }


def maker_colours(makers: Iterable[str | None]) -> dict[str, str]:
    """For as many makers as there are colours, first come first served."""
    named = [maker for maker in dict.fromkeys(makers) if maker]
    colours = {maker: _FIXED[maker] for maker in named if maker in _FIXED}
    rest = (maker for maker in named if maker not in _FIXED)
    return colours | dict(zip(rest, _PALETTE[len(_FIXED) :], strict=False))


def ink_on(background: ColorType) -> str:
    red, green, blue = (part**2.2 for part in to_rgb(background))
    return INK if 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.2 else PAPER
