"""Focal search, which Pearl and Kim call A* epsilon."""

from math import inf
from typing import Annotated

from harness.config.checks import number
from harness.declarations.algorithm import (
    Conditions,
    Duplicates,
    Guarantees,
)
from harness.declarations.best_first import BestFirstAlgorithm
from harness.declarations.domain import Domain
from harness.engine.best_first.loop import (
    Variant,
)
from harness.engine.best_first.searcher import BestFirstSearcher
from harness.engine.closed_lists import ClosedList
from harness.engine.costs import cheaper
from harness.engine.driver import Searcher, Setup
from harness.engine.open_lists.heaps import Heaps
from harness.engine.protocols import Node, Shape
from harness.engine.rules import (
    NAME,
    Order,
    Rules,
    tie_by,
)
from harness.text import figure

_ALL, _OUTSIDE, _FOCAL = range(3)


class Focal(BestFirstAlgorithm):
    """Expands the least h among the nodes whose f is within `weight` times the least f."""

    kind = "focal"
    open_order = "least f first"

    weight: Annotated[float, number(1, 10**9)] = 2
    duplicates: Duplicates = "drop"

    def guarantees(self, given: Conditions) -> Guarantees:
        return self.guarantees_of_its_order(given)

    def ordering(self, shape: Shape) -> Order:
        return super().ordering(shape)._replace(h_weight=1.0)

    def searcher(self, domain: Domain, setup: Setup) -> Searcher:
        open_list = FocalList.new(setup.shape.words, float(self.weight))
        return BestFirstSearcher(
            setup, self.workspace(setup, open_list=open_list), lambda _: Variant()
        )

    def f(self, g: float, h: float) -> float:
        return g + h

    def explain_order(self) -> str:
        return (
            "OPEN is listed by f = g + h. The next node has the least h of those whose f is within "
            f"{figure(self.weight)} times the least f."
        )


class FocalList(Heaps):
    """The highest value that the least f has had is a bound on the optimum, so FOCAL only grows."""

    def push(self, node: Node, key: float, tie: int) -> None:
        place = self.store(node)
        self.file(_ALL, place, node.g + node.h, 0)
        self.file(_OUTSIDE, place, node.g + node.h, tie)

    def find_next(self, closed_list: ClosedList, rules: Rules) -> bool:
        least_f = self.least_key(_ALL, closed_list, rules)
        if least_f == inf:
            return False
        self.size.bound = max(self.size.bound, self.weight * least_f)
        while not cheaper(self.size.bound, self.least_key(_OUTSIDE, closed_list, rules)):
            tie = self.heaps[_OUTSIDE][0].tie >> 32
            place = self.unfile_first(_OUTSIDE)
            node = self.node_at(place)
            # A goal has the tie 0, and goes first. Other ties in h go to the lower g, or the name.
            is_own_tie = tie == 0 or rules.order.ties == NAME
            self.file(_FOCAL, place, node.h, tie if is_own_tie else tie_by(node.g))
        self.least_key(_FOCAL, closed_list, rules)
        self.size.next = self.first_in(_FOCAL)
        return True
