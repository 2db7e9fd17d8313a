"""With h <= h*, A* ends with an optimal path."""

from functools import partial

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from harness.report.compare.comparison import Comparison
from harness.report.compare.plots import with_band
from harness.report.render.document import Chart, Exhibit, Table
from harness.report.render.palette import ALARM, COLOURS, GREY
from harness.report.render.style import is_narrow, logarithmic, panels
from harness.report.render.verdicts import Judgement, known, optimality, verdict
from harness.report.study.claim import TextbookClaim
from harness.report.study.measuring import Sweep, census

ADMISSIBLE = ("misplaced", "gaschnig", "manhattan", "linear_conflict", "pdb", "patchy")
INADMISSIBLE = ("misplaced_with_blank", "manhattan_with_blank", "nilsson")


def _values(_: Sweep) -> pd.DataFrame:
    spaces = (
        census(name, {"kind": "puzzle8", "goal": "spiral" if name == "nilsson" else "blank_last"})
        for name in (*ADMISSIBLE, *INADMISSIBLE)
    )
    return pd.concat(spaces, ignore_index=True)


def judge(rows: pd.DataFrame, values: pd.DataFrame) -> list[Judgement]:
    scale, reopens = rows["heuristic.scale"], rows["algo.reopen"].astype(bool)
    is_admissible = rows["heuristic"].isin(ADMISSIBLE) & (scale <= 1)
    is_patchy = rows["heuristic"] == "patchy"
    return [
        _never_above("The six admissible heuristics never exceed h*", values, is_promised=True),
        _never_above(
            "Nilsson's score and the heuristics that count the blank never exceed h*",
            values,
            is_promised=False,
        ),
        optimality("With h ≤ h* and reopening, A* is optimal", rows[is_admissible & reopens]),
        optimality(
            "With a consistent h and no reopening, A* is optimal", rows[~reopens & ~is_patchy]
        ),
        optimality(
            "With an inconsistent h ≤ h* and no reopening, A* is optimal",
            rows[~reopens & is_patchy],
            False,
        ),
        optimality("With an h that may exceed h*, A* is optimal", rows[~is_admissible], False),
        verdict(
            "With h scaled by w > 1, a path costs at most w times the optimum",
            rows[scale > 1],
            known(rows["cost"] > scale * rows["optimal_cost"], rows["is_solved"]),
            "{series} on {start}: cost {cost}, optimum {optimal_cost}",
        ),
    ]


def _never_above(statement: str, values: pd.DataFrame, is_promised: bool) -> Judgement:
    return verdict(
        statement,
        values[values["heuristic"].isin(ADMISSIBLE if is_promised else INADMISSIBLE)],
        values["h"] > values["h_star"],
        "{heuristic} on {example}: h = {h}, h* = {h_star}",
        is_promised=is_promised,
        unit="estimates",
        size="h_star",
        weight="states",
    )


def present(rows: pd.DataFrame, values: pd.DataFrame) -> list[Exhibit]:
    is_scaled = (rows["heuristic"] == "manhattan") & rows["algo.reopen"].astype(bool)
    return [
        Chart(
            "admissibility_estimates",
            "h against h* over the whole 8-puzzle. A larger dot stands for more states, and a "
            "cross above the line is an overestimate. Nilsson's score is measured toward the "
            "spiral goal, for which it was designed.",
            partial(_draw_estimates, values),
        ),
        Table(
            "admissibility_estimates",
            "Each heuristic on every solvable board of the 8-puzzle.",
            _summary(values),
        ),
        Chart(
            "admissibility_scale",
            "A* with Manhattan distance times a scale, on 8-puzzles. To the right of the dotted "
            "line h may exceed h*. The bands are bootstrap intervals.",
            partial(_draw_scale, rows[is_scaled]),
        ),
        Comparison(rows).table("admissibility_searches", "A* on 8-puzzles."),
    ]


def highlight(rows: pd.DataFrame, values: pd.DataFrame) -> Chart:
    _, _, admissible, _, _, inadmissible, _ = judge(rows, values)
    sentence = (
        "With a heuristic h that never overestimates, A* found a cheapest path in "
        f"{admissible.tried - admissible.broken:,} of {admissible.tried:,} searches, and with one "
        f"that may, in {inadmissible.tried - inadmissible.broken:,} of {inadmissible.tried:,}."
    )
    shown = values[values["heuristic"].isin(["manhattan", "manhattan_with_blank"])]
    return Chart("admissibility", sentence, partial(_draw_estimates, shown), is_narrow=True)


def _summary(values: pd.DataFrame) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "heuristic": name,
            "states": own["states"].sum(),
            "mean h": np.average(own["h"], weights=own["states"]),
            "mean h*": np.average(own["h_star"], weights=own["states"]),
            "states with h > h*": own.loc[own["h"] > own["h_star"], "states"].sum(),
            "largest overestimate": max((own["h"] - own["h_star"]).max(), 0),
        }
        for name, own in values.groupby("heuristic", sort=False)
    )


def _draw_estimates(values: pd.DataFrame) -> Figure:
    groups = values.groupby("heuristic", sort=False)
    figure, axes = panels(groups.ngroups, height=4 if is_narrow() else 2.6, sharex=True)
    farthest = values["h_star"].max()
    for panel, (name, own) in zip(axes, groups, strict=True):
        is_above = own["h"] > own["h_star"]
        below, above = own[~is_above], own[is_above]
        scale, gap = (0.4, ": ") if is_narrow() else (1, "\n")
        sizes = scale * (2 + 5 * np.log10(below["states"]))
        panel.plot([0, farthest], [0, farthest], color=GREY, linewidth=1)
        panel.scatter(below["h_star"], below["h"], sizes, COLOURS[name], linewidths=0)
        panel.scatter(above["h_star"], above["h"], 14 * scale, ALARM, marker="x", linewidths=1)
        panel.set_title(f"{name}{gap}{above['states'].sum():,} overestimates", size="medium")
    figure.supxlabel("true distance h*", size="medium")
    figure.supylabel("estimate h", size="medium")
    return figure


def _draw_scale(rows: pd.DataFrame) -> Figure:
    figure, axes = panels(3, height=3.9)
    solved = rows[rows["is_solved"]]
    measures = {
        "nodes expanded (mean)": solved["expanded"],
        "% of paths that are suboptimal": 100 * (solved["cost"] > solved["optimal_cost"]),
        "% above the optimal cost (mean)": 100 * (solved["cost"] / solved["optimal_cost"] - 1),
    }
    for panel, (title, measure) in zip(axes, measures.items(), strict=True):
        with_band(panel, measure, solved["heuristic.scale"], color=COLOURS["manhattan"])
        panel.axvline(1, color=GREY, linestyle=":")
        panel.set(xlabel="scale of h", ylabel=title)
    logarithmic(axes[0].yaxis)
    return figure


CLAIM = TextbookClaim(
    "admissibility",
    "Admissibility",
    "A heuristic h is admissible if it never exceeds the true distance h*. A* then finds an "
    "optimal path. Unless h is also consistent, A* must reopen a closed node whenever it finds a "
    "cheaper path to it.",
    judge,
    present,
    {"values": _values},
    highlight,
)
