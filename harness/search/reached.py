"""Tables of reached states, which tell a new way to a state from a needless one."""

from typing import NamedTuple, Protocol

import numpy as np

from harness.compiler import Column, Part, Record, helper, part, record
from harness.compiler.bits import float_bits
from harness.search import hashing
from harness.search.costs import cheaper, without_slack
from harness.search.hashing import ABSENT, place_in, point, probe, slots_hold, warm_slot
from harness.search.memory import FIRST_LENGTH, bytes_in, state_column
from harness.search.numbering import Hashed, Numbered
from harness.search.protocols import Node, State
from harness.search.rules import Rules
from harness.search.tree import Tree

_LABEL = np.dtype(
    [("merit", np.float64), ("depth", np.int32), ("parent", np.int32), ("last", np.int32)],
    align=True,
)
_CLOSED = 1
_UNREACHED = 0x7FF << 52  # the bits of infinity


@helper
def _bar(merit: float) -> int:
    """What a new way's merit must be below, as a float's bits. The lowest is left for _CLOSED."""
    return float_bits(without_slack(merit)) & ~_CLOSED


@helper
def _clears(merit: float, bar: int) -> bool:
    return float_bits(merit) | _CLOSED < bar


class Reached(Protocol):
    def admit(self, rules: Rules, node: Node) -> bool:
        """Whether a generated node should join the frontier."""

    def is_bettered(self, rules: Rules, tree: Tree, node: Node) -> bool:
        """Whether a node that leaves the frontier has become needless while it waited."""

    def is_plainly_bettered(self, rules: Rules, node: Node) -> bool:
        """A quick test that finds some of the nodes that `is_bettered` would."""
        return False

    def close(self, rules: Rules, node: Node, place: int) -> bool:
        """Note an expansion at a place in the tree. True if the state was expanded before."""

    def warm(self, state: State) -> None:
        """A hint that the state will soon be looked up."""

    def is_scattered(self) -> bool:
        """Whether `admit` reads memory at random, so that it pays to warm all successors first."""
        return False

    def can_take(self, tree: Tree, nodes: int) -> bool: ...

    def clear(self) -> None: ...


