"""The arcs of a listed task turned round, for the searches that work backward."""

import numpy as np

from harness.compiler import Array
from harness.engine.protocols import Goal, Space, State
from harness.exact.arcs import arcs_out_of
from harness.exact.distances import ranks_of
from harness.exact.listing import ListedSpace, Listing

_BLOCK = 1 << 12  # states whose successors are held at once


class BackwardSpace(Space):
    """A move is an arc's number."""

    listed: ListedSpace
    first_arc: Array  # by the rank of the state that the arc leads to
    sources: Array  # by arc: a rank
    costs: Array
    goals: Array  # one state, or none

    def moves(self, state: State) -> range:
        rank = self.listed.rank(state)
        return range(self.first_arc[rank], self.first_arc[rank + 1])

    def child(self, state: State, move: int) -> State:
        return self.listed.unrank(self.sources[move])

    def cost(self, state: State, move: int) -> float:
        return self.costs[move]

    def is_goal(self, state: State) -> bool:
        return len(self.goals) > 0 and state == self.goals[0]

    def rank(self, state: State) -> int:
        return self.listed.rank(state)

    def unrank(self, rank: int) -> State:
        return self.listed.unrank(rank)


class Reversal:
    def __init__(self, listing: Listing, goal_facts: Array) -> None:
        self._listed, parts = listing.space, []
        states = listing.space.numbering.states[: listing.size]
        for first in range(0, len(states), _BLOCK):
            arcs = arcs_out_of(listing.space, states[first : first + _BLOCK])
            parts.append((first + arcs.sources, ranks_of(listing.space, arcs.children), arcs.costs))
        sources, targets, costs = map(np.concatenate, zip(*parts, strict=True))
        order, degrees = np.argsort(targets, kind="stable"), np.bincount(targets, None, len(states))
        self._arcs = np.append(0, np.cumsum(degrees)), sources[order], costs[order]
        self.branching_factor = max(int(degrees.max()), 1)
        mask, values = goal_facts
        self.goal_states: Goal = tuple(
            map(tuple, states[(states & mask == values).all(1)].tolist())
        )

    def space(self, goal: Goal) -> BackwardSpace:
        goals = np.array(goal, np.int64).reshape(-1, self._listed.numbering.states.shape[1])
        return BackwardSpace(self._listed, *self._arcs, goals)
