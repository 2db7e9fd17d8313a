"""The blind searches, compared in time and memory."""

from functools import partial

import pandas as pd

from harness.report.compare import plots
from harness.report.compare.comparison import Comparison
from harness.report.compare.series import pairs_of
from harness.report.render.document import Chart, Exhibit
from harness.report.render.verdicts import Judgement, known, optimality, saving, verdict
from harness.report.study.claim import TextbookClaim

_MOST_MOVES = 4  # out of a board


def judge(rows: pd.DataFrame) -> list[Judgement]:
    is_dfs = rows["algo"] == "dfs"
    is_large = known(rows["peak_stored"] > _MOST_MOVES * (rows["length"] + 1), rows["is_solved"])
    memory = [
        verdict(
            f"{title} stores only the nodes on one path and their successors",
            rows[rows["algo"] == algo],
            is_large,
            "{start}: {peak_stored} nodes for {length} moves",
            is_promised=algo == "iddfs",
        )
        for algo, title in (("iddfs", "Iterative deepening"), ("bfs", "BFS"))
    ]
    return [
        optimality(
            "BFS, UCS, iterative deepening and bidirectional BFS are optimal", rows[~is_dfs]
        ),
        optimality("Depth-first search is optimal", rows[is_dfs], is_promised=False),
        *memory,
        saving("Iterative deepening expands no more than BFS", pairs_of(rows, ("iddfs", "bfs"))),
    ]


def present(rows: pd.DataFrame) -> list[Exhibit]:
    comparison = Comparison(rows, baseline="bfs")
    return [
        Chart(
            "blind_search_growth",
            f"Work and memory on 8-puzzles, where UCS and BFS share a line. {comparison.pairing}",
            partial(plots.growth, comparison, ["expanded", "peak_stored"]),
        ),
        Chart(
            "blind_search_overview",
            f"Each search has a limit on its expansions. {plots.OVERVIEW_CAPTION} "
            + comparison.pairing,
            partial(plots.overview, comparison),
        ),
        comparison.table("blind_search", "Blind searches of 8-puzzles."),
    ]


CLAIM = TextbookClaim(
    "blind_search",
    "Blind search",
    "Breadth-first search (BFS) finds a shortest path, but needs much memory. Iterative deepening "
    "finds one with little memory, but takes more time. Depth-first search (DFS) may return a far "
    "longer path.",
    judge,
    present,
)
