"""Two best-first searches, from the start and from the goals, until the best meeting is proved."""

from collections.abc import Callable, Iterable
from math import inf
from typing import Any, cast

import numpy as np

from harness.compiler import Array, Record, helper, kernel, record
from harness.engine.best_first.loop import (
    Search,
    Variant,
    begin,
    drop,
    expand,
    f_of,
    has_room,
    reason_if_stale,
    relax_and_enqueue,
)
from harness.engine.best_first.workspace import Workspace
from harness.engine.closed_lists.best_g import BestG
from harness.engine.costs import cheaper, may_be_cheaper
from harness.engine.driver import Expansions, Query, Searcher, Setup, status_without_a_goal
from harness.engine.events import Event, Reason, Report
from harness.engine.hashing import ABSENT
from harness.engine.memory import state_array
from harness.engine.open_lists.heaps import Heaps
from harness.engine.outcome import EXHAUSTED, FOUND, FULL, PAUSED, Outcome, Status
from harness.engine.protocols import Node, root_node
from harness.engine.rules import Rules
from harness.engine.tree import Tree

# The best meeting: the cost or length of its path, and its parent in each side's tree.
_BEST = np.dtype([("cost", np.float64), ("forward", np.int64), ("backward", np.int64)])


class Meeting(Variant):
    """Each successor is looked up in the opposite search. A subclass may have its own `plan`."""

    opposite: BestG
    tree: Tree  # the opposite search's
    best: Record
    state: Array  # where the best meeting is
    is_forward: bool

    def generate(self, search: Search, parent: Node, move: int, child: Node) -> None:
        self.look_for(search.rules, child)
        relax_and_enqueue(search, self, parent, move, child)

    def plan(self, forward: Search, backward: Search, least_step: float) -> tuple[float, bool]:
        """A bound on the cost of any path still unseen, and whether the forward side goes next."""
        forward_key, backward_key = next_key(forward), next_key(backward)
        return forward_key + backward_key + least_step, forward_key <= backward_key

    def look_for(self, rules: Rules, node: Node) -> None:
        opposite = self.opposite
        number = opposite.numbering.find(node.state)
        if not opposite.has_reached(number):
            return
        way = opposite.best_ways[number]
        self.consider(rules, node, way.g, way.depth + 0, way.parent + 0)
        # Under a depth bound, a dearer and shallower way may be the one that fits.
        place = opposite.last_expansion(number)
        while rules.keep_shallower and place != ABSENT:
            link = self.tree.links[place]
            self.consider(rules, node, float(link.g), link.depth + 0, link.parent + 0)
            place = opposite.earlier[place]

    def consider(self, rules: Rules, node: Node, rest: float, depth: int, parent: int) -> None:
        cost = rules.compared_g(node) + rest
        if node.depth + depth <= rules.depth_bound and cheaper(cost, self.best.cost):
            self.best.cost, self.state[0] = cost, node.state
            self.best.forward = node.parent if self.is_forward else parent
            self.best.backward = parent if self.is_forward else node.parent


@kernel
def bidirectional(
    forward: Search,
    backward: Search,
    ahead: Meeting,
    behind: Meeting,
    starts: Array,
    goals: Array,
    least_step: float,
    until: int,
) -> int:
    """Search on. Every move is known to add at least `least_step` to a path."""
    best = ahead.best
    if not forward.counts.started:
        begin(forward, ahead, starts)
        begin(backward, behind, goals)
        best.cost = inf
        ahead.look_for(forward.rules, root_node(starts[0]))
    while has_room(forward) and has_room(backward):
        bound, is_forward = ahead.plan(forward, backward, least_step)
        if not may_be_cheaper(bound, best.cost, forward.rules.order.cost_gap):
            return FOUND if best.cost < inf else EXHAUSTED
        if forward.counts.expanded + backward.counts.expanded >= until:
            return PAUSED
        side, meeting = (forward, ahead) if is_forward else (backward, behind)
        expand(side, meeting, side.open_list.pop())
    return FULL


