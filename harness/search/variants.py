"""The algorithms that change a step of the best-first loop."""

from collections.abc import Callable
from math import inf
from typing import NamedTuple

import numpy as np

from harness.compiler import Column, Record, helper, part, record
from harness.compiler.bits import single_bits
from harness.compiler.calls import call_python
from harness.search.best_first import Search, Variant, count_expansion, enqueue, with_h
from harness.search.costs import cheaper
from harness.search.memory import state_column
from harness.search.protocols import Node
from harness.search.reached import Labels
from harness.search.rules import URGENT


@helper
def _bettered(search: Search, node: Node) -> bool:
    return search.reached.is_bettered(search.rules, search.tree, node)


@part(Variant)
class Redirecting(NamedTuple):
    """The general graph search: a saving is passed down, instead of expanding a node again.

    An expanded node that is reached more cheaply goes ahead of all of OPEN, and its known arcs are
    followed again. That is a revision of the search tree, and counts as no expansion.
    """

    nothing: None = None

    def offer(self, search: Search, parent: Node, move: int, child: Node) -> None:
        labels: Labels = search.reached  # type: ignore[assignment]
        if labels.admit(search.rules, child):
            child = with_h(child, search.heuristic.estimate(child.state))
            if labels.is_closed(child.state):
                search.frontier.push(child, URGENT, single_bits(child.g))  # the cheapest first
            else:
                enqueue(search, child)

    def after_expansion(self, search: Search, node: Node, generated: int, again: bool) -> None:
        if not again:
            count_expansion(search, node, generated, again)


@part(Variant)
class Beam(NamedTuple):
    """Only the best `width` nodes of each layer are expanded."""

    width: int
    layer: Record

    @staticmethod
    def new(width: int) -> "Beam":
        return Beam(width, record([("depth", np.int64), ("kept", np.int64)]))

    def passes_over(self, search: Search, node: Node) -> bool:
        if _bettered(search, node):
            return True
        if node.depth == self.layer.depth and self.layer.kept == self.width:
            search.counts.discarded = True
            return True
        return False

    def after_expansion(self, search: Search, node: Node, generated: int, again: bool) -> None:
        layer = self.layer
        layer.kept = layer.kept + 1 if node.depth == layer.depth else 1
        layer.depth = node.depth
        count_expansion(search, node, generated, again)


@part(Variant)
class Bounding(NamedTuple):
    """Branch and bound: nodes that cannot beat the best solution so far are dropped."""

    best: Record

    @staticmethod
    def new() -> "Bounding":
        best = record([("cost", np.float64)])
        best["cost"] = inf
        return Bounding(best)

    def passes_over(self, search: Search, node: Node) -> bool:
        return not cheaper(node.g + node.h, self.best.cost) or _bettered(search, node)


@part(Variant)
class Partial(NamedTuple):
    """Partial expansion: successors beyond the node's f are not stored.

    The node goes back to OPEN instead, with its h raised to meet the nearest of them.
    """

    withheld: Record

    @staticmethod
    def new() -> "Partial":
        return Partial(record([("f", np.float64)]))

    def passes_over(self, search: Search, node: Node) -> bool:
        self.withheld.f = inf
        if not _bettered(search, node):
            return False
        # Under a depth bound, a node that came back would seem bettered by its own expansion.
        return not (search.rules.keep_shallower and node.h > search.heuristic.estimate(node.state))

    def offer(self, search: Search, parent: Node, move: int, child: Node) -> None:
        child = with_h(child, search.heuristic.estimate(child.state))
        if child.h < inf and cheaper(parent.g + parent.h, child.g + child.h):
            self.withheld.f = min(self.withheld.f, child.g + child.h)
        elif search.reached.admit(search.rules, child):
            enqueue(search, child)

    def after_expansion(self, search: Search, node: Node, generated: int, again: bool) -> None:
        if self.withheld.f < inf:
            enqueue(search, with_h(node, self.withheld.f - node.g))
        count_expansion(search, node, generated, again)


@part(Variant)
class Batching(NamedTuple):
    """A* for learned heuristics: the successors of several nodes are estimated in one call.

    A goal is selected only when no successor is waiting for its h, so A*'s promise holds.
    """

    expansions: int  # between two calls
    states: Column
    nodes: Column
    evaluate: Callable[[int], float]  # fills in h for that many states
    pending: Record

    @staticmethod
    def new(
        expansions: int, words: int, fanout: int, estimate_all: Callable[[Column], Column]
    ) -> "Batching":
        states = state_column(words, expansions * fanout)
        fields = [("g", np.float64), ("h", np.float64), ("depth", np.int64), ("parent", np.int64)]
        nodes = np.empty(len(states), fields)

        def evaluate(count: int) -> float:
            nodes["h"][:count] = estimate_all(states[:count])
            return 0.0

        pending = record([("nodes", np.int64), ("expansions", np.int64)])
        return Batching(expansions, states, nodes, evaluate, pending)

    def before_selection(self, search: Search) -> None:
        pending, frontier = self.pending, search.frontier
        if not (
            pending.expansions >= self.expansions
            or not frontier.find_next(search.reached, search.rules)
            or search.space.is_goal(frontier.peek().state)
        ):
            return
        if pending.nodes:
            call_python(self.evaluate, (pending.nodes,))
        for index in range(pending.nodes):
            item = self.nodes[index]
            enqueue(search, Node(self.states[index], item.g, item.h, item.depth, item.parent))
        pending.nodes = pending.expansions = 0

    def offer(self, search: Search, parent: Node, move: int, child: Node) -> None:
        if search.reached.admit(search.rules, child):
            self.states[self.pending.nodes] = child.state
            item = self.nodes[self.pending.nodes]
            item.g, item.depth, item.parent = child.g, child.depth, child.parent
            self.pending.nodes += 1

    def after_expansion(self, search: Search, node: Node, generated: int, again: bool) -> None:
        self.pending.expansions += 1
        count_expansion(search, node, generated, again)
