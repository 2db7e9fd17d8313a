"""Nilsson's sequence score, for the 8-puzzle toward the spiral."""

from harness.declarations.heuristic import Heuristic
from harness.domains.tiles.boards import named_goal
from harness.domains.tiles.domain import TileDomain
from harness.domains.tiles.heuristics.manhattan import Manhattan
from harness.domains.tiles.space import tile_at
from harness.domains.tiles.sums import TileSum
from harness.engine.estimators import Estimator
from harness.engine.limits import Budget
from harness.engine.protocols import Evaluator, Goal, State
from harness.errors import NotApplicableError

_RIM = (0, 1, 2, 5, 8, 7, 6, 3)  # the 8-puzzle's, clockwise
_CENTRE = 4


class Nilsson(Heuristic[TileDomain]):
    """Adds 3 times a score for tiles out of sequence to Manhattan distance. It overestimates."""

    kind = "nilsson"

    def build(self, domain: TileDomain, goal: Goal, budget: Budget) -> Estimator:
        if domain.board(goal[0]) != named_goal("spiral", 3, 3):
            raise NotApplicableError("nilsson needs the 8-puzzle with instances.goal=spiral")
        score = SequenceScore(Manhattan().tile_sum(domain, goal))
        return Estimator(score, 1, ceiling=8 * 4 + 3 * 17)


class SequenceScore(Evaluator):
    manhattan: TileSum

    def estimate(self, state: State) -> float:
        score = int(tile_at(state, _CENTRE) != 0)
        for place in range(8):
            tile, follower = tile_at(state, _RIM[place]), tile_at(state, _RIM[(place + 1) % 8])
            score += 2 * (tile != 0 and follower != tile % 8 + 1)
        return self.manhattan.estimate(state) + 3 * score
