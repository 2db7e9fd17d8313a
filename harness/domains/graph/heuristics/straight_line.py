"""The straight-line distance between nodes that have coordinates."""

from functools import lru_cache
from math import sqrt

import numpy as np

from harness.compiler import Array, helper
from harness.declarations.heuristic import Heuristic
from harness.domains.graph.domain import GraphDomain
from harness.domains.graph.heuristics.own import OwnTable
from harness.engine.estimators import Estimator
from harness.engine.limits import Budget
from harness.engine.protocols import Evaluator, Goal, State
from harness.errors import NotApplicableError

Point = tuple[float, ...]


class StraightLine(Heuristic[GraphDomain]):
    """Measures the straight line to the nearest goal, scaled so that it never overestimates."""

    kind = "straight_line"

    def serves_any_goal(self, domain: GraphDomain) -> bool:
        return domain.edges.coordinates is not None

    def build(self, domain: GraphDomain, goal: Goal, budget: Budget) -> Estimator:
        if domain.edges.coordinates is None:
            if domain.own_h and domain.own_h.is_straight_line:
                return OwnTable().build(domain, goal, budget)
            raise NotApplicableError(
                "straight_line needs the nodes' coordinates, and the graph has none"
            )
        points = scaled_points(domain)
        first, *others = (node for (node,) in goal)
        nearest = ToNearestGoal(points, tuple(points[first].tolist()), points[others])
        return Estimator(nearest, 1, admissible=True, consistent=True, inline=True)


class ToNearestGoal(Evaluator):
    points: Array  # by node: x, y, z
    first_goal: Point
    other_goals: Array

    def estimate(self, state: State) -> float:
        point = self.points[state[0]]
        nearest = _squared_distance(point, self.first_goal)
        for index in range(len(self.other_goals)):
            nearest = min(nearest, _squared_distance(point, self.other_goals[index]))
        return sqrt(nearest)

    def toward(self, goal: State) -> "ToNearestGoal":
        return ToNearestGoal(self.points, self.points[goal[0]], self.other_goals)


@helper
def _squared_distance(one: Point, other: Point) -> float:
    return (one[0] - other[0]) ** 2 + (one[1] - other[1]) ** 2 + (one[2] - other[2]) ** 2


@lru_cache(maxsize=2)  # a graph, and its reverse
def scaled_points(domain: GraphDomain) -> Array:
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
    return points * (ratios.min() * (1 - 1e-7) if len(ratios) else 0.0)
