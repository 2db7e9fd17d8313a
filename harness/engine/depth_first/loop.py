"""Bounded depth-first search, which keeps only its path: depth-limited search and IDA*.

The stack has a level for each depth, holding the successors of the node above it. Where the last
move alone decides what is pruned, a whole block of a level is expanded at once, because that work
has no branches for the processor to mispredict. The nodes to the right of the current path are
then expanded early; `settle` takes that work back, so the counts are those of the plain search.
"""

from typing import NamedTuple

import numpy as np

from harness.compiler import Array, Record, helper, kernel
from harness.compiler.hints import never_unroll
from harness.compiler.kernels import brief_kernel
from harness.compiler.parts import outlined
from harness.engine.depth_first.pathmax import NoPathmax
from harness.engine.depth_first.pruning import Pruning
from harness.engine.depth_first.stack import Stack, move_of, parent_of
from harness.engine.events import Event, Observer, Reason
from harness.engine.outcome import EXHAUSTED, FOUND, FULL, PAUSED
from harness.engine.protocols import Evaluator, Node, Space

HANDED_OVER = 4  # a further reason for the loop to return
# Blocks grow with the search, so that the work to take back stays a small share of it.
_EXPANSIONS_PER_BLOCK_NODE = 64


class Iteration(NamedTuple):
    """Everything that a depth-first search knows, so that it can pause between expansions."""

    space: Space
    heuristic: Evaluator
    pruning: Pruning
    pathmax: NoPathmax
    stack: Stack
    bounds: Record  # see `bounds_type`
    counts: Record
    observer: Observer
    log: Array  # if it is not empty, expanded states are added to it


def bounds_type(number: type) -> np.dtype:
    return np.dtype(
        [
            ("threshold", number),  # no node with a greater f is kept
            ("next_threshold", number),  # the least f that was
            ("f_step", number),  # two values of f differ by at least this
            ("depth_bound", np.int64),
            ("hand_over_at", np.int64),  # the depth at which subtrees go to other threads
            ("depth", np.int64),
            ("branching_factor", np.int64),
            ("widest_block", np.int64),
            ("warm_up", np.int64),  # expansions before this iteration, which size its blocks
            ("limit", np.int64),  # on expansions, which no block may pass
            ("logged", np.int64),
            ("goal_on_generation", np.bool_),
        ],
        align=True,
    )


@kernel
def depth_first(iteration: Iteration, until: int) -> int:
    """Search on, until a goal is found or `until` nodes have been expanded."""
    space, stack, bounds, counts = (
        iteration.space,
        iteration.stack,
        iteration.bounds,
        iteration.counts,
    )
    while True:
        depth = bounds.depth
        level = stack.levels[depth]
        if level.next == level.end:
            if depth == 0:
                return EXHAUSTED
            bounds.depth -= 1
            iteration.pruning.leave(stack, depth - 1)
            continue
        if iteration.pathmax.is_on() and depth and _is_cut_by_pathmax(iteration, level.next, depth):
            level.next += 1
            continue
        counts.peak_stored = max(counts.peak_stored, depth + 1)
        if space.is_goal(stack.states[level.next]):
            notify(iteration, Event.GOAL, level.next, depth, 0)
            return FOUND
        if depth >= bounds.depth_bound:
            notify(iteration, Event.DROPPED, level.next, depth, Reason.AT_THE_BOUND.value)
            counts.cut = True
            level.next += 1
        elif depth == bounds.hand_over_at:
            return HANDED_OVER
        elif counts.expanded >= until:
            return PAUSED
        elif not has_room_below(iteration, level):
            return FULL
        else:
            expand_block(iteration, depth, _block_size(iteration))


