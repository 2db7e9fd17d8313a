"""Iterative deepening."""

from harness.algorithms.dls import DepthLimited
from harness.declarations.algorithm import Conditions, Guarantees, Needs
from harness.declarations.domain import Domain
from harness.engine.depth_first.searcher import DepthFirstSearcher
from harness.engine.driver import Searcher, Setup


class IterativeDeepening(DepthLimited):
    """Runs depth-limited search with a bound that grows by one move at a time."""

    kind = "iddfs"
    aliases = ("ids", "iterative_deepening")

    def needs(self) -> Needs:
        return Needs()

    def guarantees(self, given: Conditions) -> Guarantees:
        return Guarantees.shortest(given)

    def searcher(self, domain: Domain, setup: Setup) -> Searcher:
        return DepthFirstSearcher(setup, True, self.goal_test == "generation")
