"""Best-first search: A*, and every other algorithm that keeps OPEN and CLOSED.

The first four functions are the textbook's procedure. `Rules` say how OPEN is ordered and which
duplicates are dropped. An algorithm that differs in more than that has a `Variant` of the loop.
"""

from math import inf
from typing import NamedTuple

from harness.compiler import Array, Part, Record, helper, kernel
from harness.engine.closed_lists import ClosedList
from harness.engine.costs import cheaper
from harness.engine.events import Event, Observer, Reason
from harness.engine.open_lists import OpenList
from harness.engine.outcome import EXHAUSTED, FOUND, FULL, PAUSED
from harness.engine.protocols import (
    NO_PARENT,
    Evaluator,
    Node,
    Space,
    child_node,
    root_node,
    with_h,
)
from harness.engine.rules import BOTH_WAYS, NAME, Order, Rules
from harness.engine.tree import Tree


class Search(NamedTuple):
    """Everything that a search knows, so that it can pause between any two expansions."""

    space: Space
    heuristic: Evaluator
    rules: Rules
    open_list: OpenList
    closed_list: ClosedList
    tree: Tree
    counts: Record
    observer: Observer
    name_ranks: Array  # see `Setup`
    branching_factor: int  # the most nodes that one step can add to OPEN


@kernel
def best_first(search: Search, variant: "Variant", starts: Array, until: int) -> int:
    """Search on, until a goal is found or `until` nodes have been expanded."""
    space, heuristic, rules, open_list, closed_list, tree, counts, _, _, _ = search
    rules = variant.assume(rules)
    search = Search(*((space, heuristic, rules) + search[3:]))  # noqa: RUF005 (Numba needs the +)
    if not counts.started:
        begin(search, variant, starts)
    # A variant's steps need not count as expansions, but they too must let the driver in.
    quota = tree.size.nodes + until - counts.expanded
    while has_room(search) and tree.size.nodes <= quota:
        variant.before_selection(search)
        if not open_list.find_next(closed_list, rules):
            return EXHAUSTED
        node = open_list.peek()  # It has the least f in OPEN.
        open_list.prefetch_upcoming(closed_list, tree)
        reason = variant.reason_to_drop(search, node)
        if reason != Reason.NONE:
            drop(search, reason)
        elif space.is_goal(node.state):
            return found(search, open_list.pop())
        elif node.depth >= rules.depth_bound:
            drop(search, Reason.AT_THE_BOUND)
        elif counts.expanded >= until:
            return PAUSED
        else:
            open_list.pop()
            if expand(search, variant, node):
                return FOUND
    return FULL


@helper
def expand(search: Search, variant: "Variant", node: Node) -> bool:
    """Put a node in CLOSED and generate its successors. True if one is accepted as the goal."""
    space, rules, tree, observer = search.space, search.rules, search.tree, search.observer
    place = tree.add(node)
    is_reopened = search.closed_list.close(rules, node, place)
    observer.notify(Event.SELECTED, node, place, 0.0)
    skips_parent = node.parent != NO_PARENT and not rules.keeps_duplicates
    parent_state = tree.states[max(node.parent, 0)]
    moves, generated, is_found = space.moves(node.state), 0, False
    prefetch_children(search, node, moves)
    h = raised_by_successors(search, node, moves) if rules.pathmax == BOTH_WAYS else node.h
    for move in moves:
        state = space.child(node.state, move)
        cost = space.cost(node.state, move)
        child = child_node(node, place, state, cost)
        if state == parent_state and skips_parent:
            reject(search, child, Reason.DUPLICATE)
            continue
        if rules.pathmax:  # Until it is estimated, a child's h is the least that h can be.
            child = with_h(child, max(h - cost, 0.0))
        generated += 1
        observer.notify(Event.GENERATED, child, 0, 0.0)
        if rules.goal_on_generation and space.is_goal(state):
            is_found = found(search, child) == FOUND
            break
        variant.generate(search, node, move, child)
    variant.after_expansion(search, node, generated, is_reopened)
    return is_found


@helper
def relax(search: Search, child: Node) -> bool:
    """Whether the child's state is new, or has a lower g than before. If so, it should join OPEN.

    That holds for a state in CLOSED too, which is then reopened, unless the rules forbid it.
    """
    is_better = search.closed_list.improves(search.rules, child)
    if not is_better:
        reject(search, child, Reason.DUPLICATE)
    return is_better


@helper
def f_of(order: Order, node: Node) -> float:
    """f = g + h for A*. Uniform-cost search gives h no weight, and greedy search gives g none."""
    g = float(node.depth) if order.by_depth else order.g_weight * node.g
    return g + order.h_weight * node.h


