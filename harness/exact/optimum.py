"""The optimal cost of one query, by A* with a heuristic that is known to be consistent."""

from math import inf

import numpy as np

from harness.engine.best_first.searcher import BestFirstSearcher
from harness.engine.best_first.workspace import Workspace
from harness.engine.driver import Query, Setup
from harness.engine.estimators import Estimator
from harness.engine.limits import Limits
from harness.engine.outcome import Status
from harness.engine.protocols import Shape, Space, State
from harness.engine.rules import LOW_H, Order, Rules


class ReferenceSearch:
    """It visits a part of the space, where a sweep for exact distances would visit all of it."""

    def __init__(self, shape: Shape, estimator: Estimator) -> None:
        gap = 1.0 if shape.whole_costs else shape.cost_gap
        rules = Rules(Order(g_weight=1.0, h_weight=1.0, ties=LOW_H, cost_gap=gap))
        setup = Setup(shape, estimator)
        self._searcher = BestFirstSearcher(setup, Workspace(setup, rules))

    def optimal_cost(self, space: Space, estimator: Estimator, start: State) -> float:
        outcome = self._searcher.solve(Query(space, estimator, np.array([start])), Limits())
        if outcome.status not in (Status.SOLVED, Status.UNSOLVABLE):
            raise MemoryError
        return inf if outcome.claimed_cost is None else outcome.claimed_cost
