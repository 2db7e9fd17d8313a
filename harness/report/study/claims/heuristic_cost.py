"""A better heuristic can cost more time than it saves."""

from dataclasses import replace
from functools import partial

import pandas as pd
from matplotlib.figure import Figure

from harness.report.compare import plots
from harness.report.compare.comparison import Comparison
from harness.report.render.document import Chart, Exhibit, Table
from harness.report.render.style import panels
from harness.report.render.verdicts import Judgement, known, verdict
from harness.report.study.claim import TextbookClaim


def judge(rows: pd.DataFrame) -> list[Judgement]:
    means = _means(rows)
    pairs = means.merge(means.add_prefix("rival_"), left_on="set", right_on="rival_set")
    pairs = pairs[pairs["expanded"] < pairs["rival_expanded"]]
    is_timed = pairs[["seconds", "rival_seconds"]].notna().all(axis=1)
    found = verdict(
        "The heuristic that expands fewer nodes also takes less time",
        pairs,
        known(pairs["seconds"] > pairs["rival_seconds"], is_timed),
        "{set}: {series} expands {expanded} nodes in {seconds} s, "
        "and {rival_series} expands {rival_expanded} in {rival_seconds} s",
        is_promised=False,
        unit="pairs of heuristics",
        size="expanded",
    )
    return [replace(found, is_timed=True)]


def _means(rows: pd.DataFrame) -> pd.DataFrame:
    paired = pd.concat(
        Comparison(own).paired.assign(set=name) for name, own in rows.groupby("set", sort=False)
    )
    means = paired.groupby(["set", "series", "colour"], sort=False).agg(
        paired=("key", "size"), expanded=("expanded", "mean"), seconds=("seconds", "mean")
    )
    return means.reset_index()


def present(rows: pd.DataFrame) -> list[Exhibit]:
    means = _means(rows)
    table = means.drop(columns="colour")
    table["nanoseconds per expansion"] = 1e9 * means["seconds"] / means["expanded"]
    return [
        Chart(
            "heuristic_cost_means",
            "Fewer nodes are not always fewer seconds. Each heuristic is timed as this harness "
            "implements it, and building a pattern database is not counted.",
            partial(_draw_means, means),
        ),
        Chart(
            "heuristic_cost_searches",
            "A* on 8-puzzles, with a point for each search. The smallest searches measure only the "
            "cost of starting one.",
            partial(plots.speed, Comparison(rows[rows["instances"] == "puzzle8"])),
        ),
        Table("heuristic_cost", "Means over the instances that every heuristic solved.", table),
    ]


def _draw_means(means: pd.DataFrame) -> Figure:
    groups = means.set_index("series").groupby("set", sort=False)
    heights = list(groups.size())
    figure, axes = panels(2 * groups.ngroups, 2, 2.7, sharey="row", height_ratios=heights)
    for (name, own), nodes, time in zip(groups, axes[::2], axes[1::2], strict=True):
        plots.bars(nodes, own["expanded"], own["colour"])
        plots.bars(time, 1000 * own["seconds"], own["colour"], "{:.2f}")
        nodes.set(title=name, xlabel="nodes expanded (mean)")
        time.set(xlabel="milliseconds (mean)")
    return figure


CLAIM = TextbookClaim(
    "heuristic_cost",
    "The price of a heuristic",
    "A better heuristic can cost more time than it saves.",
    judge,
    present,
)
