"""The base of the domains whose moves all cost 1 and can be undone."""

import numpy as np

from harness.cache import digest
from harness.compiler import Array
from harness.declarations.domain import Domain
from harness.engine.limits import Budget
from harness.engine.protocols import Goal
from harness.exact.distances import Distances, sweep_layers
from harness.exact.tables import cached_table
from harness.sources import source_digest

_WORTH_CACHING = 100_000  # states


class Puzzle(Domain):
    """A domain with unit costs and reversible moves, which its name and parameters define."""

    distance_type: type = np.uint8
    _last_distances: tuple[Goal, Distances] | None = None

    def reversed(self) -> Domain:
        return self

    def distances(self, goal: Goal, budget: Budget) -> Distances:
        last = self._last_distances
        if last is None or last[0] != goal:
            last = self._last_distances = goal, self._sweep_or_load(goal, budget)
        return last[1]

    def _sweep_or_load(self, goal: Goal, budget: Budget) -> Distances:
        size, item = self.size or 0, self.distance_type

        def sweep() -> Array:
            # Two layers of states are held beside the table: about a fifth of them at most.
            needed = size * (item(0).nbytes + 2 * self.shape.words)
            budget.require_memory("exact distances", needed)
            return sweep_layers(self.space(goal), self.shape, size, goal[0], item, budget)

        version = digest(source_digest(type(self).__module__), self.parameters, goal)
        name = f"{self.name}-distances-{version}"
        values = cached_table(name, item, sweep) if size >= _WORTH_CACHING else sweep()
        return Distances(values, float(np.iinfo(item).max))
