"""The names that aima-python, simpleai and the Berkeley course give a problem's members."""

import inspect
from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import partial
from typing import Any

from harness.errors import UserCodeError

Method = Callable[..., Any]
Arc = tuple[Any, Hashable, float]
"""An action, the state that it leads to, and its cost."""

_STARTS = ("initial", "initial_state", "getStartState", "get_start_state")
_GOAL_TESTS = ("is_goal", "goal_test", "isGoalState", "is_goal_state", "goalTest")
_SUCCESSORS = ("getSuccessors", "get_successors")
_ACTIONS = ("actions", "getActions")
_RESULTS = ("result", "getResult", "getNextState")
# Each name of a step's cost, with the number of its arguments.
_COSTS = {"action_cost": 3, "path_cost": 4, "cost": 3, "step_cost": 3, "getActionCost": 3}
_COSTS |= {"getCost": 2}


def is_problem(value: object) -> bool:
    return any(hasattr(value, name) for name in (*_ACTIONS, *_SUCCESSORS))


def name_in(problem: Any, names: Iterable[str]) -> str | None:
    """Which of these methods is defined furthest down the problem's class hierarchy."""
    present = [name for name in names if callable(getattr(problem, name, None))]
    for owner in (problem, *type(problem).__mro__):
        for name in present:
            if name in getattr(owner, "__dict__", ()):
                return name
    return next(iter(present), None)


def accepts(function: Method, count: int) -> bool:
    """Whether it can be called with so many arguments."""
    try:
        inspect.signature(function).bind(*range(count))
    except TypeError:
        return False
    except ValueError:  # Some built-in functions do not say.
        pass
    return True


def initial_of(problem: Any) -> Any:
    present = [getattr(problem, name) for name in _STARTS if hasattr(problem, name)]
    if not present:
        raise UserCodeError(
            f"{type(problem).__name__} is not a problem: it has no `initial`, `initial_state` or "
            "`getStartState`"
        )
    start = next((each for each in present if each is not None), None)
    return start() if inspect.isroutine(start) else start


class Members:
    """A problem's members under one set of names. `at_home` wraps each of its methods."""

    def __init__(self, problem: Any, at_home: Callable[[Method], Method]) -> None:
        self.problem, self.title, self._at_home = problem, type(problem).__name__, at_home
        self.initial = at_home(initial_of)(problem)
        self.is_goal = self._required(_GOAL_TESTS)
        self.h_name = name_in(problem, ("h", "heuristic"))
        self.h = at_home(getattr(problem, self.h_name)) if self.h_name else None
        self.path_cost: Method | None = None  # if the costs come from it
        self.has_unit_costs = False
        self.arcs: Callable[[Any], list[Arc]]
        if name_in(problem, (*_ACTIONS[:1], *_SUCCESSORS, *_ACTIONS)) in _SUCCESSORS:
            self.mover, self.arcs = "getSuccessors", self._arcs_from_successors()
        else:
            self.mover, self.arcs = "result", self._arcs_from_actions()

    def _required(self, names: tuple[str, ...]) -> Method:
        if name := name_in(self.problem, names):
            return self._at_home(getattr(self.problem, name))
        raise UserCodeError(
            f"{self.title} is not a problem: it has no `{'` or `'.join(names[:3])}`"
        )

    def children(self, state: Any) -> Iterator[Hashable]:
        """The successors, each made only when it is asked for where the problem allows that."""
        if self.mover != "result":
            return (child for _, child, _ in self.arcs(state))
        result = self._required(_RESULTS)
        return (result(state, action) for action in self._required(_ACTIONS)(state))

    def _arcs_from_successors(self) -> Callable[[Any], list[Arc]]:
        successors = self._required(_SUCCESSORS)
        return lambda state: [(action, child, cost) for child, action, cost in successors(state)]

    def _arcs_from_actions(self) -> Callable[[Any], list[Arc]]:
        actions, result, cost = self._required(_ACTIONS), self._required(_RESULTS), self._cost()
        if cost is None:
            self.has_unit_costs = True
            return lambda state: [(action, result(state, action), 1) for action in actions(state)]
        return lambda state: [
            (action, child := result(state, action), cost(state, action, child))
            for action in actions(state)
        ]

    def _cost(self) -> Method | None:
        """A step's cost, of the state, the action and the successor. None if each costs 1."""
        problem = self.problem
        methods = {
            name: getattr(problem, name)
            for name in dir(problem)
            if "cost" in name.lower()
            and inspect.isroutine(inspect.getattr_static(problem, name, 0))
        }
        fitting = [
            name
            for name, count in _COSTS.items()
            if callable(method := getattr(problem, name, None))
            and (name in ("action_cost", "path_cost") or accepts(method, count))
        ]
        if (name := name_in(problem, fitting)) is None:
            for name, method in methods.items():
                if name == "cost" or accepts(method, 2) or accepts(method, 3):
                    raise UserCodeError(
                        f"{self.title} has `{name}`, which may be its costs: define "
                        "`action_cost(self, state, action, successor)` to say what a step costs"
                    )
            return None
        cost = self._required((name,))
        if name == "path_cost":
            self.path_cost = cost
            return partial(cost, 0)
        return cost if _COSTS[name] == 3 else lambda state, action, child: cost(state, action)
