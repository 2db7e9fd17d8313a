"""The gap heuristic (Helmert)."""

from typing import Annotated

import numpy as np

from harness.compiler import Array
from harness.compiler.bits import field
from harness.config.checks import whole
from harness.declarations.heuristic import Heuristic
from harness.domains.pancake.domain import PancakeDomain, Pancakes
from harness.engine.estimators import Estimator
from harness.engine.limits import Budget
from harness.engine.protocols import Evaluator, Goal, State


class Gap(Heuristic[PancakeDomain]):
    """Counts the neighbours in the stack that are not neighbours in the goal, with the plate."""

    kind = "gap"

    k: Annotated[int, whole(0)] = 0  # Gaps beside the k top pancakes of the goal are left out.

    def serves_any_goal(self, domain: PancakeDomain) -> bool:
        return True

    def build(self, domain: PancakeDomain, goal: Goal, budget: Budget) -> Estimator:
        gaps = Gaps(np.argsort([0, *domain.unpack(goal[0])]) - 1, domain.pancakes, self.k)
        return Estimator(gaps, domain.shape.words, True, True, domain.pancakes, inline=True)


class Gaps(Evaluator):
    places: Array  # by pancake, in the goal
    size: int
    ignored: int

    def estimate(self, state: State) -> float:
        gaps = 0
        for place in range(1, self.size + 1):
            gaps += self.is_gap(state, place - 1, place)
        return gaps

    def estimate_child(
        self, space: Pancakes, h: float, state: State, move: int, child: State
    ) -> float:
        return h - self.is_gap(state, move - 1, move) + self.is_gap(state, 0, move)

    def is_gap(self, state: State, upper: int, lower: int) -> bool:
        above = self.places[field(state, 8 * upper, 8)]
        if lower == self.size:
            return above != self.size - 1
        below = self.places[field(state, 8 * lower, 8)]
        return (abs(above - below) != 1) & (min(above, below) >= self.ignored)
