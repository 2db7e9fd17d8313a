"""The tests of admissibility and consistency. Every check and audit uses these."""

from harness.compiler import helper, kernel
from harness.engine.costs import cheaper
from harness.engine.protocols import Evaluator, Space


@helper
def overestimates(space: Space, h: float, distance: float) -> bool:
    """Whether h is above the cost of a path to a goal, by more than rounding."""
    return cheaper(distance, h, space.tolerance())


@helper
def is_inconsistent(space: Space, h: float, cost: float, h_child: float) -> bool:
    """Whether h falls along an arc by more than the arc costs."""
    return overestimates(space, h, cost + h_child)


@kernel
def is_consistent_everywhere(space: Space, heuristic: Evaluator, size: int) -> bool:
    """Whether h is 0 at the goals and consistent on every arc, which makes it admissible too."""
    for rank in range(size):
        state = space.unrank(rank)
        h = heuristic.estimate(state)
        if h > 0 and space.is_goal(state):
            return False
        for move in space.moves(state):
            h_child = heuristic.estimate(space.child(state, move))
            if is_inconsistent(space, h, space.cost(state, move), h_child):
                return False
    return True
