"""Runs means-ends analysis on an instance, under the limits."""

from itertools import accumulate
from time import perf_counter

import numpy as np

from harness.domains.base import Instance
from harness.search.driver import Limits, resident_bytes
from harness.search.goal_tree import GoalNode
from harness.search.means_ends import MeansEnds
from harness.search.outcome import Outcome, Status

_STEPS_PER_MEMORY_CHECK = 1024


class _LimitError(Exception):
    pass


def plan(
    instance: Instance, depth_bound: int | None, limits: Limits, record: bool = False
) -> tuple[Outcome, GoalNode | None]:
    """The outcome, and with `record` the goal tree."""
    task, state_of = instance.domain.task(instance.start, instance.goal)
    resident, began = resident_bytes(), perf_counter()

    def check_limits() -> None:
        if solver.expanded >= limits.expansions:
            raise _LimitError(Status.EXPANSION_LIMIT)
        if perf_counter() - began >= limits.seconds:
            raise _LimitError(Status.TIME_LIMIT)
        if (
            solver.expanded % _STEPS_PER_MEMORY_CHECK == 0
            and resident_bytes() - resident > 0.9 * limits.memory
        ):
            raise _LimitError(Status.MEMORY_LIMIT)

    solver = MeansEnds(task, depth_bound, check_limits, record)
    try:
        operators = solver.solve()
        status = Status.GAVE_UP if operators is None else Status.SOLVED
    except _LimitError as limit:
        operators, status = None, limit.args[0]
    outcome = Outcome(status, solver.expanded, solver.generated, solver.peak_stored)
    outcome.seconds = perf_counter() - began
    if operators is not None:
        states = accumulate(operators, lambda state, step: step.apply(state), initial=task.start)
        outcome.path = np.array([state_of(state) for state in states], np.int64)
    return outcome, solver.tree
