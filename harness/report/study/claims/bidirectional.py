"""Meeting in the middle saves work."""

from functools import partial

import pandas as pd

from harness.report.compare import plots
from harness.report.compare.comparison import Comparison
from harness.report.compare.series import pairs_of
from harness.report.render.document import Chart, Exhibit
from harness.report.render.verdicts import Judgement, optimality, saving
from harness.report.study.claim import TextbookClaim

_CONTESTS = {
    "Bidirectional BFS expands no more nodes than BFS": ("bidirectional_bfs", "bfs"),
    "Bidirectional BFS expands no more than A* with Manhattan distance": (
        "bidirectional_bfs",
        "astar manhattan",
    ),
    "With misplaced tiles, MM expands no more than A*": ("mm misplaced", "astar misplaced"),
    "With Manhattan distance, MM expands no more than A*": ("mm manhattan", "astar manhattan"),
}


def judge(rows: pd.DataFrame) -> list[Judgement]:
    meets = rows["algo"].isin(["bidirectional_bfs", "mm"])
    return [
        optimality("Searches that meet in the middle are optimal", rows[meets]),
        *(saving(statement, pairs_of(rows, names)) for statement, names in _CONTESTS.items()),
    ]


def present(rows: pd.DataFrame) -> list[Exhibit]:
    comparison = Comparison(rows, baseline="bfs")
    return [
        Chart(
            "bidirectional_growth",
            f"One-way and two-way searches of 8-puzzles. {comparison.pairing}",
            partial(plots.growth, comparison),
        ),
        Chart(
            "bidirectional_instances",
            "Each point is one 8-puzzle. Below the line, meeting in the middle saves work.",
            partial(plots.scatter, pairs_of(rows, *_CONTESTS.values()), comparison),
        ),
        comparison.table("bidirectional", "One-way and two-way searches of 8-puzzles."),
    ]


CLAIM = TextbookClaim(
    "bidirectional",
    "Meeting in the middle",
    "Searching from both ends saves work, unless a good heuristic has saved it already. MM is a "
    "heuristic search from both ends, in which neither side expands a node beyond the midpoint of "
    "an optimal path.",
    judge,
    present,
)
