"""The two ways in which a depth-first search avoids going round in circles."""

import numpy as np

from harness.compiler import Array, Part, kernel
from harness.compiler.bits import field
from harness.engine.depth_first.stack import NO_MOVE, Stack, arc_of, move_of
from harness.engine.hashing import hash_of
from harness.engine.protocols import Space, State


class Pruning(Part):
    """Which successors a depth-first search leaves out."""

    def list_arcs(self, space: Space, stack: Stack, depth: int, place: int, count: int) -> int:
        """Add a node's arcs to the `count` in `stack.listed`, and return the new count.

        Arcs back to the parent's state are not listed.
        """

    def repeats(self, stack: Stack, depth: int, state: State) -> bool:
        """Whether a successor is already on the path."""
        return False

    def enter(self, stack: Stack, depth: int) -> None:
        """Note that the path has reached this depth."""
        return

    def leave(self, stack: Stack, depth: int) -> None:
        pass

    def can_enter(self, depth: int) -> bool:
        return True

    def has_unit_costs(self) -> bool:
        return False


class OnPath(Pruning):
    """Drops the successors that are on the current path. It works node by node."""

    deepest: Array  # by hash: 1 + the depth of the path's deepest state with that hash, or 0
    name_ranks: Array  # If it is not empty, successors are tried in the order of their names.
    keeps_duplicates: bool  # If so, nothing is dropped after all, as in a tree search.

    @staticmethod
    def new(name_ranks: Array, keeps_duplicates: bool, depth: int = 0) -> "OnPath":
        deepest = np.zeros(max(1 << 14, 4 << depth.bit_length()), np.int32)
        return OnPath(deepest, name_ranks, keeps_duplicates)

    def list_arcs(self, space: Space, stack: Stack, depth: int, place: int, count: int) -> int:
        state, parent = stack.states[place], stack.state_at_depth(max(depth - 1, 0))
        for move in space.moves(state):
            stack.listed[count] = arc_of(place, move)
            count += depth == 0 or self.keeps_duplicates or space.child(state, move) != parent
        if len(self.name_ranks):
            self.sort_by_name(space, state, stack.listed, count)
        return count

    def sort_by_name(self, space: Space, state: State, arcs: Array, count: int) -> None:
        for end in range(1, count):
            arc, hole = arcs[end], end
            name = self.name_at_end_of(space, state, arc)
            while hole and name < self.name_at_end_of(space, state, arcs[hole - 1]):
                arcs[hole], hole = arcs[hole - 1], hole - 1
            arcs[hole] = arc

    def name_at_end_of(self, space: Space, state: State, arc: int) -> int:
        return self.name_ranks[space.rank(space.child(state, move_of(arc)))]

    def repeats(self, stack: Stack, depth: int, state: State) -> bool:
        above = -1 if self.keeps_duplicates else self.deepest[self.slot_of(state)] - 1
        while above >= 0 and stack.state_at_depth(above) != state:
            above = stack.levels[above].same_hash - 1
        return above >= 0

    def enter(self, stack: Stack, depth: int) -> None:
        slot = self.slot_of(stack.state_at_depth(depth))
        stack.levels[depth].same_hash, self.deepest[slot] = self.deepest[slot], depth + 1

    def leave(self, stack: Stack, depth: int) -> None:
        self.deepest[self.slot_of(stack.state_at_depth(depth))] = stack.levels[depth].same_hash

    def can_enter(self, depth: int) -> bool:
        return depth < len(self.deepest)

    def slot_of(self, state: State) -> int:
        return field(hash_of(state), 32, 32) & (len(self.deepest) - 1)


@kernel
def enter_path(pruning: OnPath, stack: Stack, depth: int) -> None:
    for above in range(depth):
        pruning.enter(stack, above)


class ParentOnly(Pruning):
    """Korf's rule: only the move that undoes the last one is left out."""

    def list_arcs(self, space: Space, stack: Stack, depth: int, place: int, count: int) -> int:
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


class AfterLastMove(Pruning):
    """Leaves out the moves that make a redundant pair with the last one. Moves are numbered from 0.

    Every move must apply in every state, and cost 1.
    """

    onward: Array  # a row for each last move, and a final one for the root, with the moves to try
    counts: Array  # by row

    def list_arcs(self, space: Space, stack: Stack, depth: int, place: int, count: int) -> int:
        moves = len(self.counts) - 1
        row = min(move_of(stack.arcs[place]), moves)
        for index in range(moves):  # A whole row is copied, because that needs no branch.
            stack.listed[count + index] = arc_of(place, self.onward[row * moves + index])
        return count + self.counts[row]

    def has_unit_costs(self) -> bool:
        return True


class AfterLastMoveWithCosts(AfterLastMove):
    def has_unit_costs(self) -> bool:
        return False
