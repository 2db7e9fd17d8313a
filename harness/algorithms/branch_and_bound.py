"""Depth-first branch and bound."""

from harness.declarations.algorithm import Conditions, Duplicates, Guarantees
from harness.declarations.best_first import BestFirstAlgorithm, Step
from harness.declarations.domain import Domain
from harness.engine.best_first.improving import ImprovingSearcher
from harness.engine.driver import Searcher, Setup
from harness.engine.protocols import Shape
from harness.engine.rules import BY_BAND, NAME, NEWEST, Order


class BranchAndBound(BestFirstAlgorithm):
    """Searches as `resuming_dfs` does, and makes each solution's cost a bound on g + h."""

    kind = "branch_and_bound"

    step: Step = 5
    duplicates: Duplicates = "drop"

    def guarantees(self, given: Conditions) -> Guarantees:
        return Guarantees.complete_and(optimal=given.admissible)

    def ordering(self, shape: Shape) -> Order:
        return Order(BY_BAND, ties=NAME if self.ties == "name" else NEWEST, step=self.step)

    def searcher(self, domain: Domain, setup: Setup) -> Searcher:
        return ImprovingSearcher(setup, self.workspace(setup))

    def explain_order(self) -> str:
        return "OPEN is a stack, and the nodes held at the bound wait at its bottom."
