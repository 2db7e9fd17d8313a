"""The cost g of the path to a node is never below that of the cheapest, g*."""

from functools import partial

import pandas as pd
from matplotlib.figure import Figure

from harness.report.compare import plots
from harness.report.render.document import Chart, Exhibit, Table
from harness.report.render.style import panels
from harness.report.render.verdicts import Judgement, verdict
from harness.report.study.claim import TextbookClaim
from harness.report.study.measuring import Sweep, estimates

_EXACT = ("astar manhattan", "ucs")


def _excesses(sweep: Sweep) -> pd.DataFrame:
    """For each search: the expansions with g `below` g* and `above` it, and the `most` above."""
    # One instance at a time, since its searches share a table of distances.
    traces, records = sweep.traced(sweep.rows).sort_values("key"), {}
    for trace in traces.itertuples():
        instance = sweep.searches[trace.Index][1]
        # Moves are reversible, so the distance from the start is the distance to it.
        excess = trace.g - estimates("perfect", instance.domain, (instance.start,), trace.states)
        records[trace.Index] = (excess < 0).sum(), (excess > 0).sum(), excess.max(initial=0)
    return sweep.rows.join(
        pd.DataFrame(records.values(), list(records), ["below", "above", "most"])
    )


def judge(rows: pd.DataFrame, excesses: pd.DataFrame) -> list[Judgement]:
    is_exact, is_strict = excesses["series"].isin(_EXACT), excesses["above"] > 0
    strict = "{series} on {start}: g > g* at {above} of {expanded} expansions"
    return [
        verdict(
            "g ≥ g* at every expansion",
            excesses,
            excesses["below"] > 0,
            "{series} on {start}: g < g* at {below} of {expanded} expansions",
        ),
        verdict(
            "g = g* at every expansion of UCS, and of A* with a consistent h",
            excesses[is_exact],
            is_strict,
            strict,
        ),
        verdict(
            "g = g* at every expansion of DFS, greedy search, weighted A* and A* with an "
            "inconsistent h",
            excesses[~is_exact],
            is_strict,
            strict,
            is_promised=False,
        ),
    ]


def present(rows: pd.DataFrame, excesses: pd.DataFrame) -> list[Exhibit]:
    groups = excesses.groupby("series", sort=False)
    totals = groups.agg(
        **{
            "searches": ("status", "size"),
            "expanded": ("expanded", "sum"),
            "g < g*": ("below", "sum"),
            "g > g*": ("above", "sum"),
            "largest g - g*": ("most", "max"),
        }
    )
    shares = 100 * totals["g > g*"] / totals["expanded"]
    return [
        Chart(
            "path_costs",
            "How often a node is expanded before the cheapest path to it is known, on 8-puzzles.",
            partial(_draw_shares, shares.sort_values(kind="stable"), groups["colour"].first()),
        ),
        Table("path_costs", "Expansions, summed over the searches.", totals.reset_index()),
    ]


def _draw_shares(shares: pd.Series, colours: pd.Series) -> Figure:
    figure, (panel,) = panels(height=3.8)
    plots.bars(panel, shares, colours[shares.index], "{:.1f}%")
    panel.set(xlabel="% of expansions with g > g*", xlim=(0, 110))
    return figure


CLAIM = TextbookClaim(
    "path_costs",
    "g against g*",
    "The cost g of the path that a search has found to a node is never below the least possible, "
    "g*. A* with a consistent h expands a node only when the two are equal.",
    judge,
    present,
    {"excesses": _excesses},
)
