"""OPEN: the nodes that are generated and waiting."""

from typing import Any, Protocol

from harness.search.protocols import Node


class Frontier(Protocol):
    """A priority queue of nodes. A node that has been bettered may stay until it is popped."""

    def push(self, node: Node, key: float, tie: int) -> None:
        """The lowest key leaves first, and then the lowest tie. Neither is negative."""

    def find_next(self, reached: Any, rules: Any) -> bool:
        """Bring the best node to the front, for `peek` and `pop`. False if none is left."""

    def peek(self) -> Node: ...

    def pop(self) -> Node: ...

    def waiting(self) -> int: ...

    def warm_upcoming(self, reached: Any, tree: Any) -> None:
        """Start fetching what will be read of a node that is likely to be popped soon."""

    def has_room(self, nodes: int) -> bool: ...

    def clear(self) -> None: ...
