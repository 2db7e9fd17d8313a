"""The stack of a depth-first search: a level of successors for each node on the path."""

from typing import NamedTuple

import numpy as np

from harness.compiler import Column, helper

_MOVE = (1 << 32) - 1
NO_MOVE = _MOVE

# A level's nodes end at `end`. Those from `block` up to `next` were the last to be expanded.
LEVEL = np.dtype([("block", np.int64), ("next", np.int64), ("end", np.int64)])


class Stack(NamedTuple):
    states: Column
    g: Column
    h: Column
    arcs: Column  # how each node was reached: its parent's place, and the move (see `arc_of`)
    levels: Column
    listed: Column  # the arcs out of the block that is being expanded


@helper
def arc_of(parent: int, move: int) -> int:
    return (parent << 32) + move


@helper
def parent_of(arc: int) -> int:
    return arc >> 32


@helper
def move_of(arc: int) -> int:
    return arc & _MOVE
