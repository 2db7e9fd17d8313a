"""Uniform-cost search, which is Dijkstra's algorithm with a goal."""

from harness.declarations.algorithm import Conditions, GoalTest, Guarantees
from harness.declarations.best_first import Ties, WithTies


class UniformCost(WithTies):
    """Expands the node with the least g."""

    kind = "ucs"
    aliases = ("dijkstra", "uniform_cost")
    order = "g"

    ties: Ties = "oldest"
    goal_test: GoalTest = "selection"

    def guarantees(self, given: Conditions) -> Guarantees:
        return self.guarantees_of_its_order(given)
