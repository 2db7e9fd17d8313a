"""Plots of whole distributions: of effort, of the cost of paths, and of progress in time."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from harness.report.compare.comparison import Comparison
from harness.report.compare.plots import looks, visible
from harness.report.render.style import as_durations, legend, logarithmic, panels, whole_ticks

_EFFORTS = {"expanded": "nodes expanded", "seconds": "time"}
_WHEN_FOUND = {"expanded": "solution_expansions", "seconds": "solution_seconds"}
_MARKER_GAP = 0.2  # as a share of the panel's diagonal
_MOMENTS = 200  # points at which a curve is measured


def cactus(comparison: Comparison) -> Figure:
    """How many instances each series would solve, if each search were allowed a given effort."""
    solved = comparison.shared[comparison.shared["is_solved"]]
    efforts = [each for each in _EFFORTS if solved[each].notna().any()]
    figure, axes = panels(len(efforts), height=4.4, sharey=True)
    for panel, effort in zip(axes, efforts, strict=True):
        most = visible(solved[effort].max(), effort)
        for name, look in _step_looks(comparison):
            spent = solved.loc[solved["series"] == name, effort]
            if len(spent) and spent.notna().all():
                limits, counts = np.unique(visible(spent, effort), return_counts=True)
                points = [limits[0], *limits, most], [0, *counts.cumsum(), len(spent)]
                panel.plot(*points, label=comparison.label(name), **look)
        panel.set(xlabel=f"limit on {_EFFORTS[effort]}", ylabel="instances solved")
        logarithmic(panel.xaxis, most_ticks=5)
        whole_ticks(panel.yaxis)
        if effort == "seconds":
            as_durations(panel.xaxis)
    legend(figure)
    return figure


def cost_over_optimum(comparison: Comparison) -> Figure:
    """For each series, the share of the paired instances that it solved within each factor."""
    figure, (panel,) = panels(height=4.4)
    paired = comparison.paired
    for name, look in _step_looks(comparison):
        if len(own := paired.loc[paired["series"] == name, "cost_ratio"].dropna()):
            ratios, counts = np.unique(own, return_counts=True)
            # The points between the steps give a flat line places for its markers.
            across = np.union1d(ratios, np.geomspace(1, paired["cost_ratio"].max(), _MOMENTS))
            totals = np.append(0, counts.cumsum())[np.searchsorted(ratios, across, side="right")]
            shares = 100 * totals / len(own)
            panel.plot(across, shares, label=comparison.label(name), **look)
    panel.set(xlabel=f"cost / {comparison.best_cost_name}, at most", ylabel="% of instances")
    panel.set_ylim(-4, 104)
    if paired["cost_ratio"].max() > 5:
        logarithmic(panel.xaxis)
    legend(figure)
    return figure


def anytime(comparison: Comparison) -> Figure:
    """The mean quality of the best path so far, which is 0 until a search has found one."""
    rows = comparison.rows
    rows = rows[rows["key"].isin(comparison.shared["key"]) & rows["best_cost"].notna()]
    found = {effort: _solutions(rows, effort) for effort in _EFFORTS}
    found = {effort: each for effort, each in found.items() if each["effort"].notna().any()}
    figure, axes = panels(len(found), height=4.4, sharey=True)
    for panel, (effort, solutions) in zip(axes, found.items(), strict=True):
        moments = np.geomspace(solutions["effort"].min() / 1.5, solutions["effort"].max(), _MOMENTS)
        for name, look in _step_looks(comparison):
            own = solutions[solutions["series"] == name].sort_values("effort")
            if len(own) and own["effort"].notna().all():
                totals = np.append(0, own["gain"].cumsum()) / (rows["series"] == name).sum()
                means = totals[np.searchsorted(own["effort"], moments, side="right")]
                panel.plot(moments, means, label=comparison.label(name), **look)
        panel.set(xlabel=_EFFORTS[effort], ylabel=f"{comparison.best_cost_name} / cost (mean)")
        logarithmic(panel.xaxis, most_ticks=5)
        if effort == "seconds":
            as_durations(panel.xaxis)
    legend(figure)
    return figure


def _step_looks(comparison: Comparison) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each line's markers begin at another place, so that lines that coincide all show theirs."""
    for at, (name, look) in enumerate(looks(comparison)):
        first = _MARKER_GAP * at / len(comparison.names)
        yield name, look | {"drawstyle": "steps-post", "markevery": (first, _MARKER_GAP)}


def _solutions(rows: pd.DataFrame, effort: str) -> pd.DataFrame:
    """Each path found: its `series`, the `effort` until then, and its `gain` in quality."""
    records = []
    columns = ["series", "best_cost", "cost", effort, "solutions", _WHEN_FOUND[effort]]
    for series, best, cost, spent, costs, moments in rows[columns].itertuples(index=False):
        paths = [] if pd.isna(cost) else [(cost, spent)]
        if pd.notna(moments) and pd.notna(spent):
            paths = list(zip(map(float, costs.split()), map(float, moments.split()), strict=True))
        before = 0.0
        for each, moment in sorted(paths, reverse=True):
            quality = best / each if each else 1.0
            records.append((series, float(visible(moment, effort)), quality - before))
            before = quality
    return pd.DataFrame(records, columns=["series", "effort", "gain"])
