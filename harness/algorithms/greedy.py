"""Greedy best-first search."""

from harness.declarations.algorithm import Conditions, GoalTest, Guarantees
from harness.declarations.best_first import WithTies


class Greedy(WithTies):
    """Expands the node with the least h."""

    kind = "greedy"
    aliases = ("gbfs", "greedy_best_first")
    order = "h"

    goal_test: GoalTest = "selection"

    def guarantees(self, given: Conditions) -> Guarantees:
        return self.guarantees_of_its_order(given)
