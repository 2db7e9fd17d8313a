"""Too small a depth bound finds nothing; too large a one wastes work and lengthens paths."""

from functools import partial

import pandas as pd
from matplotlib.figure import Figure

from harness.report.compare.plots import with_band
from harness.report.compare.series import side_by_side
from harness.report.render.document import Chart, Exhibit, Table
from harness.report.render.statistics import mean_of
from harness.report.render.style import legend, logarithmic, panels, whole_ticks
from harness.report.render.verdicts import Judgement, known, saving, verdict
from harness.report.study.claim import TextbookClaim

_EXAMPLE = "{series} on {start}: {status}, length {length}, optimum {optimal_cost}"


def judge(rows: pd.DataFrame) -> list[Judgement]:
    is_within = (rows["optimal_cost"] <= rows["depth_bound"]).astype(bool)
    is_dls, has_ended = rows["algo"] == "dls", _has_ended(rows)
    is_longer = known(rows["cost"] > rows["optimal_cost"], rows["is_solved"])
    blind = rows[is_within & is_dls].sort_values("depth_bound", kind="stable")
    is_tightest = ~blind.duplicated("key")
    return [
        verdict(
            "A bound below the optimal length finds nothing",
            rows[~is_within],
            known(rows["is_solved"], has_ended),
            _EXAMPLE,
        ),
        verdict(
            "A bound of at least the optimal length finds a path within that bound",
            rows[is_within],
            known(~(rows["length"] <= rows["depth_bound"].astype(float)), has_ended),
            _EXAMPLE,
        ),
        verdict("A*'s path is the shortest", rows[is_within & ~is_dls], is_longer, _EXAMPLE),
        verdict(
            "Depth-limited search's path is the shortest",
            blind,
            is_longer,
            _EXAMPLE,
            is_promised=False,
        ),
        saving(
            "Depth-limited search expands fewest nodes with the smallest bound that succeeds",
            side_by_side(blind[~is_tightest], blind[is_tightest]),
        ),
    ]


def _has_ended(rows: pd.DataFrame) -> pd.Series:
    return rows["status"].isin(["solved", "cutoff", "unsolvable", "gave_up"])


def present(rows: pd.DataFrame) -> list[Exhibit]:
    table = pd.DataFrame(
        {
            "algo": algo,
            "bound": bound,
            "tried": len(own),
            "solved": own["is_solved"].sum(),
            "cut off": (own["status"] == "cutoff").sum(),
            "unfinished": (~_has_ended(own)).sum(),
            "expanded": mean_of(own.loc[_has_ended(own), "expanded"]),
            "extra moves": mean_of((own["cost"] - own["optimal_cost"]).dropna()),
        }
        for (algo, bound), own in rows.groupby(["algo", "depth_bound"], sort=False)
    )
    least, most = rows["optimal_cost"].agg(["min", "max"])
    return [
        Chart(
            "depth_bounds",
            f"8-puzzles that need {least:g} to {most:g} moves, under each bound. Both searches "
            "solve the same ones. The bands are bootstrap intervals. On the logarithmic axis, a "
            "search that expands no node counts as 1.",
            partial(_draw_bounds, rows),
        ),
        Table(
            "depth_bounds",
            "Expansions are means over the searches that ended, with a path or a cutoff. Extra "
            "moves are those beyond the optimum, over the paths that were found.",
            table,
        ),
    ]


def _draw_bounds(rows: pd.DataFrame) -> Figure:
    figure, axes = panels(3, height=4.2)
    for algo, own in rows.groupby("algo", sort=False):
        measures = {
            "% solved": 100 * own["is_solved"],
            "nodes expanded (mean)": own.loc[_has_ended(own), "expanded"].clip(lower=1),
            "moves beyond the optimum (mean)": (own["cost"] - own["optimal_cost"]).dropna(),
        }
        look = {"color": own["colour"].iloc[0], "label": algo, "ls": "-" if algo == "dls" else "--"}
        look |= {} if algo == "dls" else {"marker": "s", "mfc": "none"}
        for panel, (title, measure) in zip(axes, measures.items(), strict=True):
            with_band(panel, measure, own["depth_bound"], **look)
            panel.set(xlabel="depth bound", ylabel=title)
            whole_ticks(panel.xaxis)
    logarithmic(axes[1].yaxis)
    legend(figure)
    return figure


CLAIM = TextbookClaim(
    "depth_bounds",
    "Depth bounds",
    "Too small a depth bound finds nothing. Too large a one wastes work and lengthens paths.",
    judge,
    present,
)
