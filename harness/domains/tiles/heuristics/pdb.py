"""Additive pattern databases for tiles (Korf and Felner)."""

from typing import Annotated, Any

from harness.config.checks import of_type
from harness.declarations.base import Flag
from harness.declarations.patterns import WithLookups
from harness.domains.tiles import symmetries
from harness.domains.tiles.databases import additive_databases, mirror_of
from harness.domains.tiles.domain import TileDomain
from harness.domains.tiles.heuristics.manhattan import with_costs
from harness.domains.tiles.partitions import Partition, partition_of
from harness.engine.estimators import Estimator
from harness.engine.limits import Budget
from harness.engine.protocols import Goal
from harness.errors import InputError

Sizes = Annotated[Any, of_type(str | int | list | tuple, "sizes such as 7-8, or lists")]


class TilePatternDatabases(WithLookups[TileDomain]):
    """Adds up the exact moves that each group of tiles needs, looked up in tables."""

    kind = "pdb"

    partition: Sizes = "auto"
    reflect: Flag = True

    def why_no_lookup(self, domain: TileDomain, goal: Goal, lookup: str) -> str | None:
        if lookup.startswith("reflected") and mirror_of(domain, int(domain.homes(goal)[0])) is None:
            return "every reflection moves the blank's goal cell"
        return None

    def _groups(self, domain: TileDomain, goal: Goal) -> Partition:
        if self.patterns and self.partition != "auto":
            raise InputError(
                "heuristic.patterns takes the place of heuristic.partition: give only one"
            )
        if self.lookups and not self.reflect:
            raise InputError(
                "heuristic.lookups takes the place of heuristic.reflect: give only one"
            )
        return partition_of(domain.board(goal[0]), self.patterns or self.partition)

    def declares_admissible(self, domain: TileDomain, goal: Goal, budget: Budget) -> bool:
        self._groups(domain, goal)
        self.checked_lookups(domain, goal)
        return True

    def build(self, domain: TileDomain, goal: Goal, budget: Budget) -> Estimator:
        board, partition = domain.board(goal[0]), self._groups(domain, goal)
        mirror, lookups = (
            mirror_of(domain, board.tiles.index(0)),
            self.checked_lookups(domain, goal),
        )
        if not self.lookups and self.reflect and mirror is not None:
            lookups.append("reflected")
        estimators = []
        if self.pick == "max" and {"regular", "reflected"} <= {*lookups}:  # One pass does both.
            estimators.append(additive_databases(domain, board, partition, mirror, budget))
            lookups = [each for each in lookups if each.endswith("dual")]
        for lookup in lookups:
            if lookup.endswith("dual"):
                estimator = symmetries.dual(domain, board, partition, budget)
            else:
                estimator = additive_databases(domain, board, partition, None, budget)
            if mirror is not None and lookup.startswith("reflected"):
                estimator = symmetries.reflected(estimator, board, mirror)
            estimators.append(estimator)
        return with_costs(self.picked(estimators), domain, goal)
