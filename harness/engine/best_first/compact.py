"""OPEN, CLOSED and the tree in the least memory, for A* with h = 0 and small whole costs.

Such a search runs out of memory long before it runs out of time. It never reopens a state, so one
table can hold each state once, with its g and its parent. A node is then just a state's number,
and so is its place in the tree. Nodes are expanded in the usual order, but have no depth.
"""

import numpy as np

from harness.compiler import Array, Part, Record, record
from harness.compiler.values import prefetch
from harness.engine import hashing
from harness.engine.best_first.plain import PlainAStar
from harness.engine.best_first.workspace import Workspace
from harness.engine.closed_lists import ClosedList
from harness.engine.closed_lists.numbering import Hashed
from harness.engine.driver import Expansions, Setup
from harness.engine.memory import FIRST_LENGTH, bytes_in, extended, state_array
from harness.engine.open_lists.buckets import CHUNK, GOAL_TIE, LOOK_AHEAD, Buckets
from harness.engine.protocols import NO_PARENT, Node, Shape, State
from harness.engine.rules import Rules
from harness.engine.tree import Tree

_MOST_COST = 4096
_MOST_RISE = 2 * _MOST_COST + 2  # A successor's bucket is less than so far above its parent's.


class StateTable(Part):
    numbering: Hashed
    costs: Array  # by number: the best g, or its complement, ~g, once the state is expanded
    parents: Array
    unreached: int
    last: Record  # the numbers of the states that were last `improved` and `selected`

    @staticmethod
    def new(shape: Shape) -> "StateTable":
        size, item = record([("states", np.int64)]), np.int32 if shape.unit_costs else np.int64
        return StateTable(
            Hashed(hashing.empty_slots(), state_array(shape.words), size),
            np.empty(FIRST_LENGTH, item),
            np.empty(FIRST_LENGTH, np.int32),
            int(np.iinfo(item).max),
            record([("improved", np.int64), ("selected", np.int64)]),
        )


class TableAsClosedList(ClosedList):
    table: StateTable

    def improves(self, rules: Rules, node: Node) -> bool:
        table = self.table
        number = table.numbering.number(node.state, table.costs, table.unreached)
        if node.g >= table.costs[number]:
            return False
        table.costs[number], table.parents[number] = int(node.g), node.parent
        table.last.improved = number
        return True

    def is_stale(self, rules: Rules, tree: Tree, node: Node) -> bool:
        return node.g != self.table.costs[self.table.last.selected]

    def close(self, rules: Rules, node: Node, place: int) -> bool:
        self.table.costs[place] = ~self.table.costs[place]
        return False

    def is_scattered(self) -> bool:
        return True

    def prefetch_state(self, state: State) -> None:
        self.table.numbering.prefetch_entry(self.table.costs, state)

    def can_take(self, tree: Tree, nodes: int) -> bool:
        return self.table.numbering.has_room(nodes)

    def forget_all(self, tree: Tree) -> None:
        self.table.numbering.forget(self.table.costs, self.table.unreached)


class TableAsTree(Tree):
    states: Array
    links: Array  # the parents
    size: Record
    last: Record

    def add(self, node: Node) -> int:
        self.size.nodes += 1
        return self.last.selected

    def has_room(self, nodes: int) -> bool:
        return True


class NumberBuckets(Buckets):
    """Two stacks of numbers for each g: one for goals, and then one for the other states."""

    states: Array  # by number
    parents: Array  # The chunks of these stacks hold the states' own numbers.
    tops: Array
    size: Record
    table: StateTable

    def push(self, node: Node, key: float, tie: int) -> None:
        place = self.make_place(2 * int(node.g) + (tie != GOAL_TIE))
        self.parents[place] = self.table.last.improved

    def peek(self) -> Node:
        table, bucket = self.table, self.size.best
        number = table.last.selected = self.parents[self.tops[bucket]]
        state = self.states[number]
        return Node(state, float(bucket >> 1), 0.0, 0, table.parents[number] + 0, 0.0)

    def prefetch_upcoming(self, closed_list: ClosedList, tree: Tree) -> None:
        table, place = self.table, self.tops[self.size.best]
        if place & (CHUNK - 1) > LOOK_AHEAD:
            number = self.parents[place - LOOK_AHEAD]
            prefetch(tree.states, number)
            prefetch(table.costs, number)
            prefetch(table.parents, number)
            prefetch(tree.states, table.parents[self.parents[place - 1]])

    def has_room(self, nodes: int) -> bool:
        has_chunks = (self.size.chunks + 1 + nodes) * CHUNK <= len(self.parents)
        return has_chunks and self.size.worst + _MOST_RISE < len(self.tops)


class CompactWorkspace(Workspace):
    has_plain_tree = False

    @staticmethod
    def serves(setup: Setup, rules: Rules) -> bool:
        greatest, is_blind = setup.shape.greatest_cost, setup.estimator.ceiling == 0
        is_plain = PlainAStar().assume(rules) == rules and not setup.listener
        return is_plain and is_blind and greatest is not None and greatest <= _MOST_COST

    def __init__(self, setup: Setup, rules: Rules) -> None:
        super().__init__(setup, rules, open_list=Buckets.new(1))
        self._shape = setup.shape
        self._share(StateTable.new(self._shape))

    def _share(self, table: StateTable) -> None:
        old, states = self.open_list, table.numbering.states
        assert isinstance(old, Buckets)
        self._table, self.closed_list = table, TableAsClosedList(table)
        self._buckets = self.open_list = NumberBuckets(
            states, old.parents, old.tops, old.size, table
        )
        self.tree = TableAsTree(states, table.parents, self.tree.size, table.last)

    def grow(self, limit: float, spare: float) -> None:
        del self.search  # It holds the old arrays, which should be freed as they are replaced.
        self._grow_buckets(limit)
        self._grow_table(limit, spare)
        numbering = self._table.numbering
        hashing.index_all(numbering.slots, numbering.states, self._count())
        self._link()

    def _grow_buckets(self, limit: float) -> None:
        old = self._buckets
        needed = (int(old.size["chunks"]) + 1 + self.branching_factor) * CHUNK
        more = len(old.tops) * (old.size["worst"] + _MOST_RISE >= len(old.tops))
        (numbers,) = extended(needed, limit, old.parents)
        self.open_list = old._replace(parents=numbers, tops=np.pad(old.tops, (0, more)))

    def _grow_table(self, limit: float, spare: float) -> None:
        old, needed = self._table, self._count() + self.branching_factor
        states, costs, parents = extended(needed, limit, self.tree.states, old.costs, old.parents)
        slots = hashing.slots_for(needed, old.numbering.slots, spare, sparingly=True)
        numbering = Hashed(slots, states, old.numbering.size)
        self._share(old._replace(numbering=numbering, costs=costs, parents=parents))

    def _count(self) -> int:
        return int(self._table.numbering.size["states"])

    def bytes_used(self) -> int:
        table, buckets = self._table, self._buckets
        reached = bytes_in(self._count(), self.tree.states, table.costs, table.parents)
        waiting = bytes_in(buckets.size["chunks"] * CHUNK, buckets.parents)
        return table.numbering.slots.nbytes + reached + waiting

    def g_at(self, place: int) -> float:
        return float(self._table.costs[place])

    def path_to(self, place: int) -> Array:
        numbers = []
        while place != NO_PARENT:
            numbers.append(place)
            place = int(self._table.parents[place])
        return self.tree.states[numbers[::-1]]

    def expansions(self, ended_at_goal: bool) -> Expansions:
        costs = self._table.costs[: self._count()]
        return self.tree.states[: len(costs)][costs < 0], ~costs[costs < 0]
