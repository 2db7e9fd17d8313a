"""Best-first search for learned heuristics, which estimate many states in one call."""

from collections.abc import Callable

import numpy as np

from harness.compiler import Array, Record, record
from harness.compiler.calls import call_python
from harness.engine.best_first.loop import Search, Variant, count_expansion, enqueue, relax
from harness.engine.estimators import Estimator
from harness.engine.memory import state_array
from harness.engine.protocols import Node, Shape

_PENDING = [("g", float), ("h", float), ("depth", np.int64), ("parent", np.int64), ("lost", float)]


class Batching(Variant):
    """The successors of several nodes wait, and are then estimated together.

    A goal is selected only when no successor is waiting for its h, so A*'s guarantee holds.
    """

    expansions: int  # between two calls
    states: Array
    nodes: Array
    evaluate: Callable[[int], float]  # fills in h for that many states
    pending: Record

    @staticmethod
    def new(expansions: int, shape: Shape, estimator: Estimator) -> "Batching":
        states = state_array(shape.words, expansions * shape.branching_factor)
        nodes = np.empty(len(states), _PENDING)

        def evaluate(count: int) -> float:
            nodes["h"][:count] = np.maximum(
                nodes["h"][:count], estimator.estimate_all(states[:count])
            )
            return 0.0

        pending = record([("nodes", np.int64), ("expansions", np.int64)])
        return Batching(expansions, states, nodes, evaluate, pending)

    def before_selection(self, search: Search) -> None:
        pending, open_list = self.pending, search.open_list
        if not (
            pending.expansions >= self.expansions
            or not open_list.find_next(search.closed_list, search.rules)
            or search.space.is_goal(open_list.peek().state)
        ):
            return
        if pending.nodes:
            call_python(self.evaluate, (pending.nodes,))
        for index in range(pending.nodes):
            state, item = self.states[index], self.nodes[index]
            enqueue(search, self, Node(state, item.g, item.h, item.depth, item.parent, item.lost))
        pending.nodes = pending.expansions = 0

    def generate(self, search: Search, parent: Node, move: int, child: Node) -> None:
        if relax(search, child):
            item = self.nodes[self.pending.nodes]
            self.states[self.pending.nodes], item.g, item.h, item.depth, item.parent, item.lost = (
                child
            )
            self.pending.nodes += 1

    def after_expansion(self, search: Search, node: Node, generated: int, again: bool) -> None:
        self.pending.expansions += 1
        count_expansion(search, node, generated, again)
