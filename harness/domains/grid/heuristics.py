"""Distances on an empty map, times the cost of its cheapest terrain."""

from math import sqrt
from typing import TYPE_CHECKING, NamedTuple

from harness.compiler import helper, part
from harness.domains.base import Request
from harness.search.estimators import Estimator
from harness.search.protocols import Heuristic, State

if TYPE_CHECKING:
    from harness.domains.grid.domain import GridDomain

X_BITS, Y_BITS = 32, 48  # where a state keeps them


@helper
def _offsets(state: State, goal: State) -> tuple[int, int]:
    across = (state[0] >> X_BITS & 0xFFFF) - (goal[0] >> X_BITS & 0xFFFF)
    return abs(across), abs((state[0] >> Y_BITS) - (goal[0] >> Y_BITS))


@part(Heuristic)
class AlongAxes(NamedTuple):
    """A weighted sum of the longer and the shorter of the two offsets from the goal."""

    goal: State
    longer: float
    shorter: float

    def estimate(self, state: State) -> float:
        across, down = _offsets(state, self.goal)
        return self.longer * max(across, down) + self.shorter * min(across, down)


@part(Heuristic)
class Euclidean(NamedTuple):
    goal: State
    scale: float

    def estimate(self, state: State) -> float:
        across, down = _offsets(state, self.goal)
        return self.scale * sqrt(across * across + down * down)


def octile(domain: "GridDomain", request: Request) -> Estimator:
    return _along_axes(domain, request, sqrt(2) - 1, is_sound=True)


def chebyshev(domain: "GridDomain", request: Request) -> Estimator:
    return _along_axes(domain, request, 0.0, is_sound=True)


def manhattan(domain: "GridDomain", request: Request) -> Estimator:
    return _along_axes(domain, request, 1.0, is_sound=domain.moves == 4)


def euclidean(domain: "GridDomain", request: Request) -> Estimator:
    return Estimator(Euclidean(request.goal[0], domain.least_cost), 1, True, True)


def _along_axes(
    domain: "GridDomain", request: Request, shorter: float, is_sound: bool
) -> Estimator:
    heuristic = AlongAxes(request.goal[0], domain.least_cost, domain.least_cost * shorter)
    return Estimator(heuristic, 1, admissible=is_sound, consistent=is_sound, inline=True)
