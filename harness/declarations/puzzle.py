"""The base of the domains that have one goal state, and whose moves can be undone."""

import numpy as np

from harness.cache import digest
from harness.compiler import Array
from harness.compiler.fingerprints import fingerprint
from harness.declarations.domain import Domain
from harness.engine.limits import Budget
from harness.engine.protocols import Goal
from harness.exact.distances import CostSweeper, Distances, sweep_layers
from harness.exact.tables import cached_table
from harness.sources import source_digest

_WORTH_CACHING = 100_000  # states
_BYTES_PER_STATE_WITH_COSTS = 100


class Puzzle(Domain):
    """Its space has the field `goal`. If it also has ranks, the puzzle has exact distances."""

    distance_type: type = np.uint8  # where every move costs 1
    _last_distances: tuple[Goal, Distances] | None = None

    def reversed(self) -> Domain:
        return self

    def distances(self, goal: Goal, budget: Budget) -> Distances:
        last = self._last_distances
        if last is None or last[0] != goal:
            last = self._last_distances = goal, self._sweep_or_load(goal, budget)
        return last[1]

    def _sweep_or_load(self, goal: Goal, budget: Budget) -> Distances:
        size, shape, space = self.size or 0, self.shape, self.reversed().space(goal)
        item = self.distance_type if shape.unit_costs else float

        def sweep() -> Array:
            if not shape.unit_costs:
                budget.require_memory("exact distances", size * _BYTES_PER_STATE_WITH_COSTS)
                goalless = space._replace(goal=(-1,) * shape.words)
                return CostSweeper(shape, size).sweep(goalless, np.array(goal)).values
            # Two layers of states are held beside the table: about a fifth of them at most.
            budget.require_memory("exact distances", size * (item(0).nbytes + 2 * shape.words))
            return sweep_layers(space, shape, size, goal[0], item, budget)

        if size < _WORTH_CACHING:
            values = sweep()
        else:
            # The space's code and arrays name the table, so that a user's own is never stale.
            version = digest(
                source_digest(CostSweeper.__module__), fingerprint(space), goal, size, item
            )
            values = cached_table(f"distances-{version}", item, sweep)
        return Distances(values, float(np.iinfo(item).max) if shape.unit_costs else np.inf)
