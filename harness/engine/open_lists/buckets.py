"""A*'s OPEN where every move costs 1 and h is a small whole number.

There is a stack for each pair of f and h, so a node needs to store only its state and its parent.
The stacks are chains of fixed-size chunks from one pool.
"""

import numpy as np

from harness.compiler import Array, Record, record
from harness.compiler.values import prefetch
from harness.engine.closed_lists import ClosedList
from harness.engine.memory import bytes_in, extended, state_array
from harness.engine.open_lists import OpenList
from harness.engine.protocols import Node
from harness.engine.rules import Rules
from harness.engine.tree import Tree

MOST_H = 254
_ROW = MOST_H + 2  # buckets for each f: one for goals, then one for each h
_MOST_RISE = (MOST_H + 2) * _ROW  # A successor's bucket is at most so far above its parent's.
CHUNK = 256
LOOK_AHEAD = 4
GOAL_TIE = 0
_FIELDS = ("waiting", "best", "worst", "chunks", "spare")


class Buckets(OpenList):
    states: Array
    parents: Array  # a chunk's first item holds no node: it links to the chunk below
    tops: Array  # of each bucket: the place of its newest node, or 0
    size: Record

    @staticmethod
    def new(words: int) -> "Buckets":
        states = state_array(words, 1 << 16)
        size = record([(name, np.int64) for name in _FIELDS])
        tops = np.zeros(4 * _ROW * _ROW, np.int32)
        return Buckets(states, np.empty(len(states), np.int32), tops, size)

    def push(self, node: Node, key: float, tie: int) -> None:
        bucket = (node.depth + int(node.h)) * _ROW + (0 if tie == GOAL_TIE else int(node.h) + 1)
        place = self.make_place(bucket)
        self.states[place], self.parents[place] = node.state, node.parent

    def make_place(self, bucket: int) -> int:
        """Put one more place on top of a bucket."""
        size, place = self.size, self.tops[bucket] + 1
        if place & (CHUNK - 1) <= 1:
            place = self.add_chunk(bucket)
        self.tops[bucket] = place
        size.best = min(size.best, bucket)
        size.waiting += 1
        return place

    def find_next(self, closed_list: ClosedList, rules: Rules) -> bool:
        size = self.size
        if size.waiting == 0:
            return False
        while self.tops[size.best] == 0:
            size.best += 1
        return True

    def peek(self) -> Node:
        bucket = self.size.best
        place, h = self.tops[bucket], max((bucket & (_ROW - 1)) - 1, 0)
        depth = bucket // _ROW - h
        return Node(self.states[place], float(depth), float(h), depth, self.parents[place] + 0, 0.0)

    def pop(self) -> Node:
        node, size = self.peek(), self.size
        below = self.tops[size.best] - 1
        if below & (CHUNK - 1) == 0:
            chunk, below = below, self.parents[below]
            self.parents[chunk], size.spare = size.spare, chunk
        self.tops[size.best] = below
        size.waiting -= 1
        return node

    def waiting(self) -> int:
        return self.size.waiting

    def prefetch_upcoming(self, closed_list: ClosedList, tree: Tree) -> None:
        place = self.tops[self.size.best]
        if place & (CHUNK - 1) > LOOK_AHEAD:
            closed_list.prefetch_state(self.states[place - LOOK_AHEAD])
            prefetch(tree.states, self.parents[place - LOOK_AHEAD])
            prefetch(self.states, place - 8 * LOOK_AHEAD)
            prefetch(self.parents, place - 8 * LOOK_AHEAD)

    def has_room(self, nodes: int) -> bool:
        has_chunks = (self.size.chunks + 1 + nodes) * CHUNK <= len(self.states)
        return has_chunks and self.size.worst + _MOST_RISE < len(self.tops)

    def clear(self) -> None:
        size = self.size
        for bucket in range(size.best, size.worst + 1):
            self.tops[bucket] = 0
        size.waiting = size.worst = size.chunks = size.spare = 0
        size.best = len(self.tops)

    def add_chunk(self, bucket: int) -> int:
        """Put a new chunk on a bucket, and return its first free place."""
        size = self.size
        chunk = size.spare
        if chunk:
            size.spare = self.parents[chunk]
        else:
            size.chunks += 1
            chunk = size.chunks * CHUNK
        self.parents[chunk] = self.tops[bucket]
        size.worst = max(size.worst, bucket)
        return chunk + 1

    def _grown(self, nodes: int, limit: float) -> "Buckets":
        needed = (int(self.size["chunks"]) + 1 + nodes) * CHUNK
        states, parents = extended(needed, limit, self.states, self.parents)
        more = len(self.tops) * (self.size["worst"] + _MOST_RISE >= len(self.tops))
        return Buckets(states, parents, np.pad(self.tops, (0, more)), self.size)

    def _bytes_used(self) -> int:
        return bytes_in(self.size["chunks"] * CHUNK, self.states, self.parents)

    def _is_empty(self) -> bool:
        return self.size["waiting"] == 0
