"""Lists all the states and arcs of a Python problem, unless there are too many."""

from collections.abc import Hashable
from math import inf
from typing import NamedTuple

import numpy as np

from harness.domains.graph.edges import EdgeList
from harness.domains.problems.space import ProblemSpace
from harness.engine.limits import Budget, Guard, Limits, OutOfTime
from harness.engine.protocols import Goal
from harness.progress import progress
from harness.usercode.watchdog import holding_to


class Effort(NamedTuple):
    states: int
    arcs: int
    seconds: float
    memory: int  # bytes


QUICK_EFFORT = Effort(200_000, 2_000_000, 10.0, 400 << 20)  # for `check=auto`
FULL_EFFORT = Effort(2_000_000, 30_000_000, inf, 4 << 30)


def explore(
    space: ProblemSpace, states: list[Hashable], most: Effort, budget: Budget
) -> tuple[EdgeList, Goal] | None:
    """Expand each of the states in turn. The space adds those that are new to the list."""
    limits = Limits(min(most.seconds, budget.seconds), memory=min(most.memory, budget.most_bytes))
    guard, targets, costs = Guard(limits, in_python=True), bytearray(), bytearray()
    children, step_costs = space.children.data, space.costs.data
    counts: list[int] = []
    try:
        with progress("exploring", None, " states") as bar, holding_to(limits):
            while len(counts) < len(states):
                if len(states) > most.states or len(targets) // children.itemsize > most.arcs:
                    return None
                guard.check()
                bar.update()
                counts.append(space.expand(len(counts)))
                targets += children[: counts[-1]]
                costs += step_costs[: counts[-1]]
            goal = tuple((number,) for number in range(len(states)) if space.goal_test(number))
    except (OutOfTime, MemoryError):
        return None
    sources = np.repeat(np.arange(len(counts)), counts)
    arcs = sources, np.frombuffer(targets, np.int64), np.frombuffer(costs)
    return EdgeList(list(states), *arcs, True), goal
