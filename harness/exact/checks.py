"""Holds a finished search to the truth: its path to the space, and its heuristic to h*."""

from collections.abc import Callable, Iterable
from math import inf
from typing import Any, NamedTuple

import numpy as np

from harness.compiler import Column, Part, Record, helper, kernel, record
from harness.compiler.kernels import brief_kernel
from harness.exact.distances import Distances
from harness.search.costs import cheaper
from harness.search.protocols import Heuristic, Space, State

# A state's mark is the number of the check that last met it, and what that check did with it.
_EXPANDED, _BELOW_OPTIMAL, _FLAGS = 1, 2, 3
_NEXT_CHECK, _LAST_CHECK = 4, 252
_BLOCK = 1 << 16


class Violations(NamedTuple):
    states: int
    inadmissible: int
    inconsistent: int
    below_optimal: int = 0


class Replay(NamedTuple):
    """A path, as the space itself tells it."""

    moves: Column
    cost: float
    h_start: float
    violations: Violations


class PathChecker:
    def __init__(self) -> None:
        self._replay: Callable[..., Any] | None = None

    def replay(self, space: Part, heuristic: Part, start: State, path: Column) -> Replay:
        """Follow a path from the start, by the cheapest arc between each pair of its states."""
        moves, costs = np.empty(len(path) - 1, np.int64), np.empty(len(path) - 1)
        arguments = space, heuristic, start, path, moves, costs
        self._replay = self._replay or _replay.bind(*arguments)
        cost, h_start, inadmissible, inconsistent = self._replay(*arguments)
        return Replay(moves, cost, h_start, Violations(len(path), inadmissible, inconsistent))


@brief_kernel
def _replay(
    space: Space, heuristic: Heuristic, start: State, path: Column, moves: Column, costs: Column
) -> tuple[float, float, int, int]:
    """The path's cost, infinite if it is no solution, h of its start, and the violations along it."""
    total = 0.0 if path[0] == start and space.is_goal(path[len(moves)]) else inf
    for step in range(len(moves)):
        costs[step] = inf
        for move in space.moves(path[step]):
            cost = space.cost(path[step], move)
            if space.child(path[step], move) == path[step + 1] and cost < costs[step]:
                moves[step], costs[step] = move, cost
        total += costs[step]
    rest, h_next = 0.0, heuristic.estimate(path[len(moves)])
    inadmissible, inconsistent = int(cheaper(0.0, h_next)), 0
    for step in range(len(moves) - 1, -1, -1):
        h = heuristic.estimate(path[step])
        rest += costs[step]
        inadmissible += cheaper(rest, h)
        inconsistent += cheaper(costs[step] + h_next, h)
        h_next = h
    return total, h_next, inadmissible, inconsistent


def count_below(
    heuristic: Part, states: Column, costs: Column, bound: float, has_repeats: bool
) -> int:
    """How many distinct states have g + h below the bound."""
    is_below = np.empty(len(states), bool)
    for first in range(0, len(states), _BLOCK):
        block = slice(first, first + _BLOCK)
        _mark_below(heuristic, states[block], costs[block].astype(float), bound, is_below[block])
    return (
        len(np.unique(states[is_below], axis=0)) if has_repeats else int(np.count_nonzero(is_below))
    )


@kernel
def _mark_below(
    heuristic: Heuristic, states: Column, costs: Column, bound: float, is_below: Column
) -> None:
    for index in range(len(states)):
        is_below[index] = cheaper(costs[index] + heuristic.estimate(states[index]), bound)


class _Inspection(NamedTuple):
    space: Space
    heuristic: Heuristic
    distances: Distances
    marks: Column  # by rank
    check: int
    tally: Record


class ExactChecker:
    """Counts the violations among all the states that a search generated."""

    def __init__(self, size: int) -> None:
        self._marks, self._check = np.zeros(size, np.uint8), 0
        self._tally = np.zeros(1, [(name, np.int64) for name in Violations._fields])
        self._no_tally = record(self._tally.dtype)
        self._inspect: Callable[..., float] | None = None

    def inspect(
        self,
        space: Part,
        heuristic: Part,
        distances: Distances,
        start: State,
        expansions: Iterable[tuple[Column, Column]],
    ) -> tuple[float, Violations]:
        """The optimal cost, and the violations. `expansions` gives states with their g."""
        if self._check == _LAST_CHECK:
            self._marks[:], self._check = 0, 0
        self._check += _NEXT_CHECK
        self._tally[0] = self._no_tally
        inspection = _Inspection(
            space, heuristic, distances, self._marks, self._check, self._tally[0]
        )
        optimum = inf
        for states, costs in expansions:
            arguments = inspection, start, states, np.ascontiguousarray(costs, float)
            self._inspect = self._inspect or _inspect.bind(*arguments)
            optimum = self._inspect(*arguments)
        return optimum, Violations(*self._tally[0].item())


@kernel
def _inspect(inspection: _Inspection, start: State, states: Column, costs: Column) -> float:
    space, heuristic, marks, tally = (
        inspection[0],
        inspection[1],
        inspection.marks,
        inspection.tally,
    )
    optimum = distance_at(inspection.distances, _meet(inspection, start, heuristic.estimate(start)))
    for index in range(len(states)):
        state = states[index]
        h = heuristic.estimate(state)
        rank = _meet(inspection, state, h)
        if cheaper(costs[index] + h, optimum) and not marks[rank] & _BELOW_OPTIMAL:
            marks[rank] |= _BELOW_OPTIMAL
            tally.below_optimal += 1
        if marks[rank] & _EXPANDED:
            continue
        marks[rank] |= _EXPANDED
        for move in space.moves(state):
            child = space.child(state, move)
            h_child = heuristic.estimate(child)
            _meet(inspection, child, h_child)
            tally.inconsistent += cheaper(space.cost(state, move) + h_child, h)
    return optimum


@helper
def _meet(inspection: _Inspection, state: State, h: float) -> int:
    """Hold a state's h to h*, unless this check has done so. Returns the state's rank."""
    rank = inspection.space.rank(state)
    mark = inspection.marks[rank]
    is_new = (mark & ~_FLAGS) != inspection.check
    inspection.marks[rank] = inspection.check if is_new else mark
    inspection.tally.states += is_new
    inspection.tally.inadmissible += is_new & cheaper(distance_at(inspection.distances, rank), h)
    return rank


@helper
def distance_at(distances: Distances, rank: int) -> float:
    value = float(distances.values[rank])
    return inf if value == distances.infinite else value
