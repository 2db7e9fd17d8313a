"""Heuristics for explicit graphs."""

from functools import lru_cache
from math import inf, sqrt
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from harness.compiler import Column, part
from harness.domains.base import Goal, Request
from harness.domains.graph.readers import read_heuristic_table
from harness.errors import NotApplicableError
from harness.search.costs import TOLERANCE
from harness.search.estimators import Estimator
from harness.search.protocols import Heuristic, State

if TYPE_CHECKING:
    from harness.domains.graph.domain import GraphDomain


@part(Heuristic)
class Table(NamedTuple):
    values: Column

    def estimate(self, state: State) -> float:
        return self.values[state[0]]


@part(Heuristic)
class StraightLine(NamedTuple):
    points: Column  # by node: x, y, z
    goals: Column

    def estimate(self, state: State) -> float:
        (x, y, z), nearest = self.points[state[0]], inf
        for index in range(len(self.goals)):
            goal_x, goal_y, goal_z = self.goals[index]
            nearest = min(nearest, (x - goal_x) ** 2 + (y - goal_y) ** 2 + (z - goal_z) ** 2)
        return sqrt(nearest)


def table(domain: "GraphDomain", request: Request) -> Estimator:
    path, clip = request.options["path"], request.options["clip"]
    if path is None:
        if not domain.own_h_toward(request.goal):
            raise NotApplicableError("heuristic=table needs heuristic.path, a CSV file of node,h")
        return own(domain, request)
    values = _read_table(domain, Path(path).expanduser(), request.options["version"], clip)
    return _tabulated(domain, request.goal, values)


def own(domain: "GraphDomain", request: Request) -> Estimator:
    own_h = domain.own_h_toward(request.goal)
    if own_h is None:
        raise NotApplicableError("this graph has no heuristic of its own toward this goal")
    return _tabulated(domain, request.goal, own_h.values)


def straight_line(domain: "GraphDomain", request: Request) -> Estimator:
    if domain.edges.coordinates is None:
        if domain.own_h and domain.own_h.is_straight_line:
            return own(domain, request)
        raise NotApplicableError(
            "straight_line needs the nodes' coordinates, and the graph has none"
        )
    points = scaled_points(domain)
    heuristic = StraightLine(points, points[[node for (node,) in request.goal]])
    return Estimator(heuristic, 1, admissible=True, consistent=True, inline=True)


@lru_cache(maxsize=64)  # a sweep runs on the tables that it checked, even if a file changes later
def _read_table(domain: "GraphDomain", path: Path, _version: str, clip: bool) -> Column:
    return np.maximum(read_heuristic_table(path, domain.names, allow_negative=clip), 0.0)


def _tabulated(domain: "GraphDomain", goal: Goal, values: Column) -> Estimator:
    """A table promises what one pass over the arcs can prove of it."""
    through_arc = domain.arcs["cost"] + values[domain.arcs["target"]]
    slack = np.minimum(through_arc * TOLERANCE, 0.5)
    is_sound = bool((values[domain.sources] <= through_arc + slack).all()) and not any(
        values[node] for (node,) in goal
    )
    return Estimator(Table(values), 1, admissible=is_sound, consistent=is_sound)


@lru_cache(maxsize=2)  # a graph, and its reverse
def scaled_points(domain: "GraphDomain") -> Column:
    """The nodes in space, spread as far as leaves no arc cheaper than its straight line."""
    edges = domain.edges
    assert edges.coordinates is not None
    x, y = edges.coordinates.T
    if edges.geographic:  # chords of the globe: they obey the triangle inequality, and are quick
        x, y = np.radians(x), np.radians(y)
        points = np.column_stack([np.cos(y) * np.cos(x), np.cos(y) * np.sin(x), np.sin(y)])
    else:
        points = np.column_stack([x, y, np.zeros(len(x))])
    points -= points.mean(axis=0)
    lengths = np.linalg.norm(points[edges.sources] - points[edges.targets], axis=1)
    ratios = edges.costs[lengths > 0] / lengths[lengths > 0]
    # Scaling rounds each point, and a short arc far from the centre must survive that.
    return points * (ratios.min() * (1 - 100 * TOLERANCE) if len(ratios) else 0.0)
