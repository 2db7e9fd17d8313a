"""Whether a map or a graph has any path for a query."""

from weakref import WeakKeyDictionary

import numpy as np

from harness.declarations.domain import Domain
from harness.declarations.numbered import NumberedDomain
from harness.engine.protocols import NUMBER_MASK, Goal, State

_last_reached: WeakKeyDictionary[Domain, tuple[State, np.ndarray]] = WeakKeyDictionary()


def why_no_path(domain: Domain, start: State, goal: Goal) -> str | None:
    """A reason if no goal can be reached. It costs a sweep, which later queries may share.

    A search that keeps only its path would have to try every path to learn the same.
    """
    if not isinstance(domain, NumberedDomain):
        return None
    origin, reached = _last_reached.get(domain, (None, None))
    is_shared = reached is not None and domain.shape.is_undirected and reached[_rank(start)]
    if reached is None or not (is_shared or origin == start):
        reached = np.isfinite(domain.distances_from((start,)).values)
        _last_reached[domain] = start, reached
    if any(reached[_rank(state)] for state in goal):
        return None
    return f"no path exists: the start reaches {reached.sum():,} states, and none is a goal"


def _rank(state: State) -> int:
    return state[0] & NUMBER_MASK
