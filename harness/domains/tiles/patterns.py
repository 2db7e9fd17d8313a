"""Looks boards up in additive pattern databases, and looks up their reflections too."""

from typing import Any

import numpy as np

from harness.compiler import Array, helper
from harness.compiler.values import prefetch, scratch
from harness.domains.tiles.partitions import MOST_TILES
from harness.domains.tiles.pattern_sweep import (
    CellSets,
    order_digit,
)
from harness.domains.tiles.space import tile_at
from harness.engine.protocols import Evaluator, State

# Boards are indexed side by side, in lanes that the compiler turns into vector instructions.
# Their table entries are then on their way from memory together.
_LANES = 64
_BOARD_SLOTS = 25 * _LANES
_PATTERN_SLOTS = MOST_TILES * _LANES
_ENTRY_SLOTS = 48 * _LANES  # at most two look-ups a tile
_SUM_SLOTS = 2 * _LANES
VIEW_BITS = 8


class Patterns(Evaluator):
    table: Array  # all the patterns' tables, end to end
    sets: CellSets
    views: Array  # by cell: itself, and in the next byte its reflection
    tiles: Array  # those of each look-up, end to end
    # For each look-up: where its tiles begin, their count, whether it is in the reflection,
    # its table's start, and how many orders its tiles have.
    lookups: Array

    def estimate(self, state: State) -> float:
        estimates = scratch(1, np.int64)
        _look_up(self, (state,), estimates, 0, 1, 1)
        return estimates[0]

    def prefers_blocks(self) -> bool:
        return True

    def estimate_block(self, states: Array, estimates: Array, first: int, last: int) -> None:
        for start in range(first, last, _LANES):
            _look_up(self, states, estimates, start, min(last - start, _LANES), _LANES)


@helper
def _look_up(
    patterns: Patterns, states: Any, estimates: Array, first: int, used: int, lanes: int
) -> None:
    """Estimate `used` boards from `first`. What the other lanes hold is never looked up."""
    # With wider items, the compiler would fill this by a scatter instruction, which is slow.
    cells_of = scratch(_BOARD_SLOTS, np.int16)
    for lane in range(used):
        state = states[first + lane]
        for cell in range(len(patterns.views)):
            cells_of[tile_at(state, cell) * lanes + lane] = patterns.views[cell]
    filled, orders = scratch(_LANES, np.int32), scratch(_LANES, np.uint16)
    entries = scratch(_ENTRY_SLOTS, np.int64)
    for lookup in range(len(patterns.lookups)):
        _, count, _, start, order_count = patterns.lookups[lookup]
        _arrangements(patterns, lookup, cells_of, lanes, filled, orders)
        for lane in range(used):
            cell_set = patterns.sets.number_of(filled[lane], count)
            entry = entries[lookup * lanes + lane] = start + cell_set * order_count + orders[lane]
            prefetch(patterns.table, entry)
    _add_up(patterns, entries, used, lanes, estimates, first)


@helper
def _add_up(
    patterns: Patterns, entries: Array, used: int, lanes: int, estimates: Array, first: int
) -> None:
    """Each board's estimate is the greater of its own sum and its reflection's."""
    sums = scratch(_SUM_SLOTS, np.int16)
    for lane in range(2 * lanes):
        sums[lane] = 0
    for lookup in range(len(patterns.lookups)):
        _, _, is_reflected, _, _ = patterns.lookups[lookup]
        for lane in range(used):
            sums[is_reflected * lanes + lane] += patterns.table[entries[lookup * lanes + lane]]
    for lane in range(used):
        estimates[first + lane] = max(sums[lane], sums[lanes + lane])


@helper
def _arrangements(
    patterns: Patterns, lookup: int, cells_of: Array, lanes: int, filled: Array, orders: Array
) -> None:
    """In each lane: the cells that the look-up's tiles fill, and the rank of their order.

    The narrow items let a vector hold many lanes, and 16 bits hold all orders of MOST_TILES tiles.
    """
    first_tile, count, is_reflected, _, _ = patterns.lookups[lookup]
    cells, digits = scratch(_PATTERN_SLOTS, np.int16), scratch(_LANES, np.int16)
    for lane in range(lanes):
        filled[lane] = orders[lane] = 0
    for place in range(count):
        row, own = patterns.tiles[first_tile + place] * lanes, place * lanes
        for lane in range(lanes):
            views = cells_of[row + lane]
            cells[own + lane] = (views >> VIEW_BITS if is_reflected else views) & 31
            digits[lane] = 0
        if lanes == 1:
            digits[0] = order_digit(filled[0], cells[own])
        else:  # few processors count bits in a vector
            for earlier in range(place):
                for lane in range(lanes):
                    digits[lane] += cells[earlier * lanes + lane] < cells[own + lane]
        for lane in range(lanes):
            orders[lane] = orders[lane] * (place + 1) + digits[lane]
            filled[lane] |= 1 << (cells[own + lane] & 31)  # masked, it is a 32-bit shift
