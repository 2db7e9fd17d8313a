"""Two ways to give each reached state a number, under which `Labels` keeps its facts."""

from typing import NamedTuple

from harness.compiler import Column, Part, Record, part
from harness.compiler.values import prefetch
from harness.search import hashing
from harness.search.hashing import place_in, point, probe, slots_hold, warm_slot
from harness.search.memory import extended
from harness.search.protocols import NUMBER_MASK, State


@part()
class Numbered(NamedTuple):
    """An index of states whose low 32 bits already number them."""

    touched: Column  # the numbers in use, so that clearing costs no more than the search did
    size: Record

    def find(self, state: State) -> int:
        return state[0] & NUMBER_MASK

    def number(self, labels: Part, state: State) -> int:
        return state[0] & NUMBER_MASK

    def is_scattered(self) -> bool:
        return False

    def warm_entry(self, column: Column, state: State) -> None:
        prefetch(column, state[0] & NUMBER_MASK)

    def note(self, number: int, is_new: bool) -> None:
        self.touched[self.size.states] = number
        self.size.states += is_new

    def has_room(self, nodes: int) -> bool:
        return True

    def forget(self, labels: Part) -> None:
        for place in range(self.size.states):
            labels.blank(self.touched[place])
        self.size.states = 0

    def _grown(self, labels: Part, nodes: int, limit: float, spare: float) -> Part:
        return labels

    def _index(self) -> None:
        pass

    def _is_quick_to_clear(self) -> bool:
        return True


@part()
class Hashed(NamedTuple):
    """An index that numbers states as it meets them."""

    slots: Column
    states: Column
    size: Record

    def find(self, state: State) -> int:
        return place_in(self.slots, probe(self.slots, self.states, state))

    def number(self, labels: Part, state: State) -> int:
        slot = probe(self.slots, self.states, state)
        if self.slots[slot] == 0:
            number = self.size.states
            self.size.states += 1
            self.states[number] = state
            point(self.slots, slot, state, number)
            labels.blank(number)
        return place_in(self.slots, slot)

    def is_scattered(self) -> bool:
        return True

    def warm_entry(self, column: Column, state: State) -> None:
        warm_slot(self.slots, state)

    def note(self, number: int, is_new: bool) -> None:
        pass

    def has_room(self, nodes: int) -> bool:
        needed = self.size.states + nodes
        return needed <= len(self.states) and slots_hold(self.slots, needed)

    def forget(self, labels: Part) -> None:
        hashing.clear_slots(self.slots)
        self.size.states = 0

    def _grown(self, labels: Part, nodes: int, limit: float, spare: float) -> Part:
        count = int(self.size["states"])
        states, bars, best = extended(count + nodes, limit, self.states, labels.bars, labels.best)
        slots = hashing.slots_for(count + nodes, self.slots, spare)
        return labels._replace(numbers=Hashed(slots, states, self.size), bars=bars, best=best)

    def _index(self) -> None:
        hashing.index_all(self.slots, self.states, int(self.size["states"]))

    def _is_quick_to_clear(self) -> bool:
        return hashing.is_quick_to_clear(self.slots)
