"""h* for a whole space, by one sweep backward from the goals."""

from math import inf
from typing import NamedTuple

import numpy as np

from harness.compiler import Array, kernel
from harness.engine.best_first.searcher import BestFirstSearcher
from harness.engine.best_first.workspace import Workspace
from harness.engine.costs import SUM_TOLERANCE
from harness.engine.driver import Query, Setup
from harness.engine.estimators import Tabulated, zero
from harness.engine.limits import Budget, Limits
from harness.engine.memory import state_array
from harness.engine.outcome import Status
from harness.engine.protocols import NUMBER_MASK, Shape, Space, State
from harness.engine.rules import Order, Rules

_CHUNK = 1 << 18


class Distances(NamedTuple):
    """The cost from each state to the nearest goal, by rank."""

    values: Array
    infinite: float  # the value that stands for a dead end

    def as_heuristic(self, space: Space) -> Tabulated:
        return Tabulated(space, self.values, self.infinite)

    def at(self, ranks: Array) -> Array:
        values = self.values[ranks].astype(float)
        return np.where(values == self.infinite, inf, values)


def sweep_layers(
    space: Space, shape: Shape, size: int, goal: State, item: type, budget: Budget
) -> Array:
    """Distances in a space with unit costs and reversible moves. The highest value is infinite."""
    unreached = np.iinfo(item).max
    distances: Array = np.full(size, unreached, item)
    layer, found = [np.array([goal])], state_array(shape.words, _CHUNK * shape.branching_factor)
    distances[ranks_of(space, layer[0])] = 0
    reach = _reach.bind(space, distances, layer[0], found, 0, unreached)
    with budget.building("exact distances", size, " states") as step:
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
    space: Space, distances: Array, states: Array, found: Array, depth: int, unreached: int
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
    """Distances in a space with any costs: uniform-cost search that never finds a goal."""

    def __init__(self, shape: Shape, size: int = 0) -> None:
        self._size, self._zero = shape.numbered_states or size, zero(shape.words)
        # Where path costs are known to lie apart, a tolerance passes over nothing but noise.
        gap = 1.0 if shape.whole_costs else shape.cost_gap
        tolerance = SUM_TOLERANCE if gap and shape.least_cost else 0.0
        rules = Rules(Order(g_weight=1.0, cost_gap=gap), g_tolerance=tolerance)
        setup = Setup(shape, self._zero)
        self._searcher = BestFirstSearcher(setup, Workspace(setup, rules))

    def sweep(self, goalless_space: Space, starts: Array) -> Distances:
        outcome = self._searcher.solve(Query(goalless_space, self._zero, starts), Limits())
        expansions = self._searcher.expansions()
        if outcome.status is not Status.UNSOLVABLE or expansions is None:
            raise MemoryError
        states, costs = expansions
        distances = np.full(self._size, inf)
        is_numbered = self._searcher.shape.numbered_states
        distances[
            states[:, 0] & NUMBER_MASK if is_numbered else ranks_of(goalless_space, states)
        ] = costs
        return Distances(distances, inf)


def ranks_of(space: Space, states: Array) -> Array:
    ranks = np.empty(len(states), np.int64)
    _rank_each(space, states, ranks)
    return ranks


def states_at(space: Space, words: int, ranks: Array) -> Array:
    """The states with these ranks. Ranks that stand for no state are left out."""
    states = state_array(words, len(ranks))
    return states[: _unrank_each(space, np.ascontiguousarray(ranks, np.int64), states)]


@kernel
def _rank_each(space: Space, states: Array, ranks: Array) -> None:
    for index in range(len(states)):
        ranks[index] = space.rank(states[index])


@kernel
def _unrank_each(space: Space, ranks: Array, states: Array) -> int:
    count = 0
    for index in range(len(ranks)):
        states[count] = space.unrank(ranks[index])
        count += space.is_state(states[count])
    return count
