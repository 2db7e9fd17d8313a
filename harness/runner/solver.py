"""Solves a cell's instances one after another, and checks each result."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from math import inf
from typing import Any

import numpy as np

from harness.compiler import Column, Part
from harness.domains.base import Domain, Goal, Instance
from harness.domains.problems import OutgrownError
from harness.errors import NotApplicableError, UserCodeError
from harness.exact.checks import ExactChecker, PathChecker, Violations, count_below
from harness.exact.distances import Distances
from harness.runner.cells import Cell
from harness.runner.planner import plan
from harness.runner.rows import Row
from harness.runner.verdicts import judge
from harness.search.assembly import assemble
from harness.search.costs import TOLERANCE
from harness.search.crew import Crew
from harness.search.deepening import IdaStarSearcher
from harness.search.driver import OutOfTime, Query, Searcher
from harness.search.estimators import Estimator, Remembered, by_address, zero
from harness.search.outcome import Outcome, Status

_MOST_REMEMBERED = 20_000_000  # states


@dataclass
class _Truth:
    """Exact distances toward one goal, in the form of the space that has them."""

    space: Part
    distances: Distances
    heuristic: Part
    checker: ExactChecker


class Solver:
    """One for each thread. It keeps what instances with the same space, or goal, can share."""

    def __init__(
        self,
        cell: Cell,
        crew: Crew | None = None,
        on_path: Callable[[list[Any]], None] | None = None,
    ) -> None:
        self.cell, self._crew, self._on_path = cell, crew, on_path
        self._domain: Domain | None = None
        self._goal: Goal | None = None
        self._traits: object = None
        self._truth: _Truth | None = None
        self._exact_checker: ExactChecker | None = None

    def solve(self, instance: Instance) -> Row:
        """The instance's row. A failure in the user's code is a row too."""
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
        cell, algorithm = self.cell, self.cell.algorithm
        self.aim(instance)
        starts = np.array([instance.start], np.int64)
        domain, goal = instance.domain, instance.goal
        query = Query(self._space, self.estimator, starts)
        if algorithm.works_backward:
            domain, goal = domain.reversible(goal)
            backward, estimator = domain.reversed(), zero(domain.shape.words)
            if cell.heuristic:
                estimator = cell.heuristic.build_backward(
                    backward, (instance.start,), cell.table_memory
                )
            goals = np.array(goal, np.int64).reshape(-1, domain.shape.words)
            reverse = Query(backward.space((instance.start,)), estimator, goals)
            query = Query(domain.space(goal), self.estimator, starts, reverse)
        if self._searcher is None:
            shape = domain.shape_both_ways() if algorithm.works_backward else domain.shape
            self._searcher = assemble(
                algorithm, shape, self.estimator, cell.depth_bound, self._crew
            )
        return self._searcher, query

    def aim(self, instance: Instance) -> None:
        """Build what depends on the instance's space and goal, unless the last had the same."""
        domain, goal, heuristic = instance.domain, instance.goal, self.cell.heuristic
        if domain is self._domain and goal == self._goal:
            return
        self._goal, self._truth, self._is_truth_known = None, None, False
        self._space = domain.space(goal)
        estimator = (
            heuristic.build(domain, goal, self.cell.table_memory)
            if heuristic
            else zero(domain.shape.words)
        )
        # A searcher is compiled for one class of heuristic, and takes its promises as rules.
        traits = type(estimator.fastest), estimator.admissible, estimator.ceiling
        if domain is not self._domain or traits != self._traits:
            self._searcher: Searcher | None = None
            self._path_checker, self._exact_checker = PathChecker(), None
        self.estimator: Estimator = estimator
        self._domain, self._goal, self._traits = domain, goal, traits

    def _solve(self, instance: Instance) -> Row:
        if instance.hopeless:
            return Row(
                instance.id,
                Status.UNSOLVABLE,
                expanded=0,
                generated=0,
                seconds=0.0,
                message=instance.hopeless,
            )
        self.aim(instance)
        for meter in self.estimator.meters:
            meter["calls"] = meter["seconds"] = 0
        if self.cell.algorithm.kind == "gps":
            outcome, _ = plan(instance, self.cell.depth_bound, self.cell.limits)
        else:
            searcher, query = self.prepare(instance)
            outcome = searcher.solve(query, self.cell.limits)
        row = self._row_of(instance, outcome)
        violations = self._check_path(instance, outcome, row)
        optimum = None if instance.rounding else instance.published_cost
        if truth := self._find_truth(instance):
            optimum, violations = truth.checker.inspect(
                truth.space,
                truth.heuristic,
                truth.distances,
                instance.start,
                self._expansions(instance, outcome),
            )
            row.check, below_optimal = "exact", violations.below_optimal
        else:
            row.check, below_optimal = "path", self._count_below(optimum, outcome)
        if violations:
            row.states_checked = violations.states
        if violations and self.cell.heuristic:
            row.admissibility_violations = violations.inadmissible
            row.consistency_violations = violations.inconsistent
        if outcome.reopened is not None and not self.cell.algorithm.is_bidirectional:
            row.expanded_below_optimal = below_optimal if optimum != inf else None
        judge(row, instance, optimum if truth else None, self.cell, self.estimator)
        return row

    def _row_of(self, instance: Instance, outcome: Outcome) -> Row:
        row = Row(instance.id, outcome.status)
        row.expanded, row.generated, row.reopened = (
            outcome.expanded,
            outcome.generated,
            outcome.reopened,
        )
        row.peak_stored, row.f_decreases = outcome.peak_stored, outcome.f_decreases
        row.seconds, row.iterations = outcome.seconds, outcome.iterations
        if outcome.solutions:
            row.solutions = " ".join(f"{cost:.15g}" for cost in outcome.solutions)
        if meters := self.estimator.meters:
            row.h_calls = int(sum(meter["calls"] for meter in meters))
            row.h_seconds = float(sum(meter["seconds"] for meter in meters))
        return row

    def _check_path(self, instance: Instance, outcome: Outcome, row: Row) -> Violations | None:
        if outcome.path is None:
            if self.cell.heuristic:
                row.h_start = float(self.estimator.estimate_all(np.array([instance.start]))[0])
            return None
        space = (
            instance.domain.space(instance.goal)
            if instance.domain.shape.calls_python
            else self._space
        )
        replay = self._path_checker.replay(
            space, self.estimator.called, instance.start, outcome.path
        )
        # The search may have come by the dearer of two parallel arcs, but never more cheaply.
        claimed = inf if outcome.claimed_cost is None else outcome.claimed_cost * (1 + TOLERANCE)
        if replay.cost == inf or replay.cost > claimed:
            raise UserCodeError(
                "the path that was found does not replay from the start to a goal at its cost: "
                "a problem's methods must give the same answer each time, and change no state"
            )
        row.cost, row.length = replay.cost, len(replay.moves)
        row.moves = instance.domain.name_moves(outcome.path, replay.moves)
        if self._on_path:
            self._on_path([instance.domain.unpack(state) for state in outcome.path.tolist()])
        row.h_start = replay.h_start if self.cell.heuristic else None
        return replay.violations

    def _find_truth(self, instance: Instance) -> _Truth | None:
        check = self.cell.settings["check"]
        if self._is_truth_known or check == "path":
            return self._truth
        enumerable = instance.domain.enumerable(instance.goal, quickly=check == "auto")
        if enumerable is None and check == "exact":
            raise NotApplicableError("this space is too large for check=exact: use check=path")
        if enumerable:
            domain, goal = enumerable
            size, space, heuristic = domain.size or 0, domain.space(goal), self.estimator.called
            distances = domain.distances(goal, self.cell.table_memory)
            if self.estimator.calls_python and size <= _MOST_REMEMBERED:
                remembered = Remembered(heuristic, space, np.full(size, np.nan))
                heuristic = by_address(remembered, domain.shape.words)
            self._exact_checker = self._exact_checker or ExactChecker(size)
            self._truth = _Truth(space, distances, heuristic, self._exact_checker)
        self._is_truth_known = True
        return self._truth

    def _expansions(self, instance: Instance, outcome: Outcome) -> Iterable[tuple[Column, Any]]:
        """The expanded states with their g. A blind search that kept none gives its path."""
        searcher = self._searcher
        if isinstance(searcher, IdaStarSearcher):
            # IDA* keeps no states, and recording them would slow the search that is timed.
            blocks = searcher.replay(outcome.expanded)
            return ((states, np.zeros(len(states))) for states in blocks)
        if expansions := searcher and searcher.expansions():
            return [expansions]
        states = (
            np.empty((0, instance.domain.shape.words), np.int64)
            if outcome.path is None
            else outcome.path[:-1]
        )
        return [(states, np.zeros(len(states)))]

    def _count_below(self, optimum: float | None, outcome: Outcome) -> int | None:
        """How many distinct states were expanded with f below a published optimum."""
        expansions = self._searcher.expansions() if self._searcher else None
        if optimum is None or expansions is None or self.estimator.meters:
            return None
        return count_below(self.estimator.called, *expansions, optimum, bool(outcome.reopened))
