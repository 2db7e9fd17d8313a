"""Depth-limited search."""

from harness.declarations.algorithm import Algorithm, Conditions, GoalTest, Guarantees, Needs
from harness.declarations.domain import Domain
from harness.engine.depth_first.searcher import DepthFirstSearcher
from harness.engine.driver import Searcher, Setup


class DepthLimited(Algorithm):
    """Searches depth-first to `depth_bound`, and keeps only its path."""

    kind = "dls"
    aliases = ("depth_limited",)
    keeps_only_its_path = True

    goal_test: GoalTest = "selection"

    def needs(self) -> Needs:
        return Needs(depth_bound=True)

    def guarantees(self, given: Conditions) -> Guarantees:
        return Guarantees.complete_and(optimal=False)

    def searcher(self, domain: Domain, setup: Setup) -> Searcher:
        return DepthFirstSearcher(setup, False, self.goal_test == "generation")

    def explain_order(self) -> str:
        return "OPEN is a stack. A node at the depth bound is tested, and not expanded."
