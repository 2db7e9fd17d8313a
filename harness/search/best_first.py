"""Best-first search: A*, and every other algorithm that keeps OPEN and CLOSED.

`Rules` say how OPEN is ordered and which duplicates are dropped. The few algorithms that differ in
more than that are `Variant`s of the loop.
"""

from math import inf
from typing import NamedTuple, Protocol

from harness.compiler import Column, Record, helper, kernel, part
from harness.search.costs import cheaper
from harness.search.frontiers import Frontier
from harness.search.outcome import EXHAUSTED, FOUND, FULL, PAUSED
from harness.search.protocols import NO_PARENT, Heuristic, Node, Space
from harness.search.reached import Reached
from harness.search.rules import Rules
from harness.search.tree import Tree


class Search(NamedTuple):
    """Everything that a search knows, so that it can pause between any two expansions."""

    space: Space
    heuristic: Heuristic
    rules: Rules
    frontier: Frontier
    reached: Reached
    tree: Tree
    counts: Record
    fanout: int  # the most nodes that one step can add to the frontier


class Variant(Protocol):
    """The steps of the loop that an algorithm may change. These bodies are ordered search's."""

    def assume(self, rules: Rules) -> Rules:
        """The same rules, maybe as constants."""
        return rules

    def before_selection(self, search: Search) -> None:
        pass

    def passes_over(self, search: Search, node: Node) -> bool:
        return search.reached.is_bettered(search.rules, search.tree, node)

    def offer(self, search: Search, parent: Node, move: int, child: Node) -> None:
        admit(search, parent, move, child)

    def after_expansion(self, search: Search, node: Node, generated: int, again: bool) -> None:
        count_expansion(search, node, generated, again)


@part(Variant)
class Ordered(NamedTuple):
    """Ordered search, with no step changed."""

    nothing: None = None


@kernel
def best_first(search: Search, variant: Variant, starts: Column, until: int) -> int:
    """Search on, until a goal is found or `until` nodes have been expanded."""
    space, heuristic, rules, frontier, reached, tree, counts, fanout = search
    rules = variant.assume(rules)
    search = Search(space, heuristic, rules, frontier, reached, tree, counts, fanout)
    if not counts.started:
        begin(search, starts)
    # A variant's steps need not count as expansions, but they too must let the driver in.
    quota = tree.size.nodes + until - counts.expanded
    while has_room(search) and tree.size.nodes <= quota:
        variant.before_selection(search)
        if not frontier.find_next(reached, rules):
            return EXHAUSTED
        node = frontier.peek()
        frontier.warm_upcoming(reached, tree)
        if variant.passes_over(search, node):
            frontier.pop()
        elif space.is_goal(node.state):
            frontier.pop()
            counts.found = tree.add(node)
            return FOUND
        elif node.depth >= rules.depth_bound:
            frontier.pop()
            counts.cut = True
        elif counts.expanded >= until:
            return PAUSED
        else:
            frontier.pop()
            if expand(search, variant, node):
                return FOUND
    return FULL


@helper
def expand(search: Search, variant: Variant, node: Node) -> bool:
    """Generate a node's successors. True if the goal test is at generation and one passes it."""
    space, rules, tree = search.space, search.rules, search.tree
    place = tree.add(node)
    again = search.reached.close(rules, node, place)
    has_parent = node.parent != NO_PARENT
    parent_state = tree.states[max(node.parent, 0)]
    moves, generated, found = space.moves(node.state), 0, False
    if search.reached.is_scattered():
        for move in moves:
            search.reached.warm(space.child(node.state, move))
    for move in moves:
        state = space.child(node.state, move)
        if state == parent_state and has_parent:
            continue
        generated += 1
        child = Node(state, node.g + space.cost(node.state, move), 0.0, node.depth + 1, place)
        if rules.goal_on_generation and space.is_goal(state):
            search.counts.found, found = tree.add(child), True
            break
        variant.offer(search, node, move, child)
    variant.after_expansion(search, node, generated, again)
    return found


@helper
def admit(search: Search, parent: Node, move: int, child: Node) -> None:
    if search.reached.admit(search.rules, child):
        h = search.heuristic.estimate_child(search.space, parent.h, parent.state, move, child.state)
        enqueue(search, with_h(child, h))
        search.space.anticipate(child.state, move, search.reached)


@helper
def enqueue(search: Search, node: Node) -> None:
    rules = search.rules
    if node.h == inf:
        search.counts.dead_end = True
    elif rules.h_bounds_depth and cheaper(rules.depth_bound, node.depth + node.h):
        search.counts.cut = True
    else:
        is_goal = node.h == 0 and rules.order.favours_goals() and search.space.is_goal(node.state)
        search.frontier.push(node, rules.order.key(node, is_goal), rules.order.tie(node, is_goal))


@helper
def begin(search: Search, starts: Column) -> None:
    search.frontier.clear()
    search.reached.clear()
    search.tree.clear()
    for index in range(len(starts)):
        root = Node(starts[index], 0.0, 0.0, 0, NO_PARENT)
        if search.reached.admit(search.rules, root):
            enqueue(search, with_h(root, search.heuristic.estimate(root.state)))
    search.counts.peak_stored = len(starts)
    search.counts.started = True


@helper
def count_expansion(search: Search, node: Node, generated: int, again: bool) -> None:
    counts, f = search.counts, search.rules.order.value(node)
    counts.expanded += 1
    counts.generated += generated
    counts.reopened += again
    counts.f_decreases += cheaper(f, counts.last_f)
    counts.last_f = f
    counts.peak_stored = max(counts.peak_stored, search.tree.size.nodes + search.frontier.waiting())


@helper
def has_room(search: Search) -> bool:
    return (
        search.tree.has_room(2)
        and search.frontier.has_room(search.fanout)
        and search.reached.can_take(search.tree, search.fanout)
    )


@helper
def with_h(node: Node, h: float) -> Node:
    return Node(node.state, node.g, float(h), node.depth, node.parent)
