"""A grid's map with a path on it."""

import base64
import io
from collections.abc import Sequence

import numpy as np
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from harness.compiler import Array

_GROUND = LinearSegmentedColormap.from_list("", ["white", "#b0b0b0"]).with_extremes(bad="#3a3a3a")
_INCHES, _DPI = 5, 160

Place = tuple[int, int]


def map_image(path: Sequence[Place], costs: Array, start: Place, goal: Place) -> str:
    """An HTML image, in which walls are dark and ground that costs more is greyer."""
    figure, content = Figure((_INCHES, _INCHES)), io.BytesIO()
    axes = figure.add_subplot(xlabel="x", ylabel="y")
    axes.imshow(np.ma.masked_invalid(costs), cmap=_GROUND, vmin=costs.min())
    if path:
        axes.plot(*zip(*path, strict=True), color="#c4003c", linewidth=2, label="path")
    for label, (x, y), marker, size in (("start", start, "o", 9), ("goal", goal, "*", 16)):
        axes.plot(x, y, marker, ms=size, mfc="gold", mec="black", label=label, clip_on=False)
    for axis in axes.xaxis, axes.yaxis:
        axis.set_major_locator(MaxNLocator("auto", integer=True, min_n_ticks=1))
    axes.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=3, frameon=False)
    figure.savefig(content, format="png", dpi=_DPI, bbox_inches="tight")
    source = f"data:image/png;base64,{base64.b64encode(content.getvalue()).decode()}"
    return f'<img alt="The map, with the path" style="max-width:min(100%,32em)" src="{source}">'
