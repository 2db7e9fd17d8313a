"""Global best-first search, which the textbook also calls ordered search."""

from harness.declarations.algorithm import Conditions, GoalTest, Guarantees
from harness.declarations.base import Flag
from harness.declarations.best_first import OrderedBy, Ties, WithTies
from harness.declarations.domain import Domain
from harness.engine.best_first.searcher import BestFirstSearcher
from harness.engine.best_first.workspace import Workspace
from harness.engine.driver import Searcher, Setup


class BestFirst(WithTies):
    """Orders all of OPEN by f, g, h, depth or age."""

    kind = "best_first"

    order: OrderedBy = "f"
    reopen: Flag = True
    ties: Ties = "auto"
    goal_test: GoalTest = "selection"

    def guarantees(self, given: Conditions) -> Guarantees:
        return self.guarantees_of_its_order(given)

    def searcher(self, domain: Domain, setup: Setup) -> Searcher:
        rules, drops_late = self.rules(setup), setup.shape.rare_duplicates and self.order == "f"
        return BestFirstSearcher(setup, rules, None, Workspace(setup, rules, drops_late=drops_late))
