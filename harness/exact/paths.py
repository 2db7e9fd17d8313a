"""Replays the path that a search found, and compares the heuristic with its costs."""

from collections.abc import Callable
from math import inf
from typing import Any, NamedTuple

import numpy as np

from harness.compiler import Array
from harness.compiler.kernels import brief_kernel
from harness.engine.costs import add_cost
from harness.engine.protocols import Evaluator, Space, State
from harness.exact.checks import Violations
from harness.exact.properties import is_inconsistent, overestimates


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
        moves, costs = np.empty(len(path) - 1, np.int64), np.empty(len(path) - 1)
        arguments = space, heuristic, start, path, moves, costs
        self._replay = self._replay or _replay.bind(*arguments)
        cost, h_start, inadmissible, inconsistent = self._replay(*arguments)
        return Replay(moves, cost, h_start, Violations(len(path), inadmissible, inconsistent))


@brief_kernel
def _replay(
    space: Space, heuristic: Evaluator, start: State, path: Array, moves: Array, costs: Array
) -> tuple[float, float, int, int]:
    """The cost, infinite if this is no solution; h of the start; the violations on the path."""
    total = 0.0 if path[0] == start and space.is_goal(path[len(moves)]) else inf
    lost = 0.0
    for step in range(len(moves)):
        costs[step] = inf
        for move in space.moves(path[step]):
            cost = space.cost(path[step], move)
            if space.child(path[step], move) == path[step + 1] and cost < costs[step]:
                moves[step], costs[step] = move, cost
        total, lost = add_cost(total, lost, costs[step])
    rest, h_next = 0.0, heuristic.estimate(path[len(moves)])
    inadmissible, inconsistent = int(h_next > 0), 0
    for step in range(len(moves) - 1, -1, -1):
        h = heuristic.estimate(path[step])
        rest += costs[step]
        inadmissible += overestimates(space, h, rest)
        inconsistent += is_inconsistent(space, h, costs[step], h_next)
        h_next = h
    return total if total < inf else inf, h_next, inadmissible, inconsistent
