"""BFS, UCS and DFS are ordered search with a particular f."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from harness.report.compare.series import pairs_of
from harness.report.render.document import Chart, Exhibit, Table
from harness.report.render.palette import GREY
from harness.report.render.style import drawable, panels, whole_ticks
from harness.report.render.verdicts import Judgement, verdict
from harness.report.study import plain
from harness.report.study.claim import TextbookClaim
from harness.report.study.measuring import Sweep

_PLAIN = {"depth": plain.with_a_queue, "g": plain.with_a_heap, "newest": plain.with_a_stack}
_QUEUE, _HEAP, _STACK = "plain BFS", "plain UCS", "plain DFS"
# Each statement's instances, its two series, and whether the theory promises it.
_STATEMENTS = {
    "BFS is ordered search by depth": ("puzzle8", "best_first (order=depth)", _QUEUE, True),
    "UCS is ordered search by g": ("puzzle8", "best_first (order=g)", _HEAP, True),
    "DFS is ordered search, newest first": ("puzzle8", "best_first (order=newest)", _STACK, True),
    "With equal costs, UCS has the order of BFS": ("puzzle8", "ucs", _QUEUE, True),
    "With unequal costs, UCS has the order of BFS": ("romania", "ucs", "bfs", False),
}
_FIRST_SHOWN = 20  # expansions


def _traces(sweep: Sweep) -> pd.DataFrame:
    """The engine's searches, and beside each ordered search the plain one that it should match."""
    traces = sweep.traced(sweep.rows)
    for at in traces.index[traces["instances"] == "puzzle8"]:
        boards = sweep.searches[at][1].domain.unpack_all(traces.at[at, "states"])
        traces.at[at, "states"] = boards.astype(np.uint8)
    ordered = traces[traces["algo"] == "best_first"]
    searches = [_PLAIN[order] for order in ordered["algo.order"]]
    states = list(map(_expanded_by, searches, ordered["start"], ordered["goal"]))
    names = ordered["algo.order"].map(dict(zip(_PLAIN, (_QUEUE, _HEAP, _STACK), strict=True)))
    rivals = ordered.assign(series=names, states=states, expanded=list(map(len, states)))
    return pd.concat([traces, rivals], ignore_index=True)


def _expanded_by(search: Callable[[str, str], Iterator[str]], start: str, goal: str) -> np.ndarray:
    digits = "".join(search(start.replace("/", ""), goal.replace("/", "")))
    return np.frombuffer(digits.encode(), np.uint8).reshape(-1, 9) - ord("0")


def judge(rows: pd.DataFrame, traces: pd.DataFrame) -> list[Judgement]:
    return [
        verdict(
            statement,
            pairs,
            pairs["parting"] > 0,
            "{start} to {goal}: they first differ at expansion {parting}",
            is_promised=_STATEMENTS[statement][-1],
            unit="pairs of searches",
        )
        for statement, pairs in _paired(traces).items()
    ]


def _paired(traces: pd.DataFrame) -> dict[str, pd.DataFrame]:
    paired = {}
    for statement, (instances, name, rival, _) in _STATEMENTS.items():
        pairs = pairs_of(traces[traces["instances"] == instances], (name, rival))
        partings = list(map(_parting, pairs["states"], pairs["rival_states"]))
        paired[statement] = pairs.assign(parting=partings)
    return paired


def _parting(first: np.ndarray, second: np.ndarray) -> int:
    """The number of the first expansion that two searches do not share, or 0."""
    shared = min(len(first), len(second))
    differences = np.flatnonzero((first[:shared] != second[:shared]).any(axis=1))
    if len(differences):
        return int(differences[0]) + 1
    return 0 if len(first) == len(second) else shared + 1


def present(rows: pd.DataFrame, traces: pd.DataFrame) -> list[Exhibit]:
    paired = _paired(traces)
    table = pd.DataFrame(
        {
            **dict(zip(("instances", "series", "against"), _STATEMENTS[statement], strict=False)),
            "searches": len(pairs),
            "same order": (pairs["parting"] == 0).sum(),
            "expanded": pairs["expanded"].sum(),
            "expanded by the other": pairs["rival_expanded"].sum(),
        }
        for statement, pairs in paired.items()
    )
    return [
        Chart(
            "ordered_search",
            "Each point is a state, placed by the step at which each of two searches expands it. "
            "If all the points are on the line, the two have the same order. These are the first "
            "steps on the hardest instance.",
            partial(_draw_orders, paired),
        ),
        Table(
            "ordered_search",
            "Whole searches, compared expansion by expansion. The plain searches are separate "
            "programs with a queue, a heap and a stack, which share no code with the engine.",
            table,
        ),
    ]


def _draw_orders(paired: dict[str, pd.DataFrame]) -> Figure:
    figure, axes = panels(len(paired), height=3.5)
    for panel, pairs in zip(axes, paired.values(), strict=True):
        pair = pairs.loc[pairs["expanded"].idxmax()]
        first, second = (pair[name][:_FIRST_SHOWN] for name in ("states", "rival_states"))
        turns = 1 + np.argwhere((first[:, None] == second).all(axis=2))
        panel.axline((1, 1), slope=1, color=GREY, linewidth=1)
        panel.plot(*turns.T, "o", color=pair["colour"])
        panel.set(title=pair["instances"], xlabel=drawable(f"step of {pair['series']}", 34))
        panel.set(ylabel=f"step of {pair['rival_series']}")
        whole_ticks(panel.xaxis)
        whole_ticks(panel.yaxis)
    return figure


CLAIM = TextbookClaim(
    "ordered_search",
    "One search, many orders",
    "Ordered search always expands the node with the least f. With the right f, it expands the "
    "same nodes in the same order as breadth-first, uniform-cost or depth-first search. If all "
    "moves cost the same, uniform-cost search (UCS) has the order of breadth-first search (BFS).",
    judge,
    present,
    {"traces": _traces},
)
