"""A closed list that holds only the expanded states."""

import numpy as np

from harness.compiler import Array, Record, record
from harness.engine import hashing
from harness.engine.closed_lists import ClosedList
from harness.engine.costs import cheaper
from harness.engine.hashing import place_in, point, prefetch_slot, probe, slots_hold
from harness.engine.protocols import Node, State
from harness.engine.rules import Rules
from harness.engine.tree import Tree


class ExpandedOnly(ClosedList):
    """The expanded states alone. A duplicate is dropped only when it leaves OPEN.

    Where duplicates are rare, this halves both the table and the number of look-ups.
    """

    slots: Array  # into the tree's states
    probed: Record  # the slot that `is_stale` found, for `close`

    @staticmethod
    def new() -> "ExpandedOnly":
        return ExpandedOnly(hashing.empty_slots(), record([("slot", np.int64)]))

    def improves(self, rules: Rules, node: Node) -> bool:
        prefetch_slot(self.slots, node.state)
        return True

    def is_stale(self, rules: Rules, tree: Tree, node: Node) -> bool:
        slot = probe(self.slots, tree.states, node.state)
        self.probed.slot = slot
        if self.slots[slot] == 0:
            return False
        return not (rules.reopen and cheaper(node.g, tree.links[place_in(self.slots, slot)].g))

    def close(self, rules: Rules, node: Node, place: int) -> bool:
        again = self.slots[self.probed.slot] != 0
        point(self.slots, self.probed.slot, node.state, place)
        return again

    def prefetch_state(self, state: State) -> None:
        prefetch_slot(self.slots, state)

    def can_take(self, tree: Tree, nodes: int) -> bool:
        return slots_hold(self.slots, tree.size.nodes + 1)

    def forget_all(self, tree: Tree) -> None:
        hashing.clear_slots(self.slots, tree.states, tree.size.nodes)

    def _grown(self, tree: Tree, nodes: int, limit: float, spare: float) -> "ExpandedOnly":
        slots = hashing.slots_for(int(tree.size["nodes"]) + 1, self.slots, spare)
        return ExpandedOnly(slots, self.probed)

    def _index(self, tree: Tree) -> None:
        hashing.index_all(self.slots, tree.states, int(tree.size["nodes"]))

    def _to_reuse(self, tree: Tree) -> "ExpandedOnly":
        return self if hashing.is_quick_to_clear(self.slots) else ExpandedOnly.new()

    def _bytes_used(self, rules: Rules, tree: Tree) -> int:
        return int(self.slots.nbytes)
