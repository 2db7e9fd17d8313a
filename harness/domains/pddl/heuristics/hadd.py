"""The additive heuristic (Bonet and Geffner)."""

from collections.abc import Callable
from math import inf

import numpy as np

from harness.compiler import Array
from harness.domains.pddl.relaxation import UNREACHED, Combining, Exploration, Relaxation, explore
from harness.domains.pddl.relaxed_heuristic import RelaxedHeuristic
from harness.engine.protocols import Evaluator, State

_MOST_SUM = 1 << 48  # Sums can double at each step, so they stop here and never overflow.


class HAdd(RelaxedHeuristic):
    """Ignores delete effects, and takes a set of atoms to cost the sum of their costs."""

    kind = "hadd"
    merges_operators = True

    def evaluators(self, relaxation: Relaxation) -> Callable[[Exploration], Evaluator]:
        return SumOfGoals.new


class Adding(Combining):
    sums: Array  # by operator: the cost of its settled preconditions
    achievers: Array  # by fact: the operator that reaches it most cheaply

    def note_precondition(self, operator: int, fact: int, cost: int) -> None:
        self.sums[operator] += cost

    def cost_of_preconditions(self, operator: int, last_cost: int) -> int:
        return max(min(self.sums[operator], _MOST_SUM), last_cost)

    def note_achiever(self, fact: int, operator: int, is_cheapest: bool) -> None:
        if is_cheapest:
            self.achievers[fact] = operator


class SumOfGoals(Evaluator):
    memory: Exploration
    adding: Adding

    @staticmethod
    def new(memory: Exploration) -> "SumOfGoals":
        sums = np.empty(len(memory.unmet), np.int64)
        return SumOfGoals(memory, Adding(sums, np.empty(len(memory.costs), np.int32)))

    def estimate(self, state: State) -> float:
        for operator in range(len(self.adding.sums)):
            self.adding.sums[operator] = 0
        cost = explore(self.memory, self.adding, True)
        return inf if cost == UNREACHED else float(cost)
