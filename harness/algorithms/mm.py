"""MM (Holte, Felner, Sharon and Sturtevant), whose two searches meet in the middle."""

from math import inf
from typing import Any

from harness.algorithms.bidirectional_ucs import BidirectionalUniformCost
from harness.compiler import Array, helper, kernel
from harness.declarations.algorithm import (
    Needs,
)
from harness.declarations.domain import Domain
from harness.engine.best_first.bidirectional import (
    BidirectionalSearcher,
    Meeting,
    begin_both,
    next_key,
)
from harness.engine.best_first.loop import (
    Search,
    expand,
    has_room,
)
from harness.engine.closed_lists import ClosedList
from harness.engine.costs import may_be_cheaper
from harness.engine.driver import Searcher, Setup
from harness.engine.open_lists.heaps import Heaps
from harness.engine.outcome import EXHAUSTED, FOUND, FULL, PAUSED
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
        return BidirectionalSearcher(setup, self.rules(setup), meet_in_the_middle, WithLeastFAndG)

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


@kernel
def meet_in_the_middle(
    forward: Search,
    backward: Search,
    ahead: Meeting,
    behind: Meeting,
    starts: Array,
    goals: Array,
    least_step: float,
    until: int,
) -> int:
    begin_both(forward, backward, ahead, behind, starts, goals)
    best = ahead.best
    while has_room(forward) and has_room(backward):
        forward_key, backward_key = next_key(forward), next_key(backward)
        if max(forward_key, backward_key) == inf:
            return FOUND if best.cost < inf else EXHAUSTED
        if best.cost < inf:
            # Each of these is a bound on the cost of any path that is still unseen.
            least_f = max(_least(forward, _BY_F), _least(backward, _BY_F))
            least_g = _least(forward, _BY_G) + _least(backward, _BY_G) + least_step
            if not may_be_cheaper(
                max(min(forward_key, backward_key), least_f, least_g),
                best.cost,
                forward.rules.order.cost_gap,
            ):
                return FOUND
        if forward.counts.expanded + backward.counts.expanded >= until:
            return PAUSED
        side, meeting = (forward, ahead) if forward_key <= backward_key else (backward, behind)
        expand(side, meeting, side.open_list.pop())
    return FULL


@helper
def _least(search: Search, heap: int) -> float:
    open_list: Any = search.open_list
    return open_list.least_key(heap, search.closed_list, search.rules)
