"""Additive pattern databases for tiles, with a second look-up in the board's reflection."""

from math import factorial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from harness.cache import digest
from harness.compiler import Column, helper, part
from harness.compiler.values import prefetch, scratch
from harness.domains.base import Request
from harness.domains.tiles import pattern_sweep
from harness.domains.tiles.partitions import MOST_TILES, Partition, partition_of
from harness.domains.tiles.pattern_sweep import (
    CellSets,
    PatternSweep,
    bytes_to_build,
    order_digit,
    table_length,
)
from harness.domains.tiles.space import tile_at
from harness.exact.allowance import Allowance
from harness.exact.tables import cached_table
from harness.search.estimators import Estimator, zero
from harness.search.protocols import Heuristic, State

if TYPE_CHECKING:
    from harness.domains.tiles.domain import TileDomain

# Boards are indexed side by side, in lanes that the compiler turns into vector instructions.
# Their table entries are then on their way from memory together.
_LANES = 64
_BOARD_SLOTS = 25 * _LANES
_PATTERN_SLOTS = MOST_TILES * _LANES
_ENTRY_SLOTS = 48 * _LANES  # at most two look-ups a tile
_SUM_SLOTS = 2 * _LANES
_VIEW_BITS = 8


@part(Heuristic)
class Patterns(NamedTuple):
    table: Column  # all the patterns' tables, end to end
    sets: CellSets
    views: Column  # by cell: itself, and in the next byte its reflection
    tiles: Column  # those of each look-up, end to end
    # For each look-up: where its tiles begin, their count, whether it is in the reflection,
    # its table's start, and how many orders its tiles have.
    lookups: Column

    def estimate(self, state: State) -> float:
        estimates = scratch(1, np.int64)
        _look_up(self, (state,), estimates, 0, 1, 1)
        return estimates[0]

    def prefers_blocks(self) -> bool:
        return True

    def estimate_block(self, states: Column, estimates: Column, first: int, last: int) -> None:
        for start in range(first, last, _LANES):
            _look_up(self, states, estimates, start, min(last - start, _LANES), _LANES)


@helper
def _look_up(
    patterns: Patterns, states: Any, estimates: Column, first: int, used: int, lanes: int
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
    patterns: Patterns, entries: Column, used: int, lanes: int, estimates: Column, first: int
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
    patterns: Patterns, lookup: int, cells_of: Column, lanes: int, filled: Column, orders: Column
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
            cells[own + lane] = (views >> _VIEW_BITS if is_reflected else views) & 31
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


def pdb(domain: "TileDomain", request: Request) -> Estimator:
    goal, homes = domain.board(request.goal[0]), domain.homes(request.goal)
    partition = partition_of(goal, request.options["partition"])
    if request.is_rehearsal:
        return zero(domain.shape.words)
    sets = CellSets.new(MOST_TILES)
    starts = np.cumsum([0, *(table_length(domain.cells, len(group)) for group in partition)])
    table = _tables(domain, homes, partition, sets, starts, request.allowance)
    mirror = _mirror(domain, int(homes[0])) if request.options["reflect"] else None
    views, groups = np.arange(domain.cells), list(partition)
    if mirror is not None:
        # In the reflection, a tile stands in for the one whose goal cell mirrors its own.
        views |= mirror << _VIEW_BITS
        groups += [tuple(goal.tiles[mirror[homes[tile]]] for tile in group) for group in partition]
    firsts = np.cumsum([0, *map(len, groups)])
    lookups = [
        (firsts[at], len(group), view, starts[pattern], factorial(len(group)))
        for at, group in enumerate(groups)
        for view, pattern in [divmod(at, len(partition))]
    ]
    heuristic = Patterns(table, sets, views, np.concatenate(groups), np.array(lookups))
    return Estimator(
        heuristic,
        domain.shape.words,
        admissible=True,
        ceiling=domain.shape.diameter,
        keeps_parity=True,
        inline=True,
    )


def _mirror(domain: "TileDomain", blank_home: int) -> Column | None:
    """A reflection of the board's cells that leaves the blank's goal cell where it is."""
    cells = np.arange(domain.cells).reshape(domain.height, domain.width)
    diagonal = [cells.T, cells[::-1, ::-1].T] if domain.width == domain.height else []
    for mirror in (*diagonal, cells[::-1], cells[:, ::-1]):
        if mirror.flat[blank_home] == blank_home:
            return mirror.flatten()
    return None


def _tables(
    domain: "TileDomain",
    homes: Column,
    partition: Partition,
    sets: CellSets,
    starts: Column,
    allowance: Allowance,
) -> Column:
    patterns = [homes[list(group)].tolist() for group in partition]
    allowance.require_memory("the pattern databases", starts[-1])

    def build() -> Column:
        needed = starts[-1] + bytes_to_build(domain.cells, max(map(len, patterns)))
        allowance.require_memory("building the pattern databases", needed)
        table = np.empty(starts[-1], np.uint8)
        neighbours = np.zeros(domain.cells, np.int64)
        np.bitwise_or.at(neighbours, domain.blank_cells, 1 << domain.source_cells)
        with allowance.building("pattern databases", len(table), " entries") as step:
            for cells, own in zip(patterns, np.split(table, starts[1:-1]), strict=True):
                sweep = PatternSweep(neighbours, cells, int(homes[0]), sets, own)
                while (filled := sweep.advance()) is not None:
                    step(filled)
                del sweep
        return table

    # Named after their own source alone, so that a change elsewhere does not cost a rebuild.
    source = [Path(file).read_bytes() for file in (__file__, pattern_sweep.__file__)]
    name = digest(*source, domain.width, domain.height, int(homes[0]), patterns)
    return cached_table(f"tiles-patterns-{name}", int(starts[-1]), np.uint8, build)
