"""The two ways in which a depth-first search avoids going round in circles."""

from typing import NamedTuple, Protocol

import numpy as np

from harness.compiler import Column, part
from harness.compiler.bits import field
from harness.search.hashing import hash_of
from harness.search.protocols import Space, State
from harness.search.stack import NO_MOVE, Stack, arc_of, move_of

_FILTER_BITS = 14


class Pruning(Protocol):
    """Which successors a depth-first search leaves out."""

    def list_arcs(self, space: Space, stack: Stack, depth: int, place: int, count: int) -> int:
        """Add a node's arcs to the `count` in `stack.listed`, and return the new count.

        Arcs back to the parent's state are not listed.
        """

    def repeats(self, stack: Stack, depth: int, state: State) -> bool:
        """Whether a successor is already on the path."""
        return False

    def enter(self, state: State) -> None:
        pass

    def leave(self, state: State) -> None:
        pass

    def has_unit_costs(self) -> bool:
        return False


@part(Pruning)
class OnPath(NamedTuple):
    """Drops the successors that are on the current path. It works node by node."""

    marks: Column  # how many of the path's states have each hash, so that few scans are needed

    @staticmethod
    def new() -> "OnPath":
        return OnPath(np.zeros(1 << _FILTER_BITS, np.int32))

    def list_arcs(self, space: Space, stack: Stack, depth: int, place: int, count: int) -> int:
        state, parent = stack.states[place], stack.states[stack.levels[max(depth - 1, 0)].block]
        for move in space.moves(state):
            stack.listed[count] = arc_of(place, move)
            count += depth == 0 or space.child(state, move) != parent
        return count

    def repeats(self, stack: Stack, depth: int, state: State) -> bool:
        if self.marks[self.mark_of(state)]:
            for above in range(depth, -1, -1):
                if stack.states[stack.levels[above].block] == state:
                    return True
        return False

    def enter(self, state: State) -> None:
        self.marks[self.mark_of(state)] += 1

    def leave(self, state: State) -> None:
        self.marks[self.mark_of(state)] -= 1

    def mark_of(self, state: State) -> int:
        return field(hash_of(state), 64 - _FILTER_BITS, _FILTER_BITS)


class ReversibleSpace(Space, Protocol):
    """A space with unit costs, where at most three moves can follow a move without undoing it."""

    def moves_after(self, move: int) -> tuple[int, int, int, int]:
        """Three moves, and how many of them are real."""


@part(Pruning)
class ParentOnly(NamedTuple):
    """Korf's rule: only the move that undoes the last one is left out."""

    nothing: None = None

    def list_arcs(
        self, space: ReversibleSpace, stack: Stack, depth: int, place: int, count: int
    ) -> int:
        last_move = move_of(stack.arcs[place])
        if depth == 0 and last_move == NO_MOVE:
            for move in space.moves(stack.states[place]):
                stack.listed[count] = arc_of(place, move)
                count += 1
            return count
        first, second, third, real = space.moves_after(last_move)
        stack.listed[count] = arc_of(place, first)
        stack.listed[count + 1] = arc_of(place, second)
        stack.listed[count + 2] = arc_of(place, third)
        return count + real

    def has_unit_costs(self) -> bool:
        return True
