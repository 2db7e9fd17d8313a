"""Hill climbing, by steepest descent on h."""

from math import inf

import numpy as np

from harness.compiler import Array, Record, record
from harness.declarations.best_first import BestFirstAlgorithm
from harness.declarations.domain import Domain
from harness.engine.best_first.loop import (
    Search,
    Variant,
    count_expansion,
    enqueue,
    reject,
)
from harness.engine.best_first.searcher import BestFirstSearcher
from harness.engine.driver import Searcher, Setup
from harness.engine.events import Reason
from harness.engine.memory import state_array
from harness.engine.protocols import Node, with_h


class HillClimbing(BestFirstAlgorithm):
    """Moves to the successor with the least h, and stops where none has a lower h than its own."""

    kind = "hill_climbing"
    order = "h"
    duplicates = "keep"  # No state can recur, because h always falls.
    keeps_only_its_path = True

    def searcher(self, domain: Domain, setup: Setup) -> Searcher:
        fields = [("h", float), ("g", float), ("g_lost", float), ("name", np.int64)]
        steepest = Steepest(state_array(setup.shape.words, 1), record(fields))
        return BestFirstSearcher(setup, self.workspace(setup), lambda _: steepest)

    def explain_order(self) -> str:
        return "OPEN holds only the successor with the least h, if that is below its parent's."


class Steepest(Variant):
    """Only the best successor joins OPEN. Of several with the same h, the first is taken."""

    state: Array
    best: Record

    def before_selection(self, search: Search) -> None:
        self.best.h = inf

    def generate(self, search: Search, parent: Node, move: int, child: Node) -> None:
        best, child = self.best, with_h(child, search.heuristic.estimate(child.state))
        names = search.name_ranks
        name = names[search.space.rank(child.state)] if len(names) else 0
        is_same = child.h == best.h and child.state == self.state[0]  # by a parallel arc
        is_first = child.h == best.h and (child.g < best.g if is_same else name < best.name)
        if child.h < parent.h and (child.h < best.h or is_first):
            self.state[0], best.h, best.name = child.state, child.h, name
            best.g, best.g_lost = child.g, child.g_lost
        else:
            reject(search, child, Reason.NO_BETTER)

    def after_expansion(self, search: Search, node: Node, generated: int, again: bool) -> None:
        best, place = self.best, search.tree.size.nodes - 1
        if best.h < inf:
            child = Node(self.state[0], best.g, best.h, node.depth + 1, place, best.g_lost)
            enqueue(search, self, child)
        search.counts.discarded = True
        count_expansion(search, node, generated, again)
