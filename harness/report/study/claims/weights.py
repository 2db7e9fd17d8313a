"""A larger weight does not always make weighted A* quicker."""

from functools import partial

import pandas as pd
from matplotlib.figure import Figure

from harness.report.compare.plots import with_band
from harness.report.render.document import Chart, Exhibit, Table
from harness.report.render.statistics import mean_of, ratio_of
from harness.report.render.style import logarithmic, panels
from harness.report.render.verdicts import Judgement, verdict
from harness.report.study.claim import TextbookClaim

_WEIGHT = "algo.weight"


def _paired(rows: pd.DataFrame) -> pd.DataFrame:
    """The instances that every weight solved, each with what weight 1, which is A*, gave."""
    rows = rows[rows.groupby("key")["is_solved"].transform("all")]
    plain = rows.loc[rows[_WEIGHT] == 1].set_index("key")[["cost", "expanded"]]
    return rows.join(plain.add_prefix("plain_"), on="key")


def judge(rows: pd.DataFrame) -> list[Judgement]:
    weighted = _paired(rows).query(f"`{_WEIGHT}` > 1")
    means = weighted.groupby(["set", _WEIGHT], sort=False)[["expanded", "plain_expanded"]].mean()
    means = means.reset_index()
    return [
        verdict(
            "With weight w, a path costs at most w times the optimum",
            weighted,
            weighted["cost"] > weighted[_WEIGHT] * weighted["plain_cost"],
            "{series} on {start}: cost {cost}, optimum {plain_cost}",
            size="plain_cost",
        ),
        *(
            verdict(
                f"On {name}, a weight above 1 saves expansions on average",
                own,
                own["expanded"] >= own["plain_expanded"],
                "weight {algo.weight} expands {expanded}, and weight 1 expands {plain_expanded}",
                is_promised=False,
                unit="weights",
                size=_WEIGHT,
            )
            for name, own in means.groupby("set", sort=False)
        ),
    ]


def present(rows: pd.DataFrame) -> list[Exhibit]:
    paired = _paired(rows)
    table = pd.DataFrame(
        {
            "instances": name,
            "weight": weight,
            "expanded": mean_of(own["expanded"]),
            "expanded ratio": ratio_of(own["expanded"], own["plain_expanded"]),
            "cost ratio": own["cost"].mean() / own["plain_cost"].mean(),
        }
        for name, rows_of_set in paired.groupby("set", sort=False)
        for weight, own in rows_of_set.groupby(_WEIGHT)
    )
    return [
        Chart(
            "weights",
            "Weighted A* uses Manhattan distance on tiles, and a pattern database on the other "
            "puzzles. The bands are bootstrap intervals.",
            partial(_draw_weights, paired),
        ),
        Table(
            "weights", "A ratio is the mean divided by the mean with weight 1, which is A*.", table
        ),
    ]


def _draw_weights(paired: pd.DataFrame) -> Figure:
    groups = paired.groupby("set", sort=False)
    figure, axes = panels(groups.ngroups, 2, 3.2)
    for panel, (name, own) in zip(axes, groups, strict=True):
        with_band(panel, own["expanded"], own[_WEIGHT], color=own["colour"].iloc[0])
        panel.set(title=name, xlabel="weight", ylabel="nodes expanded (mean)")
        panel.set_ylim(bottom=0)
        logarithmic(panel.xaxis)
    return figure


CLAIM = TextbookClaim(
    "weights",
    "When a larger weight is slower",
    "Weighted A* gives up the optimal path in order to save work. Where h is a poor guide to the "
    "goal, trusting it more can cost work instead.",
    judge,
    present,
)
