"""What grids and graphs share: states that are numbered, and arcs with any costs."""

import threading
from abc import abstractmethod

import numpy as np

from harness.declarations.domain import Domain
from harness.engine.limits import Budget
from harness.engine.protocols import Goal, State
from harness.exact.distances import CostSweeper, Distances

SWEEP_BYTES_PER_STATE = 160


class NumberedDomain(Domain):
    quick_size = 300_000  # lower than for puzzles, because each goal needs its own sweep
    small_size = 5_000
    size: int
    least_positive_cost: float

    def __init__(self) -> None:
        self._local = threading.local()

    @abstractmethod
    def state_at(self, rank: int) -> State: ...

    @abstractmethod
    def central_rank(self) -> int:
        """A state from which much of the space is likely to be reachable."""

    @abstractmethod
    def reversed(self) -> "NumberedDomain": ...

    def distances(self, goal: Goal, budget: Budget) -> Distances:
        budget.require_memory("exact distances", self.size * SWEEP_BYTES_PER_STATE)
        return self.reversed().distances_from(goal)

    def reach(self, rank: int) -> int:
        """How many states can be reached from this one."""
        return int(np.isfinite(self.distances_from((self.state_at(rank),)).values).sum())

    def distances_from(self, starts: Goal) -> Distances:
        local = self._local
        if not hasattr(local, "sweeper"):
            local.sweeper, local.starts = CostSweeper(self.shape), None
        if local.starts != starts:
            states = np.array(starts, np.int64).reshape(-1, 1)
            local.distances, local.starts = local.sweeper.sweep(self.space(()), states), starts
        distances: Distances = local.distances
        return distances
