"""The heuristic of a blind search."""

from harness.declarations.domain import Domain
from harness.declarations.heuristic import Heuristic
from harness.engine.estimators import Estimator, zero
from harness.engine.limits import Budget
from harness.engine.protocols import Goal


class NoEstimate(Heuristic[Domain]):
    """Gives 0 everywhere."""

    kind = "zero"

    def serves_any_goal(self, domain: Domain) -> bool:
        return True

    def build(self, domain: Domain, goal: Goal, budget: Budget) -> Estimator:
        return zero(domain.shape.words)
