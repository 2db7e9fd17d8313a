"""Finding a state in a column of states, by open addressing.

A slot holds 0, or a place in the column plus 1. The bits of a slot that places do not need hold
part of the state's hash, so a probe seldom has to read a state that turns out to be another.
"""

import numpy as np

from harness.compiler import Column, helper, kernel
from harness.compiler.bits import field
from harness.compiler.values import prefetch
from harness.search.memory import FIRST_LENGTH
from harness.search.protocols import State

ABSENT = -1
_ODD = 0x2545F4914F6CDD1D
_LOOK_AHEAD = 16
_SMALL = 1 << 24  # slots; below this, growing by 4 saves rehashing and costs little


def empty_slots(length: int = 2 * FIRST_LENGTH) -> Column:
    return np.zeros(length, np.uint32)


@helper
def hash_of(state: State) -> int:
    mixed = 0
    for word in state:
        mixed = (mixed ^ word) * _ODD
        mixed = (mixed ^ field(mixed, 32, 32)) * _ODD
    return mixed


@helper
def slots_hold(slots: Column, count: int) -> bool:
    return 4 * count <= 3 * len(slots)


@helper
def _home(slots: Column, hashed: int) -> int:
    return field(hashed, 32, 32) & (len(slots) - 1)


@helper
def _tag(slots: Column, hashed: int) -> int:
    return field(hashed, 0, 32) & -len(slots)


@helper
def warm_slot(slots: Column, state: State) -> None:
    prefetch(slots, _home(slots, hash_of(state)))


@helper
def probe(slots: Column, states: Column, state: State) -> int:
    """The state's slot, or the empty slot where it belongs."""
    hashed, mask = hash_of(state), len(slots) - 1
    slot, tag = _home(slots, hashed), _tag(slots, hashed)
    while slots[slot] != 0:
        if (slots[slot] & ~mask) == tag and states[place_in(slots, slot)] == state:
            break
        slot = (slot + 1) & mask
    return slot


@helper
def place_in(slots: Column, slot: int) -> int:
    """The place in the column that a slot holds, or ABSENT."""
    return (slots[slot] & (len(slots) - 1)) - 1


@helper
def point(slots: Column, slot: int, state: State, place: int) -> None:
    slots[slot] = _tag(slots, hash_of(state)) | (place + 1)


@helper
def clear_slots(slots: Column) -> None:
    for slot in range(len(slots)):
        slots[slot] = 0


@kernel
def _index_all(slots: Column, states: Column, count: int) -> None:
    for place in range(count):
        if place + _LOOK_AHEAD < count:
            warm_slot(slots, states[place + _LOOK_AHEAD])
        point(slots, probe(slots, states, states[place]), states[place], place)


def prepare_rehashing(slots: Column, states: Column) -> None:
    """Compile now, so that the first growth of a table is not charged to a search."""
    _index_all.bind(slots, states, 0)


def rehashed(slots: Column, states: Column, count: int, needed: int, spare: float) -> Column:
    """Slots that hold `needed` states, the first `count` of them indexed. Empties the old slots.

    Raises MemoryError if they take more than `spare` further bytes.
    """
    length = len(slots)
    while 4 * needed > 3 * length:
        length *= 4 if length < _SMALL else 2
    if length == len(slots):
        return slots
    if (length - len(slots)) * slots.itemsize > spare or length > 1 << 32:
        raise MemoryError
    slots.resize(0, refcheck=False)  # or the old and the new would be in memory together
    slots = empty_slots(length)
    _index_all(slots, states, int(count))
    return slots
