"""Two ways to give each reached state a number, under which a closed list keeps its facts."""

from harness.compiler import Array, Part, Record
from harness.compiler.values import prefetch
from harness.engine import hashing
from harness.engine.hashing import place_in, point, prefetch_slot, probe, slots_hold
from harness.engine.protocols import NUMBER_MASK, State


class Numbering(Part):
    """Its methods take the closed list's array of entries, and the entry of an unreached state."""

    def find(self, state: State) -> int:
        """The state's number, or ABSENT."""

    def number(self, state: State, entries: Array, unreached: int) -> int:
        """The state's number. A state that has none is given one."""

    def note(self, number: int, is_new: bool) -> None:
        """Note that a state's entry is being written."""
        return

    def forget(self, entries: Array, unreached: int) -> None: ...

    def prefetch_entry(self, entries: Array, state: State) -> None: ...

    def is_scattered(self) -> bool: ...

    def has_room(self, nodes: int) -> bool:
        return True


class Numbered(Numbering):
    """For states whose low 32 bits already number them."""

    touched: Array  # the numbers in use, so that clearing costs no more than the search did
    size: Record

    def find(self, state: State) -> int:
        return state[0] & NUMBER_MASK

    def number(self, state: State, entries: Array, unreached: int) -> int:
        return state[0] & NUMBER_MASK

    def note(self, number: int, is_new: bool) -> None:
        self.touched[self.size.states] = number
        self.size.states += is_new

    def forget(self, entries: Array, unreached: int) -> None:
        for place in range(self.size.states):
            entries[self.touched[place]] = unreached
        self.size.states = 0

    def prefetch_entry(self, entries: Array, state: State) -> None:
        prefetch(entries, state[0] & NUMBER_MASK)

    def is_scattered(self) -> bool:
        return False


class Hashed(Numbering):
    """Numbers states in the order in which it meets them."""

    slots: Array
    states: Array
    size: Record

    def find(self, state: State) -> int:
        return place_in(self.slots, probe(self.slots, self.states, state))

    def number(self, state: State, entries: Array, unreached: int) -> int:
        slot = probe(self.slots, self.states, state)
        if self.slots[slot] == 0:
            number = self.size.states
            self.size.states += 1
            self.states[number], entries[number] = state, unreached
            point(self.slots, slot, state, number)
        return place_in(self.slots, slot)

    def forget(self, entries: Array, unreached: int) -> None:
        hashing.clear_slots(self.slots, self.states, self.size.states)
        self.size.states = 0

    def prefetch_entry(self, entries: Array, state: State) -> None:
        prefetch_slot(self.slots, state)

    def is_scattered(self) -> bool:
        return True

    def has_room(self, nodes: int) -> bool:
        needed = self.size.states + nodes
        return needed <= len(self.states) and slots_hold(self.slots, needed)
