"""Distances on an empty map, times the cost of its cheapest terrain."""

from math import sqrt
from typing import ClassVar

from harness.compiler import helper
from harness.declarations.heuristic import Heuristic
from harness.domains.grid.domain import X_BITS, Y_BITS, GridDomain
from harness.engine.estimators import Estimator
from harness.engine.limits import Budget
from harness.engine.protocols import Evaluator, Goal, State


@helper
def offsets(state: State, goal: State) -> tuple[int, int]:
    across = (state[0] >> X_BITS & 0xFFFF) - (goal[0] >> X_BITS & 0xFFFF)
    return abs(across), abs((state[0] >> Y_BITS) - (goal[0] >> Y_BITS))


class AlongAxes(Evaluator):
    """A weighted sum of the longer and the shorter of the two offsets from the goal."""

    goal: State
    longer: float
    shorter: float

    def estimate(self, state: State) -> float:
        across, down = offsets(state, self.goal)
        return self.longer * max(across, down) + self.shorter * min(across, down)

    def toward(self, goal: State) -> "AlongAxes":
        return AlongAxes(goal, self.longer, self.shorter)


class Metric(Heuristic[GridDomain]):
    """A subclass says what a step along both axes adds to a step along one."""

    diagonal_extra: ClassVar[float]

    def serves_any_goal(self, domain: GridDomain) -> bool:
        return True

    def build(self, domain: GridDomain, goal: Goal, budget: Budget) -> Estimator:
        is_sound = domain.moves == 4 or self.diagonal_extra <= sqrt(2) - 1
        distance = AlongAxes(goal[0], domain.least_cost, domain.least_cost * self.diagonal_extra)
        return Estimator(distance, 1, admissible=is_sound, consistent=is_sound, inline=True)
