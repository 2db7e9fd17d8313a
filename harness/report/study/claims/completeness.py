"""Depth-first search is incomplete, and a bad f can lose the best solution or all of them."""

from functools import partial

import pandas as pd
from matplotlib.figure import Figure

from harness.report.compare import plots
from harness.report.compare.comparison import Comparison
from harness.report.render.document import Chart, Exhibit, Table
from harness.report.render.style import panels
from harness.report.render.verdicts import Judgement, optimality, success, verdict
from harness.report.study.claim import TextbookClaim


def judge(rows: pd.DataFrame) -> list[Judgement]:
    is_endless, algo = rows["instances"] == "endless", rows["algo"]
    is_sound = ~algo.isin(["dfs", "greedy"])
    return [
        success("In an infinite space, BFS, IDDFS and A* succeed", rows[is_endless & is_sound]),
        *(
            verdict(
                f"In an infinite space, {title} finds the goal before its limit on expansions",
                rows[is_endless & (algo == name)],
                ~rows["is_solved"],
                "{series} is still on a wrong road after {expanded} expansions",
                is_promised=False,
            )
            for name, title in (("dfs", "DFS"), ("greedy", "greedy search"))
        ),
        success("In a finite space, BFS, DFS, greedy search and A* all succeed", rows[~is_endless]),
        optimality("BFS and A* find the best solution", rows[~is_endless & is_sound]),
        optimality(
            "DFS and greedy search find the best solution", rows[~is_endless & ~is_sound], False
        ),
    ]


def present(rows: pd.DataFrame) -> list[Exhibit]:
    endless = rows[rows["instances"] == "endless"]
    finite = Comparison(rows[rows["instances"] != "endless"])
    return [
        Chart(
            "completeness_endless",
            "The space is three endless roads, with the goal a few moves down the middle one. A "
            "search that takes a wrong road and never turns back is stopped by the limit, "
            "which alone proves nothing about its completeness.",
            partial(_draw_endless, endless),
        ),
        Table(
            "completeness_endless",
            "The searches of the infinite space.",
            endless[["series", "status", "cost", "expanded"]],
        ),
        Chart(
            "completeness_costs",
            "On 8-puzzles every search ends, but DFS and greedy search return long paths. BFS and "
            f"A* share a line. {finite.pairing}",
            partial(plots.growth, finite, ["cost"]),
        ),
        finite.table("completeness_costs", "The searches of 8-puzzles."),
    ]


def _draw_endless(rows: pd.DataFrame) -> Figure:
    figure, (panel,) = panels(height=3.4)
    labels = rows["algo"] + ": " + rows["status"].str.replace("_", " ")
    plots.bars(panel, rows["expanded"].set_axis(labels), rows["colour"])
    panel.set(xlabel="nodes expanded")
    return figure


CLAIM = TextbookClaim(
    "completeness",
    "Completeness",
    "A search is complete if it finds a solution whenever there is one. In an infinite space, "
    "depth-first search (DFS) is not complete, and neither is greedy search, which orders nodes by "
    "h alone. In a finite space both find a solution, but it may not be the best.",
    judge,
    present,
)
