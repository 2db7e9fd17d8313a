"""Builds the additive pattern databases of a board, and the estimator that looks boards up."""

from math import factorial

import numpy as np

from harness.cache import digest
from harness.compiler import Array
from harness.domains.tiles.boards import Board
from harness.domains.tiles.domain import TileDomain
from harness.domains.tiles.partitions import MOST_TILES, Partition
from harness.domains.tiles.pattern_sweep import (
    CellSets,
    PatternSweep,
    bytes_to_build,
    table_length,
)
from harness.domains.tiles.patterns import VIEW_BITS, Patterns
from harness.engine.estimators import Estimator
from harness.engine.limits import Budget
from harness.exact.tables import cached_table
from harness.sources import source_digest


def additive_databases(
    domain: TileDomain, goal: Board, partition: Partition, mirror: Array | None, budget: Budget
) -> Estimator:
    """The moves that the groups need, added up. With a mirror, the reflection is looked up too."""
    homes, sets = np.argsort(goal.tiles), CellSets.new(MOST_TILES)
    starts = np.cumsum([0, *(table_length(domain.cells, len(group)) for group in partition)])
    table = _tables(domain, homes, partition, sets, starts, budget)
    views, groups = np.arange(domain.cells), list(partition)
    if mirror is not None:
        # In the reflection, a tile stands in for the one whose goal cell mirrors its own.
        views |= mirror << VIEW_BITS
        groups += [tuple(goal.tiles[mirror[homes[tile]]] for tile in group) for group in partition]
    firsts = np.cumsum([0, *map(len, groups)])
    lookups = [
        (firsts[at], len(group), view, starts[pattern], factorial(len(group)))
        for at, group in enumerate(groups)
        for view, pattern in [divmod(at, len(partition))]
    ]
    patterns = Patterns(table, sets, views, np.concatenate(groups), np.array(lookups))
    ceiling, words = domain.shape.diameter, domain.shape.words
    return Estimator(patterns, words, True, ceiling=ceiling, keeps_parity=True, inline=True)


def mirror_of(domain: TileDomain, blank_home: int) -> Array | None:
    """A reflection of the board's cells that leaves the blank's goal cell where it is."""
    cells = np.arange(domain.cells).reshape(domain.height, domain.width)
    diagonal = [cells.T, cells[::-1, ::-1].T] if domain.width == domain.height else []
    for mirror in (*diagonal, cells[::-1], cells[:, ::-1]):
        if mirror.flat[blank_home] == blank_home:
            return mirror.flatten()
    return None


def _first_cell_of_region(domain: TileDomain, filled: list[int], blank: int) -> int:
    """Other tiles move for free, so a table is the same wherever the blank is in its region."""
    region = [blank]
    for cell in region:  # the list grows as it is read
        neighbours = domain.source_cells[domain.blank_cells == cell].tolist()
        region += [each for each in neighbours if each not in filled and each not in region]
    return min(region)


def _tables(
    domain: TileDomain,
    homes: Array,
    partition: Partition,
    sets: CellSets,
    starts: Array,
    budget: Budget,
) -> Array:
    patterns = [homes[list(group)].tolist() for group in partition]
    blanks = [_first_cell_of_region(domain, cells, int(homes[0])) for cells in patterns]
    budget.require_memory("the pattern databases", starts[-1])

    def build() -> Array:
        needed = starts[-1] + bytes_to_build(domain.cells, max(map(len, patterns)))
        budget.require_memory("building the pattern databases", needed)
        table = np.empty(starts[-1], np.uint8)
        neighbours = np.zeros(domain.cells, np.int64)
        np.bitwise_or.at(neighbours, domain.blank_cells, 1 << domain.source_cells)
        with budget.building("pattern databases", len(table), " entries") as step:
            for cells, blank, own in zip(
                patterns, blanks, np.split(table, starts[1:-1]), strict=True
            ):
                sweep = PatternSweep(neighbours, cells, blank, sets, own)
                while (filled := sweep.advance()) is not None:
                    step(filled)
                del sweep
        return table

    version = source_digest(PatternSweep.__module__), domain.width, domain.height, blanks
    return cached_table(f"tiles-patterns-{digest(version, patterns)}", np.uint8, build)