@helper
def _is_cut_by_pathmax(iteration: Iteration, place: int, depth: int) -> bool:
    stack, bounds = iteration.stack, iteration.bounds
    stack.h[place] = iteration.pathmax.raised_h(stack, place)
    f = stack.g[place] + stack.h[place]
    if f > bounds.threshold:
        bounds.next_threshold = min(bounds.next_threshold, f)
        notify(iteration, Event.DROPPED, place, depth, Reason.OVER_THE_THRESHOLD.value)
    return f > bounds.threshold


@helper
def expand_block(iteration: Iteration, depth: int, size: int) -> None:
    """Expand the level's next nodes, up to a goal, and make their successors the next level."""
    pruning, stack, bounds = iteration.pruning, iteration.stack, iteration.bounds
    level = stack.levels[depth]
    first = level.block = level.next
    if size == 1:  # a call would cost more than it saves
        level.next, count = _list_arcs(iteration, depth, first, first + 1)
    else:
        level.next, count = _list_many_arcs(iteration, depth, first, min(level.end, first + size))
    pruning.enter(stack, depth)
    notify(iteration, Event.SELECTED, first, depth, first)
    if len(iteration.log):
        iteration.log[bounds.logged] = stack.states[first]
        bounds.logged += 1
    if bounds.goal_on_generation:
        count = _stop_at_goal(iteration, first, count)
    iteration.counts.expanded += level.next - first
    iteration.counts.generated += count
    below = stack.levels[depth + 1]
    below.block = below.next = level.end
    # Soon the next threshold is as low as it can be, and a leaner copy of the loop takes over.
    if bounds.next_threshold - bounds.threshold <= bounds.f_step:
        below.end = _push_without_noting_f(iteration, depth, count, level.end)
    else:
        below.end = _push_successors(iteration, depth, count, level.end, True)
    bounds.depth = depth + 1
    notify(iteration, Event.EXPANDED, first, depth, 0)


@helper
def _list_arcs(iteration: Iteration, depth: int, first: int, last: int) -> tuple[int, int]:
    """List the arcs out of these nodes, up to a goal. Returns where that is, and their count."""
    space, stack, count = iteration.space, iteration.stack, 0
    for place in range(first, last):
        if space.is_goal(stack.states[place]):
            return place, count
        count = iteration.pruning.list_arcs(space, stack, depth, place, count)
    return last, count


@outlined
def _list_many_arcs(iteration: Iteration, depth: int, first: int, last: int) -> tuple[int, int]:
    return _list_arcs(iteration, depth, first, last)


@outlined
def _push_without_noting_f(iteration: Iteration, depth: int, count: int, bottom: int) -> int:
    return _push_successors(iteration, depth, count, bottom, False)


@helper
def _push_successors(
    iteration: Iteration, depth: int, count: int, bottom: int, notes_f: bool
) -> int:
    """Put the listed successors that are within the threshold on the stack. Returns its top."""
    space, heuristic, pruning, stack = (
        iteration.space,
        iteration.heuristic,
        iteration.pruning,
        iteration.stack,
    )
    bounds, top = iteration.bounds, bottom
    threshold, most_h = bounds.threshold, bounds.threshold - depth - 1
    in_blocks = heuristic.prefers_blocks() or iteration.pathmax.is_on()
    if in_blocks:
        for index in range(count):
            arc = stack.listed[index]
            stack.states[bottom + index] = space.child(stack.states[parent_of(arc)], move_of(arc))
        heuristic.estimate_block(stack.states, stack.h, bottom, bottom + count)
        iteration.pathmax.propagate(space, stack, depth, bottom, count)
    for index in range(count):
        never_unroll()
        arc = stack.listed[index]
        parent, move = parent_of(arc), move_of(arc)
        state = stack.states[parent]
        child = space.child(state, move)
        if pruning.repeats(stack, depth, child):
            node = Node(
                child, stack.g[parent] + space.cost(state, move), 0.0, depth + 1, parent, 0.0
            )
            iteration.observer.notify(Event.GENERATED, node, 0, 0.0)
            iteration.observer.notify(Event.REJECTED, node, Reason.ON_THE_PATH.value, 0.0)
            continue
        if in_blocks:
            h = stack.h[bottom + index]
        else:
            h = heuristic.estimate_child(space, stack.h[parent], state, move, child)
        # The child is always written, and kept by moving the top: that needs no branch.
        stack.states[top], stack.h[top], stack.arcs[top] = child, h, arc
        if pruning.has_unit_costs():
            g, is_within = depth + 1, h <= most_h
            if iteration.pathmax.is_on():
                stack.g[top] = g
        else:
            g = stack.g[top] = stack.g[parent] + space.cost(state, move)
            is_within = g + h <= threshold
        node = Node(child, float(g), float(h), depth + 1, parent, 0.0)
        iteration.observer.notify(Event.GENERATED, node, 0, 0.0)
        if is_within:
            iteration.observer.notify(Event.QUEUED, node, 0, -float(node.depth))
        else:
            iteration.observer.notify(Event.REJECTED, node, Reason.OVER_THE_THRESHOLD.value, 0.0)
        top += is_within
        if notes_f and not is_within:
            bounds.next_threshold = min(bounds.next_threshold, g + h)
            iteration.counts.dead_end |= h == np.inf
    return top


