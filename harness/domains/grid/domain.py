"""A map as a search space, with 4 or 8 moves.

A state holds a cell's number in its low 32 bits, and its x and y in 16 bits each above them.
"""

from functools import cached_property
from math import inf, sqrt
from typing import Any

import numpy as np

from harness.compiler import Array
from harness.declarations.domain import Layout
from harness.declarations.numbered import NumberedDomain
from harness.domains.grid.maps import GridMap
from harness.engine.costs import cost_at, tolerance_of
from harness.engine.protocols import NUMBER_MASK, Goal, Prefetcher, Shape, Space, State
from harness.errors import InputError

_NAMES = ("U", "L", "R", "D", "UL", "UR", "DL", "DR")
_STEPS = ((0, -1), (-1, 0), (1, 0), (0, 1), (-1, -1), (1, -1), (-1, 1), (1, 1))
X_BITS, Y_BITS = 32, 48  # where a state keeps them
MAX_SIDE = (1 << 15) - 1
_NO_GOAL = -1
# Two different sums a + b * sqrt(2) below 2**13 are at least this far apart.
_DIAGONAL_GAP = 2.0**-15
# A move is a cell's mask of open directions, times 8, plus a place in that mask's list of them.
_DIRECTIONS = np.array(
    [sorted(range(8), key=lambda bit: not mask >> bit & 1) for mask in range(256)]
).reshape(-1)
_COUNTS = np.bitwise_count(np.arange(256))


class Grid(Space):
    goal: int
    masks: Array  # by cell
    counts: Array  # by mask
    steps: Array  # by move: what it adds to a state, and its length
    terrain: Array | None  # by cell: the cost of entering it. None if that is 1 everywhere
    is_reversed: bool
    passable: Array
    width: int

    def moves(self, state: State) -> range:
        mask = self.masks[self.rank(state)]
        return range(8 * mask, 8 * mask + self.counts[mask])

    def child(self, state: State, move: int) -> State:
        return (state[0] + self.steps[move].offset,)

    def cost(self, state: State, move: int) -> float:
        entered = state if self.is_reversed else self.child(state, move)
        return self.steps[move].length * cost_at(self.terrain, self.rank(entered))

    def prefetch_successors(self, state: State, move: int, closed_list: Prefetcher) -> None:
        closed_list.prefetch_state(self.child(state, move))

    def is_goal(self, state: State) -> bool:
        return state[0] == self.goal

    def toward(self, goal: State) -> "Grid":
        fields: Any = (goal[0],) + self[1:]  # noqa: RUF005 (Numba needs the +)
        return Grid(*fields)

    def tolerance(self) -> float:
        return tolerance_of(len(self.masks))

    def rank(self, state: State) -> int:
        return state[0] & NUMBER_MASK

    def unrank(self, rank: int) -> State:
        y, x = divmod(rank, self.width)
        return (rank | x << X_BITS | y << Y_BITS,)

    def is_state(self, state: State) -> bool:
        return self.passable[self.rank(state)]


class GridDomain(NumberedDomain):
    name = "grids"
    layout = Layout((X_BITS, Y_BITS), 16)

    def __init__(
        self, grid: GridMap, moves: int, cut_corners: bool, forward: "GridDomain | None" = None
    ) -> None:
        super().__init__()
        self.map, self.moves, self.cut_corners, self._forward = grid, moves, cut_corners, forward
        self.height, self.width = grid.costs.shape
        if max(self.width, self.height) > MAX_SIDE:
            raise InputError(f"a map's sides are limited to {MAX_SIDE:,} cells")
        self.size, self.passable = grid.costs.size, grid.costs < inf
        costs = grid.costs[self.passable] if self.passable.any() else np.ones(1)
        self.least_cost, is_flat = float(costs.min()), bool(costs.min() == 1 == costs.max())
        self.is_whole = is_flat or bool((costs % 1 == 0).all())
        self.least_positive_cost = self.least_cost or float(costs[costs > 0].min(initial=inf))
        self.shape = Shape(
            words=1,
            branching_factor=moves,
            unit_costs=is_flat and moves == 4,
            whole_costs=self.is_whole and moves == 4,
            mean_cost=float(costs.mean()),
            least_cost=self.least_cost,
            cost_gap=_DIAGONAL_GAP * self.is_whole,
            is_undirected=is_flat and grid.water is None,
            numbered_states=self.size,
        )
        steps = np.array(
            [
                (y * self.width + x + (x << X_BITS) + (y << Y_BITS), sqrt(x * x + y * y))
                for x, y in _STEPS
            ],
            [("offset", np.int64), ("length", np.float64)],
        )
        terrain = None if is_flat else np.ascontiguousarray(grid.costs).reshape(-1)
        self._space = Grid(
            *(_NO_GOAL, self._masks().reshape(-1), _COUNTS, steps[_DIRECTIONS], terrain),
            *(forward is not None, self.passable.reshape(-1), self.width),
        )

    def _masks(self) -> Array:
        """For each cell, a bit for each direction that is open from it."""
        masks = np.zeros(self.passable.shape, np.uint8)
        for bit, (x, y) in enumerate(_STEPS[: self.moves]):
            if self._forward:
                is_open = _shifted(self._can_step(-x, -y), x, y)
            else:
                is_open = self._can_step(x, y)
            masks |= is_open.view(np.uint8) << bit
        return masks

    def _can_step(self, x: int, y: int) -> Array:
        is_open = self.passable & _shifted(self.passable, x, y)
        if self.map.water is not None:  # water is entered only from water
            is_open &= self.map.water | ~_shifted(self.map.water, x, y)
        if x and y and not self.cut_corners:
            is_open &= self._can_step(x, 0) & self._can_step(0, y)
        return is_open

    def space(self, goal: Goal) -> Grid:
        return self._space._replace(goal=goal[0][0]) if goal else self._space

    def reversed(self) -> "GridDomain":
        return self._forward or self._backward

    @cached_property
    def _backward(self) -> "GridDomain":
        return GridDomain(self.map, self.moves, self.cut_corners, forward=self)

    def pack(self, value: tuple[int, int]) -> State:
        return self.state_at(value[1] * self.width + value[0])

    def state_at(self, rank: int) -> State:
        return self._space.unrank(int(rank))

    def central_rank(self) -> int:
        cells = np.flatnonzero(self.passable)
        samples = cells[np.linspace(0, len(cells) - 1, 5).astype(int)[1:-1]]
        return int(max(samples, key=self.reach))

    def default_heuristic(self, goal: Goal) -> str:
        return "octile" if self.moves == 8 else "manhattan"

    def name_moves(self, path: Array, moves: Array) -> str:
        return str(_MOVE_NAMES[moves].tobytes().replace(b"\0", b"")[:-1], "ascii")

    def name_all_moves(self, paths: Array, moves: Array, ends: Array) -> list[str]:
        return [each.strip() for each in self.name_moves(paths, moves).split("\n")]

    def write_all(self, states: Array) -> list[str]:
        return [f"({x}, {y})" for x, y in self.unpack_all(states).tolist()]


_MOVE_NAMES = np.array(
    [*(f"{_NAMES[each]} " for each in _DIRECTIONS), "\n"], "S4"
)  # see END_OF_PATH


def _shifted(cells: Array, x: int, y: int) -> Array:
    """What lies x across and y down from each cell. Beyond the edge it is False."""
    height, width = cells.shape
    return np.pad(cells, 1)[1 + y : 1 + y + height, 1 + x : 1 + x + width]
