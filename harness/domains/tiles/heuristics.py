"""Heuristics for sliding tiles. Each function builds one toward a goal."""

from bisect import bisect_left
from collections.abc import Callable
from functools import cache
from itertools import product
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from harness.compiler import Column, part
from harness.domains.base import Request
from harness.domains.tiles.boards import named_goal
from harness.domains.tiles.space import Tiles, tile_at
from harness.errors import NotApplicableError
from harness.search.estimators import Estimator
from harness.search.protocols import Heuristic, State

if TYPE_CHECKING:
    from harness.domains.tiles.domain import TileDomain

_TILES = 32  # tables have a row of this length for each cell, move or line
_RIM = (0, 1, 2, 5, 8, 7, 6, 3)  # the 8-puzzle's, clockwise
_CENTRE = 4


@part(Heuristic)
class TileSum(NamedTuple):
    """A sum over the tiles, of a number that depends on the tile and its cell."""

    cells: int
    terms: Column  # by cell and tile
    changes: Column  # by move and the tile that it slides

    def estimate(self, state: State) -> float:
        h = 0
        for cell in range(self.cells):
            h += self.terms[cell * _TILES + tile_at(state, cell)]
        return h

    def estimate_child(
        self, space: Tiles, h: float, state: State, move: int, child: State
    ) -> float:
        return h + self.changes[move * _TILES + space.tile_moved(state, move)]


@part(Heuristic)
class Gaschnig(NamedTuple):
    """The moves needed if any tile could jump to the blank."""

    homes: Column  # by tile

    def estimate(self, state: State) -> float:
        h = visited = 0
        for first in range(len(self.homes)):
            cell, length, has_blank = first, 0, False
            while not visited >> cell & 1:
                visited |= 1 << cell
                has_blank |= tile_at(state, cell) == 0
                cell, length = int(self.homes[tile_at(state, cell)]), length + 1
            # A cycle takes a jump a tile, and one more to bring the blank in.
            if length > 1:
                h += length - 1 if has_blank else length + 1
        return h


@part(Heuristic)
class LinearConflict(NamedTuple):
    """Manhattan distance, plus 2 for each tile that must leave its goal line to let others by."""

    manhattan: TileSum
    lines: Column  # by row, then column: its first cell, the step to the next, and its length
    digits: Column  # by line and tile: 1 + its goal place if this is its goal line, else 0
    leavers: Column  # by a line's digits in base 6
    crossed: Column  # by move and tile: its goal line that lies across the move

    def estimate(self, state: State) -> float:
        leavers = 0
        for line in range(len(self.lines)):
            leavers += self.leavers_of(state, line)
        return self.manhattan.estimate(state) + 2 * leavers

    def estimate_child(
        self, space: Tiles, h: float, state: State, move: int, child: State
    ) -> float:
        # A tile keeps its order in the line that it slides along, and counts in its own lines only.
        line = self.crossed[move * _TILES + space.tile_moved(state, move)]
        more = self.leavers_of(child, line) - self.leavers_of(state, line)
        return self.manhattan.estimate_child(space, h, state, move, child) + 2 * more

    def leavers_of(self, state: State, line: int) -> int:
        first, step, length = self.lines[line]
        digits = 0
        for place in range(length):
            digits = 6 * digits + self.digits[line * _TILES + tile_at(state, first + place * step)]
        return int(self.leavers[digits])


@part(Heuristic)
class Nilsson(NamedTuple):
    """Manhattan distance, plus 3 times a score for the tiles that are out of sequence."""

    manhattan: TileSum

    def estimate(self, state: State) -> float:
        score = int(tile_at(state, _CENTRE) != 0)
        for place in range(8):
            tile, follower = tile_at(state, _RIM[place]), tile_at(state, _RIM[(place + 1) % 8])
            score += 2 * (tile != 0 and follower != tile % 8 + 1)
        return self.manhattan.estimate(state) + 3 * score


def misplaced(domain: "TileDomain", request: Request) -> Estimator:
    return _sum_over_tiles(domain, request, _is_away, with_blank=False)


def manhattan(domain: "TileDomain", request: Request) -> Estimator:
    return _sum_over_tiles(domain, request, _steps_away, with_blank=False)


