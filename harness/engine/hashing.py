"""Finding a state in a column of states, by open addressing.

A slot holds 0, or a place in the column plus 1. The bits of a slot that places do not need hold
part of the state's hash, so a probe seldom has to read a state that turns out to be another.
Slots are compared a group at a time. A probe's branches are then easy to predict, and the processor
works ahead while it waits for the group to come from memory.
"""

import numpy as np

from harness.compiler import Array, helper, kernel
from harness.compiler.bits import field, lowest_one
from harness.compiler.values import LANES, matches, prefetch
from harness.engine.memory import FIRST_LENGTH
from harness.engine.protocols import State

ABSENT = -1
_ODD = 0x2545F4914F6CDD1D
_LOOK_AHEAD = 16
_SPARSE = 64  # With more slots than this for each state, it is quicker to clear state by state.
_QUICK_TO_CLEAR = 1 << 17  # slots
_SMALL = 1 << 24  # slots; below this, growing by 4 saves rehashing and costs little


def empty_slots(length: int = 2 * FIRST_LENGTH) -> Array:
    """They are aligned, so that no group lies across two lines of the processor's cache."""
    padded = np.zeros(length + LANES, np.uint32)
    first = -padded.ctypes.data // padded.itemsize % LANES
    return padded[first : first + length]


@helper
def hash_of(state: State) -> int:
    mixed = 0
    for word in state:
        mixed = (mixed ^ word) * _ODD
        mixed = (mixed ^ field(mixed, 32, 32)) * _ODD
    return mixed


@helper
def slots_hold(slots: Array, count: int) -> bool:
    return 4 * count <= 3 * len(slots)


@helper
def _home(slots: Array, hashed: int) -> int:
    return field(hashed, 32, 32) & (len(slots) - LANES)


@helper
def _tag(slots: Array, hashed: int) -> int:
    return field(hashed, 0, 32) & -len(slots)


@helper
def prefetch_slot(slots: Array, state: State) -> None:
    prefetch(slots, _home(slots, hash_of(state)))


@helper
def probe(slots: Array, states: Array, state: State) -> int:
    """The state's slot, or the empty slot where it belongs."""
    hashed, mask = hash_of(state), len(slots) - 1
    group, tag = _home(slots, hashed), _tag(slots, hashed)
    while True:
        empty = matches(slots, group, -1, 0)
        alike = matches(slots, group, ~mask, tag) & ~empty
        while alike:
            slot = group + lowest_one(alike)
            if states[place_in(slots, slot)] == state:
                return slot
            alike &= alike - 1
        if empty:
            return group + lowest_one(empty)
        group = (group + LANES) & mask


@helper
def place_in(slots: Array, slot: int) -> int:
    """The place in the column that a slot holds, or ABSENT."""
    return (slots[slot] & (len(slots) - 1)) - 1


@helper
def point(slots: Array, slot: int, state: State, place: int) -> None:
    slots[slot] = _tag(slots, hash_of(state)) | (place + 1)


@helper
def clear_slots(slots: Array, states: Array, count: int) -> None:
    """Empty slots that point to the first `count` states. A short search has used only a few."""
    if count * _SPARSE > len(slots):
        for slot in range(len(slots)):
            slots[slot] = 0
        return
    for place in range(count):
        group, was_full = _home(slots, hash_of(states[place])), True
        while was_full:  # Then the state may be in the next group.
            was_full = slots[group + LANES - 1] != 0
            for lane in range(LANES):
                slots[group + lane] = 0
            group = (group + LANES) & (len(slots) - 1)


@kernel
def index_all(slots: Array, states: Array, count: int) -> None:
    """Index the first `count` states, unless that is done."""
    if count == 0 or slots[probe(slots, states, states[0])] != 0:
        return
    for place in range(count):
        if place + _LOOK_AHEAD < count:
            prefetch_slot(slots, states[place + _LOOK_AHEAD])
        point(slots, probe(slots, states, states[place]), states[place], place)


def is_quick_to_clear(slots: Array) -> bool:
    return len(slots) <= _QUICK_TO_CLEAR


def slots_for(needed: int, slots: Array, spare: float, sparingly: bool = False) -> Array:
    """These slots if they hold `needed` states, or else more, which are empty.

    Empty slots take no memory. Let go of the old ones before indexing, and the two never add up.
    Raises MemoryError if they would take more than `spare` further bytes.
    """
    length = len(slots)
    while 4 * needed > 3 * length:
        length *= 4 if length < _SMALL and not sparingly else 2
    if length == len(slots):
        return slots
    if (length - len(slots)) * slots.itemsize > spare or length > 1 << 32:
        raise MemoryError
    return empty_slots(length)
