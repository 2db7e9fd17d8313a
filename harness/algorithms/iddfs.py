"""Iterative deepening."""

from harness.algorithms.dls import DepthLimited
from harness.declarations.algorithm import Conditions, Guarantees


class IterativeDeepening(DepthLimited):
    """Runs depth-limited search with a bound that grows by one move at a time."""

    kind = "iddfs"
    aliases = ("ids", "iterative_deepening")
    deepens = True

    def guarantees(self, given: Conditions) -> Guarantees:
        return Guarantees.shortest(given)
