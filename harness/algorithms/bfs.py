"""Breadth-first search."""

from harness.declarations.algorithm import Conditions, GoalTest, Guarantees
from harness.declarations.best_first import BestFirstAlgorithm


class BreadthFirst(BestFirstAlgorithm):
    """Expands the shallowest node: OPEN is a queue."""

    kind = "bfs"
    aliases = ("breadth_first",)
    order = "depth"

    goal_test: GoalTest = "selection"

    def guarantees(self, given: Conditions) -> Guarantees:
        return self.guarantees_of_its_order(given)

    def explain_order(self) -> str:
        return "OPEN is a queue."
