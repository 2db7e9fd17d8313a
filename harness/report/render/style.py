"""The one style of all figures, and text that any of them can show."""

import textwrap
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from math import ceil, floor, log10
from typing import Any

import matplotlib
from matplotlib import font_manager, ticker
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure

from harness.formats.markup import code_point
from harness.report.render.palette import FAINT, INK
from harness.trace.render.fonts import with_fallback
from harness.trace.render.shapes import SANS

_SLIDE, _COLUMN = 11, 3.3  # widths in inches
_STYLE: dict[Any, Any] = {
    "figure.figsize": (_SLIDE, _SLIDE),
    "font.size": 12,
    "text.parse_math": False,  # a name may hold dollar signs
    "text.color": INK,
    "axes.titlesize": 13,
    "axes.titlelocation": "left",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "axes.axisbelow": True,
    "grid.color": FAINT,
    "lines.linewidth": 2,
    "lines.markersize": 6.5,
    "legend.frameon": False,
    "savefig.dpi": 130,
    "pdf.fonttype": 42,  # publishers refuse Type 3
}
_NARROW_STYLE: dict[Any, Any] = {
    "figure.figsize": (_COLUMN, _COLUMN),
    "font.size": 8,
    "axes.titlesize": 8,
    "lines.linewidth": 0.9,
    "lines.markersize": 4,
    "lines.markeredgewidth": 0.7,
    "legend.labelspacing": 0.25,
    "grid.linewidth": 0.5,
    "savefig.dpi": 240,
}
_NARROW_HEIGHT = 0.48  # A narrow panel's height, as a share of a wide one's.


@contextmanager
def styled(is_narrow: bool = False) -> Iterator[None]:
    with matplotlib.rc_context():
        matplotlib.rcdefaults()
        matplotlib.rcParams.update(_STYLE | {"font.family": with_fallback(SANS)})
        matplotlib.rcParams.update(_NARROW_STYLE if is_narrow else {})
        yield


def is_narrow() -> bool:
    """Whether figures are being drawn at the width of a paper's column."""
    return bool(matplotlib.rcParams["figure.figsize"][0] == _COLUMN)


def panels(
    count: int = 1,
    columns: int = 3,
    height: float = 4.6,
    *,
    narrow_columns: int = 1,
    **sharing: Any,
) -> tuple[Figure, list[Axes]]:
    """A figure with `count` panels, in rows of that `height`. A narrow one has fewer columns."""
    if is_narrow():
        columns, height = narrow_columns, height * _NARROW_HEIGHT
    columns = min(count, columns)
    lines = ceil(count / columns)
    figure = Figure(
        (matplotlib.rcParams["figure.figsize"][0], height * lines), layout="constrained"
    )
    axes = list(figure.subplots(lines, columns, squeeze=False, **sharing).flat)
    for spare in axes[count:]:
        spare.remove()
    return figure, axes[:count]


def logarithmic(*axes: Axis, most_ticks: int = 8) -> None:
    """Make these axes logarithmic, with plain numbers at the ticks. Call it after drawing."""
    for axis in axes:
        panel: Any = axis.axes
        name = "x" if axis is panel.xaxis else "y"
        panel.set(**{f"{name}scale": "log"})
        low, high = sorted(axis.get_view_interval())
        axis.set_major_locator(ticker.FixedLocator(_round_numbers(low, high, most_ticks)))
        axis.set_major_formatter(lambda value, _: short_number(value))
        axis.set_minor_locator(ticker.NullLocator())


def whole_ticks(axis: Axis) -> None:
    axis.set_major_locator(ticker.MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10]))


def short_number(value: float) -> str:
    """
    >>> [short_number(each) for each in (0.5, 20, 5000, 1e6)]
    ['0.5', '20', '5k', '1M']
    """
    for size, suffix in ((1e9, "G"), (1e6, "M"), (1e3, "k")):
        if value >= size:
            return f"{value / size:g}{suffix}"
    return f"{value:g}"


def as_durations(axis: Axis) -> None:
    axis.set_major_formatter(ticker.EngFormatter("s"))


def legend(figure: Figure) -> None:
    """One legend for all the panels, beside a single wide panel and otherwise below."""
    lines = {
        label: line
        for panel in figure.axes
        for line in panel.lines
        if not (label := str(line.get_label())).startswith("_child")
    }
    labels = [drawable(label, 42 if is_narrow() else 36) for label in lines]
    if not is_narrow() and len(figure.axes) == 1:
        figure.legend(lines.values(), labels, loc="outside right center", handlelength=3)
    elif labels:
        longest = max(len(line) for label in labels for line in label.split("\n"))
        columns = max(1, (52 if is_narrow() else 120) // (longest + 9))  # in characters
        drawn = figure.legend(
            lines.values(), labels, loc="outside lower center", ncols=columns, handlelength=3
        )
        figure.set_figheight(figure.get_figheight() + drawn.get_window_extent().height / figure.dpi)


def drawable(text: str, width: int = 30) -> str:
    """Wrapped text, with code points in place of the characters that no installed font has."""
    shown = "".join(each if _has_glyph(each) else code_point(each) for each in text)
    return textwrap.fill(shown, width, max_lines=4, placeholder="…")


def _round_numbers(low: float, high: float, most: int) -> list[float]:
    """Ticks for a logarithmic axis: the roundest numbers of which enough are in view."""
    powers, enough = range(floor(log10(low)), ceil(log10(high))), 3 if most > 5 else 2
    for digits in ((1,), (1, 2, 5), range(1, 10), [tenths / 10 for tenths in range(10, 100)]):
        numbers = [digit * 10.0**power for power in powers for digit in digits]
        if len(ticks := [each for each in numbers if low <= each <= high]) >= enough:
            return ticks[:: ceil(len(ticks) / most)]
    return [(low + high) / 2]


@cache
def _has_glyph(character: str) -> bool:
    fonts = (font_manager.FontProperties(family=[name]) for name in with_fallback(SANS))
    files = map(font_manager.findfont, fonts)
    return any(font_manager.get_font(file).get_char_index(ord(character)) for file in files)
