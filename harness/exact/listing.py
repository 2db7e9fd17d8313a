"""Lists the states that can be reached from a start, which gives them ranks and exact distances."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property

import numpy as np

from harness.compiler import Array, kernel, record
from harness.engine import hashing
from harness.engine.closed_lists.numbering import Hashed
from harness.engine.limits import Budget, Guard, Limits, OutOfTime
from harness.engine.memory import FIRST_LENGTH, bytes_in, extended, state_array
from harness.engine.protocols import Shape, Space, State
from harness.exact.distances import CostSweeper, Distances
from harness.progress import progress

_STEP = 1 << 14  # states, between two looks at the limits
_SWEEP_BYTES_PER_STATE = 100


class ListedSpace(Space):
    """A space, with ranks for the states that have been listed."""

    space: Space
    numbering: Hashed

    def moves(self, state: State) -> Iterable[int]:  # type: ignore[override]
        return self.space.moves(state)

    def child(self, state: State, move: int) -> State:
        return self.space.child(state, move)

    def cost(self, state: State, move: int) -> float:
        return self.space.cost(state, move)

    def is_goal(self, state: State) -> bool:
        return self.space.is_goal(state)

    def rank(self, state: State) -> int:
        return self.numbering.find(state)

    def unrank(self, rank: int) -> State:
        return self.numbering.states[rank]


class ArcsIn(Space):
    """The arcs turned round. A state is a rank, a move is an arc, and no state is a goal."""

    first_arc: Array  # by rank
    sources: Array  # by arc
    actions: Array  # by arc: its move in the space
    listed: ListedSpace

    def moves(self, state: State) -> range:
        return range(self.first_arc[state[0]], self.first_arc[state[0] + 1])

    def child(self, state: State, move: int) -> State:
        return (self.sources[move] + 0,)

    def cost(self, state: State, move: int) -> float:
        return self.listed.cost(self.listed.unrank(self.sources[move]), self.actions[move])

    def is_goal(self, state: State) -> bool:
        return False


class Listing:
    """All the states that can be reached from the start, even by way of a goal."""

    def __init__(self, space: ListedSpace, shape: Shape, in_degrees: Array, budget: Budget) -> None:
        self.space, self.size = space, len(in_degrees)
        self._shape, self._in_degrees, self._budget = shape, in_degrees, budget

    @cached_property
    def distances(self) -> Distances:
        arcs, is_goal = self._turned_round()
        most = int(self._in_degrees.max())
        # Unit costs would compile a second loop, to save a few bytes a state.
        shape = replace(
            self._shape, words=1, branching_factor=most, unit_costs=False, numbered_states=self.size
        )
        return CostSweeper(shape).sweep(arcs, np.flatnonzero(is_goal).reshape(-1, 1))

    def _turned_round(self) -> tuple[ArcsIn, Array]:
        ends = np.cumsum(np.append(self._in_degrees, 0), dtype=np.int64)
        self._budget.require_memory(
            "exact distances", 8 * int(ends[-1]) + _SWEEP_BYTES_PER_STATE * self.size
        )
        sources, actions = np.empty((2, ends[-1]), np.int32)
        arcs = ArcsIn(ends, sources, actions, self.space)
        is_goal = np.empty(self.size, bool)
        with self._budget.building("exact distances", self.size, " states") as step:
            for first in range(0, self.size, _STEP):
                last = min(first + _STEP, self.size)
                _file_arcs(self.space, first, last, arcs, is_goal)
                step(last - first)
        return arcs, is_goal


def list_states(
    space: Space, shape: Shape, start: State, most: int, budget: Budget
) -> Listing | None:
    """None if there are more than `most` states, or if listing them goes over the budget."""
    size = record([("states", np.int64)])
    numbering = Hashed(hashing.empty_slots(), state_array(shape.words), size)
    in_degrees, room, done = np.empty(FIRST_LENGTH, np.int32), shape.branching_factor, 0
    expand = _expand.bind(space, numbering, in_degrees, start, done, room)
    guard = Guard(Limits(budget.seconds, memory=budget.most_bytes))
    with progress("listing", None, " states") as bar:
        while done < (known := max(int(size["states"]), 1)):
            if known > most:
                return None
            try:
                guard.check(
                    used=numbering.slots.nbytes + bytes_in(known, numbering.states, in_degrees)
                )
                states, in_degrees = extended(
                    known + room, budget.most_bytes, numbering.states, in_degrees
                )
                slots = hashing.slots_for(known + room, numbering.slots, guard.spare)
            except (OutOfTime, MemoryError):
                return None
            numbering = Hashed(slots, states, size)
            hashing.index_all(slots, states, int(size["states"]))
            before, done = done, expand(space, numbering, in_degrees, start, done, room)
            bar.update(done - before)
    return Listing(ListedSpace(space, numbering), shape, in_degrees[:done], budget)


@kernel
def _expand(
    space: Space, numbering: Hashed, in_degrees: Array, start: State, first: int, room: int
) -> int:
    """Number the successors of some states from `first` on. Returns the first that is not done."""
    numbering.number(start, in_degrees, 0)
    rank = first
    while rank < min(first + _STEP, numbering.size.states) and numbering.has_room(room):
        state = numbering.states[rank]
        for move in space.moves(state):
            numbering.prefetch_entry(in_degrees, space.child(state, move))
        for move in space.moves(state):
            in_degrees[numbering.number(space.child(state, move), in_degrees, 0)] += 1
        rank += 1
    return rank


@kernel
def _file_arcs(space: ListedSpace, first: int, last: int, arcs: ArcsIn, is_goal: Array) -> None:
    """File each arc under its target. `first_arc` counts down from where each list ends."""
    for rank in range(first, last):
        state = space.unrank(rank)
        is_goal[rank] = space.is_goal(state)
        for move in space.moves(state):
            space.numbering.prefetch_entry(is_goal, space.child(state, move))
        for move in space.moves(state):
            target = space.rank(space.child(state, move))
            arc = arcs.first_arc[target] - 1
            arcs.first_arc[target], arcs.sources[arc], arcs.actions[arc] = arc, rank, move
