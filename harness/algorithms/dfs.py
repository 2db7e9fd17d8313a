"""Depth-first search that remembers the states that it has seen."""

from harness.declarations.algorithm import Conditions, GoalTest, Guarantees
from harness.declarations.best_first import BestFirstAlgorithm


class DepthFirst(BestFirstAlgorithm):
    """Expands the newest node: OPEN is a stack."""

    kind = "dfs"
    aliases = ("depth_first",)
    order = "newest"

    goal_test: GoalTest = "selection"

    def guarantees(self, given: Conditions) -> Guarantees:
        return self.guarantees_of_its_order(given)

    def explain_order(self) -> str:
        return "OPEN is a stack."
