"""The ways of drawing a comparison, which the study and stored sweeps share."""

from collections.abc import Iterator, Sequence
from dataclasses import astuple
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from harness.report.compare.comparison import Comparison
from harness.report.render.palette import GREY
from harness.report.render.statistics import mean_of
from harness.report.render.style import (
    as_durations,
    drawable,
    is_narrow,
    legend,
    logarithmic,
    panels,
    short_number,
    whole_ticks,
)

AXIS_TITLES = {
    "expanded": "nodes expanded",
    "peak_stored": "most nodes held",
    "seconds": "time",
    "cost": "cost of the path found",
    "branching": "effective branching factor",
}
OVERVIEW_CAPTION = "Bars show the share of instances solved, and dots show means with intervals."
_MARKERS = "os^Dvox^*s<>"  # Every second one is hollow, so that it hides none beneath it.
_DASHES = ("-", "--", ":", "-.", (0, (6, 1.5, 1, 1.5, 1, 1.5)))
_MOST_DEPTHS = 40  # more are put in bands
_MOST_POINTS = 2000  # of one series in a scatter


def looks(comparison: Comparison) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each series, with a marker and dashes that tell it apart in print without colour."""
    for at, (name, colour) in enumerate(comparison.colours.items()):
        marker, dashes = _MARKERS[at % len(_MARKERS)], _DASHES[at % len(_DASHES)]
        yield (
            name,
            {"color": colour, "marker": marker, "ls": dashes, "mfc": "none" if at % 2 else colour},
        )


def by_depth(panel: Axes, comparison: Comparison, solved: pd.DataFrame, column: str) -> None:
    """A line for each series: the mean of a column of `solved`, by the cost of the best path."""
    best, is_known = solved["best_cost"], solved["optimal_cost"].notna().all()
    depth = "optimal solution cost" if is_known else "cost of the best solution found"
    if best.nunique() > _MOST_DEPTHS:
        depth += " (instances in ten groups)"
        best = best.groupby(pd.qcut(best, 10, labels=False, duplicates="drop")).transform("mean")
    for name, look in looks(comparison):
        means = solved.loc[solved["series"] == name, column].groupby(best).mean()
        if len(means):
            panel.plot(means.index, visible(means, column), label=comparison.label(name), **look)
    panel.set(xlabel=depth, ylabel=f"{AXIS_TITLES[column]} (mean)")
    if (best % 1 == 0).all():
        whole_ticks(panel.xaxis)
    if column != "branching":
        logarithmic(panel.yaxis)


def growth(comparison: Comparison, columns: Sequence[str] = ("expanded",)) -> Figure:
    """A panel of `by_depth` for each column, on the paired instances."""
    figure, axes = panels(len(columns), height=5.2 if len(columns) == 1 else 4.4)
    for panel, column in zip(axes, columns, strict=True):
        by_depth(panel, comparison, comparison.paired, column)
    legend(figure)
    return figure


def overview(comparison: Comparison) -> Figure:
    """A line for each series: its coverage, and its paired means with their intervals."""
    names = comparison.names
    columns = ["expanded", "peak_stored", "seconds"] if len(comparison.paired) else []
    columns = columns[:1] if is_narrow() else columns
    labels = [drawable(comparison.label(name), 22 if is_narrow() else 36) for name in names]
    line_height = 0.12 + (0.27 if is_narrow() else 0.2) * max(
        label.count("\n") + 1 for label in labels
    )
    height = 1.3 + line_height * len(names)
    figure, (coverage, *axes) = panels(1 + len(columns), 4, height, narrow_columns=2, sharey=True)
    shares = [100 * solved / tried for solved, tried in map(comparison.coverage, names)]
    coverage.barh(range(len(names)), shares, 0.6, color=list(comparison.colours.values()))
    coverage.set_yticks(range(len(names)), labels)
    coverage.set(xlabel="% solved", xlim=(0, 100), ylim=(len(names) - 0.5, -0.5))
    for panel, column in zip(axes, columns, strict=True):
        means = [comparison.mean(name, column) for name in names]
        for at, (mean, colour) in enumerate(zip(means, comparison.colours.values(), strict=True)):
            if mean:
                middle, *ends = visible([mean.value, mean.low, mean.high], column)
                panel.plot(ends, [at, at], color=colour)
                panel.plot(middle, at, "o", color=colour, markersize=4 if is_narrow() else 8)
        panel.set(xlabel="expanded" if is_narrow() else AXIS_TITLES[column])
        panel.tick_params(left=False)
        if not any(means):
            panel.set_xticks([])
            continue
        # Whole decades, so that the ticks of a narrow panel cannot crowd together.
        low, high = np.log10(panel.dataLim.intervalx)
        panel.set_xlim(10 ** (np.floor(low) - 0.1), 10 ** (np.floor(high) + 1.1))
        logarithmic(panel.xaxis, most_ticks=2 if column == "seconds" else 3)
        if column == "seconds":
            as_durations(panel.xaxis)
    return figure


def scatter(pairs: pd.DataFrame, comparison: Comparison) -> Figure:
    """A panel for each series of `side_by_side`: its expansions against its rival's."""
    groups = pairs[pairs["are_both_solved"]].groupby(["series", "rival_series"], sort=False)
    figure, axes = panels(groups.ngroups, 2 if groups.ngroups == 4 else 3, 3.5, narrow_columns=2)
    has_one_rival = pairs["rival_series"].nunique() == 1
    for panel, ((name, rival), pair) in zip(axes, groups, strict=True):
        across, up = (_thinned(pair, column) for column in ("rival_expanded", "expanded"))
        ends = [min(across.min(), up.min()) / 1.5, max(across.max(), up.max()) * 1.5]
        panel.plot(ends, ends, color=GREY, linewidth=1)
        panel.plot(across, up, ".", color=comparison.colours[name], alpha=0.6)
        panel.set(xlim=ends, ylim=ends, box_aspect=1)
        if has_one_rival:
            title = drawable(comparison.label(name), 20 if is_narrow() else 30)
            panel.set_title(title, size="small" if is_narrow() else "medium")
            figure.supxlabel(drawable(f"expanded by {comparison.label(rival)}", 50), size="medium")
            figure.supylabel("nodes expanded", size="medium")
        else:
            panel.set_xlabel(drawable(f"expanded by {comparison.label(rival)}"))
            panel.set_ylabel(drawable(f"expanded by {comparison.label(name)}"))
        logarithmic(panel.xaxis, panel.yaxis, most_ticks=3 if is_narrow() else 5)
    return figure


