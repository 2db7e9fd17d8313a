"""Reads what a user's search returned, and follows the path arc by arc."""

from collections.abc import Iterable, Mapping, Sequence, Set
from numbers import Integral
from typing import Any, NamedTuple

from harness.errors import UserCodeError
from harness.useralgo.problem import View, arc_by_action, arc_to, brief, is_same_state

COUNTS = ("expanded", "generated", "peak_stored", "iterations")
_EXPECTED = "a path's states, its actions, a node, or None"


class NotAPathError(UserCodeError):
    """A search returned something that is not a path from the start to a goal."""


class Route(NamedTuple):
    states: list[Any]
    cost: float


class Answer(NamedTuple):
    """A search's result in one form."""

    steps: list[Any] | None  # states or actions; None if it found no path
    counts: dict[str, int]  # a wrapped program's own
    is_cut_off: bool = False  # It does not claim that there is no path.


def read_answer(returned: Any) -> Answer:
    """
    >>> read_answer({"path": "UL", "expanded": 7})
    Answer(steps=['U', 'L'], counts={'expanded': 7}, is_cut_off=False)
    """
    counts = {}
    if isinstance(returned, Mapping) and "path" in returned:
        counts = {key: returned[key] for key in COUNTS if returned.get(key) is not None}
        for key, count in counts.items():
            if not isinstance(count, Integral) or not 0 <= int(count) < 2**63:
                raise NotAPathError(f"it returned {key}={brief(count)}, which is not a count")
        counts, returned = {key: int(count) for key, count in counts.items()}, returned["path"]
    is_node = hasattr(returned, "state") and hasattr(returned, "parent")
    # aima-python ends without a path by returning one of these words, or a node that holds it.
    word = returned.state if is_node and returned.parent is None else returned
    if returned is None or returned is False:
        return Answer(None, counts)
    if isinstance(word, str) and word in ("failure", "cutoff"):
        return Answer(None, counts, is_cut_off=word == "cutoff")
    if is_node:
        return Answer(_states_up_to(returned), counts)
    if hasattr(returned, "tolist"):
        returned = returned.tolist()
    if not isinstance(returned, Iterable) or isinstance(returned, Mapping | Set):
        raise NotAPathError(f"it returned {brief(returned)}, and not {_EXPECTED}")
    return Answer(list(returned), counts)


def _states_up_to(node: Any) -> list[Any]:
    states, seen = [], set()
    while node is not None:
        if id(node) in seen or not (hasattr(node, "state") and hasattr(node, "parent")):
            raise NotAPathError("the parents of the node that it returned do not lead to a root")
        seen.add(id(node))
        states.append(node.state)
        node = node.parent
    return states[::-1]


def route_of(steps: Sequence[Any] | None, view: View) -> Route | None:
    """The path that these states or actions describe. None means that the search found none."""
    start = view.roots[0]
    if steps is None or (not steps and not view.is_goal(start)):  # Berkeley's searches return [].
        return None
    if steps and is_same_state(start, steps[0]):
        try:
            return _follow(steps[1:], view, are_states=True)
        except NotAPathError:
            if not arc_by_action(view.arcs(start), steps[0]):  # It may also be an action's name.
                raise
    elif steps and not arc_by_action(view.arcs(start), steps[0]):
        raise NotAPathError(
            f"it returned {brief(steps)}, but {brief(steps[0], 40)} is neither the start nor an "
            "action there"
        )
    return _follow(steps, view, are_states=False)


def _follow(steps: Sequence[Any], view: View, are_states: bool) -> Route:
    states, cost = [view.roots[0]], 0.0
    for number, step in enumerate(steps, 1):
        arc = (arc_to if are_states else arc_by_action)(view.arcs(states[-1]), step)
        if arc is None:
            raise NotAPathError(
                f"step {number} of the path that it returned is {brief(step)}, which is not "
                f"{'a successor of' if are_states else 'an action in'} {brief(states[-1])}"
            )
        states.append(arc[1])
        cost += arc[2]
    if not view.is_goal(states[-1]):
        raise NotAPathError(f"the path that it returned ends at {brief(states[-1])}, not at a goal")
    return Route(states, cost)
