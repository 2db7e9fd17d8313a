"""Uniform-cost search from both ends."""

from harness.declarations.algorithm import Conditions, Guarantees, Needs
from harness.declarations.best_first import BestFirstAlgorithm
from harness.declarations.domain import Domain
from harness.engine.best_first.bidirectional import BidirectionalSearcher
from harness.engine.driver import Searcher, Setup


class BidirectionalUniformCost(BestFirstAlgorithm):
    """Searches by g from the start and from the goals, until the cheapest meeting is proved."""

    kind = "bidirectional_ucs"
    order = "g"
    duplicates = "drop"

    def needs(self) -> Needs:
        return super().needs()._replace(predecessors=True)

    def guarantees(self, given: Conditions) -> Guarantees:
        return self.guarantees_of_its_order(given)

    def searcher(self, domain: Domain, setup: Setup) -> Searcher:
        return BidirectionalSearcher(setup, self.rules(setup))
