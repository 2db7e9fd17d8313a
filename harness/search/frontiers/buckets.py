"""A*'s frontier where every move costs 1 and h is a small whole number.

There is a stack for each pair of f and h, so a node needs to store only its state and its parent.
The stacks are chains of fixed-size chunks from one pool.
"""

from typing import NamedTuple

import numpy as np

from harness.compiler import Column, Part, Record, part, record
from harness.compiler.values import prefetch
from harness.search.frontiers import Frontier
from harness.search.memory import bytes_in, extended, state_column
from harness.search.protocols import Node

MOST_F, MOST_H = 1023, 254
_ROW = MOST_H + 2  # buckets for each f: one for goals, then one for each h
_CHUNK = 256
_LOOK_AHEAD = 4
_GOAL_TIE = 0
_FIELDS = ("waiting", "best", "worst", "chunks", "spare")


@part(Frontier)
class Buckets(NamedTuple):
    states: Column
    parents: Column  # a chunk's first item holds no node: it links to the chunk below
    tops: Column  # of each bucket: the place of its newest node, or 0
    size: Record

    @staticmethod
    def new(words: int) -> "Buckets":
        states = state_column(words, 1 << 16)
        size = record([(name, np.int64) for name in _FIELDS])
        tops = np.zeros((MOST_F + 1) * _ROW, np.int32)
        return Buckets(states, np.empty(len(states), np.int32), tops, size)

    def push(self, node: Node, key: float, tie: int) -> None:
        size = self.size
        bucket = (node.depth + int(node.h)) * _ROW + (0 if tie == _GOAL_TIE else int(node.h) + 1)
        place = self.tops[bucket] + 1
        if place & (_CHUNK - 1) <= 1:
            place = self.add_chunk(bucket)
        self.tops[bucket] = place
        self.states[place], self.parents[place] = node.state, node.parent
        size.best = min(size.best, bucket)
        size.waiting += 1

    def find_next(self, reached: Part, rules: Part) -> bool:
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
        return Node(self.states[place], float(depth), float(h), depth, self.parents[place] + 0)

    def pop(self) -> Node:
        node, size = self.peek(), self.size
        below = self.tops[size.best] - 1
        if below & (_CHUNK - 1) == 0:
            chunk, below = below, self.parents[below]
            self.parents[chunk], size.spare = size.spare, chunk
        self.tops[size.best] = below
        size.waiting -= 1
        return node

    def waiting(self) -> int:
        return self.size.waiting

    def warm_upcoming(self, reached: Part, tree: Part) -> None:
        place = self.tops[self.size.best]
        if place & (_CHUNK - 1) > _LOOK_AHEAD:
            reached.warm(self.states[place - _LOOK_AHEAD])
            prefetch(tree.states, self.parents[place - _LOOK_AHEAD])
            prefetch(self.states, place - 8 * _LOOK_AHEAD)
            prefetch(self.parents, place - 8 * _LOOK_AHEAD)

    def has_room(self, nodes: int) -> bool:
        return (self.size.chunks + 1 + nodes) * _CHUNK <= len(self.states)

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
            chunk = size.chunks * _CHUNK
        self.parents[chunk] = self.tops[bucket]
        size.worst = max(size.worst, bucket)
        return chunk + 1

    def _grown(self, nodes: int, limit: float) -> "Buckets":
        needed = (int(self.size["chunks"]) + 1 + nodes) * _CHUNK
        states, parents = extended(needed, limit, self.states, self.parents)
        return self._replace(states=states, parents=parents)

    def _bytes_used(self) -> int:
        return bytes_in(self.size["chunks"] * _CHUNK, self.states, self.parents)