@helper
def next_key(search: Search) -> float:
    """The key of the next node to expand, or infinity if there is none."""
    open_list, rules = search.open_list, search.rules
    while open_list.find_next(search.closed_list, rules):
        node = open_list.peek()
        is_at_bound = node.depth >= rules.depth_bound
        reason = Reason.AT_THE_BOUND if is_at_bound else reason_if_stale(search, node)
        if reason == Reason.NONE:
            return rules.order.key(node, f_of(rules.order, node), False)
        drop(search, reason)
    return inf


class BidirectionalSearcher(Searcher):
    """`sides` holds the forward and the backward workspace."""

    rules: Rules
    is_two_sided = True

    def __init__(
        self,
        setup: Setup,
        rules: Rules,
        meeting: type[Meeting] = Meeting,
        open_list: type[Heaps] | None = None,
    ) -> None:
        super().__init__(setup)
        self.rules, self._meeting = rules._replace(meets=True), meeting
        self.sides = [
            Workspace(
                setup,
                self.rules,
                is_backward=each,
                open_list=open_list.new(self.shape.words) if open_list else None,
            )
            for each in (False, True)
        ]
        self.best, self.meeting_state = record(_BEST), state_array(self.shape.words, 1)
        self._loop: Callable[..., int] | None = None

    def start(self, query: Query) -> None:
        assert query.reverse
        self.queries = query, query.reverse
        for side, each in zip(self.sides, self.queries, strict=True):
            side.reset(each, each.estimator.called)
        self._loop = self._loop or bidirectional.bind(*self._arguments(), 0)

    def _arguments(self) -> tuple[Any, ...]:
        forward, backward = self.sides
        meetings = [
            self._meeting(
                cast(BestG, other.closed_list), other.tree, self.best, self.meeting_state, way
            )
            for other, way in ((backward, True), (forward, False))
        ]
        least_step = self.rules.order.least_cost or float(
            self.shape.unit_costs or self.rules.by_depth
        )
        starts = [query.starts for query in self.queries]
        return forward.search, backward.search, *meetings, *starts, least_step

    def advance(self, until: int) -> int:
        assert self._loop
        return self._loop(*self._arguments(), until)

    def expanded(self) -> int:
        return self._total("expanded")

    def _total(self, counter: str) -> int:
        return sum(int(side.counts[counter]) for side in self.sides)

    def grow(self) -> None:
        for side in self.sides:
            side.grow(self.guard.limits.memory, self.guard.spare / 2)

    def bytes_used(self) -> int:
        return sum(side.bytes_used() for side in self.sides)

    def bytes_per_expansion(self) -> int:
        return self.sides[0].bytes_per_expansion()

    def outcome(self, status: Status | None) -> Outcome:
        forward, backward = self.sides
        if status is None:
            # Whichever side ran out of nodes has the last word.
            ended = forward if forward.open_list._is_empty() else backward
            status = status_without_a_goal(ended.counts, self.queries[0].estimator, True)
        counters = map(self._total, ("expanded", "generated", "peak_stored", "reopened"))
        outcome = Outcome(status, *counters)  # type: ignore[arg-type]
        if status is Status.SOLVED:
            ahead = forward.path_to(int(self.best["forward"]))
            behind = backward.path_to(int(self.best["backward"]))
            outcome.path = np.concatenate([ahead, self.meeting_state, behind[::-1]])
            outcome.claimed_cost = float(self.best["cost"]) if self.rules.by_cost else None
            if self.setup.listener:
                meeting = root_node(tuple(self.meeting_state[0].tolist()))
                self.setup.listener(Report(Event.MET, meeting))
        return outcome

    def expansions(self, is_backward: bool = False) -> Expansions | None:
        return self.sides[is_backward].expansions(ended_at_goal=False)

    def expansions_to_check(self, outcome: Outcome) -> Iterable[Expansions] | None:
        """The forward side's, because that is where the heuristic points to the goal."""
        return super().expansions_to_check(outcome) if self.rules.order.h_weight else None

    def is_stale(self, node: Node, is_backward: bool) -> bool:
        return self.sides[is_backward].is_stale(node)
