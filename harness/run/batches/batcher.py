"""Solves many short searches at once, so that Python does almost nothing for each of them.

A batch gives the same rows as `Solver`, and leaves to it every search that is long or unusual.
"""

from collections.abc import Callable, Iterator
from itertools import takewhile
from math import nan
from time import perf_counter
from typing import cast

import numpy as np

from harness.compiler import record
from harness.declarations.instances import Instance
from harness.engine.best_first.searcher import BestFirstSearcher
from harness.engine.driver import Begun
from harness.engine.limits import OutOfTime
from harness.engine.memory import state_array
from harness.engine.outcome import COUNTS, PAUSED
from harness.engine.protocols import can_turn
from harness.errors import UserCodeError
from harness.exact.paths import Trail
from harness.results.columns import Rows
from harness.results.rows import Row
from harness.run.batches.loop import (
    FINDINGS,
    PROGRESS,
    STOPPED,
    Batch,
    Check,
    ExactCheck,
    PathCheck,
    solve_batch,
)
from harness.run.batches.rows import rows_of_batch
from harness.run.provenance import cpu_name
from harness.run.solver import Solver
from harness.system import cpu_stopwatch

FEWEST_INSTANCES = 128  # A smaller cell is not worth compiling a batch's loop for.
_SMALLEST, _LARGEST = 8, 4096  # instances in a batch
_SECONDS = 0.03  # of one batch, so that Ctrl-C is soon noticed
_PATH_STATES = 1 << 19


class Batcher:
    """One for each thread. `size` is how many instances it would like next."""

    def __init__(self, solver: Solver, give_back: Callable[[list[Instance]], None]) -> None:
        self._solver, self._give_back, self.size = solver, give_back, 1
        self._loop: Callable[..., float] | None = None
        self._bound_for: object = None
        self._trail: Trail | None = None

    def solve(self, instances: list[Instance]) -> Iterator[Rows | Row]:
        """Solve some of these instances, one at least, and give back the rest."""
        solver = self._solver
        yield from (solver.solve(each) for each in instances if each.unsolvable_reason)
        instances = [each for each in instances if not each.unsolvable_reason]
        alike = self._alike(instances)
        if len(alike) >= _SMALLEST // 2:
            self._give_back(instances[len(alike) :])
            yield from self._solve_together(alike)
        elif instances:
            self._give_back(instances[1:])
            yield solver.solve(instances[0])
            self.size = _SMALLEST if self._is_ready() else 1

    def _is_ready(self) -> bool:
        """Whether compiled code can run the solver, as its last instance has left it."""
        solver, domain, cell = self._solver, self._solver.domain, self._solver.cell
        if domain is None or solver.searcher is None or not solver.searcher.runs_in_series:
            return False
        checker, estimator, needs = solver.checker, solver.estimator, cell.algorithm.needs()
        return (
            len(solver.query.goal) == 1
            and not (needs.names or needs.predecessors or domain.shape.calls_python)
            and not (estimator.calls_python or estimator.is_costly or estimator.meters)
            and checker.has_sought_truth
            and (checker.finds_optimum or not checker.relies_on_proof)
            # The exact check reads the search's own states, and needs their ranks.
            and not (
                checker.inspection and (solver.searcher.shape != domain.shape or not domain.size)
            )
        )

    def _alike(self, instances: list[Instance]) -> list[Instance]:
        """The first instances, as far as they can be in one batch."""
        if not self._is_ready():
            return []
        solver = self._solver
        domain, (space, estimator, _, goal, *_) = solver.domain, solver.query
        if can_turn(space) and can_turn(estimator.fastest) and not solver.checker.inspection:
            return [*takewhile(lambda at: at.domain is domain and len(at.goal) == 1, instances)]
        return [*takewhile(lambda at: at.domain is domain and at.goal == goal, instances)]

    def _solve_together(self, instances: list[Instance]) -> Iterator[Rows | Row]:
        solver, count, batch = self._solver, len(instances), self._new_batch(instances)
        progress, deadline = batch.progress, perf_counter() + _SECONDS
        searcher, checker = cast(BestFirstSearcher, solver.searcher), solver.checker
        is_exact = checker.inspection is not None
        while progress["next"] < count:
            try:
                with solver.held_to(solver.cell.limits):
                    self._run(searcher, batch, max(deadline - perf_counter(), 0))
            except (UserCodeError, OutOfTime, MemoryError):
                solver.domain = None  # The solver starts afresh, and meets the same failure itself.
                break
            index, reason = int(progress["next"]), int(progress["reason"])
            if reason == STOPPED:
                break
            progress["next"] += 1
            if reason == PAUSED:  # It may be long, and other threads should not wait for it.
                self._give_back(instances[index + 1 :])
                count = index + 1
            yield solver.solve(
                instances[index], Begun(reason, batch.findings["seconds"].item(index))
            )
            if not self._is_ready() or progress["path_states"] > _PATH_STATES // 2:
                break
        done = int(progress["next"])
        self._give_back(instances[done:count])
        self.size = min(max(2 * done, _SMALLEST), _LARGEST)
        rows, doubtful = rows_of_batch(solver.cell, searcher, checker, is_exact, batch, instances)
        if rows:
            yield rows.with_values(cpu=cpu_name(), workers=solver.workers)
        yield from map(solver.solve, doubtful)

    def _new_batch(self, instances: list[Instance]) -> Batch:
        count, words = len(instances), instances[0].domain.shape.words
        if self._trail is None or self._trail.states.shape[1] != words:
            moves, costs = np.empty(_PATH_STATES, np.int64), np.empty(_PATH_STATES)
            self._trail = Trail(state_array(words, _PATH_STATES), moves, costs)
        starts = [word for each in instances for word in each.start]
        goals = [word for each in instances for word in each.goal[0]]
        published = [
            nan if each.rounding or each.published_cost is None else each.published_cost
            for each in instances
        ]
        return Batch(
            starts=np.array(starts, np.int64).reshape(count, words),
            goals=np.array(goals, np.int64).reshape(count, words),
            published=np.array(published, float),
            counts=np.empty(count, COUNTS),
            findings=np.zeros(count, FINDINGS),
            trail=self._trail,
            progress=record(PROGRESS),
        )

    def _run(self, searcher: BestFirstSearcher, batch: Batch, seconds: float) -> None:
        query, checker, first = self._solver.query, self._solver.checker, batch.progress["next"]
        searcher.start(query)
        heuristic = query.estimator.fastest
        check: Check = PathCheck(checker.finds_optimum, searcher.ranks_by_g_plus_h)
        if checker.inspection:
            check = ExactCheck(checker.inspection._replace(heuristic=heuristic))
        until = searcher.first_pause(self._solver.cell.limits)
        arguments = searcher.series(), query.space, heuristic, check, batch, until, float(seconds)
        if self._loop is None or self._bound_for != (searcher, type(check)):
            self._bound_for, self._loop = (searcher, type(check)), solve_batch.bind(*arguments)
        worked = cpu_stopwatch()
        elapsed = self._loop(*arguments)
        # As for any short search, the time that this thread had to wait for a core is left out.
        batch.findings["seconds"][first:] *= min(worked() / max(elapsed, 1e-9), 1.0)
