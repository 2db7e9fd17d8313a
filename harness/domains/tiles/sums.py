"""Heuristics that add up a number for each tile."""

from typing import ClassVar

import numpy as np

from harness.compiler import Array
from harness.declarations.heuristic import Heuristic
from harness.domains.tiles.domain import TileDomain
from harness.domains.tiles.space import Tiles, tile_at
from harness.engine.estimators import Estimator
from harness.engine.limits import Budget
from harness.engine.protocols import Evaluator, Goal, State

TILES = 32  # tables have a row of this length for each cell, move or line


class TileSum(Evaluator):
    """A sum over the tiles, of a number that depends on the tile and its cell."""

    cells: int
    terms: Array  # by cell and tile
    changes: Array  # by move and the tile that it slides

    def estimate(self, state: State) -> float:
        h = 0
        for cell in range(self.cells):
            h += self.terms[cell * TILES + tile_at(state, cell)]
        return h

    def estimate_child(
        self, space: Tiles, h: float, state: State, move: int, child: State
    ) -> float:
        return h + self.changes[move * TILES + space.tile_moved(state, move)]


class WeightedSum(Evaluator):
    """The same sum, with each tile's number times the cost of sliding that tile."""

    unweighted: TileSum
    weights: Array

    def estimate(self, state: State) -> float:
        h = 0.0
        for cell in range(self.unweighted.cells):
            tile = tile_at(state, cell)
            h += self.unweighted.terms[cell * TILES + tile] * (self.weights[tile] if tile else 1.0)
        return h


class SumOverTiles(Heuristic[TileDomain]):
    """A subclass gives the `term`. If the blank is left out, no move changes the sum by over 1."""

    counts_blank: ClassVar[bool] = False

    def term(self, rows: Array, columns: Array) -> Array:
        """A tile's number, given how many rows and columns it is from its goal cell."""
        raise NotImplementedError

    def serves_any_goal(self, domain: TileDomain) -> bool:
        return not self.counts_blank

    def declares_admissible(self, domain: TileDomain, goal: Goal, budget: Budget) -> bool:
        return not self.counts_blank

    def tile_sum(self, domain: TileDomain, goal: Goal) -> TileSum:
        rows, columns = np.divmod(np.arange(domain.cells)[:, None], domain.width)
        home_rows, home_columns = np.divmod(domain.homes(goal), domain.width)
        by_tile = self.term(abs(rows - home_rows), abs(columns - home_columns))
        by_cell = table_by_tile(by_tile, self.counts_blank).reshape(-1, TILES)
        change = by_cell[domain.blank_cells] - by_cell[domain.source_cells]
        changes = change - change[:, :1]  # The blank goes the other way.
        return TileSum(domain.cells, by_cell.reshape(-1), changes.reshape(-1))

    def build(self, domain: TileDomain, goal: Goal, budget: Budget) -> Estimator:
        total, is_sound = self.tile_sum(domain, goal), not self.counts_blank
        if domain.weights is not None:
            weighted = WeightedSum(total, domain.weights)
            return Estimator(weighted, domain.shape.words, is_sound, is_sound)
        return Estimator(
            total,
            domain.shape.words,
            admissible=is_sound,
            consistent=is_sound,
            ceiling=int(total.terms.reshape(-1, TILES).max(axis=0).sum()),
            keeps_parity=bool((total.changes.reshape(-1, TILES)[:, 1 : domain.cells] % 2).all()),
            inline=True,
        )


def table_by_tile(rows_by_tile: Array, with_blank: bool) -> Array:
    rows, tiles = rows_by_tile.shape
    table = np.zeros((rows, TILES), np.int8)
    table[:, :tiles] = rows_by_tile
    table[:, 0] *= with_blank
    return table.reshape(-1)
