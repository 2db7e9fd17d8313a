"""Published figures beside ours."""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from harness.declarations.instances import instance_set_from
from harness.domains.published import DATA
from harness.report.render.document import Chart, Exhibit, Table
from harness.report.render.palette import COLOURS, GREY, INK
from harness.report.render.style import legend, logarithmic, panels, whole_ticks
from harness.report.render.verdicts import Judgement, known, verdict
from harness.report.study.claim import TextbookClaim
from harness.report.study.measuring import BLIND_COLOURS, Sweep, census, estimates
from harness.report.study.memo import remembered

# Each space's instances, and its rows among the published counts.
_BOARDS: dict[str, tuple[dict[str, Any], tuple[int, int, str]]] = {
    "2x3 tiles": ({"width": 3, "height": 2}, (2, 3, "corner")),
    "2x4 tiles": ({"width": 4, "height": 2}, (2, 4, "corner")),
    "3x3, blank in a corner": ({}, (3, 3, "corner")),
    "3x3, blank on an edge": ({"goal": "102/345/678"}, (3, 3, "edge")),
    "3x3, blank in the centre": ({"goal": "spiral"}, (3, 3, "centre")),
}
_PANCAKES = 8
# Mean h of 1,000 random 15-puzzles, in Felner, Korf and Hanan (2004), as lecture slides give it.
_FELNER = {"manhattan": 36.942, "5-5-5": 41.562, "6-6-3": 42.924}
_AIMA_COLUMNS = {"bfs": "bfs_nodes", "misplaced": "astar_h1_nodes", "manhattan": "astar_h2_nodes"}


def _published(name: str) -> pd.DataFrame:
    return pd.read_csv(DATA / f"{name}.csv")


def _distances(_: Sweep) -> pd.DataFrame:
    """How many states lie at each distance from the goal."""
    boards = _published("sliding_distance_counts").groupby(["rows", "cols", "goal_blank"])
    stacks = _published("pancake_distance_counts").groupby("n").get_group(_PANCAKES)
    spaces: dict[str, tuple[dict[str, Any], pd.DataFrame]] = {
        name: ({"kind": "random_tiles", **options}, boards.get_group(key)[["distance", "states"]])
        for name, (options, key) in _BOARDS.items()
    }
    spaces[f"{_PANCAKES} pancakes"] = {"kind": "pancake", "size": _PANCAKES}, stacks.iloc[:, 1:]
    counts = []
    for name, (instances, theirs) in spaces.items():
        ours = census("zero", instances)[["h_star", "states"]].astype(int)
        both = theirs.set_axis(["distance", "published"], axis=1).merge(
            ours.set_axis(["distance", "ours"], axis=1), how="outer"
        )
        counts.append(both.fillna(0).assign(space=name))
    return pd.concat(counts, ignore_index=True)


def _felner(_: Sweep) -> pd.DataFrame:
    records = [
        (name, theirs, *_mean_h(name, True), _mean_h(name, False)[0])
        for name, theirs in _FELNER.items()
    ]
    columns = ["heuristic", "published", "ours", "standard error", "ours, without reflection"]
    return pd.DataFrame(records, columns=columns)


@remembered
def _mean_h(name: str, reflect: bool) -> tuple[float, float]:
    """The mean over 1,000 random boards of our own, and its standard error."""
    boards = {"kind": "random_tiles", "width": 4, "goal": "blank_first", "count": 1000}
    instances = instance_set_from(boards).picked().instances
    heuristic = name if name.isalpha() else {"kind": "pdb", "partition": name, "reflect": reflect}
    starts = np.array([each.start for each in instances], np.int64)
    h = estimates(heuristic, instances[0].domain, instances[0].goal, starts)
    return float(h.mean()), float(h.std(ddof=1) / len(h) ** 0.5)


def _korf(rows: pd.DataFrame) -> pd.DataFrame:
    theirs = _published("korf100").rename(columns={"id": "instance"})
    return rows[rows["instances"] == "korf100"].merge(theirs, on="instance")


def _aima(rows: pd.DataFrame) -> pd.DataFrame:
    solved = rows[(rows["instances"] == "puzzle8") & rows["is_solved"]]
    ours = pd.DataFrame(
        {
            "search": solved["heuristic"].replace("", "bfs"),
            "depth": solved["length"],
            "ours": solved["generated"],
            # Every expansion but the first has one move back to the parent.
            "ours, counted their way": solved["generated"] + solved["expanded"] - 1,
        }
    )
    theirs = _published("aima4_fig3_26").rename(columns={b: a for a, b in _AIMA_COLUMNS.items()})
    theirs = theirs.melt("depth", list(_AIMA_COLUMNS), "search", "published")
    return theirs.merge(ours.groupby(["search", "depth"], as_index=False).mean())


