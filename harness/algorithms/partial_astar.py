"""A* with partial expansion, in which a heuristic chooses among the operators."""

from math import inf

from harness.compiler import Record, record
from harness.declarations.algorithm import Conditions, Guarantees
from harness.declarations.best_first import WithTies
from harness.declarations.domain import Domain
from harness.engine.best_first.loop import (
    Search,
    Variant,
    count_expansion,
    enqueue,
    reason_if_stale,
    reject,
    relax,
)
from harness.engine.best_first.searcher import BestFirstSearcher
from harness.engine.costs import cheaper
from harness.engine.driver import Searcher, Setup
from harness.engine.events import Reason
from harness.engine.protocols import Node, with_h


class PartialAStar(WithTies):
    """Stores only the successors that have the current f, and comes back for the rest."""

    kind = "partial_astar"
    duplicates = "drop"  # In a tree search it would generate each successor many times.

    def guarantees(self, given: Conditions) -> Guarantees:
        return self.guarantees_of_its_order(given)

    def searcher(self, domain: Domain, setup: Setup) -> Searcher:
        withholding = Withholding(record([("f", float)]))
        return BestFirstSearcher(setup, self.workspace(setup), lambda _: withholding)


class Withholding(Variant):
    """A node with successors beyond its own f goes back to OPEN, with the least f among them."""

    withheld: Record

    def reason_to_drop(self, search: Search, node: Node) -> Reason:
        self.withheld.f = inf
        # Under a depth bound, a node that has come back would seem replaced by its own expansion.
        if search.rules.keep_shallower and node.h > search.heuristic.estimate(node.state):
            return Reason.NONE
        return reason_if_stale(search, node)

    def generate(self, search: Search, parent: Node, move: int, child: Node) -> None:
        child = with_h(child, search.heuristic.estimate(child.state))
        f = child.g + child.h
        if f < inf and cheaper(parent.g + parent.h, f, search.counts.tolerance):
            self.withheld.f = min(self.withheld.f, f)
            reject(search, child, Reason.WITHHELD)
        elif relax(search, child):
            enqueue(search, self, child)

    def after_expansion(self, search: Search, node: Node, generated: int, again: bool) -> None:
        if self.withheld.f < inf:
            enqueue(search, self, with_h(node, self.withheld.f - node.g))
        count_expansion(search, node, generated, again)
