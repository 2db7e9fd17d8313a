"""The names that the two editions of Russell and Norvig's code give a problem's methods."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import Any


class StateNode:
    """What the `h(node)` of aima-python is given. A heuristic may depend on the state alone."""

    __slots__ = ("state",)

    def __init__(self, state: Hashable) -> None:
        self.state = state


def method_of(problem: Any, *names: str) -> Callable[..., Any] | None:
    """The method under one of these names that is defined furthest down the class hierarchy."""
    for owner in (problem, *type(problem).__mro__):
        for name in names:
            if name in getattr(owner, "__dict__", ()) and callable(getattr(problem, name)):
                return getattr(problem, name)
    return None


def step_cost_of(problem: Any) -> Callable[[Any, Any, Any], float] | None:
    """None if every step costs 1."""
    method = method_of(problem, "action_cost", "path_cost")
    if method is not None and method == getattr(problem, "path_cost", None):
        return partial(method, 0)
    return method
