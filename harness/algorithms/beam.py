"""Beam search, in which a heuristic prunes nodes."""

from typing import Annotated

import numpy as np

from harness.compiler import Record, record
from harness.config.checks import whole
from harness.declarations.algorithm import Duplicates
from harness.declarations.best_first import BestFirstAlgorithm, OrderedBy
from harness.declarations.domain import Domain
from harness.engine.best_first.loop import Search, Variant, count_expansion, reason_if_stale
from harness.engine.best_first.searcher import BestFirstSearcher
from harness.engine.driver import Query, Searcher, Setup
from harness.engine.events import Reason
from harness.engine.protocols import Node
from harness.engine.rules import BY_LAYER


class Beam(BestFirstAlgorithm):
    """Expands only the best `width` nodes of each layer."""

    kind = "beam"
    scheme = BY_LAYER
    reopen = False

    width: Annotated[int, whole(1)] = 100
    order: OrderedBy = "f"
    duplicates: Duplicates = "drop"

    def tie_rule(self) -> str:
        rule = super().tie_rule()
        return "oldest" if rule == "low_h" else rule

    def searcher(self, domain: Domain, setup: Setup) -> Searcher:
        def narrowing(_query: Query) -> Narrowing:
            return Narrowing(self.width, record([("depth", np.int64), ("kept", np.int64)]))

        return BestFirstSearcher(setup, self.workspace(setup, drops_late=True), narrowing)

    def explain_order(self) -> str:
        return f"OPEN is ordered by depth, and then by {self.order_in_words()}."


class Narrowing(Variant):
    width: int
    layer: Record  # the depth of the current layer, and how many of its nodes have been expanded

    def reason_to_drop(self, search: Search, node: Node) -> Reason:
        reason, layer = reason_if_stale(search, node), self.layer
        if reason == Reason.NONE and node.depth == layer.depth and layer.kept == self.width:
            search.counts.discarded = True
            return Reason.OUTSIDE_THE_BEAM
        return reason

    def after_expansion(self, search: Search, node: Node, generated: int, again: bool) -> None:
        layer = self.layer
        layer.kept = layer.kept + 1 if node.depth == layer.depth else 1
        layer.depth = node.depth
        count_expansion(search, node, generated, again)
