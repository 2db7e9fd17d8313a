"""The FF heuristic (Hoffmann and Nebel), with the achievers that the additive heuristic finds."""

from collections.abc import Callable
from math import inf

import numpy as np

from harness.compiler import Array
from harness.domains.pddl.exploration import Exploration
from harness.domains.pddl.heuristics.hadd import SumOfGoals
from harness.domains.pddl.relaxation import GOAL, Relaxation, span
from harness.domains.pddl.relaxed_heuristic import RelaxedHeuristic
from harness.engine.protocols import Evaluator, State

NO_ACHIEVER = -1


class HFF(RelaxedHeuristic):
    """Finds a plan that ignores delete effects, and gives its cost. It can overestimate."""

    kind = "hff"

    def evaluators(self, relaxation: Relaxation) -> Callable[[Exploration], Evaluator]:
        actions = np.array([operator.action for operator in relaxation.operators], np.int32)
        return lambda memory: RelaxedPlan(
            SumOfGoals.new(memory),
            actions,
            np.empty(len(actions), bool),
            np.empty(relaxation.facts, np.int32),
        )


class RelaxedPlan(Evaluator):
    additive: SumOfGoals
    actions: Array  # by operator
    is_in_plan: Array  # by action
    chosen: Array  # the achievers whose preconditions are still to be achieved

    def estimate(self, state: State) -> float:
        task, achievers, chosen = (
            self.additive.memory.task,
            self.additive.adding.achievers,
            self.chosen,
        )
        for fact in range(len(achievers)):
            achievers[fact] = NO_ACHIEVER
        if self.additive.estimate(state) == inf:
            return inf
        for action in range(len(self.is_in_plan)):
            self.is_in_plan[action] = False
        chosen[0], count, total = achievers[GOAL], 1, 0
        while count:
            count -= 1
            operator = chosen[count]
            if not self.is_in_plan[self.actions[operator]]:
                self.is_in_plan[self.actions[operator]] = True
                total += task.operator_costs[operator]
            for place in span(task.preconditions, operator):
                needed = task.preconditions.items[place]
                if achievers[needed] != NO_ACHIEVER:
                    chosen[count], achievers[needed] = achievers[needed], NO_ACHIEVER
                    count += 1
        return float(total)
