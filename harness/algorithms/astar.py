"""A* (Hart, Nilsson and Raphael). Its loop is in `harness/engine/best_first/loop.py`."""

from typing import Annotated

from harness.config.checks import whole
from harness.declarations.algorithm import Conditions, GoalTest, Guarantees, Pathmax
from harness.declarations.base import Flag
from harness.declarations.best_first import WithTies
from harness.declarations.domain import Domain
from harness.engine.best_first.batching import Batching
from harness.engine.best_first.compact import CompactWorkspace
from harness.engine.best_first.searcher import BestFirstSearcher
from harness.engine.driver import Query, Searcher, Setup


class AStar(WithTies):
    """Expands the node with the least f = g + h."""

    kind = "astar"
    aliases = ("a*", "a_star")
    order = "f"

    reopen: Flag = True
    goal_test: GoalTest = "selection"
    batch_size: Annotated[int, whole(1, 100_000)] = 1
    pathmax: Pathmax = "none"

    def guarantees(self, given: Conditions) -> Guarantees:
        # In batches, nodes are expanded out of order even if h is consistent.
        in_order = given.consistent and self.batch_size == 1
        return self.guarantees_of_its_order(given._replace(consistent=in_order))

    def searcher(self, domain: Domain, setup: Setup) -> Searcher:
        size, shape, rules = self.batch_size, setup.shape, self.rules(setup)
        if size == 1 and self.duplicates == "drop" and CompactWorkspace.serves(setup, rules):
            return BestFirstSearcher(setup, CompactWorkspace(setup, rules))
        drops_late = shape.rare_duplicates and self.weight > 0
        workspace = self.workspace(setup, drops_late, expansions_per_step=size)

        def batching(query: Query) -> Batching:
            return Batching.new(size, shape, query.estimator)

        return BestFirstSearcher(setup, workspace, batching if size > 1 else None)

    def explain_order(self) -> str:
        waiting = " Successors join OPEN only when their batch has been estimated."
        return super().explain_order() + waiting * (self.batch_size > 1)

    def procedure(self, is_admissible: bool) -> str:
        return "A*: h is admissible" if is_admissible else "algorithm A, not A*: h overestimates"
