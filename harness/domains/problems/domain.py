"""A problem written in plain Python, in the style of Russell and Norvig's code, as a space.

A state is the number under which the problem's own hashable state is interned.
"""

from collections.abc import Callable, Hashable
from functools import partial
from math import inf, isclose
from typing import Any

import numpy as np

from harness.compiler import Array
from harness.declarations.domain import Domain
from harness.domains.graph.domain import GraphDomain
from harness.domains.problems.conventions import method_of, step_cost_of
from harness.domains.problems.exploration import FULL_EFFORT, QUICK_EFFORT, explore
from harness.domains.problems.space import OutgrownError, ProblemSpace
from harness.engine.limits import Budget
from harness.engine.protocols import Goal, Shape, State
from harness.errors import NotApplicableError, UserCodeError
from harness.exact.distances import Distances
from harness.usercode.frames import calls_users_code
from harness.usercode.loading import PASSED_ON, blame

START: State = (0,)
_FIRST_BRANCHING_FACTOR = 1024


class ProblemDomain(Domain):
    name = "Python problems"
    size = None

    def __init__(self, problem: Any, is_endless: bool = False) -> None:
        self.problem, self.title, self.is_endless = problem, type(problem).__name__, is_endless
        for needed in ("initial", "actions", "result"):
            if not hasattr(problem, needed):
                raise UserCodeError(f"{self.title} is not a problem: it has no `{needed}`")
        self._goal_test = method_of(problem, "is_goal", "goal_test")
        if self._goal_test is None:
            raise UserCodeError(f"{self.title} has neither `is_goal` nor `goal_test`")
        self._step_cost = step_cost_of(problem)
        self.states: list[Hashable] = []
        self._numbers: dict[Hashable, int] = {}
        self._explored: tuple[GraphDomain, Goal] | None = None
        self._widen(_FIRST_BRANCHING_FACTOR)
        self.release()

    def _widen(self, branching_factor: int) -> None:
        is_unit = self._step_cost is None
        self.shape = Shape(
            1, branching_factor, unit_costs=is_unit, whole_costs=is_unit, calls_python=True
        )
        self._space: ProblemSpace | None = None

    def release(self) -> None:
        self.states.clear()
        self._numbers.clear()
        self._explored = self._space = None
        try:
            self.pack(self.problem.initial)
        except TypeError:
            kind = type(self.problem.initial).__name__
            raise UserCodeError(
                f"{self.title}: states must be hashable, and a {kind} is not"
            ) from None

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
        states, intern, step_cost = self.states, self._numbers.setdefault, self._step_cost
        actions, result, room = self.problem.actions, self.problem.result, len(children)

        @calls_users_code
        def expand(number: int) -> int:
            state, count, known = states[number], 0, len(states)
            try:
                for action in actions(state):
                    if count == room:
                        self._widen(16 * room)
                        raise OutgrownError
                    child = result(state, action)
                    children[count] = found = intern(child, known)
                    if found == known:
                        states.append(child)
                        known += 1
                    if step_cost:
                        costs[count] = cost = step_cost(state, action, child)
                        if not 0 <= cost < inf:
                            raise UserCodeError(
                                f"{self.title}: the action {action!r} costs {cost} in the state "
                                f"{state!r}, but a cost must be finite and not negative"
                            )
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
            return bool(self._goal_test(self.states[number]))  # type: ignore[misc]
        except PASSED_ON:
            raise
        except BaseException as error:
            raise blame(error, f"on the state {self.states[number]!r}") from error

    def own_h(self) -> Callable[[Any], Any] | None:
        return method_of(self.problem, "h")

    def default_heuristic(self, goal: Goal) -> str:
        return "own" if self.own_h() else "zero"

    def goal_argument(self, goal: Goal) -> Any:
        return self.problem

    def write_goal(self, goal: Goal) -> str:
        return f"the goal of {self.title}"

    def name_moves(self, path: Array, moves: Array) -> str:
        states = [self.states[number] for number in path[:, 0].tolist()]
        actions = [
            [*self.problem.actions(state)][move] for state, move in zip(states, moves, strict=False)
        ]
        if isinstance(self._step_cost, partial):
            self._check_costs_add_up(states, actions)
        return ", ".join(map(str, actions))

    def _check_costs_add_up(self, states: list[Hashable], actions: list[Any]) -> None:
        """A step's cost is taken to be `path_cost(0, ...)`, which is right only if steps add up."""
        total = 0
        for step in zip(states, actions, states[1:], strict=False):
            total, expected = (
                self.problem.path_cost(total, *step),
                total + self.problem.path_cost(0, *step),
            )
            if not isclose(total, expected):
                raise UserCodeError(
                    f"{self.title}.path_cost must add a cost that depends on the step alone"
                )

    def reversible(self, goal: Goal, budget: Budget) -> tuple[Domain, Goal]:
        if explored := self.enumerable(goal, quickly=True, budget=budget):
            return explored
        raise NotApplicableError(
            f"{self.title} has actions that lead forward only, and too many states to list its arcs"
        )

    def distances(self, goal: Goal, budget: Budget) -> Distances:
        raise NotImplementedError("`enumerable` gives the graph that has them")

    def enumerable(
        self, goal: Goal, quickly: bool, budget: Budget
    ) -> tuple[GraphDomain, Goal] | None:
        effort = QUICK_EFFORT if quickly else FULL_EFFORT
        while self._explored is None and not self.is_endless:
            try:
                space = self.space(goal)
                edges = explore(space, self.states, effort, budget)
            except OutgrownError:
                continue
            if edges is None:
                return None
            numbers = filter(self._is_goal, range(len(self.states)))
            self._explored = GraphDomain(edges), tuple((number,) for number in numbers)
        return self._explored
