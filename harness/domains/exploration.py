"""Lists all the states and arcs of a Python problem, unless there are too many."""

from collections.abc import Hashable
from math import inf
from time import perf_counter
from typing import NamedTuple

import numpy as np

from harness.compiler import Part
from harness.domains.graph.edges import EdgeList
from harness.progress import progress

_STATES_PER_UPDATE = 1024


class Effort(NamedTuple):
    states: int
    arcs: int
    seconds: float


QUICK_EFFORT = Effort(200_000, 2_000_000, 10.0)  # for `check=auto`
FULL_EFFORT = Effort(2_000_000, 30_000_000, inf)


def explore(space: Part, states: list[Hashable], most: Effort) -> EdgeList | None:
    """Expand each of the states in turn. The space adds those that are new to the list."""
    deadline, targets, costs = perf_counter() + most.seconds, bytearray(), bytearray()
    children, step_costs = space.children.data, space.costs.data
    counts: list[int] = []
    with progress("exploring", None, " states") as bar:
        while len(counts) < len(states):
            arcs = len(targets) // children.itemsize
            if len(states) > most.states or arcs > most.arcs or perf_counter() > deadline:
                return None
            counts.append(space.expand(len(counts)))
            targets += children[: counts[-1]]
            costs += step_costs[: counts[-1]]
            if len(counts) % _STATES_PER_UPDATE == 0:
                bar.update(_STATES_PER_UPDATE)
    sources = np.repeat(np.arange(len(counts)), counts)
    return EdgeList(
        list(states), sources, np.frombuffer(targets, np.int64), np.frombuffer(costs), True
    )
