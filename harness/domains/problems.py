"""A problem written in plain Python, in the style of Russell and Norvig's code, as a space.

A state is the number under which the problem's own hashable state is interned.
"""

import inspect
from collections.abc import Callable, Hashable
from functools import partial
from math import inf, isclose
from typing import Any, NamedTuple

import numpy as np

from harness.compiler import Column, part
from harness.compiler.calls import call_python
from harness.domains.base import Domain, Goal, Request
from harness.domains.conventions import StateNode, method_of, step_cost_of
from harness.domains.exploration import FULL_EFFORT, QUICK_EFFORT, explore
from harness.domains.functions import usable
from harness.domains.graph.domain import GraphDomain
from harness.domains.usercode import PASSED_ON, blame
from harness.errors import NotApplicableError, UserCodeError
from harness.exact.allowance import Allowance
from harness.exact.distances import Distances
from harness.search.driver import Shape
from harness.search.estimators import Estimator, FromPython
from harness.search.protocols import Space, State

START: State = (0,)
_FIRST_FANOUT = 1024


class OutgrownError(Exception):
    """A state had more successors than there was room for. There is more now: search again."""


@part(Space)
class ProblemSpace(NamedTuple):
    """`moves` asks Python for a state's successors, which stand until it is called again."""

    expand: Callable[[int], int]
    goal_test: Callable[[int], bool]
    children: Column
    costs: Column

    def moves(self, state: State) -> range:
        return range(int(call_python(self.expand, state)))

    def child(self, state: State, move: int) -> State:
        return (self.children[move],)

    def cost(self, state: State, move: int) -> float:
        return self.costs[move]

    def is_goal(self, state: State) -> bool:
        return call_python(self.goal_test, state) != 0


def own(domain: "ProblemDomain", request: Request) -> Estimator:
    h, states, clip = domain.own_h(), domain.states, request.options["clip"]
    if h is None:
        raise NotApplicableError(f"{domain.title} has no method h")
    parameter = next(iter(inspect.signature(h).parameters), "")
    takes_state, node = parameter in ("s", "state"), StateNode(None)

    def estimate(number: int) -> float:
        node.state = states[number]
        try:
            value = h(node.state if takes_state else node)
        except PASSED_ON:
            raise
        except BaseException as error:
            raise blame(error, f"on the state {states[number]!r}") from error
        if type(value) is int and 0 <= value < 1e300:
            return value
        return usable(value, f"{domain.title}.h", domain, (number,), clip)

    return Estimator(FromPython(estimate), 1, calls_python=True)


class ProblemDomain(Domain):
    name = "Python problems"
    heuristics = {"own": own}  # noqa: RUF012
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
        self._widen(_FIRST_FANOUT)
        self.release()

    def _widen(self, fanout: int) -> None:
        is_unit = self._step_cost is None
        self.shape = Shape(1, fanout, unit_costs=is_unit, whole_costs=is_unit, calls_python=True)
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
            children, costs = np.empty(self.shape.fanout, np.int64), np.ones(self.shape.fanout)
            expand = self._expander(children.data, costs.data)
            self._space = ProblemSpace(expand, self._is_goal, children, costs)
        return self._space

    def _expander(self, children: Any, costs: Any) -> Callable[[int], int]:
        # This closure is the inner loop of a search on a Python problem.
        states, intern, step_cost = self.states, self._numbers.setdefault, self._step_cost
        actions, result, room = self.problem.actions, self.problem.result, len(children)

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

    def name_moves(self, path: Column, moves: Column) -> str:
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

    def reversible(self, goal: Goal, allowance: Allowance) -> tuple[Domain, Goal]:
        if explored := self.enumerable(goal, quickly=True, allowance=allowance):
            return explored
        raise NotApplicableError(
            f"{self.title} has actions that lead forward only, and too many states to list its arcs"
        )

    def distances(self, goal: Goal, allowance: Allowance) -> Distances:
        raise NotImplementedError("`enumerable` gives the graph that has them")

    def enumerable(
        self, goal: Goal, quickly: bool, allowance: Allowance
    ) -> tuple[GraphDomain, Goal] | None:
        effort = QUICK_EFFORT if quickly else FULL_EFFORT
        while self._explored is None and not self.is_endless:
            try:
                space = self.space(goal)
                edges = explore(space, self.states, effort, allowance)
            except OutgrownError:
                continue
            if edges is None:
                return None
            numbers = filter(self._is_goal, range(len(self.states)))
            self._explored = GraphDomain(edges), tuple((number,) for number in numbers)
        return self._explored
