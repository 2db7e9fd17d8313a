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
_LANES = 16
_BOARDS_AT_ONCE = 64  # whose entries are on their way from memory together
_CELL_SLOTS = 25 * _LANES
_LOOKUPS = 48  # for a board, at most
_ENTRY_SLOTS = _LOOKUPS * _BOARDS_AT_ONCE
_VIEW_BITS = 8


@part(Heuristic)
class Patterns(NamedTuple):
    table: Column  # all the patterns' tables, end to end
    sets: CellSets
    views: Column  # by cell: itself, and in the next byte its reflection
    tiles: Column  # those of each look-up, end to end
    # For each look-up: where its tiles begin, their count, its view, its table's start, its orders.
    lookups: Column
    patterns: int  # the look-ups are the patterns, and then maybe their reflections

    def estimate(self, state: State) -> float:
        entries = scratch(_LOOKUPS, np.int64)
        _locate(self, (state,), 0, 1, 1, entries, 0)
        return _add_up(self, entries, 0)

    def prefers_blocks(self) -> bool:
        return True

    def estimate_block(self, states: Column, estimates: Column, first: int, last: int) -> None:
        entries, lookups = scratch(_ENTRY_SLOTS, np.int64), len(self.lookups)
        for start in range(first, last, _BOARDS_AT_ONCE):
            count = min(last - start, _BOARDS_AT_ONCE)
            for at in range(0, count, _LANES):
                used = min(count - at, _LANES)
                _locate(self, states, start + at, used, _LANES, entries, at * lookups)
            for at in range(count):
                estimates[start + at] = _add_up(self, entries, at * lookups)


@helper
def _locate(
    patterns: Patterns, states: Any, first: int, used: int, lanes: int, entries: Column, at: int
) -> None:
    """Find the table entries of `used` boards, and start fetching them."""
    # With wider items, the compiler would fill this by a scatter instruction, which is slow.
    cells_of = scratch(_CELL_SLOTS, np.int16)
    filled, orders = scratch(_LANES, np.int64), scratch(_LANES, np.int64)
    for lane in range(lanes):
        state = states[first + min(lane, used - 1)]
        for cell in range(len(patterns.views)):
            cells_of[tile_at(state, cell) * lanes + lane] = patterns.views[cell]
    for lookup in range(len(patterns.lookups)):
        first_tile, count, view, start, order_count = patterns.lookups[lookup]
        for lane in range(lanes):
            filled[lane] = orders[lane] = 0
        for place in range(count):
            row = patterns.tiles[first_tile + place] * lanes
            for lane in range(lanes):
                cell = cells_of[row + lane] >> view & 31
                orders[lane] = orders[lane] * (place + 1) + order_digit(filled[lane], cell)
                filled[lane] |= 1 << cell
        for lane in range(used):
            entry = (
                start + patterns.sets.number_of(filled[lane], count) * order_count + orders[lane]
            )
            entries[at + lane * len(patterns.lookups) + lookup] = entry
            prefetch(patterns.table, entry)


@helper
def _add_up(patterns: Patterns, entries: Column, at: int) -> int:
    direct = reflected = 0
    for lookup in range(patterns.patterns):
        direct += patterns.table[entries[at + lookup]] + 0
    for lookup in range(patterns.patterns, len(patterns.lookups)):
        reflected += patterns.table[entries[at + lookup]] + 0
    return max(direct, reflected)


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
        (firsts[at], len(group), _VIEW_BITS * view, starts[pattern], factorial(len(group)))
        for at, group in enumerate(groups)
        for view, pattern in [divmod(at, len(partition))]
    ]
    heuristic = Patterns(
        table, sets, views, np.concatenate(groups), np.array(lookups), len(partition)
    )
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
