"""Nilsson's general graph search."""

from harness.declarations.algorithm import Conditions, GoalTest, Guarantees
from harness.declarations.best_first import OrderedBy, Ties, WithTies
from harness.declarations.domain import Domain
from harness.engine.best_first.loop import Search, Variant, count_expansion, enqueue, relax
from harness.engine.best_first.searcher import BestFirstSearcher
from harness.engine.driver import Searcher, Setup
from harness.engine.events import Event
from harness.engine.protocols import Node, with_h
from harness.engine.rules import URGENT, tie_by


class GraphSearch(WithTies):
    """Passes a lower g on to a node's descendants, and never expands the node again."""

    kind = "graph_search"
    duplicates = "drop"

    order: OrderedBy = "f"
    ties: Ties = "auto"
    goal_test: GoalTest = "selection"

    def guarantees(self, given: Conditions) -> Guarantees:
        # It keeps the cheaper of two ways to a state, which may be the longer one.
        return self.guarantees_of_its_order(given)._replace(fewest_moves=False)

    def prefers_cheaper(self) -> bool:
        return True

    def searcher(self, domain: Domain, setup: Setup) -> Searcher:
        workspace = self.workspace(setup, has_own_keys=True)
        return BestFirstSearcher(setup, workspace, lambda _: Revising())


class Revising(Variant):
    """A node in CLOSED that is reached more cheaply goes ahead of all of OPEN.

    Its known arcs are then followed again. That revises the search tree, and is not an expansion.
    """

    def generate(self, search: Search, parent: Node, move: int, child: Node) -> None:
        if relax(search, child):
            child = with_h(child, search.heuristic.estimate(child.state))
            if search.closed_list.is_closed(child.state):
                search.open_list.push(child, URGENT, tie_by(child.g))  # the cheapest first
                search.observer.notify(Event.REDIRECTED, child, tie_by(child.g), URGENT)
            else:
                enqueue(search, self, child)

    def after_expansion(self, search: Search, node: Node, generated: int, again: bool) -> None:
        if again:
            search.observer.notify(Event.REVISED, node, 0, 0.0)
        else:
            count_expansion(search, node, generated, again)
