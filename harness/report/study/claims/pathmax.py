"""What pathmax and BPMX recover from an inconsistent heuristic."""

from functools import partial

import pandas as pd
from matplotlib.figure import Figure

from harness.report.compare import plots
from harness.report.compare.series import side_by_side
from harness.report.render.document import Chart, Exhibit, Table
from harness.report.render.palette import COLOURS
from harness.report.render.statistics import mean_of, ratio_of
from harness.report.render.style import panels
from harness.report.render.verdicts import Judgement, known, optimality, saving, verdict
from harness.report.study.claim import TextbookClaim

_ALGORITHMS = {"astar": "A*", "idastar": "IDA*"}
_REPAIRS = {"none": "no pathmax", "forward": "pathmax", "both": "BPMX"}


def judge(rows: pd.DataFrame) -> list[Judgement]:
    pairs = _beside_no_pathmax(rows)
    is_patchy, is_forward = pairs["heuristic"] == "patchy", pairs["algo.pathmax"] == "forward"
    is_astar = pairs["algo"] == "astar"
    return [
        optimality("With pathmax or BPMX, A* and IDA* stay optimal", pairs),
        _no_change(
            "With a consistent h, neither pathmax nor BPMX changes the expansions",
            pairs[~is_patchy],
        ),
        _no_change(
            "Pathmax alone never changes the expansions of IDA*",
            pairs[is_patchy & is_forward & ~is_astar],
        ),
        verdict(
            "With pathmax, A* reopens no node",
            pairs[is_patchy & is_forward & is_astar],
            pairs["reopened"] > 0,
            "{start}: {reopened} reopened, against {rival_reopened} without it",
            is_promised=False,
        ),
        *(
            saving(
                f"With BPMX, {title} expands no more nodes than without it",
                pairs[is_patchy & ~is_forward & (pairs["algo"] == algo)],
            )
            for algo, title in _ALGORITHMS.items()
        ),
    ]


def _beside_no_pathmax(rows: pd.DataFrame) -> pd.DataFrame:
    rows = rows.assign(key=rows.groupby(["key", "algo", "heuristic"]).ngroup())
    is_plain = rows["algo.pathmax"] == "none"
    return side_by_side(rows[~is_plain], rows[is_plain])


def _no_change(statement: str, pairs: pd.DataFrame) -> Judgement:
    return verdict(
        statement,
        pairs,
        known(pairs["expanded"] != pairs["rival_expanded"], pairs["are_both_solved"]),
        "{start}: {series} expands {expanded}, and {rival_series} expands {rival_expanded}",
        unit="pairs of searches",
    )


def present(rows: pd.DataFrame) -> list[Exhibit]:
    solved = rows[rows.groupby("key")["is_solved"].transform("all")]
    expanded = solved.pivot_table("expanded", "key", ["algo", "heuristic", "algo.pathmax"])
    records = []
    for algo, title in _ALGORITHMS.items():
        patchy, whole = expanded[algo, "patchy"], expanded[algo, "manhattan", "none"]
        lost = patchy["none"] - whole
        for repair, name in _REPAIRS.items():
            saved = 100 * (patchy["none"] - patchy[repair])
            records.append(
                (title, f"patchy, {name}", mean_of(patchy[repair]), ratio_of(saved, lost))
            )
        records.append((title, "manhattan", mean_of(whole), None))
    table = pd.DataFrame(records, columns=["algorithm", "heuristic", "expanded", "% recovered"])
    return [
        Chart(
            "pathmax",
            "The heuristic patchy is Manhattan distance on half of the states and 0 on the rest. "
            "Manhattan distance itself is shown for comparison. The bars are means over "
            f"{len(expanded):,} boards of the 8-puzzle.",
            partial(_draw_means, table),
        ),
        Table(
            "pathmax",
            "The heuristic patchy needs more expansions than Manhattan distance. The last column "
            "says how many of those extra expansions each rule saves. Brackets hold bootstrap "
            "intervals.",
            table,
        ),
    ]


def _draw_means(table: pd.DataFrame) -> Figure:
    figure, axes = panels(2, height=3.2, sharey=True)
    for panel, (title, own) in zip(axes, table.groupby("algorithm"), strict=True):
        means = pd.Series([each.value for each in own["expanded"]], own["heuristic"])
        plots.bars(panel, means, [COLOURS[name.partition(",")[0]] for name in means.index])
        panel.set(title=title, xlabel="nodes expanded (mean)")
    return figure


CLAIM = TextbookClaim(
    "pathmax",
    "Pathmax and BPMX",
    "Pathmax raises a child's h to its parent's h minus the cost of the arc. Bidirectional pathmax "
    "(BPMX) also raises the parent's h from its children's. Both keep h admissible, and neither "
    "makes it consistent.",
    judge,
    present,
)
