"""The Manhattan distance of a board."""

from dataclasses import replace

from harness.compiler import Array
from harness.domains.tiles.domain import TileDomain
from harness.domains.tiles.sums import SumOverTiles, WeightedSum
from harness.engine.estimators import Called, Estimator
from harness.engine.protocols import Evaluator, Goal, State


class Manhattan(SumOverTiles):
    """Adds up the rows and columns that each tile has to go."""

    kind = "manhattan"

    def term(self, rows: Array, columns: Array) -> Array:
        return rows + columns


def with_costs(moves: Estimator, domain: TileDomain, goal: Goal) -> Estimator:
    """Turn an estimate of moves that is never below Manhattan distance into one of their cost."""
    if domain.weights is None:
        return moves
    steps = WeightedSum(Manhattan().tile_sum(domain, goal), domain.weights)
    costed = moves.through(BeyondManhattan(moves.called, steps, domain.shape.least_cost))
    return replace(costed, ceiling=None)


class BeyondManhattan(Evaluator):
    """Each tile pays for its own steps home, and each further move costs as the cheapest tile's."""

    moves: Called
    steps: WeightedSum
    least_cost: float

    def estimate(self, state: State) -> float:
        further = self.moves.estimate(state) - self.steps.unweighted.estimate(state)
        return self.steps.estimate(state) + self.least_cost * further
