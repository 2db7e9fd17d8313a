"""Asks the space and the heuristic about the nodes that a search does not store."""

from typing import NamedTuple

import numpy as np

from harness.exact.arcs import arcs_out_of
from harness.search.driver import Query
from harness.search.protocols import State


class Successor(NamedTuple):
    move: int
    state: State
    cost: float


def successors(query: Query, state: State) -> list[Successor]:
    """In the order in which every search generates them."""
    arcs = arcs_out_of(query.space, np.array([state], np.int64))
    states = map(tuple, arcs.children.tolist())
    return list(map(Successor, arcs.move_ids.tolist(), states, arcs.costs.tolist()))


def estimate(query: Query, state: State) -> float:
    return float(query.estimator.estimate_all(np.array([state], np.int64))[0])
