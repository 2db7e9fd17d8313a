"""The `problem` that a user's search is given. It counts the requests for a state's arcs."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from harness.errors import UserCodeError

Arc = tuple[Any, Any, float]
"""An action, the state at the other end, and the cost."""

Table = tuple[list[Any], dict[Any, Arc]]
"""A state's actions, and its arcs by action."""


class View(NamedTuple):
    """One direction of a problem, as functions of the states that users see."""

    roots: tuple[Any, ...]  # the start, or the goals
    arcs: Callable[[Any], list[Arc]]
    h: Callable[[Any], float]
    is_goal: Callable[[Any], bool]
    table: Callable[[Any], Table] | None = None  # if there is a quicker way than through `arcs`


@dataclass(frozen=True)
class BackwardRequest:
    """A request for a state's predecessors."""

    state: Any


class RequestLog:
    """Collects the requests for arcs, and hands them over in batches, which is cheaper."""

    __slots__ = ("batch_size", "generated", "on_full", "requests")

    def __init__(self, batch_size: int, on_full: Callable[[], None]) -> None:
        self.requests: list[Any] = []  # a state, or a BackwardRequest, for each expansion
        self.generated = 0
        self.batch_size = batch_size
        self.on_full = on_full  # It must make room for another request, or raise.


class SearchProblem:
    """A search problem, under the names that the common textbooks and courses use."""

    def __init__(self, forward: View, backward: Callable[[], View], log: RequestLog) -> None:
        self.initial = forward.roots[0]
        self.is_goal = self.goal_test = self.isGoalState = forward.is_goal
        self._arcs, self._make_backward, self._log = forward.arcs, backward, log
        self._state_type = type(self.initial)
        self.h = self._taking_nodes(forward.h)
        self._table = forward.table or (lambda state: table_of(forward.arcs(state)))
        # The arcs of one state are kept for the calls of `result` and `action_cost` that follow.
        self._state: object = object()
        self._by_action: dict[Any, Arc] = {}

    def successors(self, state: Any) -> list[Arc]:
        """`(action, state, cost)` for each arc. Each call counts as an expansion."""
        log = self._log
        if len(log.requests) >= log.batch_size:
            log.on_full()
        arcs = self._arcs(state)
        log.requests.append(state)
        log.generated += len(arcs)
        return arcs

    def actions(self, state: Any) -> list[Any]:
        """Each call counts as an expansion."""
        log = self._log
        if len(log.requests) >= log.batch_size:
            log.on_full()
        actions, self._by_action = self._table(state)
        self._state = state
        log.requests.append(state)
        log.generated += len(actions)
        return actions

    def result(self, state: Any, action: Any) -> Any:
        if state is not self._state:
            self._turn_to(state)
        try:
            return self._by_action[action][1]
        except (KeyError, TypeError):
            return self._arc(state, action)[1]

    def action_cost(self, state: Any, action: Any, result: Any = None) -> float:
        if state is not self._state:
            self._turn_to(state)
        try:
            return self._by_action[action][2]
        except (KeyError, TypeError):
            return self._arc(state, action)[2]

    @property
    def goals(self) -> list[Any]:
        return list(self._backward.roots)

    def predecessors(self, state: Any) -> list[Arc]:
        """`(action, state, cost)` for each arc that leads here. It counts as an expansion."""
        log = self._log
        if len(log.requests) >= log.batch_size:
            log.on_full()
        arcs = self._backward.arcs(state)
        log.requests.append(BackwardRequest(state))
        log.generated += len(arcs)
        return arcs

    @cached_property
    def h_backward(self) -> Callable[..., float]:
        """Estimates the cost from the start to a state."""
        return self._taking_nodes(self._backward.h)

    # The names in aima-python's search.py.

    @property
    def goal(self) -> Any:
        goals = self.goals
        return goals[0] if len(goals) == 1 else goals

    def path_cost(self, cost: float, state: Any, action: Any, result: Any) -> float:
        return cost + self.action_cost(state, action)

    # The names in Berkeley's CS 188.

    def getStartState(self) -> Any:
        return self.initial

    def getSuccessors(self, state: Any) -> list[tuple[Any, Any, float]]:
        return [(child, action, cost) for action, child, cost in self.successors(state)]

    def getCostOfActions(self, actions: Iterable[Any]) -> float:
        state, total = self.initial, 0.0
        for action in actions:
            _, state, cost = self._arc(state, action)
            total += cost
        return total

    @cached_property
    def _backward(self) -> View:
        return self._make_backward()

    def _taking_nodes(self, estimate: Callable[[Any], float]) -> Callable[..., float]:
        state_type = self._state_type

        def h(state: Any, problem: Any = None) -> float:
            if type(state) is state_type:
                return estimate(state)
            return estimate(getattr(state, "state", state))

        return h

    def _turn_to(self, state: Any) -> None:
        self._state, self._by_action = state, self._table(state)[1]

    def _arc(self, state: Any, action: Any) -> Arc:
        if arc := arc_by_action(self._arcs(state), action):
            return arc
        raise UserCodeError(f"{brief(action)} is not an action in the state {brief(state)}")


def table_of(arcs: list[Arc]) -> Table:
    """An action that names several parallel arcs stands for the cheapest."""
    by_action = {}
    with suppress(TypeError):  # A user's own problem may have lists as its actions.
        by_action = {arc[0]: arc for arc in arcs}
        if len(by_action) < len(arcs):
            by_action = {arc[0]: arc for arc in sorted(arcs, key=_cost_of, reverse=True)}
    return [arc[0] for arc in arcs], by_action


def arc_by_action(arcs: list[Arc], action: Any) -> Arc | None:
    return min((arc for arc in arcs if _equal(arc[0], action)), key=_cost_of, default=None)


def arc_to(arcs: list[Arc], state: Any) -> Arc | None:
    """The cheapest arc that leads to the state."""
    return min((arc for arc in arcs if is_same_state(arc[1], state)), key=_cost_of, default=None)


def is_same_state(state: Any, given: Any) -> bool:
    """A program that answers in JSON gives a tuple as a list."""
    return _equal(state, given) or (isinstance(given, list) and _equal(state, tuple(given)))


def not_a_state(value: Any) -> UserCodeError:
    return UserCodeError(f"{brief(value)} is not a state of this problem")


def brief(value: Any, most: int = 80) -> str:
    """A user's value for a message of one line."""
    text = " ".join(repr(value).split())
    return text if len(text) <= most else f"{text[: most - 3]}..."


def _cost_of(arc: Arc) -> float:
    return arc[2]


def _equal(ours: Any, given: Any) -> bool:
    try:
        return bool(ours == given)
    except (AttributeError, ValueError):  # `given` may be an array, or have a careless `__eq__`.
        return False
