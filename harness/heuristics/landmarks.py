"""Lower bounds from exact distances to and from a few landmarks, by the triangle inequality."""

import threading
from functools import lru_cache
from math import inf
from typing import Annotated

import numpy as np

from harness.compiler import Array
from harness.config.checks import whole
from harness.declarations.heuristic import Heuristic
from harness.declarations.numbered import SWEEP_BYTES_PER_STATE, NumberedDomain
from harness.engine.costs import ROUNDING
from harness.engine.estimators import Estimator
from harness.engine.limits import UNLIMITED, Budget
from harness.engine.protocols import NUMBER_MASK, Evaluator, Goal, State

_lock = threading.Lock()


class Landmarks(Heuristic[NumberedDomain]):
    """Takes the best bound that `count` landmarks give, on a map or a graph."""

    kind = "landmarks"

    count: Annotated[int, whole(1, 256)] = 8

    def serves_any_goal(self, domain: NumberedDomain) -> bool:
        return True

    def declares_admissible(self, domain: NumberedDomain, goal: Goal, budget: Budget) -> bool:
        needed = domain.size * (16 * self.count + SWEEP_BYTES_PER_STATE)
        budget.require_memory("the landmarks", needed)
        return True

    def build(self, domain: NumberedDomain, goal: Goal, budget: Budget) -> Estimator:
        self.declares_admissible(domain, goal, budget)
        with _lock:
            table, share = _table(domain, self.count, budget.seconds)
        at_goals = table[[state[0] & NUMBER_MASK for state in goal]].max(axis=0, initial=-inf)
        bound = TriangleBound(table.reshape(-1), at_goals, share)
        return Estimator(bound, 1, admissible=True, consistent=True)


class TriangleBound(Evaluator):
    """Both bounds have the form `table[state] - table[goal]`, with a sign folded into the table."""

    table: Array  # by state: its distance to each landmark, then minus its distance from each
    at_goals: Array  # each entry's greatest value among the goals
    share: float  # of the bound that is safe from rounding

    def estimate(self, state: State) -> float:
        row, h = (state[0] & NUMBER_MASK) * len(self.at_goals), 0.0
        for entry in range(len(self.at_goals)):
            bound = self.table[row + entry] - self.at_goals[entry]
            h = bound if bound > h else h  # two infinities give NaN, which bounds nothing
        return h * self.share if h < inf else h


@lru_cache(maxsize=2)  # a domain, and its reverse
def _table(domain: NumberedDomain, count: int, seconds: float) -> tuple[Array, float]:
    """Pick each landmark as far as possible from those before it, and tabulate its distances."""
    table = np.empty((domain.size, 2 * count))
    nearest = domain.distances_from((domain.state_at(domain.central_rank()),)).values
    with Budget(seconds=seconds).building("landmarks", count, " landmarks") as step:
        for index in range(count):
            landmark = (domain.state_at(int(np.argmax(np.where(nearest < inf, nearest, -1)))),)
            outward = domain.distances_from(landmark).values
            table[:, index] = domain.distances(landmark, UNLIMITED).values
            table[:, count + index] = -outward
            nearest = (
                np.minimum(nearest, outward) if index else np.where(nearest < inf, outward, inf)
            )
            step(1)
    return table, _safe_share(domain, float(abs(table[np.isfinite(table)]).max(initial=0)))


def _safe_share(domain: NumberedDomain, farthest: float) -> float:
    """A difference of two long distances keeps their rounding, which may outweigh a cheap arc."""
    if domain.shape.whole_costs and farthest < 1 / ROUNDING:
        return 1.0
    noise = 2 * ROUNDING * farthest / domain.least_positive_cost
    return min(max(1 + domain.space(()).tolerance() - noise, 0.0), 1.0)
