"""Builds one pattern database: the fewest moves of the pattern's own tiles that bring them home.

An arrangement of k tiles is the set of cells that they fill, and their order in those cells. The
other tiles move for free, so only the blank's region matters: a connected part of the empty cells.
The sweep is breadth-first, with a bitmap of all k! orders for each set and region. A move along a
row keeps the order, and so takes a whole bitmap along at once.
"""

from itertools import combinations, permutations
from math import comb, factorial
from typing import NamedTuple

import numpy as np

from harness.compiler import Array, Part, helper, kernel
from harness.compiler.bits import count_ones, lowest_one

UNREACHED = 255
_LOW_CELLS = 13
_REGIONS_PER_SET = 3  # on average, and at most


class CellSets(Part):
    """Numbers the sets of k cells, as bit masks in rising order, with two small tables."""

    low: Array  # by the low cells: their rank among the masks with as many bits
    high: Array  # by k and the high cells: how many sets have lower high cells

    @staticmethod
    def new(most: int) -> "CellSets":
        bits = np.bitwise_count(np.arange(1 << _LOW_CELLS))
        low = np.empty(len(bits), np.int32)
        for count in range(_LOW_CELLS + 1):
            low[bits == count] = np.arange(comb(_LOW_CELLS, count))
        ways = np.array([comb(_LOW_CELLS, count) for count in range(most + 1)] + [0] * _LOW_CELLS)
        completions = ways[np.arange(most + 1)[:, None] - bits.astype(int)]
        high = np.cumsum(completions, axis=1) - completions
        return CellSets(low, high.astype(np.int32).reshape(-1))

    def number_of(self, mask: int, count: int) -> int:
        high = self.high[(count << _LOW_CELLS) + (mask >> _LOW_CELLS)]
        return high + self.low[mask & (1 << _LOW_CELLS) - 1]


@helper
def order_digit(earlier_cells: int, cell: int) -> int:
    """An order's rank has a digit for each tile: how many earlier tiles lie in lower cells."""
    return count_ones(earlier_cells & (1 << cell) - 1)


def table_length(cells: int, tiles: int) -> int:
    return comb(cells, tiles) * factorial(tiles)


def bytes_to_build(cells: int, tiles: int) -> int:
    """Three bitmaps, beside the table itself."""
    return table_length(cells, tiles) * _REGIONS_PER_SET * 3 // 8 + comb(cells, tiles) * cells * 24


class _Sweep(NamedTuple):
    sets: CellSets
    tiles: int
    neighbours: Array  # by cell, as a mask
    region_at: Array  # by set and empty cell
    filled: Array  # by region: its set, as a mask
    empty: Array  # by region: its own cells, as a mask
    reorder: Array  # by a moved tile's old and new place, and the old order: the new order
    orders: Array  # room for the orders in one bitmap
    table: Array


