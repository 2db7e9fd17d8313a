"""Drives a means-ends analysis under the limits."""

from collections.abc import Callable
from itertools import accumulate

import numpy as np

from harness.engine.driver import Query, Searcher, Setup
from harness.engine.means_ends.analysis import MeansEnds, Operator, Task
from harness.engine.outcome import EXHAUSTED, FOUND, Outcome, Status
from harness.engine.protocols import UNBOUNDED, Goal, State

AsTask = Callable[[State, Goal], tuple[Task, Callable[[frozenset[str]], State]]]
"""Gives a problem as conditions and operators, and the state that some conditions describe."""


class MeansEndsSearcher(Searcher):
    """If there is a listener, `analysis` holds the goal tree and its history after a search."""

    calls_python = True

    def __init__(self, setup: Setup, as_task: AsTask) -> None:
        super().__init__(setup)
        self._as_task = as_task

    def start(self, query: Query) -> None:
        self._task, self.state_of = self._as_task(tuple(query.starts[0].tolist()), query.goal)
        self._plan: list[Operator] | None = None
        self.analysis = MeansEnds(
            self._task,
            None if self.setup.depth_bound == UNBOUNDED else self.setup.depth_bound,
            on_step=lambda: self.guard.check(self.expanded()),
            record=self.setup.listener is not None,
        )

    def advance(self, until: int) -> int:
        self._plan = self.analysis.solve()
        return EXHAUSTED if self._plan is None else FOUND

    def expanded(self) -> int:
        return self.analysis.expanded

    def outcome(self, status: Status | None) -> Outcome:
        counts = self.analysis.expanded, self.analysis.generated, self.analysis.peak_stored
        outcome = Outcome(status or Status.GAVE_UP, *counts)
        if self._plan is not None:
            start = self._task.start
            states = accumulate(self._plan, lambda state, step: step.apply(state), initial=start)
            outcome.path = np.array([self.state_of(state) for state in states], np.int64)
        return outcome
