"""The cells that a search expanded, over the grid's map."""

from dataclasses import dataclass, replace

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap, Normalize
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator

from harness.compiler import Column
from harness.domains.base import Instance
from harness.domains.grid.domain import GridDomain
from harness.runner.text import wrapped
from harness.search.driver import Searcher
from harness.search.searchers import BidirectionalSearcher
from harness.trace import wording
from harness.trace.best_first import Watched, workspaces
from harness.trace.fonts import literal_text
from harness.trace.model import Trace
from harness.trace.png import saved
from harness.trace.shapes import INK, PAPER

_Cell = tuple[int, int]
_WALL, _PATH = "#3a3a3a", "#c4003c"
# From the first expansion to the last. All are lighter than a wall and darker than the ground.
_COLOURS = {"forward": ["#2171b5", "#c6e6fa"], "backward": ["#e08a00", "#fdeeb3"]}
_INCHES, _DPI, _HEADING_COLUMNS = 7.0, 150, 100


@dataclass(frozen=True)
class Coverage:
    costs: Column  # of the map, by y and x
    ends: tuple[_Cell, _Cell]
    path: list[_Cell]
    expanded: dict[str, Column]  # by direction: the x and y of each expansion, in order
    is_whole: bool = True

    def completed_by(self, trace: Trace) -> "Coverage":
        """A search that keeps no tree can show only the steps that were traced."""
        if self.expanded:
            return self
        selected = (step.selected for step in trace.steps if step.action.is_expansion)
        cells = np.array([entry.node.value for entry in selected if entry], np.int64)
        return replace(self, expanded={"forward": cells.reshape(-1, 2)}, is_whole=not trace.is_cut)


def coverage_of(instance: Instance, searcher: Searcher, path: list[_Cell]) -> Coverage | None:
    """What a searcher that has just solved the instance expanded, if the instance is on a grid."""
    domain, expanded = instance.domain, {}
    if not isinstance(domain, GridDomain):
        return None
    for tree, workspace in workspaces(searcher).items() if isinstance(searcher, Watched) else ():
        states, _ = workspace.expansions(ended_at_goal=False)
        if not isinstance(searcher, BidirectionalSearcher):  # its tree holds the goal too
            states = states[(states != _target(instance, tree.is_backward)).any(axis=1)]
        expanded["backward" if tree.is_backward else "forward"] = domain.unpack_all(states)
    ends = domain.unpack(instance.start), domain.unpack(instance.goal[0])
    return Coverage(domain.map.costs, ends, path, expanded)


def _target(instance: Instance, is_backward: bool) -> Column:
    return np.array(instance.start if is_backward else instance.goal[0])


def map_png(trace: Trace, coverage: Coverage) -> bytes:
    height, width = coverage.costs.shape
    extent = "the whole search" if coverage.is_whole else f"the first {trace.last_step} steps only"
    outcome = " ".join(wording.outcome(trace, with_moves=False))
    heading = [trace.title, outcome, f"The map shows {extent}."]
    lines = [line for sentence in heading for line in wrapped(sentence, _HEADING_COLUMNS)]
    with literal_text():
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


def _draw_terrain(axes: Axes, costs: Column) -> list[Patch]:
    """Walls are dark, and dearer ground is greyer. Returns their key."""
    is_wall = np.isinf(costs)
    least, most = (costs[~is_wall].min(), costs[~is_wall].max()) if not is_wall.all() else (1, 1)
    shades = np.where(is_wall, 1.0, 0.45 * (np.minimum(costs, most) - least) / (most - least or 1))
    axes.imshow(shades, cmap=_gradient([PAPER, _WALL]), vmin=0, vmax=1)
    dearer = [Patch(color="#a6a6a6", label="dearer ground")] if most > least else []
    return [Patch(color=_WALL, label="wall"), *dearer]


def _draw_expansions(
    figure: Figure, axes: Axes, coverage: Coverage, direction: str, cells: Column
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
