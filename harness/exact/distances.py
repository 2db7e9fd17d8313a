"""h* for a whole space, by one sweep backward from the goals."""

from math import inf
from typing import NamedTuple

import numpy as np

from harness.compiler import Column, Part, kernel
from harness.exact.allowance import Allowance
from harness.search.algorithms import Algorithm
from harness.search.assembly import assemble
from harness.search.driver import Limits, Query, Shape
from harness.search.estimators import Tabulated, zero
from harness.search.memory import state_column
from harness.search.outcome import Status
from harness.search.protocols import NUMBER_MASK, Space, State

_CHUNK = 1 << 18


class Distances(NamedTuple):
    """The cost from each state to the nearest goal, by rank."""

    values: Column
    infinite: float  # the value that stands for a dead end

    def as_heuristic(self, space: Part) -> Tabulated:
        return Tabulated(space, self.values, self.infinite)

    def at(self, ranks: Column) -> Column:
        values = self.values[ranks].astype(float)
        return np.where(values == self.infinite, inf, values)


def sweep_layers(
    space: Part, shape: Shape, size: int, goal: State, item: type, allowance: Allowance
) -> Column:
    """Distances in a space with unit costs and reversible moves. The highest value is infinite."""
    unreached = np.iinfo(item).max
    distances: Column = np.full(size, unreached, item)
    layer, found = [np.array([goal])], state_column(shape.words, _CHUNK * shape.fanout)
    distances[ranks_of(space, layer[0])] = 0
    reach = _reach.bind(space, distances, layer[0], found, 0, unreached)
    with allowance.building("exact distances", size, " states") as step:
        for depth in range(1, unreached):
            next_layer = []
            while layer:
                states = layer.pop()
                for first in range(0, len(states), _CHUNK):
                    chunk = states[first : first + _CHUNK]
                    count = reach(space, distances, chunk, found, depth, unreached)
                    next_layer.append(found[:count].copy())
                    step(len(chunk))
            layer = [states for states in next_layer if len(states)]
            if not layer:
                return distances
    raise OverflowError(f"distances do not fit {item}")


@kernel
def _reach(
    space: Space, distances: Column, states: Column, found: Column, depth: int, unreached: int
) -> int:
    """Give `depth` to the states' unreached neighbours, and list those in `found`."""
    count = 0
    for index in range(len(states)):
        for move in space.moves(states[index]):
            child = space.child(states[index], move)
            rank = space.rank(child)
            known = distances[rank]
            distances[rank], found[count] = min(known, depth), child
            count += known == unreached
    return count


class CostSweeper:
    """Distances in a numbered space with any costs: uniform-cost search that never finds a goal."""

    def __init__(self, shape: Shape) -> None:
        self._size, self._zero = shape.numbered_states or 0, zero(shape.words)
        self._searcher = assemble(Algorithm("ucs"), shape, self._zero, None)

    def sweep(self, goalless_space: Part, starts: Column) -> Distances:
        outcome = self._searcher.solve(Query(goalless_space, self._zero, starts), Limits())
        expansions = self._searcher.expansions()
        if outcome.status is not Status.UNSOLVABLE or expansions is None:
            raise MemoryError
        states, costs = expansions
        distances = np.full(self._size, inf)
        distances[states[:, 0] & NUMBER_MASK] = costs
        return Distances(distances, inf)


def ranks_of(space: Part, states: Column) -> Column:
    ranks = np.empty(len(states), np.int64)
    _rank_each(space, states, ranks)
    return ranks


def states_at(space: Part, words: int, ranks: Column) -> Column:
    """The states with these ranks. Ranks that stand for no state are left out."""
    states = state_column(words, len(ranks))
    return states[: _unrank_each(space, np.ascontiguousarray(ranks, np.int64), states)]


@kernel
def _rank_each(space: Space, states: Column, ranks: Column) -> None:
    for index in range(len(states)):
        ranks[index] = space.rank(states[index])


@kernel
def _unrank_each(space: Space, ranks: Column, states: Column) -> int:
    count = 0
    for index in range(len(ranks)):
        states[count] = space.unrank(ranks[index])
        count += space.is_state(states[count])
    return count
