"""Near-optimal bidirectional search (Chen, Holte, Zilles and Sturtevant)."""

from math import inf
from typing import Any

from harness.algorithms.mm import MeetInTheMiddle
from harness.compiler import helper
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
from harness.engine.costs import may_be_cheaper
from harness.engine.driver import Searcher, Setup
from harness.engine.open_lists.heaps import Heaps
from harness.engine.protocols import Node
from harness.engine.rules import (
    BY_F,
    Rules,
    tie_by,
)

_WAITING, _READY = range(2)


class NearOptimalBidirectional(MeetInTheMiddle):
    """Expands the pair of nodes, one from each end, that could lie on the cheapest path."""

    kind = "nbs"
    open_order = "least f first"
    scheme = BY_F
    ties = "auto"

    def searcher(self, domain: Domain, setup: Setup) -> Searcher:
        return BidirectionalSearcher(setup, self.rules(setup), MeetingInPairs, ReadyAndWaiting)

    def explain_order(self) -> str:
        return (
            "OPEN is listed by f. Each side in turn expands its node of least g among those whose "
            "f is within the lower bound on the solution's cost."
        )


class ReadyAndWaiting(Heaps):
    """A node waits, by f, until the lower bound reaches its f. It is then ready, by g."""

    def push(self, node: Node, key: float, tie: int) -> None:
        self.file(_WAITING, self.store(node), key, tie_by(node.g))

    def make_ready(self) -> None:
        place = self.unfile_first(_WAITING)
        self.file(_READY, place, self.nodes[place].g, tie_by(self.nodes[place].h))

    def find_next(self, closed_list: ClosedList, rules: Rules) -> bool:
        has_next = self.least_key(_READY, closed_list, rules) < inf
        self.size.next = self.first_in(_READY)
        return has_next


class MeetingInPairs(Meeting):
    def plan(self, forward: Search, backward: Search, least_step: float) -> tuple[float, bool]:
        bound = _raise_bound(forward, backward, least_step)
        return bound, forward.counts.expanded <= backward.counts.expanded


@helper
def _raise_bound(forward: Search, backward: Search, least_step: float) -> float:
    """The least cost of a path through two open nodes, one on each side. Both are made ready."""
    ahead: Any = forward.open_list
    behind: Any = backward.open_list
    bound, gap = ahead.size.bound, forward.rules.order.cost_gap
    while True:
        f_ahead = _ready_all_below(forward, bound)
        f_behind = _ready_all_below(backward, bound)
        through_ready = _ready_g(forward) + _ready_g(backward) + least_step
        if ahead.waiting() == 0 or behind.waiting() == 0:
            return inf
        if not may_be_cheaper(bound, through_ready, gap):
            ahead.size.bound = bound
            return bound
        # Nodes whose f equals the bound are made ready only as they are needed.
        if f_ahead <= bound:
            ahead.make_ready()
        if f_behind <= bound:
            behind.make_ready()
        if min(f_ahead, f_behind) > bound:
            bound = min(f_ahead, f_behind, through_ready)


@helper
def _ready_all_below(search: Search, bound: float) -> float:
    """Returns the least f that is still waiting."""
    open_list: Any = search.open_list
    while True:
        f = open_list.least_key(_WAITING, search.closed_list, search.rules)
        if f >= bound:
            return f
        open_list.make_ready()


@helper
def _ready_g(search: Search) -> float:
    return search.open_list.peek().g if next_key(search) < inf else inf
