"""The additive heuristic (Bonet and Geffner)."""

from collections.abc import Callable
from math import inf

import numpy as np

from harness.compiler import Array
from harness.compiler.hints import never_unroll
from harness.domains.pddl.exploration import UNREACHED, Combining, Exploration, explore
from harness.domains.pddl.relaxation import Relaxation, span
from harness.domains.pddl.relaxed_heuristic import RelaxedHeuristic
from harness.engine.protocols import Evaluator, State

_MOST_SUM = 1 << 48  # Sums can double at each step, so they stop here and never overflow.


class HAdd(RelaxedHeuristic):
    """Ignores delete effects, and adds up the costs of the goal's atoms. It can overestimate."""

    kind = "hadd"
    merges_operators = True

    def evaluators(self, relaxation: Relaxation) -> Callable[[Exploration], Evaluator]:
        return SumOfGoals.new


class Adding(Combining):
    achievers: Array  # by fact: the operator that reaches it most cheaply

    def cost_of_preconditions(
        self, memory: Exploration, operator: int, last_fact: int, last_cost: int
    ) -> int:
        preconditions, total = memory.task.preconditions, 0
        for place in span(preconditions, operator):
            never_unroll()
            total += memory.costs[preconditions.items[place]]
        return max(min(total, _MOST_SUM), last_cost)

    def note_achiever(self, fact: int, operator: int) -> None:
        self.achievers[fact] = operator


class SumOfGoals(Evaluator):
    memory: Exploration
    adding: Adding

    @staticmethod
    def new(memory: Exploration) -> "SumOfGoals":
        return SumOfGoals(memory, Adding(np.empty(len(memory.costs), np.int32)))

    def estimate(self, state: State) -> float:
        cost = explore(self.memory, self.adding, True)
        return inf if cost == UNREACHED else float(cost)
