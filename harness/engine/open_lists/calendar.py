"""OPEN for any priorities: a calendar queue, backed by a heap.

Keys are filed, unsorted, under "days" of equal width. A day is sorted when its turn comes, onto a
stack with the best node on top. Whatever does not fit, because it lies beyond the calendar or deep
in the stack, goes to a heap. So the order is always exact, and usually costs O(1) a node.
"""

import numpy as np

from harness.compiler import Array, Record, record
from harness.compiler.bits import bits_float, float_bits, lowest_one
from harness.engine.closed_lists import ClosedList
from harness.engine.memory import FIRST_LENGTH, bytes_in, extended, state_array
from harness.engine.open_lists import OpenList
from harness.engine.open_lists.heap import (
    ENTRY,
    Entry,
    precedes,
    read,
    remove_first,
    sift_up,
    write,
)
from harness.engine.protocols import Node
from harness.engine.rules import Rules

DAYS = 4096
_DEEPEST_INSERTION = 64
_LATEST_DAY = 2.0**62
_AGE = (1 << 32) - 1  # the low half of a tie
_END = -1

_NODE = np.dtype(
    [
        ("key", np.int64),
        ("tie", np.int64),
        ("g", np.float64),
        ("h", np.float64),
        ("depth", np.int32),
        ("parent", np.int32),
        ("next", np.int32),  # in its day's list, or in the list of free places
        ("g_lost", np.int32),  # the high half of the float's bits, which is precise enough
    ],
    align=True,
)
_SIZES = ("pushed", "waiting", "used", "free", "stacked", "heaped", "today")


class Calendar(OpenList):
    states: Array  # places are reused, so that the list stays in the processor's cache
    nodes: Array
    stack: Array
    heap: Array
    days: Array  # the newest node of each day, or _END
    busy: Array  # a bit for each day that has nodes
    size: Record
    days_per_unit: float
    age_flip: int  # XORed into a count of pushes, it gives the age that sorts first

    @staticmethod
    def new(words: int, days_per_unit: float, newest_first: bool) -> "Calendar":
        nodes, stack, heap = (np.empty(FIRST_LENGTH, kind) for kind in (_NODE, ENTRY, ENTRY))
        days, busy = np.full(DAYS, _END, np.int32), np.zeros(DAYS // 64, np.int64)
        size = record([(name, np.int64) for name in _SIZES])
        return Calendar(
            *(state_array(words), nodes, stack, heap, days, busy, size),
            days_per_unit=days_per_unit,
            age_flip=_AGE if newest_first else 0,
        )

    def push(self, node: Node, key: float, tie: int) -> None:
        size = self.size
        place = self.take_place()
        entry = (float_bits(key), tie << 32 | (size.pushed ^ self.age_flip) & _AGE, place)
        size.pushed += 1
        size.waiting += 1
        self.states[place] = node.state
        item = self.nodes[place]
        item.g, item.h, item.depth, item.parent = node.g, node.h, node.depth, node.parent
        item.g_lost = float_bits(node.g_lost) >> 32
        day = self.day_of(key)
        if day <= size.today:
            self.put_on_stack(entry)
        elif day - size.today < DAYS:
            day &= DAYS - 1
            item.key, item.tie = entry[0], entry[1]
            item.next, self.days[day] = self.days[day], place
            self.busy[day >> 6] |= 1 << (day & 63)
        else:
            self.put_on_heap(entry)

    def find_next(self, closed_list: ClosedList, rules: Rules) -> bool:
        size = self.size
        while size.stacked == 0:
            if size.waiting > size.heaped:
                self.open_next_day(closed_list, rules)
            elif size.waiting > 0:
                size.today = self.day_of(bits_float(self.heap[0].key))
                break
            else:
                return False
        if size.heaped and (size.stacked == 0 or precedes(read(self.heap[0]), self.top())):
            write(self.stack[size.stacked], read(self.heap[0]))
            remove_first(self.heap, size.heaped)
            size.stacked += 1
            size.heaped -= 1
        return True

    def peek(self) -> Node:
        return self.node_at(self.top()[2])

    def pop(self) -> Node:
        node = self.peek()
        self.release(self.top()[2])
        self.size.stacked -= 1
        return node

    def waiting(self) -> int:
        return self.size.waiting

    def has_room(self, nodes: int) -> bool:
        return self.size.used + nodes <= len(self.states)

    def clear(self) -> None:
        for word in range(DAYS // 64):
            while self.busy[word]:
                self.days[64 * word + lowest_one(self.busy[word])] = _END
                self.busy[word] &= self.busy[word] - 1
        size = self.size
        size.pushed = size.waiting = size.used = size.stacked = size.heaped = size.today = 0
        size.free = _END

    def take_place(self) -> int:
        size = self.size
        place = size.free
        if place == _END:
            place, size.used = size.used, size.used + 1
        else:
            size.free = self.nodes[place].next
        return place

    def release(self, place: int) -> None:
        size = self.size
        self.nodes[place].next, size.free = size.free, place
        size.waiting -= 1

    def node_at(self, place: int) -> Node:
        item = self.nodes[place]
        lost = bits_float(item.g_lost << 32)
        return Node(self.states[place], item.g, item.h, item.depth + 0, item.parent + 0, lost)

    def day_of(self, key: float) -> int:
        return int(min(key * self.days_per_unit, _LATEST_DAY))

    def top(self) -> Entry:
        return read(self.stack[self.size.stacked - 1])

    def put_on_stack(self, entry: Entry) -> None:
        stack, hole = self.stack, self.size.stacked
        if hole > _DEEPEST_INSERTION and precedes(read(stack[hole - _DEEPEST_INSERTION]), entry):
            self.put_on_heap(entry)
            return
        self.size.stacked = hole + 1
        while hole > 0 and precedes(read(stack[hole - 1]), entry):
            write(stack[hole], read(stack[hole - 1]))
            hole -= 1
        write(stack[hole], entry)

    def put_on_heap(self, entry: Entry) -> None:
        sift_up(self.heap, self.size.heaped, entry)
        self.size.heaped += 1

    def open_next_day(self, closed_list: ClosedList, rules: Rules) -> None:
        size = self.size
        day = (size.today + 1) & (DAYS - 1)
        ahead = self.busy[day >> 6] & (-1 << (day & 63))
        while ahead == 0:
            day = ((day | 63) + 1) & (DAYS - 1)
            ahead = self.busy[day >> 6]
        day = (day & ~63) + lowest_one(ahead)
        size.today += (day - size.today) & (DAYS - 1)
        self.busy[day >> 6] ^= 1 << (day & 63)
        place, self.days[day] = self.days[day], _END
        while place != _END:
            item = self.nodes[place]
            following = item.next
            # On a grid, two nodes in five are stale before their day, and need no sorting.
            if not closed_list.is_scattered() and closed_list.is_plainly_stale(
                rules, self.node_at(place)
            ):
                self.release(place)
            else:
                self.put_on_stack((item.key, item.tie, place + 0))
            place = following

    def _grown(self, nodes: int, limit: float) -> "Calendar":
        arrays = self.states, self.nodes, self.stack, self.heap
        states, items, stack, heap = extended(int(self.size["used"]) + nodes, limit, *arrays)
        return self._replace(states=states, nodes=items, stack=stack, heap=heap)

    def _bytes_used(self) -> int:
        return bytes_in(self.size["used"], self.states, self.nodes, self.stack, self.heap)

    def _is_empty(self) -> bool:
        return self.size["waiting"] == 0
