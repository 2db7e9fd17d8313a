"""Tells a listener what a user's search did, as far as its requests for arcs show it.

The function's own OPEN cannot be seen. Each state stands for the cheapest path to it among the
arcs that were handed out, and waits in OPEN until its arcs are requested.
"""

from collections.abc import Callable
from itertools import count
from typing import Any

from harness.engine.events import Event, Listener, Reason, Report
from harness.engine.protocols import NO_PARENT, Node, State
from harness.useralgo.answers import Route
from harness.useralgo.problem import View


class Narrator:
    """For one direction of a search."""

    def __init__(
        self, listener: Listener, view: View, pack: Callable[[Any], State], is_backward: bool
    ) -> None:
        self._listener, self._view, self._pack = listener, view, pack
        self._is_backward, self.is_heard = is_backward, True
        self._best: dict[Any, Node] = {}
        self._open: set[Any] = set()
        self._places: dict[Any, int] = {}  # of each state's last expansion
        self._next_place = count()
        for root in view.roots:
            self._queue(root, self._node(root, 0.0))
        if view.roots:
            self._tell(Event.READY, self._best[view.roots[0]])

    def expand(self, state: Any) -> None:
        if state not in self._best:  # The search has worked this state out for itself.
            self._queue(state, self._node(state, 0.0))
        node, place = self._best[state], next(self._next_place)
        self._places[state] = place
        self._open.discard(state)
        self._tell(Event.SELECTED, node, place)
        for _, child, cost in self._view.arcs(state):
            successor = self._node(child, node.g + cost, node.depth + 1, place)
            self._tell(Event.GENERATED, successor)
            if child in self._best and self._best[child].g <= successor.g:
                self._tell(Event.REJECTED, successor, Reason.DUPLICATE)
            else:
                self._queue(child, successor)
        self._tell(Event.EXPANDED, node)

    def reach_goal(self, route: Route) -> None:
        *before, goal = route.states
        parent = self._places.get(before[-1], NO_PARENT) if before else NO_PARENT
        node = self._best.get(goal)
        if node is None or node.g != route.cost:
            node = self._node(goal, route.cost, len(before), parent)
        self._tell(Event.GOAL, node)

    def _node(self, state: Any, g: float, depth: int = 0, parent: int = NO_PARENT) -> Node:
        return Node(self._pack(state), g, float(self._view.h(state)), depth, parent, 0.0)

    def _queue(self, state: Any, node: Node) -> None:
        if state in self._open:
            self._tell(Event.DROPPED, self._best[state], Reason.REPLACED)
        self._best[state] = node
        self._open.add(state)
        self._tell(Event.QUEUED, node, key=node.g + node.h)

    def _tell(self, event: Event, node: Node, number: int = 0, key: float = 0.0) -> None:
        if self.is_heard:
            self.is_heard = self._listener(Report(event, node, number, key, self._is_backward))
