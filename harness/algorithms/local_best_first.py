"""Local best-first search: depth-first, with each node's successors in order."""

from harness.declarations.algorithm import Conditions, Duplicates, GoalTest, Guarantees
from harness.declarations.best_first import BestFirstAlgorithm, OrderedBy
from harness.engine.rules import BY_FAMILY


class LocalBestFirst(BestFirstAlgorithm):
    """Sorts only the newest node's successors, and puts them at the front of OPEN."""

    kind = "local_best_first"
    scheme = BY_FAMILY

    order: OrderedBy = "f"
    duplicates: Duplicates = "drop"
    goal_test: GoalTest = "selection"

    def guarantees(self, given: Conditions) -> Guarantees:
        return Guarantees.complete_and(optimal=False)

    def prefers_cheaper(self) -> bool:
        return False

    def tie_rule(self) -> str:
        rule = super().tie_rule()
        return "oldest" if rule == "low_h" else rule

    def explain_order(self) -> str:
        return f"The newest node's successors lead OPEN, ordered by {self.order_in_words()}."
