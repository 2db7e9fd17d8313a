"""Replays the path that a search found, and compares the heuristic with its costs."""

from collections.abc import Callable
from math import inf
from typing import Any, NamedTuple

import numpy as np

from harness.compiler import Array, helper
from harness.compiler.kernels import brief_kernel
from harness.engine.costs import add_cost, cheaper, tolerance_of
from harness.engine.protocols import Evaluator, Space, State
from harness.exact.checks import Violations
from harness.exact.properties import is_inconsistent, overestimates

END_OF_PATH = -1  # It stands in the place of a move, beside the last state of a path.

Replayed = tuple[float, float, int, int]
"""A path's cost, which is infinite if it is no solution; h of its start; its violations."""


class Trail(NamedTuple):
    """One path, or many laid end to end."""

    states: Array
    moves: Array  # out of each state
    costs: Array


class Replay(NamedTuple):
    """A path, as the space itself tells it."""

    moves: Array
    cost: float
    h_start: float
    violations: Violations


class PathChecker:
    def __init__(self) -> None:
        self._replay: Callable[..., Any] | None = None

    def replay(self, space: Space, heuristic: Evaluator, start: State, path: Array) -> Replay:
        """Follow a path from the start, by the cheapest arc between each pair of its states."""
        moves = np.empty(len(path), np.int64)
        arguments = space, heuristic, start, Trail(path, moves, np.empty(len(path)))
        self._replay = self._replay or _replay_whole.bind(*arguments)
        cost, h_start, inadmissible, inconsistent = self._replay(*arguments)
        return Replay(moves[:-1], cost, h_start, Violations(len(path), inadmissible, inconsistent))


@brief_kernel
def _replay_whole(space: Space, heuristic: Evaluator, start: State, trail: Trail) -> Replayed:
    return replay(space, heuristic, start, trail, 0, len(trail.states) - 1)


@helper
def replay(
    space: Space, heuristic: Evaluator, start: State, trail: Trail, first: int, last: int
) -> Replayed:
    """Find the moves and costs of the path from `trail.states[first]` to `trail.states[last]`."""
    path, moves, costs = trail
    total = 0.0 if path[first] == start and space.is_goal(path[last]) else inf
    lost, moves[last] = 0.0, END_OF_PATH
    for step in range(first, last):
        costs[step] = inf
        for move in space.moves(path[step]):
            cost = space.cost(path[step], move)
            if space.child(path[step], move) == path[step + 1] and cost < costs[step]:
                moves[step], costs[step] = move, cost
        total, lost = add_cost(total, lost, costs[step])
    rest, h_next = 0.0, float(heuristic.estimate(path[last]))
    inadmissible, inconsistent = int(h_next > 0), 0
    for step in range(last - 1, first - 1, -1):
        h = float(heuristic.estimate(path[step]))
        rest += costs[step]
        inadmissible += overestimates(space, h, rest)
        inconsistent += is_inconsistent(space, h, costs[step], h_next)
        h_next = h
    return total if total < inf else inf, h_next, inadmissible, inconsistent


@helper
def confirms(cost: float, claimed_cost: float, states: int) -> bool:
    """The search may have come by the dearer of two parallel arcs, but never more cheaply."""
    return cost < inf and not cheaper(claimed_cost, cost, tolerance_of(states))
