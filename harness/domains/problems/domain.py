"""A problem written in plain Python, as a space.

A state is a number: the place of the problem's own hashable state in a list.
"""

from collections.abc import Callable, Hashable
from math import inf, isclose
from typing import Any

import numpy as np

from harness.compiler import Array
from harness.declarations.domain import Domain
from harness.domains.graph.domain import GraphDomain
from harness.domains.problems.conventions import Members, Method
from harness.domains.problems.exploration import FULL_EFFORT, QUICK_EFFORT, Effort, explore
from harness.domains.problems.space import OutgrownError, ProblemSpace
from harness.domains.problems.states import changed_state, examine, require_hashable
from harness.engine.limits import Budget
from harness.engine.protocols import Goal, Shape, State
from harness.errors import NotApplicableError, UserCodeError
from harness.exact.distances import Distances
from harness.usercode.frames import calls_users_code
from harness.usercode.loading import PASSED_ON, blame

START: State = (0,)
_FIRST_BRANCHING_FACTOR = 1024
_EXAMINED_FIRST, _EXAMINED_EVERY = 16, 1024  # states, by their numbers
_IMMUTABLE = (int, str, tuple, frozenset)


def in_place(function: Method) -> Method:
    return function


class ProblemDomain(Domain):
    name = "Python problems"
    size = None

    def __init__(
        self, problem: Any, is_endless: bool = False, at_home: Callable[[Method], Method] = in_place
    ) -> None:
        self.problem, self.title, self.is_endless = problem, type(problem).__name__, is_endless
        self.members = Members(problem, at_home)
        self.successors, self.is_goal = self.members.arcs, self.members.is_goal
        require_hashable(self.members, self.members.initial)
        self.states: list[Hashable] = []
        self._numbers: dict[Hashable, int] = {}
        self._explored: tuple[GraphDomain, Goal] | None = None
        self._widen(_FIRST_BRANCHING_FACTOR)
        self.release()

    def _widen(self, branching_factor: int) -> None:
        is_unit = self.members.has_unit_costs
        self.shape = Shape(
            1, branching_factor, unit_costs=is_unit, whole_costs=is_unit, calls_python=True
        )
        self._space: ProblemSpace | None = None

    def release(self) -> None:
        self.states.clear()
        self._numbers.clear()
        self._explored = self._space = None
        self.pack(self.members.initial)

    def pack(self, value: Hashable) -> State:
        if value not in self._numbers:
            self._numbers[value] = len(self.states)
            self.states.append(value)
        return (self._numbers[value],)

    def unpack(self, state: State) -> Hashable:
        return self.states[state[0]]

    def space(self, goal: Goal) -> ProblemSpace:
        if self._space is None:
            children, costs = (
                np.empty(self.shape.branching_factor, np.int64),
                np.ones(self.shape.branching_factor),
            )
            expand = self._expander(children.data, costs.data)
            self._space = ProblemSpace(expand, self._is_goal, children, costs)
        return self._space

    def _expander(self, children: Any, costs: Any) -> Callable[[int], int]:
        # This closure is the inner loop of a search on a Python problem.
        states, members, numbers, room = self.states, self.members, self._numbers, len(children)
        arcs_of, intern, has_costs = members.arcs, numbers.setdefault, not members.has_unit_costs

        @calls_users_code
        def expand(number: int) -> int:
            state, count, known = states[number], 0, len(states)
            try:
                if number < _EXAMINED_FIRST or not number % _EXAMINED_EVERY:
                    examine(members, state)
                arcs = arcs_of(state)
                if numbers.get(state) != number:
                    raise changed_state(members, state)
                if len(arcs) > room:
                    self._widen(max(16 * room, len(arcs)))
                    raise OutgrownError
                for action, child, cost in arcs:
                    children[count] = found = intern(child, known)
                    if found == known:
                        states.append(child)
                        known += 1
                    elif child is state and type(state) not in _IMMUTABLE:
                        examine(members, state)  # One action may have undone another's change.
                    if has_costs:
                        if not 0 <= cost < inf:
                            raise UserCodeError(
                                f"{self.title}: the action {action!r} costs {cost} in the state "
                                f"{state!r}, but a cost must be finite and not negative"
                            )
                        costs[count] = cost
                    count += 1
            except (*PASSED_ON, OutgrownError):
                raise
            except BaseException as error:
                raise blame(error, f"on the state {state!r}") from error
            return count

        return expand

    @calls_users_code
    def _is_goal(self, number: int) -> bool:
        try:
            return bool(self.is_goal(self.states[number]))
        except PASSED_ON:
            raise
        except BaseException as error:
            raise blame(error, f"on the state {self.states[number]!r}") from error

    def default_heuristic(self, goal: Goal) -> str:
        return "own" if self.members.h else "zero"

    def goal_argument(self, goal: Goal) -> Any:
        return self.problem

    def write_goal(self, goal: Goal) -> str:
        return f"the goal of {self.title}"

    @calls_users_code
    def name_moves(self, path: Array, moves: Array) -> str:
        states = [self.states[number] for number in path[:, 0].tolist()]
        try:
            actions = [self.successors(s)[move][0] for s, move in zip(states, moves, strict=False)]
            if path_cost := self.members.path_cost:
                self._check_costs_add_up(path_cost, states, actions)
            return ", ".join(map(str, actions))
        except PASSED_ON:
            raise
        except BaseException as error:
            raise blame(error, "while its path was replayed") from error

    def _check_costs_add_up(
        self, path_cost: Method, states: list[Hashable], actions: list[Any]
    ) -> None:
        """A step's cost is taken to be `path_cost(0, ...)`, which is right only if steps add up."""
        total = 0
        for step in zip(states, actions, states[1:], strict=False):
            total, expected = path_cost(total, *step), total + path_cost(0, *step)
            if not isclose(total, expected):
                raise UserCodeError(
                    f"{self.title}.path_cost must add a cost that depends on the step alone"
                )

    def reversible(self, goal: Goal, budget: Budget) -> tuple[Domain, Goal]:
        if explored := self._explore(QUICK_EFFORT, budget):
            return explored
        raise NotApplicableError(
            f"{self.title} has actions that lead forward only, and too many states to list its arcs"
        )

    def distances(self, goal: Goal, budget: Budget) -> Distances:
        raise NotImplementedError("`enumerable` gives the graph that has them")

    def enumerable(
        self, goal: Goal, quickly: bool, budget: Budget
    ) -> tuple[GraphDomain, Goal] | None:
        if not quickly:
            return self._explore(FULL_EFFORT, budget)
        try:
            return self._explore(QUICK_EFFORT, budget)
        except UserCodeError:  # A search need not meet the state in which the problem fails.
            return None

    def _explore(self, effort: Effort, budget: Budget) -> tuple[GraphDomain, Goal] | None:
        while self._explored is None and not self.is_endless:
            try:
                explored = explore(self.space(()), self.states, effort, budget)
            except OutgrownError:
                continue
            if explored is None:
                return None
            self._explored = GraphDomain(explored[0]), explored[1]
        return self._explored
