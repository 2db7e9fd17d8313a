"""Checks one search after another, once its clock has stopped."""

from dataclasses import dataclass
from math import inf
from typing import NamedTuple

import numpy as np

from harness.compiler import Array
from harness.declarations.algorithm import Conditions
from harness.declarations.domain import Domain
from harness.declarations.instances import Instance
from harness.engine.driver import Searcher
from harness.engine.estimators import Estimator, Remembered, by_address
from harness.engine.limits import OutOfTime
from harness.engine.memory import state_array
from harness.engine.outcome import Outcome, Status
from harness.engine.protocols import Goal, Space, State
from harness.errors import NotApplicableError, UserCodeError
from harness.exact.arcs import arcs_out_of
from harness.exact.checks import ExactChecker, Inspection, Violations, count_below
from harness.exact.distances import ranks_of
from harness.exact.listing import ListedSpace
from harness.exact.optimum import ReferenceSearch
from harness.exact.paths import PathChecker, Replay, confirms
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
        self._reference: ReferenceSearch | None = None

    def set_goal(self, goal: Goal, space: Space, estimator: Estimator) -> None:
        cell, domain, check = self._cell, self._domain, self._cell.settings["check"]
        self._goal, self._space, self._estimator = goal, space, estimator
        self._tolerance = space.tolerance()
        given = domain.shape.unit_costs, estimator.admissible, estimator.consistent
        self._guarantees = cell.algorithm.guarantees(Conditions(*given, bounded=False))
        self.finds_optimum = self._guarantees.cost_ratio == 1 and cell.depth_bound is None
        # No state could violate a heuristic that is proved, so a long sweep would find nothing.
        self.relies_on_proof = (
            check == "auto"
            and estimator.admissible
            and estimator.consistent
            and domain.small_size < (domain.size or 0) <= domain.quick_size
        )
        self._truth, self.has_sought_truth = None, check == "path" or self.relies_on_proof

    @property
    def inspection(self) -> Inspection | None:
        """The exact check of the searches toward this goal, once one of them has had it."""
        return self._states.inspection if self._states and self._truth else None

    def check(self, instance: Instance, searcher: Searcher, outcome: Outcome) -> Checked:
        cell, estimator, path = self._cell, self._estimator, outcome.path
        cost = length = moves = h_start = violations = optimum = below_optimal = message = None
        method = "path"
        # A user's function that has used up a limit would only do so again.
        is_spent = estimator.calls_python and outcome.status in _LIMITS_OF_USERS_CODE
        if path is not None:
            replay = self._replay(instance, path, outcome.claimed_cost)
            cost, length, h_start, violations = replay.cost, len(path) - 1, *replay[2:]
            moves = self._domain.name_moves(path, replay.moves)
        elif cell.heuristic and not is_spent:
            h_start = float(estimator.estimate_all(np.array([instance.start]))[0])
        try:
            if self.relies_on_proof:
                optimum = self._optimum_by_proof(instance, outcome.status, cost)
            elif not is_spent and (truth := self._find_truth()) and truth.holds(instance.start):
                optimum, violations = self._inspect(truth, instance, searcher, outcome)
                method, below_optimal = "exact", violations.below_optimal
        except (UserCodeError, OutOfTime, MemoryError) as error:
            # The search has its result, whatever happens in a state that only this check meets.
            self._truth, self.has_sought_truth = None, True
            message = (
                f"only the path was checked: {str(error) or 'the exact check reached a limit'}"
            )
        if outcome.reopened is None or searcher.is_two_sided or optimum == inf:
            below_optimal = None
        elif method == "path":
            below_optimal = self._below_optimal(instance, searcher, outcome, cost, optimum)
        verdict = self.judge(instance, outcome.status, cost, optimum)
        found = cost, length, moves, h_start, violations, below_optimal
        return Checked(method, *found, verdict, message)

    def judge(
        self, instance: Instance, status: Status, cost: float | None, optimum: float | None
    ) -> Verdict:
        algorithm, is_bounded = self._cell.algorithm, self._cell.depth_bound is not None
        is_trusted = not (algorithm.is_users_code and algorithm.runs_in_python)
        claim = Claim(status, cost, self._guarantees, is_bounded, is_trusted)
        return judge(claim, instance, optimum, self._tolerance)

    def proves_optimum(self, instance: Instance, cost: float) -> bool:
        """Whether theory makes a solution of this cost optimal, and no published cost denies it."""
        return self.finds_optimum and (
            instance.published_cost is None
            or bool(self.judge(instance, Status.SOLVED, cost, None).is_optimal)
        )

    def _optimum_by_proof(self, instance: Instance, status: Status, cost: float | None) -> float:
        if status is Status.SOLVED and cost is not None and self.proves_optimum(instance, cost):
            return cost
        self._reference = self._reference or ReferenceSearch(self._domain.shape, self._estimator)
        return self._reference.optimal_cost(self._space, self._estimator, instance.start)

    def _below_optimal(
        self,
        instance: Instance,
        searcher: Searcher,
        outcome: Outcome,
        cost: float | None,
        optimum: float | None,
    ) -> int | None:
        """Without exact distances, the optimum may be published, or proved by the search itself."""
        if optimum is None and not instance.rounding:
            optimum = instance.published_cost
        if optimum is None and self.finds_optimum and outcome.status is Status.SOLVED:
            optimum = cost
        if optimum is None:
            return None
        if outcome.below_its_cost is not None and cost == optimum:
            return outcome.below_its_cost
        expansions = searcher.expansions() or searcher.expansions(is_backward=True)
        if expansions is None or self._estimator.calls_python:
            return None
        return count_below(self._estimator.called, *expansions, optimum, bool(outcome.reopened))

    def _replay(self, instance: Instance, path: Array, claimed_cost: float | None) -> Replay:
        space = self._domain.space(self._goal) if self._domain.shape.calls_python else self._space
        replay = self._paths.replay(space, self._estimator.called, instance.start, path)
        if not confirms(replay.cost, inf if claimed_cost is None else claimed_cost, len(path)):
            raise UserCodeError(
                "the path that was found does not replay from the start to a goal at its cost: "
                "a problem's methods must give the same answer each time, and change no state"
            )
        return replay

    def _find_truth(self) -> _Truth | None:
        if self.has_sought_truth:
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
        self.has_sought_truth = True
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
