"""The order of heuristics by informedness, from audits of one against another."""

from statistics import fmean

import networkx as nx
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from harness.report.render.palette import COLOURS, GREY
from harness.report.render.style import panels


def dominance(audits: pd.DataFrame) -> nx.DiGraph:
    """An arc from each heuristic to those that it is never below, and somewhere above."""
    order = nx.DiGraph()
    for audit in audits.itertuples():
        order.add_node(audit.heuristic, is_consistent=audit.consistent)
        if audit.greater and not audit.less:
            order.add_edge(audit.heuristic, audit.against)
        elif audit.less and not audit.greater:
            order.add_edge(audit.against, audit.heuristic)
    return order


def steps(order: nx.DiGraph) -> list[tuple[str, str]]:
    """The arcs that no chain of others implies."""
    kept = nx.transitive_reduction(order)
    return [arc for arc in order.edges if kept.has_edge(*arc)]


def draw_orders(orders: dict[str, nx.DiGraph], height: float = 5.2) -> Figure:
    figure, axes = panels(len(orders), height=height)
    for panel, (title, order) in zip(axes, orders.items(), strict=True):
        _draw_order(panel, order)
        panel.set_title(title, loc="center")
    return figure


def _draw_order(panel: Axes, order: nx.DiGraph) -> None:
    levels, arcs = list(nx.topological_generations(order.reverse())), steps(order)
    places: dict[str, tuple[float, int]] = {}
    for height, level in enumerate(levels):
        for at, name in enumerate(sorted(level)):
            below = [places[weaker][0] for stronger, weaker in arcs if stronger == name]
            # One that is alone stands over its chain, clear of the lines that pass its level.
            across = fmean(below) if len(level) == 1 and below else (at + 0.5) / len(level)
            places[name] = across, height
    for arc in arcs:
        panel.plot(*zip(*(places[name] for name in arc), strict=True), color=GREY, linewidth=1.5)
    for name, place in places.items():
        edge = "-" if order.nodes[name]["is_consistent"] else "--"
        box = {"boxstyle": "round,pad=0.4", "fc": "white", "ec": COLOURS[name], "lw": 2, "ls": edge}
        panel.text(*place, name, ha="center", va="center", bbox=box)
    panel.set(xlim=(0, 1), ylim=(-0.4, len(levels) - 0.6))
    panel.set_axis_off()
