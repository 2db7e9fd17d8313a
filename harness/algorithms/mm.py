"""MM (Holte, Felner, Sharon and Sturtevant), whose two searches meet in the middle."""

from math import inf
from typing import Any

from harness.algorithms.bidirectional_ucs import BidirectionalUniformCost
from harness.compiler import helper
from harness.declarations.algorithm import (
    Needs,
)
from harness.declarations.domain import Domain
from harness.engine.best_first.bidirectional import (
    BidirectionalSearcher,
    Meeting,
    next_key,
)
from harness.engine.best_first.loop import (
    Search,
)
from harness.engine.closed_lists import ClosedList
from harness.engine.driver import Searcher, Setup
from harness.engine.open_lists.heaps import Heaps
from harness.engine.protocols import Node, Shape
from harness.engine.rules import (
    BY_MIDDLE,
    Order,
    Rules,
)

_BY_PRIORITY, _BY_F, _BY_G = range(3)


class MeetInTheMiddle(BidirectionalUniformCost):
    """Searches from both ends by max(f, 2g + e), where e is the cost of the cheapest move."""

    kind = "mm"
    scheme = BY_MIDDLE
    order = "f"

    def needs(self) -> Needs:
        return super().needs()._replace(backward_heuristic=True)

    def ordering(self, shape: Shape) -> Order:
        return (
            super().ordering(shape)._replace(least_cost=float(shape.unit_costs or shape.least_cost))
        )

    def searcher(self, domain: Domain, setup: Setup) -> Searcher:
        return BidirectionalSearcher(setup, self.rules(setup), MeetingInTheMiddle, WithLeastFAndG)

    def explain_order(self) -> str:
        return "Each side's OPEN is ordered by max(f, 2g + e), where e is the least cost of a move."


class WithLeastFAndG(Heaps):
    def push(self, node: Node, key: float, tie: int) -> None:
        place = self.store(node)
        self.file(_BY_PRIORITY, place, key, tie)
        self.file(_BY_F, place, node.g + node.h, 0)
        self.file(_BY_G, place, node.g, 0)

    def find_next(self, closed_list: ClosedList, rules: Rules) -> bool:
        has_next = self.least_key(_BY_PRIORITY, closed_list, rules) < inf
        self.size.next = self.first_in(_BY_PRIORITY)
        return has_next


class MeetingInTheMiddle(Meeting):
    def plan(self, forward: Search, backward: Search, least_step: float) -> tuple[float, bool]:
        forward_key, backward_key = next_key(forward), next_key(backward)
        bound = min(forward_key, backward_key) if max(forward_key, backward_key) < inf else inf
        if self.best.cost < inf:  # Until there is a meeting, no finite bound can end the search.
            least_f = max(_least(forward, _BY_F), _least(backward, _BY_F))
            least_g = _least(forward, _BY_G) + _least(backward, _BY_G) + least_step
            bound = max(bound, least_f, least_g)
        return bound, forward_key <= backward_key


@helper
def _least(search: Search, heap: int) -> float:
    open_list: Any = search.open_list
    return open_list.least_key(heap, search.closed_list, search.rules)
