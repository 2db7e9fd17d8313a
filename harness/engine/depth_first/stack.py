"""The stack of a depth-first search: a level of successors for each node on the path."""

import numpy as np

from harness.compiler import Array, Part, helper
from harness.engine.protocols import NO_PARENT, Node, State

_MOVE = (1 << 32) - 1
NO_MOVE = _MOVE

# A level's nodes end at `end`. Those from `block` up to `next` were the last to be expanded.
# `same_hash` chains the path's states that have one hash, by their depths.
LEVEL = np.dtype([(name, np.int64) for name in ("block", "next", "end", "same_hash")])


class Stack(Part):
    states: Array
    g: Array
    h: Array
    arcs: Array  # how each node was reached: its parent's place, and the move (see `arc_of`)
    levels: Array
    listed: Array  # the arcs out of the block that is being expanded

    def state_at_depth(self, depth: int) -> State:
        """The state of the current path at that depth."""
        return self.states[self.levels[depth].block]

    def node_in_place(self, place: int, depth: int, has_unit_costs: bool) -> Node:
        g = float(depth) if has_unit_costs else float(self.g[place])
        parent = parent_of(self.arcs[place]) if depth else NO_PARENT
        return Node(self.states[place], g, float(self.h[place]), depth, parent, 0.0)


@helper
def arc_of(parent: int, move: int) -> int:
    return (parent << 32) + move


@helper
def parent_of(arc: int) -> int:
    return arc >> 32


@helper
def move_of(arc: int) -> int:
    return arc & _MOVE
