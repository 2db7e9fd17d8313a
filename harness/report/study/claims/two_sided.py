"""Where MM and NBS beat A*."""

from functools import partial

import pandas as pd
from matplotlib.figure import Figure

from harness.report.compare.plots import with_band
from harness.report.render.document import Chart, Exhibit, Table
from harness.report.render.palette import BLUE, GREEN, ORANGE
from harness.report.render.statistics import mean_of, ratio_of
from harness.report.render.style import legend, logarithmic, panels, whole_ticks
from harness.report.render.verdicts import Judgement, optimality, verdict
from harness.report.study.claim import TextbookClaim

_NAMES = {"astar": "A*", "mm": "MM", "nbs": "NBS"}
_LOOKS = {"A*": (BLUE, "-", "o"), "MM": (ORANGE, "--", "s"), "NBS": (GREEN, ":", "^")}
_TWO_SIDED = ("MM", "NBS")


def _expansions(rows: pd.DataFrame) -> pd.DataFrame:
    """A row for each k and each instance that all solved, and a column for each algorithm."""
    solved = rows[rows.groupby("key")["is_solved"].transform("all")]
    table = solved.pivot_table("expanded", ["heuristic.k", "key"], "algo").rename(columns=_NAMES)
    return table.reindex(columns=list(_NAMES.values())).rename_axis(["k", "key"]).reset_index()


def judge(rows: pd.DataFrame) -> list[Judgement]:
    means = _expansions(rows).groupby("k", as_index=False).mean()
    means = means.melt(["k", "A*"], list(_TWO_SIDED), "name", "mean").dropna()
    return [
        optimality("MM and NBS are optimal", rows[rows["algo"] != "astar"]),
        *(
            verdict(
                f"With {heuristic}, MM and NBS expand fewer nodes than A* on average",
                means[is_chosen],
                means["mean"] >= means["A*"],
                "GAP-{k}: {name} expands {mean}, and A* expands {A*}",
                is_promised=False,
                unit="means",
                size="k",
            )
            for heuristic, is_chosen in (
                ("a weakened GAP", means["k"] > 0),
                ("the full GAP", means["k"] == 0),
            )
        ),
    ]


def present(rows: pd.DataFrame) -> list[Exhibit]:
    expansions = _expansions(rows)
    table = pd.DataFrame(
        {
            "heuristic": f"GAP-{k}",
            "A* expanded": mean_of(own["A*"]),
            **{f"{name} / A*": ratio_of(own[name], own["A*"]) for name in _TWO_SIDED},
            **{f"{name} wins": (own[name] < own["A*"]).sum() for name in _TWO_SIDED},
            "stacks": len(own),
        }
        for k, own in expansions.groupby("k")
    )
    return [
        Chart(
            "two_sided",
            f"Stacks of {rows['instances.size'].iloc[0]} pancakes. GAP-k leaves out the gaps "
            "beside k of the pancakes, so it gets weaker to the right. The bands are bootstrap "
            "intervals.",
            partial(_draw_means, expansions),
        ),
        Table(
            "two_sided",
            "Ratios of mean expansions, with bootstrap intervals. A search wins on a stack if it "
            "expands fewer nodes than A*.",
            table,
        ),
    ]


def _draw_means(expansions: pd.DataFrame) -> Figure:
    figure, (panel,) = panels()
    for name, (colour, dashes, marker) in _LOOKS.items():
        look = {"color": colour, "ls": dashes, "marker": marker, "label": name}
        with_band(panel, expansions[name], expansions["k"], **look)
    panel.set(
        xlabel="k, the number of pancakes that the gap heuristic ignores",
        ylabel="nodes expanded (mean)",
    )
    logarithmic(panel.yaxis)
    whole_ticks(panel.xaxis)
    legend(figure)
    return figure


CLAIM = TextbookClaim(
    "two_sided",
    "Where MM and NBS beat A*",
    "MM and NBS search from both ends with a heuristic. They beat A* when the heuristic is weak, "
    "and lose to it when the heuristic is strong.",
    judge,
    present,
)