class Variant(Part):
    """The steps of the loop that an algorithm may change. This class changes none of them."""

    def assume(self, rules: Rules) -> Rules:
        """The same rules, maybe as constants."""
        return rules

    def before_selection(self, search: Search) -> None:
        pass

    def reason_to_drop(self, search: Search, node: Node) -> Reason:
        return reason_if_stale(search, node)

    def generate(self, search: Search, parent: Node, move: int, child: Node) -> None:
        relax_and_enqueue(search, self, parent, move, child)

    def priority(self, order: Order, node: Node) -> float:
        return f_of(order, node)

    def after_expansion(self, search: Search, node: Node, generated: int, again: bool) -> None:
        count_expansion(search, node, generated, again)


@helper
def relax_and_enqueue(
    search: Search, variant: Variant, parent: Node, move: int, child: Node
) -> None:
    if relax(search, child):
        heuristic = search.heuristic
        if search.rules.pathmax:
            h = max(float(heuristic.estimate(child.state)), child.h)
        else:
            h = heuristic.estimate_child(search.space, parent.h, parent.state, move, child.state)
        enqueue(search, variant, with_h(child, h))
        search.space.prefetch_successors(child.state, move, search.closed_list)


@helper
def enqueue(search: Search, variant: Variant, node: Node) -> None:
    """Put a node in OPEN, unless its h shows that it leads to no solution."""
    rules, order = search.rules, search.rules.order
    if node.h == inf:
        search.counts.dead_end = True
        reject(search, node, Reason.DEAD_END)
    elif rules.h_bounds_depth and cheaper(rules.depth_bound, node.depth + node.h):
        search.counts.cut = True
        reject(search, node, Reason.PAST_THE_BOUND)
    else:
        f = variant.priority(order, node)
        is_goal = node.h == 0 and order.favours_goals() and search.space.is_goal(node.state)
        key, tie = order.key(node, f, is_goal), order.tie(node, f, is_goal)
        if order.ties == NAME:
            key = order.key_before_names(node, key, tie)
            tie = search.name_ranks[search.space.rank(node.state)] + 1
        search.open_list.push(node, key, tie)
        search.observer.notify(Event.QUEUED, node, tie, key)


@helper
def begin(search: Search, variant: Variant, starts: Array) -> None:
    search.open_list.clear()
    search.closed_list.forget_all(search.tree)
    search.tree.clear()
    for index in range(len(starts)):
        root = root_node(starts[index])
        if relax(search, root):
            enqueue(search, variant, with_h(root, search.heuristic.estimate(root.state)))
    search.counts.peak_stored = len(starts)
    search.counts.tolerance = search.space.tolerance()
    search.counts.started = True
    search.observer.notify(Event.READY, root_node(search.tree.states[0]), 0, 0.0)


@helper
def found(search: Search, goal: Node) -> int:
    search.counts.found = search.tree.add(goal)
    search.observer.notify(Event.GOAL, goal, 0, 0.0)
    return FOUND


@helper
def reason_if_stale(search: Search, node: Node) -> Reason:
    """A node stays in OPEN when a better way to its state is found, and is dropped in its turn."""
    is_stale = search.closed_list.is_stale(search.rules, search.tree, node)
    return Reason.REPLACED if is_stale else Reason.NONE


@helper
def drop(search: Search, reason: Reason) -> None:
    """Take the next node out of OPEN without expanding it."""
    search.observer.notify(Event.DROPPED, search.open_list.pop(), reason.value, 0.0)
    if reason == Reason.AT_THE_BOUND:
        search.counts.cut = True


@helper
def reject(search: Search, node: Node, reason: Reason) -> None:
    search.observer.notify(Event.REJECTED, node, reason.value, 0.0)


@helper
def count_expansion(search: Search, node: Node, generated: int, again: bool) -> None:
    counts, f = search.counts, f_of(search.rules.order, node)
    counts.expanded += 1
    counts.generated += generated
    counts.reopened += again
    counts.f_decreases += cheaper(f, counts.last_f, counts.tolerance)
    if cheaper(counts.last_f, f, counts.tolerance):
        counts.before_last_f = counts.expanded - 1
    counts.last_f = f
    counts.peak_stored = max(
        counts.peak_stored, search.tree.size.nodes + search.open_list.waiting()
    )
    search.observer.notify(Event.EXPANDED, node, 0, 0.0)


@helper
def raised_by_successors(search: Search, node: Node, moves: range) -> float:
    """Bidirectional pathmax: a node is at most one move nearer the goal than any neighbour."""
    space, h = search.space, node.h
    for move in moves:
        h_child = search.heuristic.estimate(space.child(node.state, move))
        h = max(h, h_child - space.cost(node.state, move))
    return h


@helper
def prefetch_children(search: Search, node: Node, moves: range) -> None:
    if search.closed_list.is_scattered():
        for move in moves:
            search.closed_list.prefetch_state(search.space.child(node.state, move))


@helper
def has_room(search: Search) -> bool:
    return (
        search.tree.has_room(2)
        and search.open_list.has_room(search.branching_factor)
        and search.closed_list.can_take(search.tree, search.branching_factor)
    )
