"""A listed task as an explicit graph, for the searches that also work backward."""

import numpy as np

from harness.compiler import Array
from harness.engine.closed_lists.numbering import Hashed
from harness.engine.protocols import Goal, Space, State
from harness.exact.arcs import arcs_out_of
from harness.exact.distances import ranks_of
from harness.exact.listing import Listing

_BLOCK = 1 << 12  # states whose successors are held at once


class ExplicitSpace(Space):
    """A move is an arc's number. A two-sided search needs both directions to be of one class."""

    numbering: Hashed
    first_arc: Array  # by rank
    ends: Array  # by arc: a rank
    costs: Array
    are_goals: Array  # by rank

    def moves(self, state: State) -> range:
        rank = self.rank(state)
        return range(self.first_arc[rank], self.first_arc[rank + 1])

    def child(self, state: State, move: int) -> State:
        return self.unrank(self.ends[move])

    def cost(self, state: State, move: int) -> float:
        return self.costs[move]

    def is_goal(self, state: State) -> bool:
        return self.are_goals[self.rank(state)]

    def rank(self, state: State) -> int:
        return self.numbering.find(state)

    def unrank(self, rank: int) -> State:
        return self.numbering.states[rank]


class BothWays:
    def __init__(self, listing: Listing, goal_facts: Array) -> None:
        self._numbering, parts = listing.space.numbering, []
        states = self._states = self._numbering.states[: listing.size]
        for first in range(0, len(states), _BLOCK):
            arcs = arcs_out_of(listing.space, states[first : first + _BLOCK])
            parts.append((first + arcs.sources, ranks_of(listing.space, arcs.children), arcs.costs))
        sources, targets, costs = map(np.concatenate, zip(*parts, strict=True))
        self._forward = _by_start(sources, targets, costs, len(states))
        self._backward = _by_start(targets, sources, costs, len(states))
        self.most_arcs_in = max(int(np.diff(self._backward[0]).max()), 1)
        mask, values = goal_facts
        are_goals = (states & mask == values).all(axis=1)
        self.goal_states: Goal = tuple(map(tuple, states[are_goals].tolist()))

    def space(self, goal: Goal, is_backward: bool) -> ExplicitSpace:
        arcs = self._backward if is_backward else self._forward
        space = ExplicitSpace(self._numbering, *arcs, np.zeros(len(self._states), bool))
        goals = np.array(goal, np.int64).reshape(-1, self._states.shape[1])
        space.are_goals[ranks_of(space, goals)] = True
        return space


def _by_start(starts: Array, ends: Array, costs: Array, size: int) -> tuple[Array, Array, Array]:
    order = np.argsort(starts, kind="stable")
    return np.searchsorted(starts[order], np.arange(size + 1)), ends[order], costs[order]
