"""Two best-first searches, from the start and from the goals, until the best meeting is proved."""

from math import inf
from typing import NamedTuple

import numpy as np

from harness.compiler import Column, Part, Record, helper, kernel, part
from harness.search.best_first import Search, Variant, admit, begin, expand, has_room
from harness.search.costs import cheaper
from harness.search.hashing import ABSENT
from harness.search.outcome import EXHAUSTED, FOUND, FULL, PAUSED
from harness.search.protocols import NO_PARENT, Node
from harness.search.rules import BY_MIDDLE, Rules
from harness.search.tree import Tree

# The best meeting: its merit, and its parent in the forward and in the backward tree.
MEETING = np.dtype([("merit", np.float64), ("forward", np.int64), ("backward", np.int64)])


@part(Variant)
class Meeting(NamedTuple):
    """Each successor is looked up in the opposite search."""

    labels: Part
    tree: Tree
    best: Record
    state: Column  # where the best meeting is
    is_forward: bool

    def offer(self, search: Search, parent: Node, move: int, child: Node) -> None:
        self.look_for(search.rules, child)
        admit(search, parent, move, child)

    def look_for(self, rules: Rules, node: Node) -> None:
        labels = self.labels
        number = labels.numbers.find(node.state)
        if not labels.has_reached(number):
            return
        label = labels.best[number]
        self.consider(rules, node, label.merit, label.depth + 0, label.parent + 0)
        # Under a depth bound, a costlier and shallower way may be the one that fits.
        place = labels.last_expansion(number)
        while rules.keep_shallower and place != ABSENT:
            link = self.tree.links[place]
            self.consider(rules, node, float(link.g), link.depth + 0, link.parent + 0)
            place = labels.earlier[place]

    def consider(self, rules: Rules, node: Node, merit: float, depth: int, parent: int) -> None:
        merit += rules.merit(node.g, node.depth)
        if node.depth + depth <= rules.depth_bound and cheaper(merit, self.best.merit):
            self.best.merit, self.state[0] = merit, node.state
            self.best.forward = node.parent if self.is_forward else parent
            self.best.backward = parent if self.is_forward else node.parent


@kernel
def bidirectional(
    forward: Search,
    backward: Search,
    best: Record,
    state: Column,
    starts: Column,
    goals: Column,
    least_step: float,
    until: int,
) -> int:
    """Search on. `least_step` is what every move is known to add to a path's merit, or 0."""
    ahead: Part = Meeting(backward.reached, backward.tree, best, state, True)
    behind: Part = Meeting(forward.reached, forward.tree, best, state, False)
    if not forward.counts.started:
        begin(forward, starts)
        begin(backward, goals)
        best.merit = inf
        ahead.look_for(forward.rules, Node(starts[0], 0.0, 0.0, 0, NO_PARENT))
    while has_room(forward) and has_room(backward):
        forward_key, backward_key = _next_key(forward), _next_key(backward)
        if forward.rules.order.scheme == BY_MIDDLE and max(forward_key, backward_key) < inf:
            unseen = min(forward_key, backward_key)
        else:
            unseen = forward_key + backward_key + least_step
        if not cheaper(unseen, best.merit):  # no path that is still unseen can be better
            return FOUND if best.merit < inf else EXHAUSTED
        if forward.counts.expanded + backward.counts.expanded >= until:
            return PAUSED
        is_forward = forward_key <= backward_key
        side, meeting = (forward, ahead) if is_forward else (backward, behind)
        expand(side, meeting, side.frontier.pop())
    return FULL


@helper
def _next_key(search: Search) -> float:
    """The key of the next node to expand, or infinity if there is none."""
    frontier, rules = search.frontier, search.rules
    while frontier.find_next(search.reached, rules):
        node = frontier.peek()
        if node.depth >= rules.depth_bound:
            search.counts.cut = True
        elif not search.reached.is_bettered(rules, search.tree, node):
            return rules.order.key(node, False)
        frontier.pop()
    return inf
