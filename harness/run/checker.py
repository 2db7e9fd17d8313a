"""Checks one search after another, once its clock has stopped."""

from dataclasses import dataclass
from math import inf
from typing import NamedTuple

import numpy as np

from harness.compiler import Array
from harness.declarations.algorithm import Conditions
from harness.declarations.domain import Domain
from harness.declarations.instances import Instance
from harness.engine.costs import cheaper, tolerance_of
from harness.engine.driver import Searcher
from harness.engine.estimators import Estimator, Remembered, by_address
from harness.engine.limits import OutOfTime
from harness.engine.memory import state_array
from harness.engine.outcome import Outcome, Status
from harness.engine.protocols import Goal, Space, State
from harness.errors import NotApplicableError, UserCodeError
from harness.exact.arcs import arcs_out_of
from harness.exact.checks import ExactChecker, Violations, count_below
from harness.exact.distances import ranks_of
from harness.exact.listing import ListedSpace
from harness.exact.paths import PathChecker, Replay
from harness.run.cells import TOO_LARGE_TO_CHECK, Cell
from harness.run.verdicts import Claim, Verdict, judge

_MOST_REMEMBERED = 20_000_000  # states
_BATCH = 4096
_LIMITS_OF_USERS_CODE = Status.TIME_LIMIT, Status.MEMORY_LIMIT


class Checked(NamedTuple):
    """What the checks found of one search. What they could not tell is None."""

    method: str | None = None  # exact or path
    cost: float | None = None
    length: int | None = None
    moves: str | None = None
    h_start: float | None = None
    violations: Violations | None = None
    below_optimal: int | None = None
    verdict: Verdict = Verdict()
    message: str | None = None


@dataclass
class _Truth:
    """The form of the space that has exact distances."""

    space: Space
    remembered: Array | None  # the values of a slow heuristic, by rank

    def holds(self, state: State) -> bool:
        """A space that was listed from its goal has no rank for a state that cannot reach it."""
        is_listed = isinstance(self.space, ListedSpace)
        return not is_listed or ranks_of(self.space, np.array([state]))[0] >= 0


