"""The goal-count heuristic."""

from harness.compiler import Array
from harness.declarations.heuristic import Heuristic
from harness.domains.pddl.domain import PddlDomain
from harness.domains.pddl.packing import holds
from harness.engine.estimators import Estimator
from harness.engine.limits import Budget
from harness.engine.protocols import Evaluator, Goal, State


class GoalCount(Heuristic[PddlDomain]):
    """Counts the goal's atoms that are false. It can overestimate."""

    kind = "goal_count"

    def build(self, domain: PddlDomain, goal: Goal, budget: Budget) -> Estimator:
        facts = domain.packing.partial_states([fact] for fact in domain.sas.goal)
        return Estimator(FalseGoals(facts), domain.shape.words, ceiling=len(domain.sas.goal))


class FalseGoals(Evaluator):
    facts: Array  # a partial state for each

    def estimate(self, state: State) -> float:
        count = 0
        for index in range(len(self.facts) // 2):
            count += not holds(state, self.facts, index)
        return count
