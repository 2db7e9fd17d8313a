"""Solves a cell's instances one after another."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from harness.declarations.domain import Domain
from harness.declarations.instances import Instance
from harness.domains.problems.space import OutgrownError
from harness.domains.reachability import why_no_path
from harness.engine.driver import Begun, Query, Searcher, Setup
from harness.engine.estimators import Estimator, zero
from harness.engine.events import Listener, Report
from harness.engine.limits import Limits, OutOfTime
from harness.engine.outcome import Outcome, Status
from harness.engine.pool import Pool
from harness.engine.protocols import UNBOUNDED, Goal
from harness.errors import UserCodeError
from harness.results.rows import Row
from harness.run.cells import Cell
from harness.run.checker import Checker
from harness.run.provenance import cpu_name
from harness.run.reporting import row_of
from harness.usercode.watchdog import holding_to

OnPath = Callable[[list[Any]], None]
_EXPANSIONS_BEFORE_DOUBT = 50_000  # A longer search first asks whether there is any path.


class Solver:
    """One for each thread. It keeps what instances with the same space, or goal, can share."""

    estimator: Estimator
    query: Query  # the last one

    def __init__(
        self,
        cell: Cell,
        pool: Pool | None = None,
        on_path: OnPath | None = None,
        listener: Listener | None = None,
        workers: int | None = None,
    ) -> None:
        self.cell, self._pool, self.on_path, self._listener = cell, pool, on_path, listener
        self.workers, self._is_checking = workers, False
        self._needs = cell.algorithm.needs()
        self.domain: Domain | None = None
        self._goal: Goal | None = None
        self._traits: object = None
        self.searcher: Searcher | None = None

    def solve(self, instance: Instance, begun: Begun | None = None) -> Row:
        """The instance's row, checked. A failure in the user's code is a row too."""
        row = self._row_or_failure(instance, begun)
        row.cpu, row.workers = cpu_name(), self.workers
        return row

    def _row_or_failure(self, instance: Instance, begun: Begun | None) -> Row:
        try:
            return self._solve(instance, begun)
        except OutgrownError:
            row = None
        except UserCodeError as error:
            row = row_of(self.cell, instance, Status.ERROR, message=str(error))
        except OutOfTime:
            row = row_of(self.cell, instance, Status.TIME_LIMIT)
        except MemoryError:
            row = row_of(self.cell, instance, Status.MEMORY_LIMIT)
        finally:
            if instance.domain.shape.calls_python:
                instance.domain.release()
                self.domain = None
        self.domain = None  # The search was left in the middle of a step.
        return row or self._row_or_failure(instance, None)

    def prepare(self, instance: Instance) -> tuple[Searcher, Query]:
        """The searcher for an instance, and the instance as the searcher sees it."""
        self.set_goal(instance)
        domain, goal, cell = instance.domain, instance.goal, self.cell
        query = Query(self._space, self.estimator, np.array([instance.start], np.int64), goal)
        if self._needs.predecessors:
            domain, goal = domain.reversible(goal, cell.budget)
            query = query._replace(space=domain.space(goal), reverse=self._reverse(instance))
        elif self._needs.backward_heuristic:
            query = query._replace(make_reverse=partial(self._reverse, instance))
        if self._needs.names and domain.size is None and not domain.shape.calls_python:
            # Names are looked up by rank, and these states have ranks only once they are listed.
            listed = domain.enumerable(goal, quickly=True, budget=cell.budget)
            query = query._replace(space=listed[0].space(goal)) if listed else query
        if self.searcher is None:
            shape = domain.shape_both_ways() if self._needs.predecessors else domain.shape
            bound = UNBOUNDED if cell.depth_bound is None else cell.depth_bound
            setup = Setup(shape, self.estimator, bound, self._pool, self._listener and self._tell)
            if self._needs.names:
                setup = setup._replace(name_ranks=instance.domain.name_ranks(goal, cell.budget))
            self.searcher = cell.algorithm.searcher(domain, setup)
        self.query = query
        return self.searcher, query

    def set_goal(self, instance: Instance) -> None:
        """Build what depends on the instance's space and goal, unless the last had the same."""
        domain, goal, heuristic = instance.domain, instance.goal, self.cell.heuristic
        if domain is self.domain and goal == self._goal:
            return
        self._goal, self._space = None, domain.space(goal)
        self.estimator = zero(domain.shape.words)
        if heuristic:
            self.estimator = heuristic.estimator(domain, goal, self.cell.budget)
        if self._listener:  # An observed search is not worth a compiled loop for each heuristic.
            self.estimator = replace(self.estimator, inline=False)
        # A searcher is compiled for one class of heuristic, and takes its promises as rules.
        estimator = self.estimator
        traits = (
            type(estimator.fastest),
            estimator.admissible,
            estimator.ceiling,
            estimator.keeps_parity,
        )
        if domain is not self.domain or traits != self._traits:
            self.searcher, self.checker = None, Checker(self.cell, domain)
        self.checker.set_goal(goal, self._space, estimator)
        self.domain, self._goal, self._traits = domain, goal, traits

    def held_to(self, limits: Limits) -> AbstractContextManager[object]:
        """The driver looks at the limits only between slices, which a user's code may outlast."""
        return holding_to(limits) if self.cell.runs_users_code else nullcontext()

    def _tell(self, report: Report) -> bool:
        """A check may run the search again, and the listener should hear it only once."""
        return not self._is_checking and self._listener is not None and self._listener(report)

    def _reverse(self, instance: Instance) -> Query:
        domain, starts = instance.domain.reversible(instance.goal, self.cell.budget)
        backward, goal = domain.reversed(), (instance.start,)
        heuristic, words = self.cell.heuristic, backward.shape.words
        estimator = None
        if (
            heuristic
            and self._needs.backward_heuristic
            and isinstance(backward, heuristic.domain_class)
        ):
            estimator = heuristic.backward_estimator(backward, goal, self.cell.budget)
        self._is_blind_backward = self._needs.backward_heuristic and estimator is None
        states = np.array(starts, np.int64).reshape(-1, words)
        return Query(backward.space(goal), estimator or zero(words), states, goal)

    def _solve(self, instance: Instance, begun: Begun | None) -> Row:
        if reason := instance.unsolvable_reason:
            unsolvable = Outcome(Status.UNSOLVABLE, peak_stored=None, message=reason)
            return row_of(self.cell, instance, unsolvable)
        searcher, query = self.prepare(instance)
        limits = self.cell.limits
        outcome: Outcome | None = None
        if (
            self._may_try_every_path(instance.domain)
            and limits.expansions > _EXPANSIONS_BEFORE_DOUBT
        ):
            outcome = self._search(
                searcher, query, replace(limits, expansions=_EXPANSIONS_BEFORE_DOUBT)
            )
            if outcome.status is Status.EXPANSION_LIMIT:
                reason = why_no_path(instance.domain, instance.start, instance.goal)
                outcome = (
                    replace(outcome, status=Status.UNSOLVABLE, message=reason) if reason else None
                )
        outcome = outcome or self._search(searcher, query, limits, begun)
        if query.reverse and self._is_blind_backward:
            outcome.message = "the backward search used h = 0: this heuristic serves only one goal"
        budget = self.cell.budget
        with self.held_to(Limits(budget.seconds, memory=budget.most_bytes)):
            checked = self.checker.check(instance, searcher, outcome)
        if self.on_path and outcome.path is not None:
            self.on_path([instance.domain.unpack(state) for state in outcome.path.tolist()])
        return row_of(self.cell, instance, outcome, checked)

    def _may_try_every_path(self, domain: Domain) -> bool:
        """With no CLOSED and no bound, a search can show that there is no path only in that way."""
        is_unbounded = self.cell.algorithm.keeps_only_its_path and self.cell.depth_bound is None
        return is_unbounded and domain.shape.numbered_states is not None

    def _search(
        self, searcher: Searcher, query: Query, limits: Limits, begun: Begun | None = None
    ) -> Outcome:
        meters = query.estimator.meters + (query.reverse.estimator.meters if query.reverse else ())
        for meter in meters:
            meter["calls"] = meter["seconds"] = 0
        self._is_checking = False
        with self.held_to(limits):
            outcome = searcher.solve(query, limits, begun)
        self._is_checking = True
        if meters:
            outcome.h_calls = int(sum(meter["calls"] for meter in meters))
            outcome.h_seconds = float(sum(meter["seconds"] for meter in meters))
        return outcome