def speed(comparison: Comparison) -> Figure:
    """Nodes against seconds, with a point for each paired search."""
    figure, (panel,) = panels(height=5.2)
    for name, look in looks(comparison):
        solved = comparison.paired[comparison.paired["series"] == name]
        if len(solved) and solved["seconds"].notna().all():
            look |= {"ls": "", "alpha": 0.7, "markersize": 3 if is_narrow() else 4.5}
            points = (_thinned(solved, column) for column in ("expanded", "seconds"))
            panel.plot(*points, label=comparison.label(name), **look)
    panel.set(xlabel=AXIS_TITLES["expanded"], ylabel=AXIS_TITLES["seconds"])
    logarithmic(panel.xaxis, panel.yaxis)
    as_durations(panel.yaxis)
    legend(figure)
    return figure


def with_band(panel: Axes, values: pd.Series, across: pd.Series, **look: Any) -> None:
    """A line through the means of `values` at each value `across`, in a band of intervals."""
    means = {at: mean for at, group in values.groupby(across) if (mean := mean_of(group))}
    middle, low, high = np.reshape([astuple(mean) for mean in means.values()], (-1, 3)).T
    look.setdefault("marker", "o")
    panel.plot(list(means), middle, **look)
    panel.fill_between(list(means), low, high, color=look["color"], alpha=0.18, linewidth=0)


def bars(panel: Axes, values: pd.Series, colours: Sequence[str], text: str = "{:,.0f}") -> None:
    """A horizontal bar for each label of `values`, with its value at its end."""
    drawn = panel.barh(range(len(values)), values, 0.6, color=list(colours))
    panel.bar_label(drawn, fmt=text, padding=4)
    panel.set_yticks(range(len(values)), [drawable(label, 36) for label in values.index])
    panel.set_ylim(len(values) - 0.5, -0.5)
    panel.xaxis.set_major_formatter(lambda value, _: short_number(value))
    panel.margins(x=0.2)
    panel.grid(visible=False, axis="y")


def _thinned(rows: pd.DataFrame, column: str) -> np.ndarray:
    return visible(rows[column].iloc[:: 1 + len(rows) // _MOST_POINTS], column)


def visible(values: Any, column: str) -> np.ndarray:
    """A logarithmic axis has no 0, so it is drawn as the least that can be measured."""
    return np.maximum(np.asarray(values, float), 1e-7 if column == "seconds" else 1)
