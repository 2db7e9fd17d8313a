"""A grid's map: as a picture of the cells that a search expanded, and as the page's backdrop."""

from base64 import b64encode
from io import BytesIO
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap, Normalize
from matplotlib.figure import Figure
from matplotlib.image import imsave
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator

from harness.compiler import Array
from harness.text import wrapped
from harness.trace import wording
from harness.trace.model import Trace
from harness.trace.record.coverage import Coverage
from harness.trace.render.png import saved
from harness.trace.render.shapes import INK, PAPER

_WALL, _PATH = "#3a3a3a", "#c4003c"
# From the first expansion to the last. All are lighter than a wall and darker than the ground.
_COLOURS = {"forward": ["#2171b5", "#c6e6fa"], "backward": ["#e08a00", "#fdeeb3"]}
_INCHES, _DPI, _HEADING_COLUMNS = 7.0, 150, 100
_LONGEST_WHOLE_SIDE, _LONGEST_NUMBERED_SIDE, _BORDER = 130, 16, 8  # in cells


def map_png(trace: Trace, coverage: Coverage) -> bytes:
    height, width = coverage.costs.shape
    extent = "the whole search" if coverage.is_whole else f"the first {trace.last_step} steps only"
    outcome = " ".join(wording.outcome(trace, with_moves=False))
    heading = [trace.title, outcome, f"The map shows {extent}."]
    lines = [line for sentence in heading for line in wrapped(sentence, _HEADING_COLUMNS)]
    tall = _INCHES * min(max(height / width, 0.3), 1.1) + 1.2
    figure = Figure((_INCHES + 2, tall), layout="constrained")
    axes = figure.add_subplot(xlabel="x", ylabel="y")
    figure.suptitle("\n".join(lines), fontsize=10)
    key = _draw_terrain(axes, coverage.costs)
    for direction, cells in coverage.expanded.items():
        _draw_expansions(figure, axes, coverage, direction, cells)
    _draw_route(axes, coverage)
    for axis in axes.xaxis, axes.yaxis:
        axis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    handles = [*axes.get_legend_handles_labels()[0], *key]
    figure.legend(handles=handles, loc="outside lower center", ncols=5, frameon=False)
    return saved(figure, _DPI, trimmed=True)


def map_for_page(trace: Trace, coverage: Coverage) -> dict[str, Any]:
    """What the page's template needs. A large map is cropped to the cells that are traced."""
    size = np.array(coverage.costs.shape[::-1])
    low, high = np.zeros(2, int), size
    if size.max() > _LONGEST_WHOLE_SIDE:
        cells = np.array([node.value for node in trace.nodes])
        low, high = np.maximum(cells.min(0) - _BORDER, 0), np.minimum(cells.max(0) + _BORDER, size)
    (left, top), (width, height), image = low.tolist(), (high - low).tolist(), BytesIO()
    shades = _shades(coverage.costs[top : top + height, left : left + width])
    imsave(image, shades, cmap=_gradient([PAPER, _WALL]), vmin=0, vmax=1, format="png")
    return {
        **{"left": left, "top": top, "width": width, "height": height, "ends": coverage.ends},
        "terrain": b64encode(image.getvalue()).decode(),
        "is_whole": width * height == coverage.costs.size,
        "has_values": max(width, height) <= _LONGEST_NUMBERED_SIDE,
    }


def _shades(costs: Array) -> Array:
    """A wall is 1, the cheapest ground is 0, and dearer ground is between them."""
    is_wall = np.isinf(costs)
    least, most = (costs[~is_wall].min(), costs[~is_wall].max()) if not is_wall.all() else (1, 1)
    return np.where(is_wall, 1.0, 0.45 * (np.minimum(costs, most) - least) / (most - least or 1))


def _draw_terrain(axes: Axes, costs: Array) -> list[Patch]:
    """Returns the key to its shades."""
    shades = _shades(costs)
    axes.imshow(shades, cmap=_gradient([PAPER, _WALL]), vmin=0, vmax=1)
    dearer = [Patch(color="#a6a6a6", label="dearer ground")] if (shades % 1).any() else []
    return [Patch(color=_WALL, label="wall"), *dearer]


def _draw_expansions(
    figure: Figure, axes: Axes, coverage: Coverage, direction: str, cells: Array
) -> None:
    if not len(cells):
        return
    order = np.full(coverage.costs.shape, np.nan)
    np.fmin.at(order, (cells[:, 1], cells[:, 0]), np.arange(1.0, len(cells) + 1))
    scale = Normalize(1, max(np.nanmax(order), 2))
    image = axes.imshow(order, cmap=_gradient(_COLOURS[direction]), norm=scale)
    ticks = MaxNLocator(integer=True)
    figure.colorbar(
        image, label=f"order of expansion, {direction}", ticks=ticks, shrink=0.7, aspect=25
    )


def _gradient(colours: list[str]) -> LinearSegmentedColormap:
    return LinearSegmentedColormap.from_list("", colours)


def _draw_route(axes: Axes, coverage: Coverage) -> None:
    if coverage.path:
        axes.plot(*zip(*coverage.path, strict=True), color=_PATH, linewidth=2.2, label="solution")
    style = {"markerfacecolor": PAPER, "markeredgecolor": INK, "clip_on": False}
    axes.plot(*coverage.ends[0], "o", markersize=9, label="start", **style)  # type: ignore[arg-type]
    axes.plot(*coverage.ends[1], "*", markersize=15, label="goal", **style)  # type: ignore[arg-type]
