"""A binary heap of entries, in a column that its owner holds."""

import numpy as np

from harness.compiler import Array, Record, helper

ENTRY = np.dtype([("key", np.int64), ("tie", np.int64), ("place", np.int64)])
Entry = tuple[int, int, int]  # a key, a tie, and the place of their node


@helper
def precedes(entry: Entry, other: Entry) -> bool:
    return entry[0] < other[0] + (entry[1] < other[1])


@helper
def read(item: Record) -> Entry:
    return item.key, item.tie, item.place


@helper
def write(item: Record, entry: Entry) -> None:
    item.key, item.tie, item.place = entry


@helper
def sift_up(heap: Array, hole: int, entry: Entry) -> None:
    while hole > 0 and precedes(entry, read(heap[(hole - 1) >> 1])):
        write(heap[hole], read(heap[(hole - 1) >> 1]))
        hole = (hole - 1) >> 1
    write(heap[hole], entry)


@helper
def remove_first(heap: Array, size: int) -> None:
    """Leave a heap of `size - 1` entries."""
    last, hole = size - 1, 0
    # The last entry most often belongs near the bottom, so sink the hole first and then rise.
    while 2 * hole + 2 < last:
        child = 2 * hole + 1
        child += precedes(read(heap[child + 1]), read(heap[child]))
        write(heap[hole], read(heap[child]))
        hole = child
    if 2 * hole + 1 < last:
        write(heap[hole], read(heap[2 * hole + 1]))
        hole = 2 * hole + 1
    sift_up(heap, hole, read(heap[last]))
