"""The usual closed list, which holds the best g of every state that has been generated."""

import numpy as np

from harness.compiler import Array, helper, record
from harness.compiler.bits import float_bits
from harness.engine import hashing
from harness.engine.closed_lists import ClosedList
from harness.engine.closed_lists.numbering import Hashed, Numbered, Numbering
from harness.engine.costs import cheaper, noise_in
from harness.engine.hashing import ABSENT
from harness.engine.memory import FIRST_LENGTH, bytes_in, extended, state_array
from harness.engine.protocols import Node, State
from harness.engine.rules import Rules
from harness.engine.tree import Tree

_WAY = np.dtype(
    [("g", np.float64), ("depth", np.int32), ("parent", np.int32), ("last", np.int32)], align=True
)

# A state's entry is one integer, so that a look-up reads one word. Its lowest bit says whether the
# state has been expanded, and the other bits hold the g that a new way must be below.
_IS_CLOSED = 1
_UNREACHED = ((0x7FF << 52) - (1 << 62)) * 2  # the entry for an infinite g


@helper
def _encoded(g: float) -> int:
    """An even integer that sorts as g does."""
    return (float_bits(g) - (1 << 62)) * 2


@helper
def _entry_of(rules: Rules, node: Node) -> int:
    g = rules.compared_g(node)
    return _encoded(g - noise_in(g, rules.g_tolerance))


@helper
def _is_below(g: float, entry: int) -> bool:
    return _encoded(g) | _IS_CLOSED < entry


class BestG(ClosedList):
    """A duplicate is dropped as it is generated."""

    numbering: Numbering
    entries: Array  # by state number
    # These two are filled in only where the rules need them.
    best_ways: Array  # by state number: the best way, and the place of the last expansion
    earlier: Array  # by place in the tree: the same state's previous expansion

    @staticmethod
    def new(words: int, numbered_states: int | None) -> "BestG":
        size, length = record([("states", np.int64)]), numbered_states or FIRST_LENGTH
        numbering = (
            Numbered(np.empty(length + 1, np.uint32), size)
            if numbered_states
            else Hashed(hashing.empty_slots(), state_array(words), size)
        )
        earlier = np.empty(FIRST_LENGTH, np.int32)
        return BestG(numbering, np.full(length, _UNREACHED), np.empty(length, _WAY), earlier)

    def improves(self, rules: Rules, node: Node) -> bool:
        number = self.numbering.number(node.state, self.entries, _UNREACHED)
        g, entry = rules.compared_g(node), self.entries[number]
        if not _is_below(g, entry):
            return rules.keep_shallower and node.depth < self.best_ways[number].depth
        if entry & _IS_CLOSED and not rules.reopen:
            return False
        self.numbering.note(number, entry == _UNREACHED)
        self.entries[number] = _entry_of(rules, node) | entry & _IS_CLOSED
        if rules.needs_best_ways():
            way = self.best_ways[number]
            way.g, way.depth, way.parent = g, node.depth, node.parent
        return True

    def is_stale(self, rules: Rules, tree: Tree, node: Node) -> bool:
        number = self.numbering.find(node.state)
        has_better = self.entries[number] < _entry_of(rules, node)
        if not rules.keep_shallower:
            return has_better
        if has_better and self.best_ways[number].depth <= node.depth:
            return True
        place = self.last_expansion(number)
        while place != ABSENT:
            link = tree.links[place]
            if not rules.reopen or (link.depth <= node.depth and not cheaper(node.g, link.g)):
                return True
            place = self.earlier[place]
        return False

    def is_plainly_stale(self, rules: Rules, node: Node) -> bool:
        if rules.keep_shallower:
            return False
        return self.entries[self.numbering.find(node.state)] < _entry_of(rules, node)

    def close(self, rules: Rules, node: Node, place: int) -> bool:
        number = self.numbering.find(node.state)
        if rules.needs_best_ways():
            self.earlier[place], self.best_ways[number].last = self.last_expansion(number), place
        entry = self.entries[number]
        self.entries[number] = entry | _IS_CLOSED
        return entry & _IS_CLOSED != 0

    def is_closed(self, state: State) -> bool:
        return self.entries[self.numbering.find(state)] & _IS_CLOSED != 0

    def last_expansion(self, number: int) -> int:
        return self.best_ways[number].last if self.entries[number] & _IS_CLOSED else ABSENT

    def has_reached(self, number: int) -> bool:
        return number != ABSENT and self.entries[number] != _UNREACHED

    def is_scattered(self) -> bool:
        return self.numbering.is_scattered()

    def prefetch_state(self, state: State) -> None:
        self.numbering.prefetch_entry(self.entries, state)

    def can_take(self, tree: Tree, nodes: int) -> bool:
        return self.numbering.has_room(nodes) and len(self.earlier) >= len(tree.states)

    def forget_all(self, tree: Tree) -> None:
        self.numbering.forget(self.entries, _UNREACHED)

    def _grown(self, tree: Tree, nodes: int, limit: float, spare: float) -> "BestG":
        numbering, earlier = self.numbering, self.earlier
        if len(earlier) < len(tree.states):
            earlier = np.empty(len(tree.states), np.int32)
            earlier[: len(self.earlier)] = self.earlier
        if not isinstance(numbering, Hashed):
            return self._replace(earlier=earlier)
        needed = int(numbering.size["states"]) + nodes
        states, entries, ways = extended(
            needed, limit, numbering.states, self.entries, self.best_ways
        )
        slots = hashing.slots_for(needed, numbering.slots, spare)
        return BestG(Hashed(slots, states, numbering.size), entries, ways, earlier)

    def _index(self, tree: Tree) -> None:
        if isinstance(numbering := self.numbering, Hashed):
            hashing.index_all(numbering.slots, numbering.states, int(numbering.size["states"]))

    def _to_reuse(self, tree: Tree) -> "BestG":
        numbering = self.numbering
        if isinstance(numbering, Hashed) and not hashing.is_quick_to_clear(numbering.slots):
            return BestG.new(tree.states.shape[1], None)
        return self

    def _bytes_used(self, rules: Rules, tree: Tree) -> int:
        used = bytes_in(tree.size["nodes"], self.earlier) * rules.needs_best_ways()
        if isinstance(numbering := self.numbering, Hashed):
            arrays = [numbering.states, self.entries] + [self.best_ways] * rules.needs_best_ways()
            used += numbering.slots.nbytes + bytes_in(numbering.size["states"], *arrays)
        return used
