"""The arcs out of many states at once."""

from typing import NamedTuple

import numpy as np

from harness.compiler import Array, kernel
from harness.engine.protocols import Space


class Arcs(NamedTuple):
    sources: Array  # places among the states that were asked about
    move_ids: Array
    children: Array
    costs: Array


def arcs_out_of(space: Space, states: Array) -> Arcs:
    count = 4 * len(states) + 1
    while True:
        sources, move_ids = np.empty((2, count), np.int64)
        arcs = Arcs(
            sources, move_ids, np.empty((count, states.shape[1]), np.int64), np.empty(count)
        )
        count = _list_arcs(space, states, arcs)
        if count <= len(sources):
            return Arcs(*(column[:count] for column in arcs))


@kernel
def _list_arcs(space: Space, states: Array, arcs: Arcs) -> int:
    """Write as many arcs as fit, and count them all."""
    count = 0
    for source in range(len(states)):
        for move in space.moves(states[source]):
            if count < len(arcs.costs):
                arcs.sources[count], arcs.move_ids[count] = source, move
                arcs.children[count] = space.child(states[source], move)
                arcs.costs[count] = space.cost(states[source], move)
            count += 1
    return count
