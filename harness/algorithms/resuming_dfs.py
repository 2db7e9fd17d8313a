"""Bounded depth-first search that goes on from where its bound stopped it."""

from harness.declarations.algorithm import Conditions, Duplicates, GoalTest, Guarantees
from harness.declarations.best_first import BestFirstAlgorithm, Step
from harness.engine.protocols import Shape
from harness.engine.rules import BY_BAND, NAME, NEWEST, Order


class ResumingDepthFirst(BestFirstAlgorithm):
    """Searches depth-first to a bound, then raises the bound by `step` and resumes."""

    kind = "resuming_dfs"
    order = "newest"

    step: Step = 5
    duplicates: Duplicates = "drop"
    goal_test: GoalTest = "selection"

    def guarantees(self, given: Conditions) -> Guarantees:
        return Guarantees.complete_and(optimal=False)

    def prefers_shallower(self) -> bool:
        return True

    def ordering(self, shape: Shape) -> Order:
        return Order(BY_BAND, ties=NAME if self.ties == "name" else NEWEST, step=self.step)

    def explain_order(self) -> str:
        return "OPEN is a stack, and the nodes held at the bound wait at its bottom."