class Checker:
    """For the instances of one domain, on one thread."""

    def __init__(self, cell: Cell, domain: Domain) -> None:
        self._cell, self._domain = cell, domain
        self._paths = PathChecker()
        self._states: ExactChecker | None = None
        self._truth: _Truth | None = None

    def set_goal(self, goal: Goal, estimator: Estimator) -> None:
        self._goal, self._estimator = goal, estimator
        self._tolerance = self._domain.space(goal).tolerance()
        given = self._domain.shape.unit_costs, estimator.admissible, estimator.consistent
        self._guarantees = self._cell.algorithm.guarantees(Conditions(*given, bounded=False))
        self._truth, self._has_sought_truth = None, self._cell.settings["check"] == "path"

    def check(self, instance: Instance, searcher: Searcher, outcome: Outcome) -> Checked:
        cell, estimator, path = self._cell, self._estimator, outcome.path
        cost = length = moves = h_start = violations = optimum = below_optimal = message = None
        # A user's function that has used up a limit would only do so again.
        is_spent = estimator.calls_python and outcome.status in _LIMITS_OF_USERS_CODE
        if path is not None:
            replay = self._replay(instance, path, outcome.claimed_cost)
            cost, length, h_start, violations = replay.cost, len(path) - 1, *replay[2:]
            moves = self._domain.name_moves(path, replay.moves)
        elif cell.heuristic and not is_spent:
            h_start = float(estimator.estimate_all(np.array([instance.start]))[0])
        try:
            if not is_spent and (truth := self._find_truth()) and truth.holds(instance.start):
                optimum, violations = self._inspect(truth, instance, searcher, outcome)
                below_optimal = violations.below_optimal if optimum < inf else None
        except (UserCodeError, OutOfTime, MemoryError) as error:
            # The search has its result, whatever happens in a state that only this check meets.
            self._truth, self._has_sought_truth = None, True
            message = (
                f"only the path was checked: {str(error) or 'the exact check reached a limit'}"
            )
        if optimum is None:
            below_optimal = self._below_optimal(instance, searcher, outcome, cost)
        elif outcome.reopened is None or searcher.is_two_sided:
            below_optimal = None
        is_bounded, is_trusted = (
            cell.depth_bound is not None,
            not (cell.algorithm.is_users_code and cell.algorithm.runs_in_python),
        )
        claim = Claim(outcome.status, cost, self._guarantees, is_bounded, is_trusted)
        verdict = judge(claim, instance, optimum, self._tolerance)
        method = "path" if optimum is None else "exact"
        found = cost, length, moves, h_start, violations, below_optimal
        return Checked(method, *found, verdict, message)

    def _below_optimal(
        self, instance: Instance, searcher: Searcher, outcome: Outcome, cost: float | None
    ) -> int | None:
        """Without exact distances, the optimum may be published, or proved by the search itself."""
        optimum = None if instance.rounding else instance.published_cost
        is_proved = self._guarantees.cost_ratio == 1 and self._cell.depth_bound is None
        if optimum is None and is_proved and outcome.status is Status.SOLVED:
            optimum = cost
        if optimum is None or outcome.reopened is None or searcher.is_two_sided:
            return None
        if outcome.below_its_cost is not None and cost == optimum:
            return outcome.below_its_cost
        expansions = searcher.expansions() or searcher.expansions(is_backward=True)
        if expansions is None or self._estimator.calls_python:
            return None
        return count_below(self._estimator.called, *expansions, optimum, bool(outcome.reopened))

    def _replay(self, instance: Instance, path: Array, claimed_cost: float | None) -> Replay:
        space = self._domain.space(self._goal)
        replay = self._paths.replay(space, self._estimator.called, instance.start, path)
        # The search may have come by the dearer of two parallel arcs, but never more cheaply.
        claimed = inf if claimed_cost is None else claimed_cost
        if replay.cost == inf or cheaper(claimed, replay.cost, tolerance_of(len(path))):
            raise UserCodeError(
                "the path that was found does not replay from the start to a goal at its cost: "
                "a problem's methods must give the same answer each time, and change no state"
            )
        return replay

    def _find_truth(self) -> _Truth | None:
        if self._has_sought_truth:
            return self._truth
        is_auto = self._cell.settings["check"] == "auto"
        enumerable = self._domain.enumerable(self._goal, is_auto, self._cell.budget)
        if not (enumerable or is_auto):
            raise NotApplicableError(TOO_LARGE_TO_CHECK)
        if enumerable:
            domain, goal = enumerable
            size, space, heuristic = domain.size or 0, domain.space(goal), self._estimator.called
            distances, remembered = domain.distances(goal, self._cell.budget), None
            is_slow = self._estimator.calls_python or self._estimator.is_costly
            if is_slow and size <= _MOST_REMEMBERED:
                remembered = np.full(size, np.nan)
                heuristic = by_address(Remembered(heuristic, space, remembered), domain.shape.words)
            self._states = self._states or ExactChecker(size, domain.shape)
            self._states.set_goal(space, heuristic, distances)
            self._truth = _Truth(space, remembered)
        self._has_sought_truth = True
        return self._truth

    def _inspect(
        self, truth: _Truth, instance: Instance, searcher: Searcher, outcome: Outcome
    ) -> tuple[float, Violations]:
        assert self._states
        blocks = searcher.expansions_to_check(outcome)
        if blocks is None:  # A search that kept no nodes is checked along its path.
            path = state_array(len(instance.start), 1) if outcome.path is None else outcome.path
            blocks = [(path[:-1], np.zeros(len(path) - 1))]
        if self._estimator.estimate_batch and truth.remembered is not None:
            blocks = (self._estimated_ahead(truth, *block) for block in blocks)
        return self._states.inspect(instance.start, blocks)

    def _estimated_ahead(self, truth: _Truth, states: Array, costs: Array) -> tuple[Array, Array]:
        """Ask a batch heuristic about all that the check will meet, in batches."""
        values = truth.remembered
        for first in range(0, len(states), _BATCH):
            block = states[first : first + _BATCH]
            met = np.concatenate([block, arcs_out_of(truth.space, block).children])
            ranks, places = np.unique(ranks_of(truth.space, met), return_index=True)
            if values is not None and (is_new := np.isnan(values[ranks])).any():
                values[ranks[is_new]] = self._estimator.estimate_all(met[places[is_new]])
        return states, costs
