"""OPEN: the nodes that are generated and waiting."""

from harness.compiler import Part
from harness.engine.closed_lists import ClosedList
from harness.engine.protocols import Node
from harness.engine.rules import Rules
from harness.engine.tree import Tree


class OpenList(Part):
    """A priority queue of nodes. A stale node may stay in it until it is popped."""

    def push(self, node: Node, key: float, tie: int) -> None:
        """The lowest key leaves first, and then the lowest tie. Neither is negative."""

    def find_next(self, closed_list: ClosedList, rules: Rules) -> bool:
        """Bring the best node to the front, for `peek` and `pop`. False if none is left."""

    def peek(self) -> Node: ...

    def pop(self) -> Node: ...

    def waiting(self) -> int: ...

    def prefetch_upcoming(self, closed_list: ClosedList, tree: Tree) -> None:
        """Start fetching what will be read of a node that is likely to be popped soon."""

    def has_room(self, nodes: int) -> bool: ...

    def clear(self) -> None: ...

    def _grown(self, nodes: int, limit: float) -> "OpenList": ...

    def _bytes_used(self) -> int: ...

    def _is_empty(self) -> bool: ...
