"""An OPEN that is ordered in several ways at once, for algorithms that choose by more than f."""

from math import inf
from typing import Self

import numpy as np

from harness.compiler import Array, Record, record
from harness.compiler.bits import bits_float, float_bits
from harness.engine.closed_lists import ClosedList
from harness.engine.memory import FIRST_LENGTH, bytes_in, extended, state_array
from harness.engine.open_lists import OpenList
from harness.engine.open_lists.heap import ENTRY, read, remove_first, sift_up
from harness.engine.protocols import Node
from harness.engine.rules import Rules

_NODE = np.dtype(
    [
        *((name, np.float64) for name in ("g", "h", "g_lost")),
        *((name, np.int32) for name in ("depth", "parent")),
        ("is_gone", np.bool_),
    ],
    align=True,
)
_VALUES = [*((name, np.int64) for name in ("used", "waiting", "next")), ("bound", float)]


class Heaps(OpenList):
    """Three heaps over one store of nodes. A subclass says what each heap is ordered by.

    Its `push` stores a node and files it, and its `find_next` sets `size.next` to a node's place.
    A node that has been popped stays in the other heaps until it comes to their top.
    """

    states: Array
    nodes: Array
    heaps: tuple[Array, Array, Array]
    lengths: Array  # of the heaps
    size: Record  # Its `bound` is the subclass's to use.
    weight: float  # So is this.

    @classmethod
    def new(cls, words: int, weight: float = 1.0) -> Self:
        first, second, third = (np.empty(FIRST_LENGTH, ENTRY) for _ in range(3))
        stores = state_array(words), np.empty(FIRST_LENGTH, _NODE)
        return cls(*stores, (first, second, third), np.zeros(3, np.int64), record(_VALUES), weight)

    def store(self, node: Node) -> int:
        place, item = self.size.used, self.nodes[self.size.used]
        self.states[place], item.g, item.h, item.depth, item.parent, item.g_lost = node
        item.is_gone = False
        self.size.used += 1
        self.size.waiting += 1
        return place

    def file(self, heap: int, place: int, key: float, tie: int) -> None:
        """Add a stored node to a heap. Of nodes with the same key and tie, the newest is first."""
        entry = float_bits(key), tie << 32 | (1 << 32) - 1 - place, place + 0
        sift_up(self.heaps[heap], self.lengths[heap], entry)
        self.lengths[heap] += 1

    def least_key(self, heap: int, closed_list: ClosedList, rules: Rules) -> float:
        """The first key of a heap, or infinity if no node in it is still worth expanding."""
        while self.lengths[heap]:
            key, _, place = read(self.heaps[heap][0])
            if not self.nodes[place].is_gone:
                if not closed_list.is_plainly_stale(rules, self.node_at(place)):
                    return bits_float(key)
                self.release(place)
            self.unfile_first(heap)
        return inf

    def first_in(self, heap: int) -> int:
        return self.heaps[heap][0].place

    def unfile_first(self, heap: int) -> int:
        place = self.first_in(heap)
        remove_first(self.heaps[heap], self.lengths[heap])
        self.lengths[heap] -= 1
        return place

    def node_at(self, place: int) -> Node:
        item = self.nodes[place]
        return Node(
            self.states[place], item.g, item.h, item.depth + 0, item.parent + 0, item.g_lost
        )

    def release(self, place: int) -> None:
        self.nodes[place].is_gone = True
        self.size.waiting -= 1

    def peek(self) -> Node:
        return self.node_at(self.size.next)

    def pop(self) -> Node:
        self.release(self.size.next)
        return self.peek()

    def waiting(self) -> int:
        return self.size.waiting

    def has_room(self, nodes: int) -> bool:
        return self.size.used + nodes <= len(self.states)

    def clear(self) -> None:
        self.size.used = self.size.waiting = self.size.bound = 0
        for heap in range(3):
            self.lengths[heap] = 0

    def _grown(self, nodes: int, limit: float) -> Self:
        needed = int(self.size["used"]) + nodes
        states, items, *heaps = extended(needed, limit, self.states, self.nodes, *self.heaps)
        return self._replace(states=states, nodes=items, heaps=tuple(heaps))

    def _bytes_used(self) -> int:
        return bytes_in(self.size["used"], self.states, self.nodes, *self.heaps)

    def _is_empty(self) -> bool:
        return self.size["waiting"] == 0
