"""The states that an audit covers: a whole space, or a sample of it as an explicit graph."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import inf

import numpy as np

from harness.compiler import Array, kernel
from harness.declarations.domain import Domain
from harness.engine.costs import cheaper
from harness.engine.protocols import Goal, Space
from harness.exact.arcs import arcs_out_of
from harness.exact.distances import Distances, ranks_of, states_at

_BLOCK = 1 << 14
_MIXER = np.int64(0x2545F4914F6CDD1D)


def keys_of(states: Array) -> Array:
    """A number for each state. Two states of several words can share one, though very rarely."""
    keys = states[:, 0].copy()
    for words in states.T[1:]:
        keys *= _MIXER
        keys = (keys ^ keys >> 29) * _MIXER + words
    return keys


def are_goals(space: Space, states: Array) -> Array:
    is_goal = np.empty(len(states), bool)
    _test_each(space, states, is_goal)
    return is_goal


@kernel
def _test_each(space: Space, states: Array, is_goal: Array) -> None:
    for index in range(len(states)):
        is_goal[index] = space.is_goal(states[index])


@dataclass(frozen=True)
class Sample:
    """A space with ranks, which stands for part or all of the space that is audited."""

    domain: Domain
    goal: Goal
    distances: Distances  # in a sample, the cost of the best path within it: h* is no more
    originals: Array | None = None  # in a sample: the state that each node stands for
    is_exact: Array | None = None  # in a sample: whether each distance is known to be h*

    @property
    def space(self) -> Space:
        return self.domain.space(self.goal)

    @property
    def size(self) -> int:
        return self.domain.size or 0

    def original(self, states: Array) -> Array:
        return states if self.originals is None else self.originals[states[:, 0]]

    def blocks(self) -> Iterator[tuple[Array, Array]]:
        """All the states, as the audited domain has them, with their ranks here."""
        for first in range(0, self.size, _BLOCK):
            states = self.at(np.arange(first, min(first + _BLOCK, self.size)))
            if len(states):
                yield self.original(states), ranks_of(self.space, states)

    def at(self, ranks: Array) -> Array:
        return states_at(self.space, self.domain.shape.words, ranks)

    def h_star(self, ranks: Array) -> Array:
        """NaN where it is not known."""
        distances = self.distances.at(ranks)
        return (
            distances
            if self.is_exact is None
            else np.where(self.is_exact[ranks], distances, np.nan)
        )

    def path_from(self, rank: int) -> Array | None:
        """The states of a cheapest path to a goal, or None from a dead end."""
        if self.distances.at(np.array([rank]))[0] == inf:
            return None
        # Search depth-first along cheapest paths: a cycle of cost 0 would trap a greedy walk.
        space, parents, waiting = self.space, {rank: rank}, [rank]
        while True:
            rank = waiting.pop()
            state = self.at(np.array([rank]))
            if are_goals(space, state)[0]:
                break
            arcs = arcs_out_of(space, state)
            ranks = ranks_of(space, arcs.children)
            here = self.distances.at(np.array([rank]))[0]
            onward = arcs.costs + self.distances.at(ranks)
            for child, through in zip(ranks.tolist(), onward.tolist(), strict=True):
                if child not in parents and not cheaper(here, through, space.tolerance()):
                    parents[child] = rank
                    waiting.append(child)
        path = [rank]
        while parents[path[-1]] != path[-1]:
            path.append(parents[path[-1]])
        return self.original(self.at(np.array(path[::-1])))
