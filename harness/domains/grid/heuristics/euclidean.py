"""The Euclidean distance."""

from math import sqrt

from harness.declarations.heuristic import Heuristic
from harness.domains.grid.domain import GridDomain
from harness.domains.grid.metrics import offsets
from harness.engine.estimators import Estimator
from harness.engine.limits import Budget
from harness.engine.protocols import Evaluator, Goal, State


class Euclidean(Heuristic[GridDomain]):
    """Measures the straight line to the goal."""

    kind = "euclidean"

    def serves_any_goal(self, domain: GridDomain) -> bool:
        return True

    def build(self, domain: GridDomain, goal: Goal, budget: Budget) -> Estimator:
        return Estimator(Hypotenuse(goal[0], domain.least_cost), 1, True, True)


class Hypotenuse(Evaluator):
    goal: State
    scale: float

    def estimate(self, state: State) -> float:
        across, down = offsets(state, self.goal)
        return self.scale * sqrt(across * across + down * down)
