"""Solves a cell's instances one after another."""

from collections.abc import Callable
from typing import Any

import numpy as np

from harness.domains.base import Domain, Goal, Instance
from harness.domains.problems import OutgrownError
from harness.errors import UserCodeError
from harness.runner.cells import Cell
from harness.runner.checker import Checker
from harness.runner.planner import plan
from harness.runner.rows import Row
from harness.search.assembly import assemble
from harness.search.crew import Crew
from harness.search.driver import OutOfTime, Query, Searcher
from harness.search.estimators import Estimator, zero
from harness.search.outcome import Outcome, Status

OnPath = Callable[[list[Any]], None]


class Solver:
    """One for each thread. It keeps what instances with the same space, or goal, can share."""

    estimator: Estimator

    def __init__(self, cell: Cell, crew: Crew | None = None, on_path: OnPath | None = None) -> None:
        self.cell, self._crew, self._on_path = cell, crew, on_path
        self._domain: Domain | None = None
        self._goal: Goal | None = None
        self._traits: object = None
        self._searcher: Searcher | None = None

    def solve(self, instance: Instance) -> Row:
        """The instance's row, checked. A failure in the user's code is a row too."""
        try:
            return self._solve(instance)
        except OutgrownError:
            row = None
        except UserCodeError as error:
            row = Row(instance.id, Status.ERROR, message=str(error))
        except OutOfTime:
            row = Row(instance.id, Status.TIME_LIMIT)
        except MemoryError:
            row = Row(instance.id, Status.MEMORY_LIMIT)
        finally:
            if instance.domain.shape.calls_python:
                instance.domain.release()
                self._domain = None
        self._domain = None  # the search was left in the middle of a step
        return row or self.solve(instance)

    def prepare(self, instance: Instance) -> tuple[Searcher, Query]:
        """The searcher for an instance, and the instance as it sees it."""
        self.aim(instance)
        domain, algorithm = instance.domain, self.cell.algorithm
        query = Query(self._space, self.estimator, np.array([instance.start], np.int64))
        if algorithm.works_backward:
            domain, goal = domain.reversible(instance.goal, self.cell.allowance)
            reverse = self._reverse(domain.reversed(), goal, (instance.start,))
            query = query._replace(space=domain.space(goal), reverse=reverse)
        if self._searcher is None:
            shape = domain.shape_both_ways() if algorithm.works_backward else domain.shape
            self._searcher = assemble(
                algorithm, shape, self.estimator, self.cell.depth_bound, self._crew
            )
        return self._searcher, query

    def aim(self, instance: Instance) -> None:
        """Build what depends on the instance's space and goal, unless the last had the same."""
        domain, goal, heuristic = instance.domain, instance.goal, self.cell.heuristic
        if domain is self._domain and goal == self._goal:
            return
        self._goal, self._space = None, domain.space(goal)
        self.estimator = zero(domain.shape.words)
        if heuristic:
            self.estimator = heuristic.build(domain, goal, self.cell.allowance)
        # A searcher is compiled for one class of heuristic, and takes its promises as rules.
        traits = type(self.estimator.fastest), self.estimator.admissible, self.estimator.ceiling
        if domain is not self._domain or traits != self._traits:
            self._searcher, self._checker = None, Checker(self.cell, domain)
        self._checker.aim(goal, self.estimator)
        self._domain, self._goal, self._traits = domain, goal, traits

    def _reverse(self, backward: Domain, starts: Goal, goal: Goal) -> Query:
        estimator = zero(backward.shape.words)
        if self.cell.heuristic:
            estimator = self.cell.heuristic.build_backward(backward, goal, self.cell.allowance)
        states = np.array(starts, np.int64).reshape(-1, backward.shape.words)
        return Query(backward.space(goal), estimator, states)

    def _solve(self, instance: Instance) -> Row:
        if instance.hopeless:
            row = Row(instance.id, Status.UNSOLVABLE, message=instance.hopeless)
            row.expanded, row.generated, row.seconds = 0, 0, 0.0
            return row
        self.aim(instance)
        for meter in self.estimator.meters:
            meter["calls"] = meter["seconds"] = 0
        if self.cell.algorithm.kind == "gps":
            outcome, _ = plan(instance, self.cell.depth_bound, self.cell.limits)
        else:
            searcher, query = self.prepare(instance)
            outcome = searcher.solve(query, self.cell.limits)
        row = self._row_of(instance, outcome)
        self._checker.check(instance, self._searcher, outcome, row)
        if self._on_path and outcome.path is not None:
            self._on_path([instance.domain.unpack(state) for state in outcome.path.tolist()])
        return row

    def _row_of(self, instance: Instance, outcome: Outcome) -> Row:
        row = Row(instance.id, outcome.status, seconds=outcome.seconds)
        row.expanded, row.generated = outcome.expanded, outcome.generated
        row.reopened, row.peak_stored = outcome.reopened, outcome.peak_stored
        row.f_decreases, row.iterations = outcome.f_decreases, outcome.iterations
        if outcome.solutions:
            row.solutions = " ".join(f"{cost:.15g}" for cost in outcome.solutions)
        if meters := self.estimator.meters:
            row.h_calls = int(sum(meter["calls"] for meter in meters))
            row.h_seconds = float(sum(meter["seconds"] for meter in meters))
        return row