def misplaced_with_blank(domain: "TileDomain", request: Request) -> Estimator:
    return _sum_over_tiles(domain, request, _is_away, with_blank=True)


def manhattan_with_blank(domain: "TileDomain", request: Request) -> Estimator:
    return _sum_over_tiles(domain, request, _steps_away, with_blank=True)


def gaschnig(domain: "TileDomain", request: Request) -> Estimator:
    heuristic = Gaschnig(domain.homes(request.goal))
    return Estimator(heuristic, domain.shape.words, True, True, ceiling=2 * domain.cells)


def linear_conflict(domain: "TileDomain", request: Request) -> Estimator:
    width, height = domain.width, domain.height
    lines = [(row * width, 1, width) for row in range(height)]
    lines += [(column, width, height) for column in range(width)]
    home_rows, home_columns = np.divmod(domain.homes(request.goal), width)
    row_digits = (np.arange(height)[:, None] == home_rows) * (home_columns + 1)
    column_digits = (np.arange(width)[:, None] == home_columns) * (home_rows + 1)
    is_sideways = domain.blank_cells // width == domain.source_cells // width
    heuristic = LinearConflict(
        manhattan(domain, request).part,
        np.array(lines),
        _table(np.vstack([row_digits, column_digits]), with_blank=False),
        _leavers(),
        _table(np.where(is_sideways[:, None], height + home_columns, home_rows), with_blank=False),
    )
    return Estimator(
        heuristic,
        domain.shape.words,
        admissible=True,
        consistent=True,
        ceiling=domain.shape.diameter,  # being admissible, it is no more than the longest solution
        keeps_parity=True,
        inline=True,
    )


def nilsson(domain: "TileDomain", request: Request) -> Estimator:
    if domain.board(request.goal[0]) != named_goal("spiral", 3, 3):
        raise NotApplicableError("nilsson needs the 8-puzzle with instances.goal=spiral")
    return Estimator(Nilsson(manhattan(domain, request).part), 1, ceiling=8 * 4 + 3 * 17)


def _is_away(rows: Column, columns: Column) -> Column:
    return rows + columns > 0


def _steps_away(rows: Column, columns: Column) -> Column:
    return rows + columns


def _sum_over_tiles(
    domain: "TileDomain",
    request: Request,
    term: Callable[[Column, Column], Column],
    with_blank: bool,
) -> Estimator:
    """`term` is given how many rows and columns each cell is from each tile's goal cell."""
    rows, columns = np.divmod(np.arange(domain.cells)[:, None], domain.width)
    home_rows, home_columns = np.divmod(domain.homes(request.goal), domain.width)
    terms = _table(term(abs(rows - home_rows), abs(columns - home_columns)), with_blank)
    by_cell = terms.reshape(-1, _TILES)
    tile_change = by_cell[domain.blank_cells] - by_cell[domain.source_cells]
    changes = (tile_change - tile_change[:, :1]).reshape(-1)  # the blank goes the other way
    return Estimator(
        TileSum(domain.cells, terms, changes),
        domain.shape.words,
        admissible=not with_blank,
        consistent=not with_blank,
        ceiling=int(by_cell.max(axis=0).sum()),
        keeps_parity=bool((changes.reshape(-1, _TILES)[:, 1 : domain.cells] % 2).all()),
        inline=True,
    )


def _table(rows_by_tile: Column, with_blank: bool) -> Column:
    rows, tiles = rows_by_tile.shape
    table = np.zeros((rows, _TILES), np.int8)
    table[:, :tiles] = rows_by_tile
    table[:, 0] *= with_blank
    return table.reshape(-1)


@cache
def _leavers() -> Column:
    """For each line: the fewest of its own tiles to take out, so that the rest are in order."""

    def fewest(digits: tuple[int, ...]) -> int:
        own = [digit for digit in digits if digit]
        ends: list[int] = []  # the least end of an increasing run of each length
        for digit in own:
            length = bisect_left(ends, digit)
            ends[length : length + 1] = [digit]
        return len(own) - len(ends)

    return np.array([fewest(digits) for digits in product(range(6), repeat=5)], np.int8)