@helper
def _stop_at_goal(iteration: Iteration, place: int, count: int) -> int:
    """If a listed successor is a goal, leave it alone in the list, and count those before it."""
    space, stack = iteration.space, iteration.stack
    for index in range(count):
        if space.is_goal(space.child(stack.states[place], move_of(stack.listed[index]))):
            stack.listed[0] = stack.listed[index]
            iteration.counts.generated += index
            return 1
    return count


@brief_kernel
def settle(iteration: Iteration, path: Array) -> int:
    """Take back all that was expanded early, and write the path to the next node.

    Returns how many successors of the path's nodes are still to be visited.
    """
    space, pruning, stack, counts = (
        iteration.space,
        iteration.pruning,
        iteration.stack,
        iteration.counts,
    )
    place, unvisited = stack.levels[iteration.bounds.depth].next, 0
    for depth in range(iteration.bounds.depth, 0, -1):
        path[depth] = stack.states[place]
        level, above = stack.levels[depth], stack.levels[depth - 1]
        arc, parent = stack.arcs[place], parent_of(stack.arcs[place])
        while parent_of(stack.arcs[level.end - 1]) != parent:
            level.end -= 1
        for early in range(parent + 1, above.next):
            counts.expanded -= 1
            counts.generated -= pruning.list_arcs(space, stack, depth - 1, early, 0)
        above.block, above.next, place = parent, parent + 1, parent
        count = pruning.list_arcs(space, stack, depth - 1, parent, 0)
        while count and stack.listed[count - 1] != arc:
            unvisited, count = unvisited + 1, count - 1
    path[0] = stack.states[0]
    return unvisited


@helper
def notify(iteration: Iteration, event: Event, place: int, depth: int, number: int) -> None:
    node = iteration.stack.node_in_place(place, depth, iteration.pruning.has_unit_costs())
    iteration.observer.notify(event, node, number + 0, 0.0)


@helper
def _block_size(iteration: Iteration) -> int:
    bounds = iteration.bounds
    done, left = (
        bounds.warm_up + iteration.counts.expanded,
        bounds.limit - iteration.counts.expanded,
    )
    return max(1, min(min(done, left) // _EXPANSIONS_PER_BLOCK_NODE, bounds.widest_block))


@helper
def has_room_below(iteration: Iteration, level: Record) -> bool:
    stack, bounds = iteration.stack, iteration.bounds
    return (
        level.end + bounds.widest_block * bounds.branching_factor < len(stack.states)
        and bounds.depth + 1 < len(stack.levels)
        and iteration.pruning.can_enter(bounds.depth)
        and not 0 < len(iteration.log) == bounds.logged
    )
