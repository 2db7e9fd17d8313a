"""Gaschnig's relaxation of the sliding-tile puzzle."""

from harness.compiler import Array
from harness.declarations.heuristic import Heuristic
from harness.domains.tiles.domain import TileDomain
from harness.domains.tiles.space import tile_at
from harness.engine.estimators import Adjusted, Estimator, by_address
from harness.engine.limits import Budget
from harness.engine.protocols import Evaluator, Goal, State


class Gaschnig(Heuristic[TileDomain]):
    """Counts the moves needed if any tile could jump to the blank."""

    kind = "gaschnig"

    def serves_any_goal(self, domain: TileDomain) -> bool:
        return True

    def build(self, domain: TileDomain, goal: Goal, budget: Budget) -> Estimator:
        jumps = Jumps(domain.homes(goal))
        if domain.weights is not None:
            cheapest = Adjusted(by_address(jumps, domain.shape.words), domain.shape.least_cost, 0)
            return Estimator(cheapest, domain.shape.words, True, True)
        return Estimator(jumps, domain.shape.words, True, True, ceiling=2 * domain.cells)


class Jumps(Evaluator):
    homes: Array  # by tile

    def estimate(self, state: State) -> float:
        h = visited = 0
        for first in range(len(self.homes)):
            cell, length, has_blank = first, 0, False
            while not visited >> cell & 1:
                visited |= 1 << cell
                has_blank |= tile_at(state, cell) == 0
                cell, length = int(self.homes[tile_at(state, cell)]), length + 1
            # A cycle takes a jump a tile, and one more to bring the blank in.
            if length > 1:
                h += length - 1 if has_blank else length + 1
        return h