class PatternSweep:
    """Fills `table`. `homes` are the goal cells of the pattern's tiles."""

    def __init__(
        self, neighbours: Array, homes: list[int], blank_home: int, sets: CellSets, table: Array
    ) -> None:
        cells, tiles = len(neighbours), len(homes)
        masks = np.sort(
            [sum(1 << cell for cell in chosen) for chosen in combinations(range(cells), tiles)]
        )
        region_at = np.empty(len(masks) * cells, np.int32)
        filled, empty = np.empty((2, len(masks) * (cells + 1) // 2), np.int64)
        orders = np.empty(factorial(tiles), np.uint16)
        self._sweep = _Sweep(
            sets, tiles, neighbours, region_at, filled, empty, _reorderings(tiles), orders, table
        )
        self._words = -(-len(orders) // 64)
        self._regions = _find_regions(self._sweep, masks)
        self._seen, self._layer, self._next = (
            np.zeros(self._regions * self._words, np.int64) for _ in range(3)
        )
        home_set = int(np.searchsorted(masks, sum(1 << cell for cell in homes)))
        region, order = region_at[home_set * cells + blank_home], _order_ranks(np.array([homes]))[0]
        self._next.view(np.uint64)[region * self._words + order // 64] = 1 << int(order) % 64
        self._depth = 0
        table[:] = UNREACHED

    def advance(self) -> int | None:
        """Sweep one layer. Returns how many entries it filled, or None when no layer is left."""
        if not _turn_over(self._seen, self._layer, self._next):
            return None
        self._depth += 1
        filled: int = _expand(self._sweep, self._layer, self._next, self._words, self._depth - 1)
        return filled


def _order_ranks(cells: Array) -> Array:
    """The rank of each row's order. A row has the cell, or just the place, of each tile."""
    ranks = np.zeros(len(cells), np.int64)
    for tile in range(cells.shape[1]):
        ranks = ranks * (tile + 1) + (cells[:, :tile] < cells[:, tile, None]).sum(axis=1)
    return ranks


def _reorderings(tiles: int) -> Array:
    places = np.array(list(permutations(range(tiles))), np.int8)
    places = places[np.argsort(_order_ranks(places))]
    reorder = np.empty((tiles, tiles, len(places)), np.uint16)
    for old in range(tiles):
        for new in range(tiles):
            # Doubled places leave a gap for the moved tile on either side of each other tile.
            moved = np.where(places == old, 2 * new + (1 if new > old else -1), 2 * places)
            reorder[old, new] = _order_ranks(moved)
    return reorder.reshape(-1)


@kernel
def _find_regions(sweep: _Sweep, masks: Array) -> int:
    cells, count = len(sweep.neighbours), 0
    for number in range(len(masks)):
        left = ~masks[number] & (1 << cells) - 1
        while left:
            region, edge = 0, left & -left
            while edge:
                cell = lowest_one(edge)
                sweep.region_at[number * cells + cell] = count
                region |= 1 << cell
                edge = (edge | sweep.neighbours[cell] & left) & ~region
            sweep.filled[count], sweep.empty[count] = masks[number], region
            left, count = left & ~region, count + 1
    return count


@kernel
def _turn_over(seen: Array, layer: Array, reached: Array) -> bool:
    """Make the newly reached arrangements the layer. False if there are none."""
    any_new = 0
    for word in range(len(seen)):
        new = reached[word] & ~seen[word]
        layer[word], seen[word], reached[word] = new, seen[word] | new, 0
        any_new |= new
    return any_new != 0


@kernel
def _expand(sweep: _Sweep, layer: Array, reached: Array, words: int, depth: int) -> int:
    entries = 0
    for region in range(len(layer) // words):
        count = _list_orders(layer, region * words, words, sweep.orders)
        if count == 0:
            continue
        filled = sweep.filled[region]
        row = sweep.sets.number_of(filled, sweep.tiles) * len(sweep.orders)
        for index in range(count):
            known = sweep.table[row + sweep.orders[index]]
            sweep.table[row + sweep.orders[index]] = min(known, depth)
            entries += known == UNREACHED
        for source in range(len(sweep.neighbours)):
            targets = sweep.neighbours[source] & sweep.empty[region] if filled >> source & 1 else 0
            while targets:
                _slide(sweep, layer, reached, words, region, count, source, lowest_one(targets))
                targets &= targets - 1
    return entries


@helper
def _list_orders(bitmaps: Array, first: int, words: int, orders: Array) -> int:
    count = 0
    for word in range(words):
        bits = bitmaps[first + word]
        while bits:
            orders[count] = 64 * word + lowest_one(bits)
            bits, count = bits & bits - 1, count + 1
    return count


@helper
def _slide(
    sweep: _Sweep,
    layer: Array,
    reached: Array,
    words: int,
    region: int,
    count: int,
    source: int,
    target: int,
) -> None:
    """Slide a tile from `source` to `target`, in each of the region's `count` listed orders."""
    before = sweep.filled[region]
    after = before ^ (1 << source) ^ (1 << target)
    number = sweep.sets.number_of(after, sweep.tiles)
    first = sweep.region_at[number * len(sweep.neighbours) + source] * words
    old_place, new_place = order_digit(before, source), order_digit(after, target)
    if old_place == new_place:
        for word in range(words):
            reached[first + word] |= layer[region * words + word]
    else:
        row = (old_place * sweep.tiles + new_place) * len(sweep.orders)
        for index in range(count):
            order = sweep.reorder[row + sweep.orders[index]]
            reached[first + (order >> 6)] |= 1 << (order & 63)
