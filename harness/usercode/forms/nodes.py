"""Serves heuristics that take a search node, as in aima-python, where others take a state."""

import inspect
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from harness.usercode.frames import calls_users_code


class StateNode:
    """A node that has only its state, because a heuristic may depend on nothing else."""

    state: Any


def node_maker(function: Callable[..., Any]) -> Callable[[Any], Any]:
    """Each state gets a new node, because a function may remember its values by node."""
    kind = _node_class(function)

    def node(state: Any) -> Any:
        made = object.__new__(kind)
        made.state = state
        return made

    return node


@calls_users_code
def wants_node(function: Callable[..., Any], state: Any, /, *others: Any, **keywords: Any) -> bool:
    """Whether the function reads `.state` from its first argument."""
    name, reads = "", []
    with suppress(ValueError):  # Some built-in functions have no signature.
        name = next(iter(inspect.signature(function).parameters), "")
    if name in ("s", "state") or (hasattr(state, "state") and name not in ("n", "node")):
        return False
    spy = property(lambda _: reads.append(True) or state)  # type: ignore[func-returns-value]
    with suppress(Exception):
        function(
            object.__new__(type("Node", (_node_class(function),), {"state": spy})),
            *others,
            **keywords,
        )
    return bool(reads) or (name in ("n", "node") and "state" in _names_in(function))


def _names_in(function: Callable[..., Any]) -> tuple[str, ...]:
    code = getattr(inspect.unwrap(function), "__code__", None)
    return code.co_names if code else ()


def _node_class(function: Callable[..., Any]) -> type[Any]:
    """The user's own class, if the function asks `isinstance(node, Node)`."""
    if "Node" in _names_in(function):
        own = inspect.unwrap(function).__globals__.get("Node")
        with suppress(TypeError, AttributeError):
            object.__new__(own).state = None
            return own
    return StateNode
