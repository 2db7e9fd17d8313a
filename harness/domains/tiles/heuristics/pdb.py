"""Additive pattern databases for tiles (Korf and Felner)."""

from math import factorial
from typing import Annotated, Any

import numpy as np

from harness.cache import digest
from harness.compiler import Array
from harness.config.checks import of_type
from harness.declarations.base import Flag
from harness.declarations.heuristic import Heuristic
from harness.domains.tiles.domain import TileDomain
from harness.domains.tiles.partitions import MOST_TILES, Partition, partition_of
from harness.domains.tiles.pattern_sweep import (
    CellSets,
    PatternSweep,
    bytes_to_build,
    table_length,
)
from harness.domains.tiles.patterns import VIEW_BITS, Patterns
from harness.engine.estimators import Estimator
from harness.engine.limits import Budget
from harness.engine.protocols import Goal
from harness.exact.tables import cached_table
from harness.sources import source_digest


class TilePatternDatabases(Heuristic[TileDomain]):
    """Adds up the exact moves that each group of tiles needs, looked up in tables."""

    kind = "pdb"

    partition: Annotated[Any, of_type(str | int | list | tuple, "sizes such as 7-8, or lists")] = (
        "auto"
    )
    reflect: Flag = True

    def declares_admissible(self, domain: TileDomain, goal: Goal, budget: Budget) -> bool:
        partition_of(domain.board(goal[0]), self.partition)
        return True

    def build(self, domain: TileDomain, goal: Goal, budget: Budget) -> Estimator:
        board, homes = domain.board(goal[0]), domain.homes(goal)
        partition = partition_of(board, self.partition)
        sets = CellSets.new(MOST_TILES)
        starts = np.cumsum([0, *(table_length(domain.cells, len(group)) for group in partition)])
        table = _tables(domain, homes, partition, sets, starts, budget)
        mirror = _mirror(domain, int(homes[0])) if self.reflect else None
        views, groups = np.arange(domain.cells), list(partition)
        if mirror is not None:
            # In the reflection, a tile stands in for the one whose goal cell mirrors its own.
            views |= mirror << VIEW_BITS
            groups += [
                tuple(board.tiles[mirror[homes[tile]]] for tile in group) for group in partition
            ]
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


def _mirror(domain: TileDomain, blank_home: int) -> Array | None:
    """A reflection of the board's cells that leaves the blank's goal cell where it is."""
    cells = np.arange(domain.cells).reshape(domain.height, domain.width)
    diagonal = [cells.T, cells[::-1, ::-1].T] if domain.width == domain.height else []
    for mirror in (*diagonal, cells[::-1], cells[:, ::-1]):
        if mirror.flat[blank_home] == blank_home:
            return mirror.flatten()
    return None


def _tables(
    domain: TileDomain,
    homes: Array,
    partition: Partition,
    sets: CellSets,
    starts: Array,
    budget: Budget,
) -> Array:
    patterns = [homes[list(group)].tolist() for group in partition]
    budget.require_memory("the pattern databases", starts[-1])

    def build() -> Array:
        needed = starts[-1] + bytes_to_build(domain.cells, max(map(len, patterns)))
        budget.require_memory("building the pattern databases", needed)
        table = np.empty(starts[-1], np.uint8)
        neighbours = np.zeros(domain.cells, np.int64)
        np.bitwise_or.at(neighbours, domain.blank_cells, 1 << domain.source_cells)
        with budget.building("pattern databases", len(table), " entries") as step:
            for cells, own in zip(patterns, np.split(table, starts[1:-1]), strict=True):
                sweep = PatternSweep(neighbours, cells, int(homes[0]), sets, own)
                while (filled := sweep.advance()) is not None:
                    step(filled)
                del sweep
        return table

    version = source_digest(PatternSweep.__module__), domain.width, domain.height, int(homes[0])
    return cached_table(f"tiles-patterns-{digest(version, patterns)}", np.uint8, build)
