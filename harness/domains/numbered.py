"""What grids and graphs share: states that are numbered, and arcs with any costs."""

import threading
from abc import abstractmethod
from functools import lru_cache

import numpy as np

from harness.compiler import Column
from harness.domains.base import Domain, Goal, Request
from harness.exact.allowance import UNLIMITED, Allowance
from harness.exact.distances import CostSweeper, Distances
from harness.exact.landmarks import Landmarks, landmark_table
from harness.search.estimators import Estimator, zero
from harness.search.protocols import NUMBER_MASK, State

_SWEEP_BYTES_PER_STATE = 160
_lock = threading.Lock()


class NumberedDomain(Domain):
    quick_size = 300_000  # lower than for puzzles, because each goal needs its own sweep
    size: int

    def __init__(self) -> None:
        self._local = threading.local()

    @abstractmethod
    def state_at(self, rank: int) -> State: ...

    @abstractmethod
    def central_rank(self) -> int:
        """A state from which much of the space is likely to be reachable."""

    @abstractmethod
    def reversed(self) -> "NumberedDomain": ...

    def distances(self, goal: Goal, allowance: Allowance) -> Distances:
        allowance.require_memory("exact distances", self.size * _SWEEP_BYTES_PER_STATE)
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


def landmarks(domain: NumberedDomain, request: Request) -> Estimator:
    count = request.options["count"]
    needed = domain.size * (16 * count + _SWEEP_BYTES_PER_STATE)
    request.allowance.require_memory("the landmarks", needed)
    if request.is_rehearsal:
        return zero(1)
    with _lock:
        table = _landmark_table(domain, count, request.allowance.seconds)
    goals = [state[0] & NUMBER_MASK for state in request.goal]
    at_goals = table[goals].max(axis=0, initial=-np.inf)
    return Estimator(Landmarks(table.reshape(-1), at_goals), 1, admissible=True, consistent=True)


@lru_cache(maxsize=2)  # a domain, and its reverse
def _landmark_table(domain: NumberedDomain, count: int, seconds: float) -> Column:
    return landmark_table(
        count,
        domain.size,
        domain.central_rank(),
        lambda rank: domain.distances((domain.state_at(rank),), UNLIMITED).values,
        lambda rank: domain.distances_from((domain.state_at(rank),)).values,
        Allowance(seconds=seconds),
    )
