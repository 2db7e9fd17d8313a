"""What a loop tells its observer. An observer that does nothing is compiled away."""

from collections.abc import Callable
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from harness.compiler import Array, Part, Record, record
from harness.compiler.calls import call_python
from harness.engine.memory import state_array
from harness.engine.protocols import Node


class Event(IntEnum):
    """What has happened to a node."""

    ITERATION = 1  # A new tree begins, and `key` is its bound.
    READY = 2  # The roots are in OPEN.
    SELECTED = 3  # Its expansion begins. Its successors will have `number` as their parent.
    GENERATED = 4
    QUEUED = 5  # It has joined OPEN, which is ordered by `key` and then by `number`.
    REJECTED = 6  # This successor does not join OPEN, for the reason in `number`.
    DROPPED = 7  # It leaves OPEN without being expanded, for the reason in `number`.
    EXPANDED = 8
    REVISED = 9  # Its cheaper g has been passed to its successors, which is not an expansion.
    REDIRECTED = 10  # It is a cheaper way to a state that stays in CLOSED.
    GOAL = 11
    MET = 12  # The best path of a bidirectional search is proved, and passes through it.


class Reason(IntEnum):
    """Why a node is pruned."""

    NONE = 0
    REPLACED = 1  # A better way to its state was found while it waited.
    DUPLICATE = 2
    ON_THE_PATH = 3
    DEAD_END = 4
    AT_THE_BOUND = 5
    PAST_THE_BOUND = 6
    OVER_THE_THRESHOLD = 7
    OUTSIDE_THE_BEAM = 8
    BEATEN = 9
    WITHHELD = 10
    NO_BETTER = 11
    FORGOTTEN = 12


class Report(NamedTuple):
    """An event as Python hears of it."""

    event: Event
    node: Node
    number: int = 0
    key: float = 0.0
    is_backward: bool = False


Listener = Callable[[Report], bool]
"""Hears of each event, until it returns False."""


class Observer(Part):
    """This one ignores every event, and so costs nothing."""

    def notify(self, event: Event, node: Node, number: int, key: float) -> None:
        pass


class Relay(Observer):
    """Passes each event on to a listener in Python."""

    listen: Callable[..., bool]
    state: Array
    values: Record

    def notify(self, event: Event, node: Node, number: int, key: float) -> None:
        values = self.values
        if not values.is_deaf:
            self.state[0], values.g, values.h, values.key = node.state, node.g, node.h, key
            numbers = (event.value, node.depth, node.parent, number + 0)
            values.is_deaf = call_python(self.listen, numbers) == 0


def observer_for(listener: Listener | None, words: int, is_backward: bool = False) -> Observer:
    if listener is None:
        return Observer()
    state = state_array(words, 1)
    values = record([*((name, float) for name in ("g", "h", "key")), ("is_deaf", np.bool_)])

    def listen(event: int, depth: int, parent: int, number: int) -> bool:
        g, h, key, _ = values.item()
        node = Node(tuple(state[0].tolist()), g, h, depth, parent, 0.0)
        return listener(Report(Event(event), node, number, key, is_backward))

    return Relay(listen, state, values)
