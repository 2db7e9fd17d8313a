"""A larger admissible h expands fewer nodes."""

from collections.abc import Iterator
from functools import partial

import pandas as pd
from matplotlib.figure import Figure

from harness.report.compare import plots
from harness.report.compare.comparison import Comparison
from harness.report.compare.series import pairs_of
from harness.report.render.document import Chart, Exhibit, Table
from harness.report.render.statistics import branching_factor
from harness.report.render.style import legend, panels
from harness.report.render.verdicts import Judgement, known, saving, verdict
from harness.report.study.claim import TextbookClaim
from harness.report.study.dominance import dominance, draw_orders, steps
from harness.report.study.measuring import Sweep

_DOMAINS = {"puzzle8": "8-puzzles", "mazes": "grids", "pancake": "pancakes"}


def judge(rows: pd.DataFrame, audits: pd.DataFrame) -> list[Judgement]:
    pairs = _ordered_pairs(rows, audits)
    is_inverted = known(_inverts_below_optimal(pairs), pairs["are_both_solved"])
    theorem = [
        verdict(
            f"On {_DOMAINS[kind]}, the larger of two consistent heuristics expands no more states "
            "with f < C*",
            own,
            is_inverted,
            "{start}: {heuristic} expands {expanded_below_optimal}, "
            "{rival_heuristic} {rival_expanded_below_optimal}",
            unit="pairs of searches",
        )
        for kind, own in pairs[pairs["are_consistent"]].groupby("instances", sort=False)
    ]
    distinct = audits[audits["heuristic"] != audits["against"]]
    return [
        *theorem,
        saving(
            "The larger of two consistent heuristics expands no more nodes in total",
            pairs[pairs["are_consistent"]],
        ),
        verdict(
            "Of any two heuristics, one is at least as large as the other in every state",
            distinct.assign(exceptions=distinct[["greater", "less"]].min(axis=1)),
            (distinct["greater"] > 0) & (distinct["less"] > 0),
            "{heuristic} is above {against} on {greater} states, and below it on {less}",
            is_promised=False,
            unit="pairs of heuristics",
            size="exceptions",
        ),
    ]


def _ordered_pairs(rows: pd.DataFrame, audits: pd.DataFrame) -> pd.DataFrame:
    """Each search beside that of each heuristic that its own dominates."""
    pairs = []
    for name, own in rows.groupby("set", sort=False):
        order = dominance(audits[audits["set"] == name])
        consistent = [each for each, is_so in order.nodes("is_consistent") if is_so]
        ordered = pairs_of(own, *order.edges, by="heuristic")
        are_consistent = ordered[["heuristic", "rival_heuristic"]].isin(consistent).all(axis=1)
        pairs.append(ordered.assign(are_consistent=are_consistent))
    return pd.concat(pairs, ignore_index=True)


def _inverts_below_optimal(pairs: pd.DataFrame) -> pd.Series:
    return pairs["expanded_below_optimal"] > pairs["rival_expanded_below_optimal"]


def present(rows: pd.DataFrame, audits: pd.DataFrame) -> Iterator[Exhibit]:
    orders = {}
    for (kind, name), own in rows.groupby(["instances", "set"], sort=False):
        domain, comparison = _DOMAINS[kind], Comparison(own)
        orders[domain] = dominance(audits[audits["set"] == name])
        caption = f"A* on {domain}, with each heuristic. {comparison.pairing}"
        yield Chart(f"informedness_{kind}", caption, partial(plots.growth, comparison))
        yield comparison.table(f"informedness_{kind}", f"A* on {name}.")
        if kind == "puzzle8":
            yield Chart(
                "informedness_branching",
                "The effective branching factor on 8-puzzles. A tree with this branching factor, "
                "and as deep as the solution, has as many nodes as A* generated.",
                partial(_draw_branching, comparison),
            )
            neighbours = [arc for arc in steps(orders[domain]) if not {*arc} & {"zero", "perfect"}]
            yield Chart(
                "informedness_instances",
                "Each point is an 8-puzzle, solved with a heuristic and with the next weaker one. "
                "Above the line, the stronger heuristic expands more nodes.",
                partial(plots.scatter, pairs_of(own, *neighbours, by="heuristic"), comparison),
            )
    yield Chart(
        "informedness_order",
        "The order of dominance, from audits of every state. A line joins a heuristic to one "
        "below it that is never larger. A dashed box marks a heuristic that is not consistent.",
        partial(draw_orders, orders),
    )
    yield Table(
        "informedness_inversions",
        "The number of instances on which the larger of two heuristics expanded more nodes.",
        _inversions(_ordered_pairs(rows, audits)),
    )


def highlight(rows: pd.DataFrame, audits: pd.DataFrame) -> Chart:
    theorem = [each for each in judge(rows, audits) if each.is_promised]
    tried, broken = sum(each.tried for each in theorem), sum(each.broken for each in theorem)
    sentence = (
        "Of two consistent heuristics, the larger one expanded no more states with f below the "
        f"optimal cost in {tried - broken:,} of {tried:,} pairs of searches."
    )
    order = {
        "8-puzzle: higher up is more informed\n(dashed: not consistent)": dominance(
            audits[audits["set"] == "puzzle8"]
        )
    }
    return Chart("informedness", sentence, partial(draw_orders, order, 8), is_narrow=True)


def _inversions(pairs: pd.DataFrame) -> pd.DataFrame:
    pairs = pairs[pairs["are_both_solved"]]
    counts = pd.DataFrame(
        {
            "instances": pairs["instances"],
            "larger": pairs["heuristic"],
            "smaller": pairs["rival_heuristic"],
            "both solved": 1,
            "more with f < C*": _inverts_below_optimal(pairs),
            "more in total": pairs["expanded"] > pairs["rival_expanded"],
        }
    )
    return counts.groupby(["instances", "larger", "smaller"], sort=False).sum().reset_index()


def _draw_branching(comparison: Comparison) -> Figure:
    figure, (panel,) = panels()
    solved = comparison.paired[comparison.paired["length"] > 1]
    solved = solved.assign(branching=branching_factor(solved["generated"], solved["length"]))
    plots.by_depth(panel, comparison, solved, "branching")
    legend(figure)
    return figure


CLAIM = TextbookClaim(
    "informedness",
    "Informedness",
    "One admissible heuristic is more informed than another if it is never smaller. If both are "
    "consistent, A* with the larger one expands no more of the states whose f is below the optimal "
    "cost C*. Which states with f = C* it expands depends on how it breaks ties.",
    judge,
    present,
    {"audits": Sweep.audits},
    highlight,
)
