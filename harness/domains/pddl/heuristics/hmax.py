"""The max heuristic (Bonet and Geffner)."""

from collections.abc import Callable
from math import inf

from harness.domains.pddl.exploration import UNREACHED, Combining, Exploration, explore
from harness.domains.pddl.relaxation import Relaxation
from harness.domains.pddl.relaxed_heuristic import RelaxedHeuristic
from harness.engine.protocols import Evaluator, State


class HMax(RelaxedHeuristic):
    """Ignores delete effects, and gives the cost of the most costly goal atom."""

    kind = "hmax"
    admissible = consistent = merges_operators = True

    def evaluators(self, relaxation: Relaxation) -> Callable[[Exploration], Evaluator]:
        return DearestGoal


class DearestGoal(Evaluator):
    memory: Exploration
    maximum: Combining = Combining()

    def estimate(self, state: State) -> float:
        cost = explore(self.memory, self.maximum, True)
        return inf if cost == UNREACHED else float(cost)
