"""Lists all the states and arcs of a Python problem, unless there are too many."""

from collections.abc import Hashable
from math import inf
from time import perf_counter
from typing import NamedTuple

import numpy as np

from harness.compiler import Part
from harness.domains.graph.edges import EdgeList
from harness.exact.allowance import Allowance
from harness.progress import progress
from harness.search.driver import resident_bytes

_SECONDS_BETWEEN_LOOKS = 0.01


class Effort(NamedTuple):
    states: int
    arcs: int
    seconds: float
    memory: int  # bytes


QUICK_EFFORT = Effort(200_000, 2_000_000, 10.0, 400 << 20)  # for `check=auto`
FULL_EFFORT = Effort(2_000_000, 30_000_000, inf, 4 << 30)


def explore(
    space: Part, states: list[Hashable], most: Effort, allowance: Allowance
) -> EdgeList | None:
    """Expand each of the states in turn. The space adds those that are new to the list."""
    deadline = perf_counter() + min(most.seconds, allowance.seconds)
    most_resident = resident_bytes() + min(most.memory, allowance.most_bytes)
    targets, costs, next_look = bytearray(), bytearray(), 0.0
    children, step_costs = space.children.data, space.costs.data
    counts: list[int] = []
    with progress("exploring", None, " states") as bar:
        while len(counts) < len(states):
            if len(states) > most.states or len(targets) // children.itemsize > most.arcs:
                return None
            if (now := perf_counter()) > next_look:
                if now > deadline or resident_bytes() > most_resident:  # states may keep growing
                    return None
                bar.update(len(counts) - bar.n)
                next_look = now + _SECONDS_BETWEEN_LOOKS
            counts.append(space.expand(len(counts)))
            targets += children[: counts[-1]]
            costs += step_costs[: counts[-1]]
    sources = np.repeat(np.arange(len(counts)), counts)
    return EdgeList(
        list(states), sources, np.frombuffer(targets, np.int64), np.frombuffer(costs), True
    )
