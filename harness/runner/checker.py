"""Checks one search after another, once its clock has stopped."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import inf

import numpy as np

from harness.compiler import Column, Part
from harness.domains.base import Domain, Goal, Instance
from harness.errors import NotApplicableError, UserCodeError
from harness.exact.arcs import arcs_out_of
from harness.exact.checks import ExactChecker, Violations, count_below
from harness.exact.distances import ranks_of
from harness.exact.paths import PathChecker
from harness.runner.cells import TOO_LARGE_TO_CHECK, Cell
from harness.runner.rows import Row
from harness.runner.verdicts import judge
from harness.search.costs import TOLERANCE
from harness.search.deepening import IdaStarSearcher
from harness.search.driver import Searcher
from harness.search.estimators import Estimator, Remembered, by_address
from harness.search.outcome import Outcome

_MOST_REMEMBERED = 20_000_000  # states
_BATCH = 4096


@dataclass
class _Truth:
    """The form of the space that has exact distances."""

    space: Part
    remembered: Column | None  # the values of a slow heuristic, by rank


class Checker:
    """For the instances of one domain, on one thread."""

    def __init__(self, cell: Cell, domain: Domain) -> None:
        self._cell, self._domain = cell, domain
        self._paths = PathChecker()
        self._states: ExactChecker | None = None
        self._truth: _Truth | None = None

    def aim(self, goal: Goal, estimator: Estimator) -> None:
        self._goal, self._estimator = goal, estimator
        self._truth, self._has_sought_truth = None, self._cell.settings["check"] == "path"

    def check(
        self, instance: Instance, searcher: Searcher | None, outcome: Outcome, row: Row
    ) -> None:
        """Fill in the row's path, optimum and violations."""
        violations = self._replay(instance, outcome, row)
        optimum = below_optimal = None
        if truth := self._find_truth():
            optimum, violations = self._inspect(truth, instance, searcher, outcome)
            below_optimal = violations.below_optimal if optimum < inf else None
        elif instance.published_cost is not None and not instance.rounding:
            expansions = searcher and searcher.expansions()
            if expansions and not self._estimator.calls_python:
                bound, has_repeats = instance.published_cost, bool(outcome.reopened)
                below_optimal = count_below(self._estimator.called, *expansions, bound, has_repeats)
        row.check = "exact" if truth else "path"
        row.states_checked = violations.states if violations else None
        if violations and self._cell.heuristic:
            row.admissibility_violations = violations.inadmissible
            row.consistency_violations = violations.inconsistent
        if outcome.reopened is not None and not self._cell.algorithm.is_bidirectional:
            row.expanded_below_optimal = below_optimal
        judge(row, instance, optimum, self._cell, self._estimator)

    def _replay(self, instance: Instance, outcome: Outcome, row: Row) -> Violations | None:
        estimator, path = self._estimator, outcome.path
        if path is None:
            if self._cell.heuristic:
                row.h_start = float(estimator.estimate_all(np.array([instance.start]))[0])
            return None
        replay = self._paths.replay(
            self._domain.space(self._goal), estimator.called, instance.start, path
        )
        # The search may have come by the dearer of two parallel arcs, but never more cheaply.
        claimed = inf if outcome.claimed_cost is None else outcome.claimed_cost * (1 + TOLERANCE)
        if replay.cost == inf or replay.cost > claimed:
            raise UserCodeError(
                "the path that was found does not replay from the start to a goal at its cost: "
                "a problem's methods must give the same answer each time, and change no state"
            )
        row.cost, row.length = replay.cost, len(replay.moves)
        row.moves = self._domain.name_moves(path, replay.moves)
        row.h_start = replay.h_start if self._cell.heuristic else None
        return replay.violations

    def _find_truth(self) -> _Truth | None:
        if self._has_sought_truth:
            return self._truth
        is_auto = self._cell.settings["check"] == "auto"
        enumerable = self._domain.enumerable(self._goal, is_auto, self._cell.allowance)
        if not (enumerable or is_auto):
            raise NotApplicableError(TOO_LARGE_TO_CHECK)
        if enumerable:
            domain, goal = enumerable
            size, space, heuristic = domain.size or 0, domain.space(goal), self._estimator.called
            distances, remembered = domain.distances(goal, self._cell.allowance), None
            if self._estimator.calls_python and size <= _MOST_REMEMBERED:
                remembered = np.full(size, np.nan)
                heuristic = by_address(Remembered(heuristic, space, remembered), domain.shape.words)
            self._states = self._states or ExactChecker(size, domain.shape)
            self._states.aim(space, heuristic, distances)
            self._truth = _Truth(space, remembered)
        self._has_sought_truth = True
        return self._truth

    def _inspect(
        self, truth: _Truth, instance: Instance, searcher: Searcher | None, outcome: Outcome
    ) -> tuple[float, Violations]:
        assert self._states
        blocks = _expansions(searcher, outcome, len(instance.start))
        if self._estimator.estimate_batch and truth.remembered is not None:
            blocks = (self._estimated_ahead(truth, *block) for block in blocks)
        return self._states.inspect(instance.start, blocks)

    def _estimated_ahead(
        self, truth: _Truth, states: Column, costs: Column
    ) -> tuple[Column, Column]:
        """Ask a batch heuristic about all that the check will meet, in batches."""
        values = truth.remembered
        for first in range(0, len(states), _BATCH):
            block = states[first : first + _BATCH]
            met = np.concatenate([block, arcs_out_of(truth.space, block).children])
            ranks, places = np.unique(ranks_of(truth.space, met), return_index=True)
            if values is not None and (is_new := np.isnan(values[ranks])).any():
                values[ranks[is_new]] = self._estimator.estimate_all(met[places[is_new]])
        return states, costs


def _expansions(
    searcher: Searcher | None, outcome: Outcome, words: int
) -> Iterable[tuple[Column, Column]]:
    """The expanded states with their g, in blocks. A blind search that kept none gives its path."""
    if isinstance(searcher, IdaStarSearcher):
        # IDA* keeps no states, and recording them would slow the search that is timed.
        return ((states, np.zeros(len(states))) for states in searcher.replay(outcome.expanded))
    if expansions := searcher and searcher.expansions():
        return [expansions]
    states = np.empty((0, words), np.int64) if outcome.path is None else outcome.path[:-1]
    return [(states, np.zeros(len(states)))]
