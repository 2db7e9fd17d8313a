"""The true distance to the goal, h*, as a heuristic."""

from harness.declarations.domain import Domain
from harness.declarations.heuristic import Heuristic
from harness.engine.estimators import Estimator
from harness.engine.limits import Budget
from harness.engine.protocols import Goal
from harness.errors import NotApplicableError

_TOO_LARGE = "perfect needs exact distances, and this space has too many states"


class Perfect(Heuristic[Domain]):
    """Looks up the exact distance, in a space that is small enough to enumerate."""

    kind = "perfect"

    def declares_admissible(self, domain: Domain, goal: Goal, budget: Budget) -> bool:
        if domain.size is None and domain.layout:  # Other domains must be listed to be counted.
            raise NotApplicableError(_TOO_LARGE)
        return True

    def build(self, domain: Domain, goal: Goal, budget: Budget) -> Estimator:
        if not (enumerable := domain.enumerable(goal, quickly=False, budget=budget)):
            raise NotApplicableError(_TOO_LARGE)
        domain, goal = enumerable
        table = domain.distances(goal, budget).as_heuristic(domain.space(goal))
        return Estimator(table, domain.shape.words, True, True, domain.shape.diameter)
