"""Replays the path that a search found, and holds the heuristic to its costs."""

from collections.abc import Callable
from math import inf
from typing import Any, NamedTuple

import numpy as np

from harness.compiler import Column, Part
from harness.compiler.kernels import brief_kernel
from harness.exact.checks import Violations
from harness.search.costs import cheaper
from harness.search.protocols import Heuristic, Space, State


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
    """The cost, infinite if this is no solution; h of the start; the violations on the path."""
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
