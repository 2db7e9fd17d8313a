"""The sliding-tile puzzle of one shape."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from itertools import combinations
from math import factorial, sqrt

import numpy as np

from harness.compiler import Array
from harness.compiler.bits import to_words
from harness.declarations.domain import Layout
from harness.declarations.puzzle import Puzzle
from harness.domains.tiles.boards import Board
from harness.domains.tiles.space import Tiles
from harness.engine.depth_first.pruning import ParentOnly, Pruning
from harness.engine.protocols import Goal, Shape, State

_STEPS = {"U": (-1, 0), "L": (0, -1), "R": (0, 1), "D": (1, 0)}
COSTS: dict[str, Callable[[int], float]] = {
    "heavy": float,
    "inverse": lambda tile: 1 / tile,
    "sqrt": sqrt,
}
_QUICK_SIZE_WITH_COSTS = 300_000
_MOST_RANKED_CELLS = 12
_LONGEST_SOLUTION = 250  # no board up to 5x5 needs as many moves


class TileDomain(Puzzle):
    name = "tiles"
    strong_heuristic = "linear_conflict"

    def __init__(self, width: int, height: int, move_order: str, costs: str = "unit") -> None:
        self.width, self.height, self.cells = width, height, width * height
        self.parameters, self.solvers = (width, height), {}
        words, bits = (1, 4) if self.cells <= 16 else (2, 5)
        self.layout = Layout(tuple(range(0, self.cells * bits, bits)), bits)
        self.shape = Shape(
            words,
            branching_factor=4,
            diameter=_LONGEST_SOLUTION,
            rare_duplicates=True,
            is_undirected=True,
        )
        self.weights = (
            None
            if costs == "unit"
            else np.array([0, *map(COSTS[costs], range(1, self.cells))], float)
        )
        if self.weights is not None:
            sliding, self.quick_size = self.weights[1:], _QUICK_SIZE_WITH_COSTS
            self.shape = replace(
                self.shape,
                unit_costs=False,
                whole_costs=bool((sliding % 1 == 0).all()),
                mean_cost=float(sliding.mean()),
                least_cost=float(sliding.min()),
                diameter=None,
                rare_duplicates=False,
            )
        self.size = factorial(self.cells) // 2 if self.cells <= _MOST_RANKED_CELLS else None
        moves = [
            (row * width + column, (row + down) * width + column + right, letter)
            for row in range(height)
            for column in range(width)
            for letter in move_order
            for down, right in [_STEPS[letter]]
            if 0 <= row + down < height and 0 <= column + right < width
        ]
        self.blank_cells, self.source_cells, letters = map(np.array, zip(*moves, strict=True))
        self._letters = np.append(letters, "\n").astype("S1")  # see END_OF_PATH
        self._sources = (self.source_cells * bits).astype(np.uint8)
        self._swaps = np.array(
            [to_words(1 << blank * bits | 1 << source * bits, words) for blank, source, _ in moves]
        )
        self._template = str(Board(("%d",) * self.cells, width))  # type: ignore[arg-type]
        self.space = cache(self.space)  # type: ignore[method-assign]

    def space(self, goal: Goal) -> Tiles:
        first_move = np.searchsorted(self.blank_cells, np.arange(self.cells + 1)).astype(np.uint8)
        onward = np.zeros((len(self._swaps), 4), np.uint8)
        for move, (blank, source) in enumerate(
            zip(self.blank_cells, self.source_cells, strict=True)
        ):
            moves = np.flatnonzero((self.blank_cells == source) & (self.source_cells != blank))
            onward[move, : len(moves)], onward[move, 3] = moves, len(moves)
        lowest_bits = self.pack([1] * self.cells)
        orders = factorial(self.cells - 1) // 2 if self.size else 0
        return Tiles(
            *(goal[0], self.cells, lowest_bits, first_move, self._sources, self._swaps, onward),
            *(orders, self._odd_cells(goal), self.weights),
        )

    def _odd_cells(self, goal: Goal) -> int:
        """A move up or down takes a tile past width - 1 others, and any other past none."""
        tiles = self.unpack(goal[0])
        inversions = sum(0 < later < tile for tile, later in combinations(tiles, 2))
        rows = [cell // self.width - tiles.index(0) // self.width for cell in range(self.cells)]
        return sum(
            (inversions + row * (self.width - 1)) % 2 << cell for cell, row in enumerate(rows)
        )

    def pruning(self) -> Pruning | None:
        return ParentOnly() if self.shape.unit_costs else None

    def board(self, state: State) -> Board:
        return Board(self.unpack(state), self.width)

    def homes(self, goal: Goal) -> Array:
        """Each tile's cell in the goal."""
        return np.argsort(self.unpack(goal[0]))

    def default_heuristic(self, goal: Goal) -> str:
        return "manhattan"

    def name_moves(self, path: Array, moves: Array) -> str:
        return str(self._letters[moves].tobytes(), "ascii")

    def write(self, state: State) -> str:
        return self._template % self.unpack(state)

    def name_all_moves(self, paths: Array, moves: Array, ends: Array) -> list[str]:
        return self.name_moves(paths, moves).split("\n")[:-1]

    def write_all(self, states: Array) -> list[str]:
        tiles = tuple(self.unpack_all(states).reshape(-1).tolist())
        return (f"{self._template}\n" * len(states) % tiles).splitlines()

    def draw(self, state: State) -> str:
        labels = [f"{tile or '.':>{1 + (self.cells > 10)}}" for tile in self.unpack(state)]
        return "\n".join(
            " ".join(labels[at : at + self.width]) for at in range(0, self.cells, self.width)
        )


@cache
def tile_domain(
    width: int, height: int, move_order: str = "ULRD", costs: str = "unit"
) -> TileDomain:
    return TileDomain(width, height, move_order, costs)
