"""Linear conflict (Hansson, Mayer and Yung)."""

from bisect import bisect_left
from functools import cache
from itertools import product

import numpy as np

from harness.compiler import Array
from harness.declarations.heuristic import Heuristic
from harness.domains.tiles.domain import TileDomain
from harness.domains.tiles.heuristics.manhattan import Manhattan, with_costs
from harness.domains.tiles.space import Tiles, tile_at
from harness.domains.tiles.sums import TILES, TileSum, table_by_tile
from harness.engine.estimators import Estimator
from harness.engine.limits import Budget
from harness.engine.protocols import Evaluator, Goal, State


class LinearConflict(Heuristic[TileDomain]):
    """Adds 2 to Manhattan distance for each tile that must leave its line to let others by."""

    kind = "linear_conflict"

    def serves_any_goal(self, domain: TileDomain) -> bool:
        return True

    def build(self, domain: TileDomain, goal: Goal, budget: Budget) -> Estimator:
        width, height = domain.width, domain.height
        lines = [(row * width, 1, width) for row in range(height)]
        lines += [(column, width, height) for column in range(width)]
        home_rows, home_columns = np.divmod(domain.homes(goal), width)
        row_digits = (np.arange(height)[:, None] == home_rows) * (home_columns + 1)
        column_digits = (np.arange(width)[:, None] == home_columns) * (home_rows + 1)
        is_sideways = domain.blank_cells // width == domain.source_cells // width
        heuristic = WithLeavers(
            Manhattan().tile_sum(domain, goal),
            np.array(lines),
            table_by_tile(np.vstack([row_digits, column_digits]), with_blank=False),
            _leavers(),
            table_by_tile(
                np.where(is_sideways[:, None], height + home_columns, home_rows), with_blank=False
            ),
        )
        moves = Estimator(
            heuristic,
            domain.shape.words,
            admissible=True,
            consistent=True,
            ceiling=domain.shape.diameter,  # An admissible h is at most the longest solution.
            keeps_parity=True,
            inline=True,
        )
        return with_costs(moves, domain, goal)


class WithLeavers(Evaluator):
    manhattan: TileSum
    lines: Array  # by row, then column: its first cell, the step to the next, and its length
    digits: Array  # by line and tile: 1 + its goal place if this is its goal line, else 0
    leavers: Array  # by a line's digits in base 6
    crossed: Array  # by move and tile: its goal line that lies across the move

    def estimate(self, state: State) -> float:
        leavers = 0
        for line in range(len(self.lines)):
            leavers += self.leavers_of(state, line)
        return self.manhattan.estimate(state) + 2 * leavers

    def estimate_child(
        self, space: Tiles, h: float, state: State, move: int, child: State
    ) -> float:
        # A tile keeps its order in the line that it slides along, and counts in its own lines only.
        line = self.crossed[move * TILES + space.tile_moved(state, move)]
        more = self.leavers_of(child, line) - self.leavers_of(state, line)
        return self.manhattan.estimate_child(space, h, state, move, child) + 2 * more

    def leavers_of(self, state: State, line: int) -> int:
        first, step, length = self.lines[line]
        digits = 0
        for place in range(length):
            digits = 6 * digits + self.digits[line * TILES + tile_at(state, first + place * step)]
        return int(self.leavers[digits])


@cache
def _leavers() -> Array:
    """For each line: the fewest of its own tiles to take out, so that the rest are in order."""

    def fewest(digits: tuple[int, ...]) -> int:
        own = [digit for digit in digits if digit]
        ends: list[int] = []  # the least end of an increasing run of each length
        for digit in own:
            length = bisect_left(ends, digit)
            ends[length : length + 1] = [digit]
        return len(own) - len(ends)

    return np.array([fewest(digits) for digits in product(range(6), repeat=5)], np.int8)