def judge(rows: pd.DataFrame, distances: pd.DataFrame, felner: pd.DataFrame) -> list[Judgement]:
    korf, aima = _korf(rows), _aima(rows)
    differs = (korf["length"] != korf["optimal_length"]) | (
        korf["generated"] != korf["idastar_generated"]
    )
    return [
        verdict(
            "On Korf's 15-puzzles, IDA* gives exactly his path lengths and node counts",
            korf,
            known(differs, korf["is_solved"]),
            "instance {instance}: {length} moves and {generated} nodes, "
            "not {optimal_length} and {idastar_generated}",
        ),
        verdict(
            "As many states lie at each distance from the goal as the OEIS says",
            distances,
            distances["ours"] != distances["published"],
            "{space} at distance {distance}: {ours}, not {published}",
            unit="counts",
            size="distance",
        ),
        verdict(
            "Counted their way, our means are within a factor of two of Russell and Norvig's",
            aima,
            ~(aima["ours, counted their way"] / aima["published"]).between(1 / 2, 2),
            "{search} at depth {depth}: {ours, counted their way} against {published}",
            is_promised=False,
            unit="means",
            size="depth",
        ),
        verdict(
            "Mean h on the 15-puzzle is within three standard errors of Felner, Korf and Hanan's",
            felner,
            # Both means come from samples, so their difference varies more than either.
            (felner["ours"] - felner["published"]).abs() > 3 * 2**0.5 * felner["standard error"],
            "{heuristic}: {ours} against {published}",
            is_promised=False,
            unit="means",
            size="published",
        ),
    ]


def present(rows: pd.DataFrame, distances: pd.DataFrame, felner: pd.DataFrame) -> list[Exhibit]:
    korf = {
        "instance": "instance",
        "optimal_length": "published length",
        "length": "our length",
        "idastar_generated": "published nodes",
        "generated": "our nodes",
    }
    spaces = distances.assign(agree=distances["ours"] == distances["published"]).groupby(
        "space", sort=False, as_index=False
    )
    totals = spaces.agg(
        **{
            "published states": ("published", "sum"),
            "our states": ("ours", "sum"),
            "distances": ("distance", "size"),
            "distances that agree": ("agree", "sum"),
        }
    )
    return [
        Table(
            "published_korf",
            "Nodes that IDA* generates with Manhattan distance, on the easiest of Korf's (1985) "
            "instances. Both columns leave out the start, so they are one below a public "
            "transcription of his table, which counts it.",
            _korf(rows)[list(korf)].rename(columns=korf),
        ),
        Chart(
            "published_distances",
            "States at each distance from the goal: our counts, and those in the On-Line "
            "Encyclopedia of Integer Sequences (OEIS).",
            partial(_draw_distances, distances),
        ),
        Table("published_distances", "The same counts, summed over the distances.", totals),
        Chart(
            "published_russell_norvig",
            "Russell and Norvig's Figure 3.26 (4th edition) beside our means. Their counts fit a "
            "search that generates the move back to a node's parent, and ours leave that move out. "
            "To count their way, we add one node for each expansion after the first. Here BFS "
            "tests the goal at generation, and A* takes the oldest node among equals. Their "
            "random boards are not ours, so the two cannot agree exactly.",
            partial(_draw_aima, _aima(rows)),
        ),
        Table("published_russell_norvig", "Mean nodes generated on 8-puzzles.", _aima(rows)),
        Table(
            "published_felner",
            "Mean h of 1,000 random 15-puzzles. The published means are those of Felner, Korf and "
            "Hanan (2004), taken from lecture slides, and their boards are not ours. Our record of "
            "them does not say whether the reflected board was also looked up, as it is here by "
            "default, so both ways are shown. Nor does it say which tiles form each pattern, so a "
            "mean can differ because our patterns do.",
            felner,
        ),
    ]


def _draw_distances(distances: pd.DataFrame) -> Figure:
    groups = distances.groupby("space", sort=False)
    figure, axes = panels(groups.ngroups, height=2.8)
    for panel, (name, own) in zip(axes, groups, strict=True):
        panel.plot(own["distance"], own["ours"], color=GREY, label="ours")
        panel.plot(own["distance"], own["published"], "o", color=INK, ms=3.5, label="published")
        panel.set(title=name, xlabel="distance", ylabel="states")
        logarithmic(panel.yaxis)
        whole_ticks(panel.xaxis)
    legend(figure)
    return figure


def _draw_aima(aima: pd.DataFrame) -> Figure:
    figure, (panel,) = panels(height=5.2)
    for name, own in aima.groupby("search", sort=False):
        colour = (COLOURS | BLIND_COLOURS)[name]
        for column, look in (("published", "o"), ("ours, counted their way", "-"), ("ours", ":")):
            label = f"{name}: {column}"
            panel.plot(own["depth"], own[column], look, color=colour, label=label)
    panel.set(xlabel="optimal solution cost", ylabel="nodes generated (mean)")
    logarithmic(panel.yaxis)
    whole_ticks(panel.xaxis)
    legend(figure)
    return figure


CLAIM = TextbookClaim(
    "published",
    "Published figures",
    "Where others have published a count, the harness reproduces it.",
    judge,
    present,
    {"distances": _distances, "felner": _felner},
)
