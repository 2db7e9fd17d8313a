"""The General Problem Solver of Newell, Shaw and Simon."""

from harness.declarations.algorithm import Algorithm
from harness.declarations.domain import Domain
from harness.declarations.instances import Instance
from harness.engine.driver import Searcher, Setup
from harness.engine.limits import Budget
from harness.engine.means_ends.searcher import MeansEndsSearcher


class GeneralProblemSolver(Algorithm):
    """Reduces the differences between the state and the goal, the hardest first."""

    kind = "gps"
    runs_in_python = True

    def validate(self, instance: Instance, depth_bound: int | None, budget: Budget) -> None:
        instance.domain.task(instance.start, instance.goal)

    def searcher(self, domain: Domain, setup: Setup) -> Searcher:
        return MeansEndsSearcher(setup, domain.task)

    def explain_order(self) -> str:
        return "Under a goal are the operators tried for it, and under each are its preconditions."
