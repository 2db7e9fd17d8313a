"""With a consistent h, the f of expanded nodes never falls."""

from functools import partial

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from harness.report.render.document import Chart, Exhibit, Table
from harness.report.render.style import legend, logarithmic, panels, whole_ticks
from harness.report.render.verdicts import Judgement, verdict
from harness.report.study.claim import TextbookClaim
from harness.report.study.measuring import Sweep

_INCONSISTENT = ("patchy", "own")  # Martelli's own h is built to be
_SHOWN_COST = 20  # of the instance whose f is drawn: enough expansions, but not a blur


def _traces(sweep: Sweep) -> pd.DataFrame:
    rows = sweep.rows
    rows = rows[rows["heuristic"].isin(["manhattan", "patchy"])]
    shown = rows.loc[(rows["optimal_cost"] - _SHOWN_COST).abs().idxmin(), "key"]
    return sweep.traced(rows[rows["key"] == shown])


def judge(rows: pd.DataFrame, traces: pd.DataFrame) -> list[Judgement]:
    is_inconsistent = rows["heuristic"].isin(_INCONSISTENT)
    verdicts = [
        verdict(
            f"With {article} h, {statement}",
            rows[is_inconsistent != is_promised],
            rows[column] > 0,
            f"{{series}} on {{set}} {{start}}: {counted} = {{{column}}}",
            is_promised=is_promised,
        )
        for article, is_promised in (("a consistent", True), ("an inconsistent", False))
        for statement, column, counted in (
            ("f never falls", "f_decreases", "falls of f"),
            ("no node is reopened", "reopened", "nodes reopened"),
        )
    ]
    graphs = rows[(rows["instances"] == "martelli") & is_inconsistent].sort_values("instance")
    graphs = graphs.assign(before=graphs["reopened"].shift()).iloc[1:]
    doubling = verdict(
        "On Martelli's graphs, each further node more than doubles the reopenings",
        graphs,
        graphs["reopened"] <= 2 * graphs["before"],
        "size {instance}: {reopened} reopenings, and {before} with one node fewer",
        unit="graphs",
        size="instance",
    )
    return [*verdicts, doubling]


def present(rows: pd.DataFrame, traces: pd.DataFrame) -> list[Exhibit]:
    totals = rows.groupby(["set", "series"], sort=False).agg(
        **{
            "searches": ("status", "size"),
            "solved": ("is_solved", "sum"),
            "inconsistent arcs": ("consistency_violations", "sum"),
            "falls of f": ("f_decreases", "sum"),
            "reopened": ("reopened", "sum"),
            "expanded": ("expanded", "sum"),
        }
    )
    return [
        Chart(
            "monotonicity_f",
            f"The f of each node as A* expands it, from the board {traces['start'].iloc[0]}. "
            "The heuristic patchy is Manhattan distance on half of the states and 0 on the rest: "
            "admissible, but not consistent.",
            partial(_draw_f, traces),
        ),
        Chart(
            "monotonicity_martelli",
            "On Martelli's graphs, an admissible but inconsistent h makes A* expand far more "
            "nodes than h = 0 does.",
            partial(_draw_martelli, rows[rows["instances"] == "martelli"]),
        ),
        Table("monotonicity", "Totals over each series' searches.", totals.reset_index()),
    ]


def highlight(rows: pd.DataFrame, traces: pd.DataFrame) -> Chart:
    consistent, _, inconsistent, *_ = judge(rows, traces)
    sentence = (
        f"With a consistent h, the f of the expanded nodes fell in {consistent.broken:,} of "
        f"{consistent.tried:,} searches, and with an inconsistent h in {inconsistent.broken:,} of "
        f"{inconsistent.tried:,}."
    )
    return Chart("monotonicity", sentence, partial(_draw_f, traces), is_narrow=True)


def _draw_f(traces: pd.DataFrame) -> Figure:
    figure, axes = panels(len(traces), height=4, sharey=True)
    for panel, trace in zip(axes, traces.itertuples(), strict=True):
        f = trace.g + trace.h
        falls = 1 + np.flatnonzero(np.diff(f) < 0)
        panel.plot(1 + np.arange(len(f)), f, color=trace.colour, drawstyle="steps-post")
        panel.lines[0].set_linewidth(0.7 if len(falls) else 2.5)
        kind = "inconsistent" if trace.heuristic in _INCONSISTENT else "consistent"
        finding = f"f falls {len(falls):,} times" if len(falls) else "f never falls"
        panel.set(title=f"{trace.heuristic} ({kind}): {finding}")
        panel.set(xlabel="expansion")
    figure.supylabel("f = g + h of the expanded node", size="medium")
    whole_ticks(axes[0].yaxis)
    return figure


def _draw_martelli(rows: pd.DataFrame) -> Figure:
    figure, (panel,) = panels()
    for name, own in rows.groupby("heuristic", sort=False):
        label, colour = "Martelli's h" if name == "own" else "h = 0", own["colour"].iloc[0]
        panel.plot(own["instance"], own["expanded"], "o-", color=colour, label=f"expanded, {label}")
        if len(some := own[own["reopened"] > 0]):
            reopened = some["reopened"].astype(float)
            panel.plot(some["instance"], reopened, "s--", color=colour, label=f"reopened, {label}")
    panel.set(xlabel="nodes in the graph, besides the goal", ylabel="expansions")
    logarithmic(panel.yaxis)
    legend(figure)
    return figure


CLAIM = TextbookClaim(
    "monotonicity",
    "Monotonicity",
    "If h is consistent, so that h(u) ≤ c(u, v) + h(v) on every arc and h is 0 at the goal, the f "
    "of the nodes that A* expands never falls, and no node is reopened.",
    judge,
    present,
    {"traces": _traces},
    highlight,
)