@part(Reached)
class Labels(NamedTuple):
    """The best way found to each state. A needless node is dropped as it is generated."""

    numbers: Part  # Numbered or Hashed
    bars: Column  # by state number: see `_bar`
    # These two are kept only where the rules need labels.
    best: Column  # by state number: the best way, and the place of the last expansion
    earlier: Column  # by place in the tree: the same state's previous expansion

    @staticmethod
    def new(words: int, numbered_states: int | None) -> "Labels":
        size = record([("states", np.int64)])
        length = numbered_states or FIRST_LENGTH
        if numbered_states:
            numbers: Part = Numbered(np.empty(length + 1, np.uint32), size)
        else:
            numbers = Hashed(hashing.empty_slots(), state_column(words), size)
        earlier = np.empty(FIRST_LENGTH, np.int32)
        return Labels(numbers, np.full(length, _UNREACHED), np.empty(length, _LABEL), earlier)

    def admit(self, rules: Rules, node: Node) -> bool:
        number = self.numbers.number(self, node.state)
        merit, bar = rules.merit(node.g, node.depth), self.bars[number]
        if not _clears(merit, bar):
            return rules.keep_shallower and node.depth < self.best[number].depth
        if not rules.reopen and bar & _CLOSED:
            return False
        self.numbers.note(number, bar == _UNREACHED)
        self.bars[number] = _bar(merit) | bar & _CLOSED
        if rules.needs_labels():
            best = self.best[number]
            best.merit, best.depth, best.parent = merit, node.depth, node.parent
        return True

    def is_bettered(self, rules: Rules, tree: Tree, node: Node) -> bool:
        number = self.numbers.find(node.state)
        outdone = self.is_outdone(rules, node, number)
        if not rules.keep_shallower:
            return outdone
        if outdone and self.best[number].depth <= node.depth:
            return True
        place = self.last_expansion(number)
        while place != ABSENT:
            link = tree.links[place]
            if not rules.reopen or (link.depth <= node.depth and not cheaper(node.g, link.g)):
                return True
            place = self.earlier[place]
        return False

    def close(self, rules: Rules, node: Node, place: int) -> bool:
        number = self.numbers.find(node.state)
        if rules.needs_labels():
            self.earlier[place], self.best[number].last = self.last_expansion(number), place
        bar = self.bars[number]
        self.bars[number] = bar | _CLOSED
        return bar & _CLOSED != 0

    def is_plainly_bettered(self, rules: Rules, node: Node) -> bool:
        if rules.keep_shallower or self.is_scattered():
            return False
        return self.is_outdone(rules, node, self.numbers.find(node.state))

    def is_outdone(self, rules: Rules, node: Node, number: int) -> bool:
        return self.bars[number] < _bar(rules.merit(node.g, node.depth))

    def last_expansion(self, number: int) -> int:
        return self.best[number].last if self.bars[number] & _CLOSED else ABSENT

    def is_closed(self, state: State) -> bool:
        return self.bars[self.numbers.find(state)] & _CLOSED != 0

    def is_scattered(self) -> bool:
        return self.numbers.is_scattered()

    def has_reached(self, number: int) -> bool:
        return number != ABSENT and self.bars[number] != _UNREACHED

    def warm(self, state: State) -> None:
        self.numbers.warm_entry(self.bars, state)

    def blank(self, number: int) -> None:
        self.bars[number] = _UNREACHED

    def can_take(self, tree: Tree, nodes: int) -> bool:
        return self.numbers.has_room(nodes) and len(self.earlier) >= len(tree.states)

    def clear(self) -> None:
        self.numbers.forget(self)

    def _grown(self, tree: Tree, nodes: int, limit: float, spare: float) -> "Labels":
        earlier = self.earlier
        if len(earlier) < len(tree.states):
            earlier = np.empty(len(tree.states), np.int32)
            earlier[: len(self.earlier)] = self.earlier
        return self.numbers._grown(self._replace(earlier=earlier), nodes, limit, spare)

    def _index(self, tree: Tree) -> None:
        self.numbers._index()

    def _to_reuse(self, tree: Tree) -> "Labels":
        return self if self.numbers._is_quick_to_clear() else Labels.new(tree.states.shape[1], None)

    def _bytes_used(self, rules: Rules, tree: Tree) -> int:
        used = bytes_in(tree.size["nodes"], self.earlier) * rules.needs_labels()
        if isinstance(self.numbers, Hashed):
            columns = [self.numbers.states, self.bars] + [self.best] * rules.needs_labels()
            used += self.numbers.slots.nbytes + bytes_in(self.numbers.size["states"], *columns)
        return used


@part(Reached)
class Closed(NamedTuple):
    """The expanded states alone. A needless node is dropped when it leaves the frontier.

    Where duplicates are rare, this halves both the table and the number of look-ups.
    """

    slots: Column  # into the tree's states
    probed: Record  # the slot that `is_bettered` found, for `close`

    @staticmethod
    def new() -> "Closed":
        return Closed(hashing.empty_slots(), record([("slot", np.int64)]))

    def admit(self, rules: Rules, node: Node) -> bool:
        warm_slot(self.slots, node.state)
        return True

    def is_bettered(self, rules: Rules, tree: Tree, node: Node) -> bool:
        slot = probe(self.slots, tree.states, node.state)
        self.probed.slot = slot
        if self.slots[slot] == 0:
            return False
        return not (rules.reopen and cheaper(node.g, tree.links[place_in(self.slots, slot)].g))

    def close(self, rules: Rules, node: Node, place: int) -> bool:
        again = self.slots[self.probed.slot] != 0
        point(self.slots, self.probed.slot, node.state, place)
        return again

    def warm(self, state: State) -> None:
        warm_slot(self.slots, state)

    def can_take(self, tree: Tree, nodes: int) -> bool:
        return slots_hold(self.slots, tree.size.nodes + 1)

    def clear(self) -> None:
        hashing.clear_slots(self.slots)

    def _grown(self, tree: Tree, nodes: int, limit: float, spare: float) -> "Closed":
        slots = hashing.slots_for(int(tree.size["nodes"]) + 1, self.slots, spare)
        return Closed(slots, self.probed)

    def _index(self, tree: Tree) -> None:
        hashing.index_all(self.slots, tree.states, int(tree.size["nodes"]))

    def _to_reuse(self, tree: Tree) -> "Closed":
        return self if hashing.is_quick_to_clear(self.slots) else Closed.new()

    def _bytes_used(self, rules: Rules, tree: Tree) -> int:
        return int(self.slots.nbytes)
